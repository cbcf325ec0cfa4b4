"""The most that ingestion takes. Each limit lies well above the largest filings, and past it comes a clear refusal."""

from corpus.model.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_PAGES = 3000
MAX_NESTING = 250
"""How deep the elements of HTML, XML or JSON may lie within one another."""
MAX_DECOMPRESSED_BYTES = 200 * MEGABYTE
"""What an Office file, a ZIP file or a compressed download may unpack to."""
MAX_MEMBERS = 200
"""The documents in a ZIP file."""
MAX_PARSER_BYTES = 3072 * MEGABYTE
"""The address space of the process that reads one file."""
MAX_PARSER_SECONDS = 300.0
MAX_OCR_SECONDS = 220.0
"""No further scanned page is begun after this, so that what has been read still goes in."""


def check_size(size: int) -> None:
    """Refuse a file of `size` bytes if it is too large. Call it before reading or downloading where that is known."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Add the filing's main document alone, or split the file."
        )


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"The file has {pages:,} pages, and the limit is {MAX_PAGES:,}. Split it, and add the parts.")


def check_members(members: int) -> None:
    if members > MAX_MEMBERS:
        raise InputError(f"The archive holds {members:,} files, and the limit is {MAX_MEMBERS}. Add it in parts.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            f"The file's elements are nested more than {MAX_NESTING} deep, which is the limit. "
            "Save it as PDF or text, and add that."
        )


def check_decompressed(size: int) -> None:
    if size > MAX_DECOMPRESSED_BYTES:
        raise InputError(
            f"The file unpacks to more than the limit of {MAX_DECOMPRESSED_BYTES // MEGABYTE} MB. "
            "Save it as PDF or text, and add that."
        )
