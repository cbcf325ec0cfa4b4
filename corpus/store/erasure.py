"""Erasing a removed document from the answer log. Who asked what, where and when is kept."""

import json
from typing import Any

from sqlalchemy import Connection, delete, or_, select

from corpus.model.audience import conversation_in
from corpus.model.document import Document
from corpus.store.schema import threads
from corpus.store.slack_schema import answers
from corpus.store.threads import slack_thread_key

Content = dict[str, Any]

_ERASED = "Erased, because a document that it drew on has been removed."


def erase_answers(connection: Connection, document: Document, *, file_gone: bool, by_title: bool) -> None:
    """Erase the answers that cite a document, or any earlier reading of its file once that is gone too.

    With `by_title`, the answers that only name it lose their words and their plan, which can give its figures.
    """
    marks = [document.id, *[document.sha256] * file_gone]
    found = [answers.c.content.contains(mark, autoescape=True) for mark in marks]
    if by_title:
        naming = answers.c.content.contains(json.dumps(document.title)[1:-1], autoescape=True)
        home, origin = conversation_in(document.origin.scopes), document.origin
        is_private = len(origin.scopes) == 1 and not origin.withdrawn
        found.append(naming & (answers.c.channel == home[1]) if home and is_private else naming)
    for row in connection.execute(select(answers).where(or_(*found))).all():
        content = json.loads(row.content)
        if any(cited["document"] in marks or cited["sha256"] in marks for cited in content["evidence"]):
            content = erased(content)
            thread = slack_thread_key(row.team, row.channel, row.thread or "-")
            connection.execute(delete(threads).where(threads.c.key.startswith(thread, autoescape=True)))
        elif by_title and document.title in json.dumps([content["answer"], content["plan"]], ensure_ascii=False):
            content = _without_words(content)
        connection.execute(answers.update().where(answers.c.id == row.id).values(content=json.dumps(content)))


def erased(content: Content) -> Content:
    """An answer's record with nothing left of any document."""
    content = _without_words(content)
    answer: Content = {key: [] if isinstance(value, list) else value for key, value in content["answer"].items()}
    answer.pop("file", None)
    answer["route"] = {**answer["route"], "companies": [], "reasoning": ""}
    return {**content, "answer": answer, "evidence": [], "shown": [], "table": None, "trend_question": None}


def _without_words(content: Content) -> Content:
    answer = {**content["answer"], "text": _ERASED, "warnings": [], "choices": []}
    return {**content, "answer": answer, "plan": [], "erased": True}
