"""What every worker must agree on about outside sources: the feeds, the pace of requests, the SEC's tickers."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import BigInteger, Column, Connection, Double, Engine, Integer, Table, Text, select, text

from corpus.model.catalog import Directory
from corpus.model.company import Company, Issuer
from corpus.store.database import insert_into, reading, upsert, writing
from corpus.store.schema import LOCAL, UtcDateTime, metadata

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("url", Text, primary_key=True),
    Column("polled_at", UtcDateTime),
    Column("problem", Text),
)

throttles = Table(
    "throttles",
    metadata,
    Column("service", Text, primary_key=True),
    Column("next_at", Double, nullable=False),  # Seconds since 1970, by the database's clock.
    Column("paused_until", Double, nullable=False),
    info=LOCAL,
)

registrants = Table(
    "registrants",
    metadata,
    Column("rank", Integer, primary_key=True, autoincrement=False),  # The SEC lists a company's main ticker first.
    Column("ticker", Text, nullable=False),
    Column("cik", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("fetched_at", UtcDateTime, nullable=False),
    info=LOCAL,
)


@dataclass(frozen=True, slots=True)
class Subscription:
    url: str
    polled_at: datetime | None = None
    problem: str | None = None
    """Why the last poll failed."""


class Subscriptions:
    """The feeds that workers poll."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def all(self) -> list[Subscription]:
        with reading(self._engine) as connection:
            return [Subscription(*row) for row in connection.execute(select(subscriptions).order_by("url"))]

    def add(self, url: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(insert_into(connection, subscriptions).values(url=url).on_conflict_do_nothing())

    def remove(self, url: str) -> bool:
        with writing(self._engine) as connection:
            return connection.execute(subscriptions.delete().where(subscriptions.c.url == url)).rowcount > 0

    def record_poll(self, url: str, problem: str | None) -> None:
        polled = subscriptions.update().where(subscriptions.c.url == url)
        with writing(self._engine) as connection:
            connection.execute(polled.values(polled_at=datetime.now(UTC), problem=problem))


class Throttle:
    """Spaces the requests of every process that shares the database, and can stop them all for a while."""

    def __init__(self, engine: Engine, service: str, interval: float) -> None:
        self._engine = engine
        self._service = service
        self._interval = interval

    def wait_for_turn(self) -> float:
        """Return 0 once a request may be sent. During a pause, return at once with the seconds that it has left."""
        while True:
            paused, wait = self._try_turn()
            if paused or not wait:
                return paused
            time.sleep(wait)

    def take_turn(self) -> bool:
        """Whether a request may be sent at once, for one that is better left out than delayed."""
        return not any(self._try_turn())

    def _try_turn(self) -> tuple[float, float]:
        """The seconds left of a pause, and those until the next turn. With neither, the turn is taken."""
        mine = throttles.c.service == self._service
        with writing(self._engine) as connection:
            self._create(connection)
            row = connection.execute(select(throttles).where(mine).with_for_update()).one()
            now = _now(connection)
            if row.paused_until > now:
                return row.paused_until - now, 0
            if 0 < (wait := row.next_at - now) <= 2 * self._interval:  # A longer one means that the clock was set back.
                return 0, wait
            connection.execute(throttles.update().where(mine).values(next_at=now + self._interval))
            return 0, 0

    def pause(self, seconds: float) -> None:
        with writing(self._engine) as connection:
            paused = {"service": self._service, "next_at": 0, "paused_until": _now(connection) + seconds}
            upsert(connection, throttles, [paused])

    def _create(self, connection: Connection) -> None:
        """On SQLite this also takes the write lock, which does the work of FOR UPDATE."""
        insert = insert_into(connection, throttles).values(service=self._service, next_at=0, paused_until=0)
        connection.execute(insert.on_conflict_do_nothing())


def _now(connection: Connection) -> float:
    """Machines that share Postgres may disagree about the time, so its clock decides."""
    if connection.dialect.name == "sqlite":
        return time.time()
    return float(connection.execute(text("SELECT extract(epoch FROM clock_timestamp())")).scalar_one())


class Registrants:
    """A copy of the SEC's list of tickers. It is empty until EDGAR has been used."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._cached: tuple[datetime | None, Directory] = None, Directory()

    def fetched_at(self) -> datetime | None:
        with reading(self._engine) as connection:
            fetched: datetime | None = connection.scalar(
                select(registrants.c.fetched_at).where(registrants.c.rank == 0)
            )
        return fetched

    def replace(self, issuers: Sequence[Issuer]) -> None:
        now = datetime.now(UTC)
        rows = [
            {"rank": rank, "ticker": issuer.ticker, "cik": issuer.cik, "name": issuer.name, "fetched_at": now}
            for rank, issuer in enumerate(issuers)
        ]
        with writing(self._engine) as connection:
            upsert(connection, registrants, rows)
            connection.execute(registrants.delete().where(registrants.c.rank >= len(rows)))

    def directory(self) -> Directory:
        """An entry for each ticker. A name finds its company's main ticker."""
        fetched_at = self.fetched_at()
        if fetched_at != self._cached[0]:
            with reading(self._engine) as connection:
                rows = connection.execute(select(registrants).order_by("rank")).all()
            companies = (Company(Issuer(row.name, row.ticker).short_name, row.ticker, row.cik) for row in rows)
            self._cached = fetched_at, Directory(companies)
        return self._cached[1]
