"""Files and folders on this machine, as items to ingest."""

import os
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

from corpus.model.audience import Audience
from corpus.model.document import Origin
from corpus.model.errors import InputError
from ingestion.item import Hints, Item, Outcome, Status, is_clutter
from ingestion.limits import check_size


def files_under(path: Path) -> Iterator[Path]:
    """The path itself, or a folder's files at any depth, in order, less hidden files and Office's lock files."""
    if not path.is_dir():
        yield path
        return
    unreadable: list[OSError] = []
    for folder, folders, files in os.walk(path, onerror=unreadable.append):
        folders[:] = sorted(filterfalse(is_clutter, folders))
        yield from (Path(folder, name) for name in sorted(filterfalse(is_clutter, files)))
    yield from (Path(error.filename) for error in unreadable)  # So that each is reported, not passed over.


def file_item(path: Path, audience: Audience, hints: Hints) -> Item | Outcome:
    """The file's bytes, or why they cannot be had."""
    name = os.fsencode(path.name).decode(errors="replace")
    try:
        check_size(path.stat().st_size)
        if not path.is_file():
            raise InputError("This is neither an ordinary file nor a folder that can be read.")
        return Item(path.read_bytes(), Origin(name, audience.upload_scopes), hints)
    except OSError as error:
        return Outcome(name, Status.FAILED, message=f"{error.strerror}. Check the path and its permissions.")
    except InputError as error:
        return Outcome(name, Status.FAILED, message=str(error))
