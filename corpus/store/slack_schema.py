"""The tables of the Slack app and its workers."""

from sqlalchemy import Boolean, Column, Date, ForeignKey, Index, LargeBinary, Table, Text

from corpus.store.schema import LOCAL, UtcDateTime, metadata

replies = Table(
    "replies",
    metadata,
    Column("key", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("thread", Text),
    Column("ts", Text),
    Column("stage", Text, nullable=False),
    Column("memory", LargeBinary),
    Column("opened_at", UtcDateTime, nullable=False, index=True),
    Index("ix_replies_channel_thread", "channel", "thread"),
)

requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", Text, nullable=False, index=True),
    Column("made_at", UtcDateTime, nullable=False),
    info=LOCAL,
)

answers = Table(
    "answers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("team", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("thread", Text),
    Column("user_id", Text),
    Column("shared", Boolean, nullable=False),
    Column("companies", Text, nullable=False),  # The keys of those whose figures it gives, each between two bars.
    Column("content", Text, nullable=False),  # JSON: the question, the answer, its evidence and its plan.
    Column("given_at", UtcDateTime, nullable=False, index=True),
)

feedback = Table(
    "feedback",
    metadata,
    Column("answer_id", Text, ForeignKey("answers.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("helpful", Boolean, nullable=False),
    Column("given_at", UtcDateTime, nullable=False),
    Column("wanted", Text),
)

watches = Table(
    "watches",
    metadata,
    Column("team", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("ticker", Text, primary_key=True),
    Column("user_id", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("since", Date, nullable=False),
)

default_companies = Table(
    "default_companies",
    metadata,
    Column("team", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("company", Text, nullable=False),
)

# Documents for which every announcement and correction has been posted.
reviewed = Table(
    "reviewed",
    metadata,
    Column("document_id", Text, ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
)

people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guest", Boolean, nullable=False),
    Column("seen_at", UtcDateTime, nullable=False),
    info=LOCAL,
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at", UtcDateTime, nullable=False),
    info=LOCAL,
)
