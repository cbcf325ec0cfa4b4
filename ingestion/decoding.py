"""From bytes to text, however the file was saved."""

import charset_normalizer

from corpus.model.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Those in which English is saved. Among all the world's, a pound sign is as likely to be a Polish letter."""


def decode(data: bytes) -> str:
    """The text of a file, with Unix line ends. Valid UTF-8 is UTF-8. Raises `InputError` if it is not text."""
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    text = next(
        (each for each in readings if "utf_8" in each.could_be_from_charset and b"\0" not in data), readings.best()
    )
    if text is None:
        raise InputError(
            "The file is not in a format that I read. Add it as PDF, HTML, DOCX, XLSX, PPTX, text, JSON or CSV."
        )
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
