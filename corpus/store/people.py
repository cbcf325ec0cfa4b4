"""Who in Slack is a guest, as last seen. Every reply needs this of everyone who can read it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine, delete, select

from corpus.store.database import chunks, reading, upsert, writing
from corpus.store.slack_schema import people

_FRESH = timedelta(hours=1)


class People:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def guests_among(self, users: Sequence[str]) -> dict[str, bool]:
        """Whether each is a guest, less those who have not been looked up lately."""
        fresh = select(people.c.id, people.c.guest).where(people.c.seen_at > datetime.now(UTC) - _FRESH)
        with reading(self._engine) as connection:
            queries = (fresh.where(people.c.id.in_(some)) for some in chunks(users))
            return {row.id: row.guest for query in queries for row in connection.execute(query)}

    def note(self, guests: Mapping[str, bool]) -> None:
        now = datetime.now(UTC)
        rows = [{"id": user, "guest": guests[user], "seen_at": now} for user in sorted(guests)]
        with writing(self._engine) as connection:
            upsert(connection, people, rows)

    def forget(self, user: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(delete(people).where(people.c.id == user))
