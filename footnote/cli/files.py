"""Saving the workbook that comes with an answer."""

from itertools import count
from pathlib import Path

from corpus.model.errors import InputError
from corpus.model.workbook import Workbook
from pipelines.workbook.xlsx import xlsx_bytes


def save_workbook(workbook: Workbook, place: Path) -> Path:
    """Write it to a file, or into a folder under its own name. A name that is taken gets a number."""
    wanted = (place if place.suffix.lower() == ".xlsx" else place / workbook.file_name).absolute()
    data = xlsx_bytes(workbook)
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))
        path = next(path for path in numbered if not path.exists())
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        raise InputError(
            f"The workbook cannot be saved as {wanted}: {error.strerror}. Choose a place with --xlsx."
        ) from None
    return path
