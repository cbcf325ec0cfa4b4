"""Answering questions in JSON Lines: one line out for each line in, whatever happens."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from corpus.model.errors import FootnoteError, InputError
from footnote.cli.terminal import read_day
from pipelines.plan import Request

_log = logging.getLogger(__name__)

Reply = dict[str, object]


def answer_lines(lines: Iterable[bytes], defaults: Request, answer: Callable[[Request], Reply]) -> Iterator[Reply]:
    """Answer each line as it arrives. `defaults` gives the audience, and the thread and date that a line leaves out."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        fields: dict[str, object] = {}
        try:
            fields = _fields(line)
            reply = answer(_request(fields, defaults))
        except FootnoteError as error:
            reply = _error(f"Line {number}: {error}")
        except Exception as error:
            _log.exception("The question on line %d failed.", number)
            reply = _error(f"Line {number}: a fault in Footnote ({type(error).__name__}). See standard error.")
        yield {"id": fields.get("id"), **reply}


def _fields(line: bytes) -> dict[str, object]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError('this is not a JSON object in UTF-8. Write {"id": "1", "question": "..."} on each line.')
    return fields


def _request(fields: dict[str, object], defaults: Request) -> Request:
    question, thread, as_of = fields.get("question"), fields.get("thread"), fields.get("as_of")
    if not isinstance(question, str):
        raise InputError('"question" is missing, or is not a string.')
    return replace(
        defaults,
        text=question,
        thread=defaults.thread if thread in (None, "") else thread_key(str(thread)),
        as_of=read_day(as_of) if as_of else defaults.as_of,
    )


def thread_key(name: str) -> str:
    """Kept apart from Slack's keys, so that no thread of a private channel can be continued from the terminal."""
    return f"terminal:{name}"


def _error(message: str) -> Reply:
    """It has an answer's keys, so that a reader needs only to look at the status."""
    empty: Reply = {
        "figures": [],
        "candidates": [],
        "citations": [],
        "warnings": [],
        "route": {},
        "choices": [],
        "disclaimer": "",
    }
    return {"status": "error", "text": message, **empty}
