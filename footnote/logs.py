"""Logs on standard error that hold no secret and no text of a document or question.

Our own messages are written with that in mind. Other libraries' are not: they quote payloads in their arguments and
exceptions. So of those only the fixed wording is kept, and of any exception not ours only its type and its place.
"""

import json
import logging
import re
import sys
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import PurePath

from corpus.model.errors import ServiceError, SettingsError
from footnote.settings import Settings

_OUR_PACKAGES = ("footnote", "bot", "pipelines", "ingestion", "corpus")
_STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
_CREDENTIAL = re.compile(r"\b(?:xox[a-z]|xapp|tvly)-[\w-]+|(?<=Bearer )\S+|(?<=://)[^/\s]+(?=@)|(?<=[?&])[\w-]+=\S+")
_PAYLOAD = re.compile(r"""(?s)[:{\[("'\n].*""")
_FRAMES_KEPT = 8


class JsonFormatter(logging.Formatter):
    """One JSON object a line. Numbers and short strings given as `extra` become its fields."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record))

    def fields(self, record: logging.LogRecord) -> dict[str, object]:
        ours = record.name.partition(".")[0] in _OUR_PACKAGES
        fields: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage() if ours else _PAYLOAD.sub("", str(record.msg)).strip(),
        }
        if ours:
            extras = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
            fields |= {name: value for name, value in extras.items() if isinstance(value, str | int | float)}
        if record.exc_info and (error := record.exc_info[1]):
            fields |= _error_fields(_root(error))
        return {name: self._redacted(value) if isinstance(value, str) else value for name, value in fields.items()}

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _CREDENTIAL.sub("***", text)


class PlainFormatter(JsonFormatter):
    """For the person at a terminal, who may also see what an exception says."""

    def format(self, record: logging.LogRecord) -> str:
        fields = self.fields(record)
        if record.exc_info and (error := record.exc_info[1]):
            return f"{fields['message']} {fields['error']}: {self._redacted(str(_root(error)))} (at {fields['at']})"
        return str(fields["message"])


def configure_logging(settings: Settings, *, structured: bool) -> None:
    """At a terminal only warnings are shown, unless the level is DEBUG. Other libraries never go below warnings."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter((JsonFormatter if structured else PlainFormatter)(settings.secrets()))
    handler.addFilter(
        lambda record: record.levelno >= logging.WARNING or record.name.partition(".")[0] in _OUR_PACKAGES
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(structured)
    level = settings.footnote_log_level
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel("WARNING" if level == "INFO" and not structured else level)
    logging.getLogger("haystack").setLevel(logging.ERROR)  # After any error it warns that plans cannot be serialised.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of each request that waits for a thread.
    # DBOS would otherwise print through a handler of its own, in its own format.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False


def _root(error: BaseException) -> BaseException:
    """The innermost cause is the one to mend: a pipeline wraps each error of its components."""
    while error.__cause__ and not isinstance(error, ServiceError | SettingsError):
        error = error.__cause__
    return error


def _error_fields(error: BaseException) -> dict[str, str]:
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES_KEPT:]
    places = ("/".join(PurePath(frame.filename).parts[-2:]) + f":{frame.lineno}" for frame in reversed(frames))
    fields = {"error": type(error).__name__, "at": " < ".join(places)}
    return fields | ({"cause": str(error)} if isinstance(error, ServiceError | SettingsError) else {})
