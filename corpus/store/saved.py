"""The peer groups and house definitions that each conversation has saved. They stay until they are forgotten."""

import json
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Column, Engine, Table, Text, delete, select

from corpus.store import codec
from corpus.store.database import reading, upsert, writing
from corpus.store.schema import metadata

saved = Table(
    "saved",
    metadata,
    Column("conversation", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("content", Text, nullable=False),  # The `Saved` as JSON.
)


@dataclass(frozen=True, slots=True)
class Saved:
    """A peer group, which has `companies`, or a house definition, which has a `formula`."""

    name: str
    saved_on: date
    companies: tuple[str, ...] = ()
    """Their keys."""
    formula: str = ""


class SavedNames:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def of(self, conversation: str) -> list[Saved]:
        query = select(saved.c.content).where(saved.c.conversation == _storable(conversation)).order_by(saved.c.key)
        with reading(self._engine) as connection:
            return [codec.loads(Saved, content) for content in connection.scalars(query)]

    def put(self, conversation: str, entry: Saved) -> None:
        """It takes the place of any of the same name."""
        row = {"conversation": _storable(conversation), "key": _key(entry.name), "content": codec.dumps(entry)}
        with writing(self._engine) as connection:
            upsert(connection, saved, [row])

    def forget(self, conversation: str, name: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(
                delete(saved).where(saved.c.conversation == _storable(conversation), saved.c.key == _key(name))
            )


def _key(name: str) -> str:
    return _storable(name.casefold())


def _storable(text: str) -> str:
    """Postgres refuses some characters."""
    return json.dumps(text)[1:-1]
