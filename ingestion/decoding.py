"""From bytes to text, however the file was saved."""

import charset_normalizer

from corpus.model.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Those in which English is saved. Among all the world's, a pound sign is as likely to be a Polish letter."""


def decode(data: bytes) -> str:
    """The text of a file, with Unix line ends. Raises `InputError` if it is not text."""
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None:
        raise InputError(
            "The file is not in a format that I read. Add it as PDF, HTML, DOCX, XLSX, PPTX, text, JSON or CSV."
        )
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
