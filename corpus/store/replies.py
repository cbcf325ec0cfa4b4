"""How far each reply has come, so that a job that runs again carries on instead of replying twice."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from sqlalchemy import Engine, delete, func, select, update

from corpus.store.database import insert_into, reading, writing
from corpus.store.slack_schema import replies, requests


class Stage(StrEnum):
    OPEN = "open"
    SENDING = "sending"
    """A post was begun. Unless its `ts` is recorded, only Slack knows whether it arrived."""
    DONE = "done"


@dataclass(frozen=True, slots=True)
class ReplyRecord:
    key: str
    channel: str
    thread: str | None
    ts: str | None
    stage: Stage
    memory: str | None
    """What the assistant remembered of the thread when the reply was begun."""
    opened_at: datetime


class ReplyLedger:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def open(self, key: str, channel: str, thread: str | None, memory: str | None = None) -> ReplyRecord:
        """The record under `key`, which is made from the other arguments only if there is none."""
        new = {"key": key, "channel": channel, "thread": thread, "stage": Stage.OPEN, "opened_at": datetime.now(UTC)}
        with writing(self._engine) as connection:
            insert = insert_into(connection, replies).on_conflict_do_nothing()
            connection.execute(insert, {**new, "memory": memory.encode() if memory else None})
            row = connection.execute(select(replies).where(replies.c.key == key)).one()
        remembered = row.memory.decode() if row.memory else None
        return ReplyRecord(key, row.channel, row.thread, row.ts, Stage(row.stage), remembered, row.opened_at)

    def recall(self, key: str) -> str | None:
        """The memory that a record was opened with, if there is one."""
        with reading(self._engine) as connection:
            memory: bytes | None = connection.scalar(select(replies.c.memory).where(replies.c.key == key))
        return memory.decode() if memory else None

    def save(self, record: ReplyRecord) -> None:
        changes = {"channel": record.channel, "thread": record.thread, "ts": record.ts, "stage": record.stage}
        if record.stage is Stage.DONE:
            changes["memory"] = None
        with writing(self._engine) as connection:
            connection.execute(update(replies).where(replies.c.key == record.key).values(changes))

    def forget(self, key: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(delete(replies).where(replies.c.key == key))

    def is_done(self, key: str) -> bool:
        with reading(self._engine) as connection:
            return bool(connection.scalar(select(replies.c.stage).where(replies.c.key == key)) == Stage.DONE)

    def has_joined(self, channel: str, thread: str) -> bool:
        """Whether the bot has begun a reply in a thread, or began the thread itself."""
        found = select(replies.c.key).where(replies.c.channel == channel, replies.c.thread == thread).limit(1)
        with reading(self._engine) as connection:
            return connection.scalar(found) is not None

    def count_request(self, request_id: str, user: str, made_at: datetime, window: timedelta) -> int:
        """Record a request, and give its place among the user's in the window that ends with it, from 1."""
        recent = requests.c.made_at.between(made_at - window, made_at)
        with writing(self._engine) as connection:
            insert = insert_into(connection, requests).on_conflict_do_nothing()
            connection.execute(insert, {"id": request_id, "user_id": user, "made_at": made_at})
            return connection.scalar(select(func.count()).where(requests.c.user_id == user, recent)) or 1

    def prune(self, *, replies_before: datetime, requests_before: datetime) -> None:
        with writing(self._engine) as connection:
            connection.execute(delete(replies).where(replies.c.opened_at < replies_before))
            connection.execute(delete(requests).where(requests.c.made_at < requests_before))
