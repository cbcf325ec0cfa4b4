"""Backups. A backup is a SQLite file with the library's own schema, whichever database it was taken from.

It therefore carries its revision, and the migrations that upgrade a library also upgrade an old backup.
"""

import importlib
import pkgutil
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Engine, Table, create_engine, func, select

import corpus.store
from corpus.model.errors import InputError
from corpus.store.database import explained, snapshot, writing
from corpus.store.library import Library
from corpus.store.migrations import migrate, revisions
from corpus.store.register import next_generation
from corpus.store.schema import LOCAL, documents, metadata, originals, readings

_APPLICATION_ID = 0x466E4231  # Set in the file's header last of all, so that it marks a finished backup.
_ROWS_AT_ONCE = 500
_LARGE_ROWS = (originals, readings)


def all_tables() -> list[Table]:
    """Every table that a module of this package declares, each after those that it refers to."""
    for module in pkgutil.iter_modules(corpus.store.__path__, f"{corpus.store.__name__}."):
        importlib.import_module(module.name)
    return metadata.sorted_tables


def backup(library: Library, path: Path) -> int:
    """Write the library as of one moment to a new file, and count its documents. It may be in use meanwhile."""
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name for the backup.")
    try:
        with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            unfinished = Path(folder) / path.name
            unfinished.touch(mode=0o600)
            with _current_schema(unfinished) as file, snapshot(library.engine) as source, writing(file) as target:
                count = _copy(source, target)
                target.exec_driver_sql(f"PRAGMA application_id = {_APPLICATION_ID}")
            unfinished.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose a folder that can be written to.") from error
    return count


def restore(library: Library, path: Path) -> int:
    """Fill an empty library from a backup, wholly or not at all, and count the documents. Then index them."""
    with _upgraded(path) as file, snapshot(file) as source, writing(library.engine) as target:
        generation = next_generation(target)
        _require_empty(target)
        count = _copy(source, target)
        # Generations are this library's own, and running processes notice only those above the last they saw.
        target.execute(documents.update().values(edition=generation, generation=generation))
        _advance_sequences(target)
    library.update_index()
    return count


def _kept_tables() -> list[Table]:
    return [table for table in all_tables() if not LOCAL.items() <= table.info.items()]


def _copy(source: Connection, target: Connection) -> int:
    # An empty original stands for one that is missing, so that the rest of a damaged library can still be restored.
    lost = select(documents.c.sha256).distinct().outerjoin(originals).where(originals.c.sha256.is_(None))
    for sha256 in source.scalars(lost).all():
        target.execute(originals.insert(), {"sha256": sha256, "data": b""})
    for table in _kept_tables():
        at_once = 1 if table in _LARGE_ROWS else _ROWS_AT_ONCE
        for rows in source.execute(select(table).execution_options(yield_per=at_once)).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
    return target.execute(select(func.count()).select_from(documents)).scalar_one()


def _require_empty(connection: Connection) -> None:
    if used := [table.name for table in _kept_tables() if connection.scalar(select(select(table).exists()))]:
        raise InputError(
            f"This library already holds data ({', '.join(used)}), and a restore never overwrites. "
            "Point FOOTNOTE_HOME at an empty folder, or DATABASE_URL at an empty database."
        )


def _advance_sequences(connection: Connection) -> None:
    """Postgres does not notice rows that came with their own numbers, and would hand those numbers out again."""
    if connection.dialect.name == "postgresql":
        for table in _kept_tables():
            if (column := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(select(func.setval(sequence, func.max(column))))


@contextmanager
def _upgraded(path: Path) -> Iterator[Engine]:
    """A backup at the newest revision. An older one is upgraded in a copy, and never changed itself."""
    if _checked_revision(path) == revisions()[-1]:
        with _current_schema(path) as file:
            yield file
    else:
        with TemporaryDirectory() as folder, _current_schema(shutil.copyfile(path, Path(folder) / "backup")) as file:
            yield file


@contextmanager
def _current_schema(path: Path) -> Iterator[Engine]:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    try:
        with explained(engine):
            migrate(engine)
        yield engine
    finally:
        engine.dispose()


def _checked_revision(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Give the file that `footnote backup` wrote.")
    unusable = InputError(f"{path} is damaged, or is not a backup. Give a file that `footnote backup` wrote.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
            checks = [file.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "quick_check")]
            if checks != [_APPLICATION_ID, "ok"]:
                raise unusable
            revision: str = file.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    except sqlite3.Error as error:
        raise unusable from error
    if revision not in revisions():
        raise InputError(
            f"{path} was written by a newer release of Footnote (schema {revision}). Upgrade to restore it."
        )
    return revision
