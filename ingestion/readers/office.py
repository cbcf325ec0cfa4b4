"""What the readers of Word, Excel and PowerPoint files share."""

from collections.abc import Iterator
from contextlib import contextmanager

from corpus.model.errors import InputError


@contextmanager
def damage_refused(program: str, extension: str) -> Iterator[None]:
    """The libraries meet a damaged file with errors of every kind, which all mean the same to its uploader."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"This {program} file is damaged, locked with a password, or not a document. "
            f"Save it again as {extension} or PDF."
        ) from error
