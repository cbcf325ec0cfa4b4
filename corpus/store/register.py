"""The list of documents, kept in memory and brought up to date before every read."""

import logging
import threading
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlalchemy import Connection, Engine, select

from corpus.directory import listed
from corpus.model.audience import Audience
from corpus.model.catalog import Catalog, Directory
from corpus.model.document import Document
from corpus.store import codec
from corpus.store.cache import Cache
from corpus.store.database import reading
from corpus.store.schema import documents, library_state
from corpus.store.sources import Registrants

_CATALOG_DOCUMENTS = 100_000
_CATALOG_OVERHEAD = 200  # Counted in documents, so that small catalogs are bounded in number too.
_STATE = select(library_state.c.generation, library_state.c.removals)

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Entry:
    """A document, and the state of what is derived from it."""

    document: Document
    edition: int
    """Changes whenever its origin, or its facts and passages, are written."""
    generation: int
    """Changes then, and when its vectors are complete."""
    reader_version: int
    embedder: str | None

    @property
    def id(self) -> str:
        return self.document.id


@dataclass(frozen=True)
class Holdings:
    """Every document at one generation of the library."""

    entries: Mapping[str, Entry]
    generation: int
    removals: int
    edition: int
    """The newest edition ever seen. With `removals` it tells whether any document has come, gone or changed."""

    def visible(self, document_ids: Iterable[str], audience: Audience) -> list[Entry]:
        found = (self.entries.get(document_id) for document_id in dict.fromkeys(document_ids))
        return [entry for entry in found if entry and audience.sees(entry.document.origin.scopes)]

    @cached_property
    def scopes(self) -> frozenset[str]:
        return frozenset(scope for entry in self.entries.values() for scope in entry.document.origin.scopes)

    @cached_property
    def reader_versions(self) -> frozenset[int]:
        return frozenset(entry.reader_version for entry in self.entries.values())

    @cached_property
    def dates(self) -> list[date]:
        return sorted({entry.document.dated for entry in self.entries.values()})


class Register:
    """Notices any process's changes at the cost of reading one row, and then fetches only what changed."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._holdings = Holdings({}, generation=0, removals=0, edition=0)
        self._catalogs = Cache[Catalog](_CATALOG_DOCUMENTS, lambda held: len(held.renditions) + _CATALOG_OVERHEAD)
        self._lock = threading.Lock()

    def current(self) -> Holdings:
        with reading(self._engine) as connection:
            generation, removals = connection.execute(_STATE).one()
            if generation > self._holdings.generation:
                with self._lock:
                    if generation > self._holdings.generation:
                        self._holdings = _caught_up(connection, self._holdings, generation, removals)
        return self._holdings

    def catalog(self, audience: Audience, as_of: date | None) -> Catalog:
        """Audiences and days that see the same documents share one catalog."""
        holdings, last_day = self.current(), as_of or date.max
        scopes = holdings.scopes if audience.unrestricted else holdings.scopes & audience.scopes
        key = (
            holdings.edition,
            holdings.removals,
            scopes,
            audience.unrestricted,
            audience.here if audience.here in holdings.scopes else None,
            audience.admits,
            bisect_right(holdings.dates, last_day),
        )

        def build() -> Catalog:
            visible = (entry.document for entry in holdings.visible(sorted(holdings.entries), audience))
            return Catalog((document for document in visible if document.dated <= last_day), self._directory, audience)

        return self._catalogs.get(key, build)

    @cached_property
    def _directory(self) -> Directory:
        return Directory(listed().companies, Registrants(self._engine).directory)


def _caught_up(connection: Connection, old: Holdings, generation: int, removals: int) -> Holdings:
    entries, edition = dict(old.entries), old.edition
    for row in connection.execute(select(documents).where(documents.c.generation > old.generation)).all():
        known = entries.get(row.id)
        try:
            document = (
                known.document if known and known.edition == row.edition else codec.loads(Document, row.description)
            )
        except codec.UNREADABLE:
            _log.error("The record of document %s is damaged, so it is left out. Run `footnote doctor`.", row.id)
            continue
        entries[row.id] = Entry(document, row.edition, row.generation, row.reader_version, row.embedder)
        edition = max(edition, row.edition)
    if removals != old.removals and old.entries:
        for gone in entries.keys() - set(connection.scalars(select(documents.c.id))):
            del entries[gone]
    return Holdings(entries, generation, removals, edition)


def next_generation(connection: Connection, *, removing: bool = False) -> int:
    """Begin a change to the documents. The row stays locked until commit, so generations commit in order."""
    state = library_state.c
    raised = library_state.update().values(generation=state.generation + 1, removals=state.removals + int(removing))
    generation: int = connection.execute(raised.returning(state.generation)).scalar_one()
    return generation
