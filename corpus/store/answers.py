"""The answer log: every answer given in Slack, with its evidence, plan and feedback."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any

from sqlalchemy import Engine, Row, delete, select

from corpus.model.answer import Answer, Citation, Figure, FigureKind, Table
from corpus.model.rendering import answer_json, citation_text, table_lines
from corpus.store.database import reading, upsert, writing
from corpus.store.erasure import erased
from corpus.store.schema import documents
from corpus.store.slack_schema import answers, feedback


@dataclass(frozen=True, slots=True)
class Asking:
    """Who asked what, and where."""

    team: str
    channel: str
    thread: str | None
    """None when only the asker saw the answer."""
    user: str | None
    """None for what the bot posts unasked."""
    shared: bool
    """Whether people of another organisation could read it."""
    question: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """A citation as the log keeps it, until its document is removed."""

    document_id: str
    dated: date
    source: str
    quote: str
    page: int | None
    section: str
    url: str | None
    cell: tuple[int | None, int, int] | None
    """The table, row and place of the fact cited."""


@dataclass(frozen=True, slots=True)
class LoggedAnswer:
    id: str
    asking: Asking
    given_at: datetime
    figures: tuple[Figure, ...]
    evidence: tuple[Evidence, ...]
    table: Table | None
    choices: tuple[str, ...]
    trend_question: str | None
    fetch_ticker: str | None
    said: tuple[str, ...] = ()
    """Its text, less the table and the sources."""
    erased: bool = False
    """All of it went with a document that was removed."""


class AnswerLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, answer_id: str, asking: Asking, answer: Answer) -> None:
        """Keep an answer, in place of any that has its id."""
        companies = sorted({figure.company for figure in answer.figures})
        row = {
            "id": answer_id,
            "team": asking.team,
            "channel": asking.channel,
            "thread": asking.thread,
            "user_id": asking.user,
            "shared": asking.shared,
            "companies": f"|{'|'.join(companies)}|",
            "given_at": datetime.now(UTC),
        }
        content, cited = _content(asking.question, answer), {citation.document.id for citation in answer.citations}
        with writing(self._engine) as connection:
            upsert(connection, answers, [{**row, "content": json.dumps(content)}])
            # A document may have been removed while the answer was on its way. The lock holds off a removal under way.
            held = select(documents.c.id).where(documents.c.id.in_(cited)).with_for_update(read=True)
            if cited - set(connection.scalars(held)):
                upsert(connection, answers, [{**row, "content": json.dumps(erased(content))}])

    def get(self, answer_id: str) -> LoggedAnswer | None:
        with reading(self._engine) as connection:
            row = connection.execute(select(answers).where(answers.c.id == answer_id)).one_or_none()
        return _logged(row) if row else None

    def giving_figures_of(self, company: str) -> list[LoggedAnswer]:
        """The answers in threads that give a figure of the company with this key, oldest first."""
        about = answers.c.companies.contains(f"|{company}|", autoescape=True)
        query = select(answers).where(about, answers.c.thread.is_not(None)).order_by(answers.c.given_at)
        with reading(self._engine) as connection:
            return [_logged(row) for row in connection.execute(query)]

    def rate(self, answer_id: str, user: str, *, helpful: bool, wanted: str | None = None) -> None:
        """Record a person's vote, and what they wanted instead, in place of their earlier one."""
        vote = {"answer_id": answer_id, "user_id": user, "helpful": helpful, "given_at": datetime.now(UTC)}
        with writing(self._engine) as connection:
            upsert(connection, feedback, [{**vote, "wanted": wanted}])

    def export(self, since: date | None = None) -> Iterator[dict[str, object]]:
        """Every answer since a day began in UTC, oldest first, as JSON for a compliance review."""
        query = select(answers).order_by(answers.c.given_at, answers.c.id).execution_options(yield_per=200)
        if since:
            query = query.where(answers.c.given_at >= datetime.combine(since, time.min, UTC))
        with reading(self._engine) as connection:
            votes: dict[str, list[dict[str, object]]] = {}
            for vote in connection.execute(select(feedback).order_by(feedback.c.given_at)):
                given = {"user": vote.user_id, "helpful": vote.helpful, "at": vote.given_at.isoformat()}
                votes.setdefault(vote.answer_id, []).append(given | {"wanted": vote.wanted})
            for row in connection.execute(query):
                where = {"team": row.team, "channel": row.channel, "thread": row.thread, "shared": row.shared}
                head = {"id": row.id, "at": row.given_at.isoformat(), "user": row.user_id, **where}
                yield {**head, **json.loads(row.content), "feedback": votes.get(row.id, [])}

    def prune(self, before: datetime) -> None:
        with writing(self._engine) as connection:
            connection.execute(delete(answers).where(answers.c.given_at < before))


def _content(question: str, answer: Answer) -> dict[str, object]:
    return {
        "question": question,
        "answer": answer_json(answer),
        "plan": answer.explanation,
        "evidence": [_evidence_json(citation) for citation in answer.citations],
        "shown": [figure.shown for figure in answer.figures],
        "table": [answer.table.header, *answer.table.rows] if answer.table else None,
        "trend_question": answer.trend_question,
        "fetch_ticker": answer.fetch_ticker,
    }


def _evidence_json(citation: Citation) -> dict[str, object]:
    """What the answer's own JSON does not say of a citation."""
    document, fact = citation.document, citation.fact
    return {
        "document": document.id,
        "sha256": document.sha256,
        "dated": document.dated.isoformat(),
        "source": citation_text(citation),
        "cell": (fact.table, fact.row, fact.cell) if fact else None,
    }


def _logged(row: Row[Any]) -> LoggedAnswer:
    content = json.loads(row.content)
    answer, table = content["answer"], content["table"]
    grid = Table(tuple(table[0]), tuple(map(tuple, table[1:]))) if table else None
    shown = {*(table_lines(grid) if grid else ())}
    lines = (line for line in answer["text"].splitlines() if line not in shown and not line.startswith("["))
    return LoggedAnswer(
        id=row.id,
        asking=Asking(row.team, row.channel, row.thread, row.user_id, row.shared, content["question"]),
        given_at=row.given_at,
        figures=tuple(map(_figure, answer["figures"], content["shown"])),
        evidence=tuple(map(_evidence, answer["citations"], content["evidence"])),
        table=grid,
        said=tuple(lines),
        choices=tuple(answer["choices"]),
        trend_question=content["trend_question"],
        fetch_ticker=content["fetch_ticker"],
        erased=content.get("erased", False) and not content["evidence"],
    )


def _figure(figure: dict[str, Any], shown: str) -> Figure:
    return Figure(
        label=figure["label"],
        company=figure["company"],
        period=figure["period"],
        value=Decimal(figure["value"]),
        unit=figure["unit"],
        shown=shown,
        kind=FigureKind(figure["kind"]),
        citations=tuple(figure["citations"]),
    )


def _evidence(citation: dict[str, Any], more: dict[str, Any]) -> Evidence:
    return Evidence(
        document_id=more["document"],
        dated=date.fromisoformat(more["dated"]),
        source=more["source"],
        quote=citation["quote"],
        page=citation["page"],
        section=citation["section"],
        url=citation["url"],
        cell=tuple(more["cell"]) if more["cell"] else None,
    )
