"""Finding the documents whose stored rows are missing or damaged."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Engine, Row, select

from corpus.model.document import Document
from corpus.model.fact import Fact
from corpus.model.passage import Passage
from corpus.store import codec
from corpus.store.database import snapshot
from corpus.store.schema import documents, originals, readings

MEND_READING = "What was read from it is damaged in the database. Run `footnote reindex` to read it again."
MEND_ORIGINAL = "Its stored original is missing or damaged. Add the file again, or remove the document."
MEND_RECORD = "Its record is damaged, so no answer uses it. Add its file again, or restore a backup."


@dataclass(frozen=True, slots=True)
class Damage:
    document_id: str
    name: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.name}: {self.remedy}"


def find_damage(engine: Engine, sha256: str | None = None) -> Iterator[Damage]:
    """Read back every document, or those of the file with this hash, and check each original against its hash."""
    query = select(documents.c.id, documents.c.sha256, documents.c.description).order_by(documents.c.id)
    with snapshot(engine) as connection:

        @cache
        def has_original(sha256: str) -> bool:
            return is_original(connection.scalar(select(originals.c.data).where(originals.c.sha256 == sha256)), sha256)

        for row in connection.execute(query.where(documents.c.sha256 == sha256) if sha256 else query).all():
            try:
                name = codec.loads(Document, row.description).origin.file
            except codec.UNREADABLE:
                yield Damage(row.id, f"The document {row.id}", MEND_RECORD)
                continue
            if not has_original(row.sha256):
                yield Damage(row.id, name, MEND_ORIGINAL)
            elif not _unpacks(connection.execute(select(readings).where(readings.c.document_id == row.id)).first()):
                yield Damage(row.id, name, MEND_READING)


def is_original(data: object, sha256: str) -> bool:
    return isinstance(data, bytes) and hashlib.sha256(data).hexdigest() == sha256


def _unpacks(reading: Row[str, bytes, bytes] | None) -> bool:
    if reading is None:
        return False
    try:
        codec.unpack(Fact, reading.facts)
        codec.unpack(Passage, reading.passages)
    except codec.UNREADABLE:
        return False
    return True
