"""Telling commands from questions."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.views.markup import plain


class Verb(StrEnum):
    ASK = "ask"
    CHECK = "check"
    HELP = "help"
    INGEST = "ingest"
    LIST = "list"
    REMOVE = "remove"
    VOUCH = "vouch"
    WATCH = "watch"
    UNWATCH = "unwatch"
    DEFAULT = "default"
    SUBSCRIBE = "subscribe"
    UNSUBSCRIBE = "unsubscribe"


# With more words than this after it, the verb opens a question: "list the segments by their revenue".
_MOST_WORDS = {
    Verb.HELP: 0,
    Verb.LIST: 4,
    Verb.REMOVE: 8,
    Verb.VOUCH: 8,
    Verb.WATCH: 4,
    Verb.UNWATCH: 4,
    Verb.DEFAULT: 4,
    Verb.SUBSCRIBE: 1,
    Verb.UNSUBSCRIBE: 1,
}
_TAKE_LINKS = (Verb.INGEST, Verb.SUBSCRIBE, Verb.UNSUBSCRIBE)
_OPENING = re.compile(r"(?:/footnote\s+)?(?:please\s+)?([a-z]+)(?:[\s:]+(.*)|[.!?]*)", re.IGNORECASE | re.DOTALL)
_POINTS_ABOVE = re.compile(
    r"(?:(?:this|these|that|those|the|my|it|above|numbers?|figures?|draft|message|please|for me)\b\W*)*", re.IGNORECASE
)
_FIGURE = re.compile(r"[$€£¥]\s?\d|\d\s?(?:%|percent|[mbt]illion|thousand|bn\b|mm?\b|b\b)|\d[,.]\d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    argument: str = ""
    """For `ASK` the question. For `CHECK` the draft, or nothing when a message above is meant."""


def parse(markup: str) -> Command:
    """What a message, or the text of the slash command, asks for."""
    text = plain(markup)
    if not text:
        return Command(Verb.HELP)
    if re.fullmatch(r"https?://\S+", text):
        return Command(Verb.INGEST, plain(markup, addresses=True))
    opening = _OPENING.fullmatch(text)
    if not opening or opening[1].lower() not in set(Verb) - {Verb.ASK}:
        return Command(Verb.ASK, text)
    verb, argument = Verb(opening[1].lower()), opening[2] or ""
    if verb is Verb.CHECK:
        if _POINTS_ABOVE.fullmatch(argument):
            return Command(verb)
        return Command(verb, argument) if states_figures(argument) else Command(Verb.ASK, text)
    if verb in _MOST_WORDS and (argument.endswith("?") or len(argument.split()) > _MOST_WORDS[verb]):
        return Command(Verb.ASK, text)
    if verb in _TAKE_LINKS and (linked := _OPENING.fullmatch(plain(markup, addresses=True))):
        return Command(verb, linked[2] or "")
    return Command(verb, argument)


def states_figures(text: str) -> bool:
    """Whether there is anything in a text to check. A year or a time of day is not."""
    return bool(_FIGURE.search(text))
