"""Telling whom a question means by 'Jane', 'Zuck' or 'the CFO'."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from corpus.model.passage import Passage
from corpus.text.tokens import tokens
from pipelines.passages.concordance import stemmed
from pipelines.passages.cues import has_cue
from pipelines.passages.keywords import spellings_of

_SHORTEST_NICKNAME = 3
_MISSPELT = 84
"""The least similarity, of 100, at which two spellings are one name."""
_COURTESY = frozenset({"the", "mr", "ms", "mrs", "dr", "from", "at", "of", "analyst"})
_FAMILIAR = {
    "andy": "andrew", "bill": "william", "bob": "robert", "chuck": "charles", "dave": "david", "dick": "richard",
    "jack": "john", "jamie": "james", "jim": "james", "joe": "joseph", "kate": "katherine", "larry": "lawrence",
    "liz": "elizabeth", "mike": "michael", "nick": "nicholas", "rick": "richard", "steve": "stephen", "ted": "edward",
    "tom": "thomas", "tony": "anthony",
}  # fmt: skip


def is_collective(asked: str) -> bool:
    """Whether it means the company's side as a whole rather than one person."""
    return not _parts(asked) or (has_cue(asked, "collective") and "chief" not in asked.lower())


def speakers_meant(asked: Iterable[str], passages: Sequence[Passage]) -> frozenset[str]:
    """The names, as a document prints them, of the people whom a question names or describes."""
    roles = {passage.speaker: passage.role for passage in passages if passage.speaker and passage.role}
    everyone = {passage.speaker for passage in passages if passage.speaker}
    analysts = {passage.speaker for passage in passages if passage.asks and passage.speaker}
    meant: set[str] = set()
    for wanted in asked:
        named = {name for name in everyone if _is_called(name, wanted)} or _introduced_as(wanted, everyone, passages)
        titled = {name for name, role in roles.items() if _holds(role, wanted)}
        if is_collective(wanted):
            meant |= everyone - analysts
        elif named or titled:
            meant |= (named - analysts or named) or titled
        elif "analyst" in wanted.lower() and set(_parts(wanted)) <= {"analysts", "an"}:
            meant |= analysts
    return frozenset(meant)


def is_mentioned(wanted: str, passages: Sequence[Passage]) -> bool:
    """Whether any part of a name, or a title, stands in the text."""
    return any(_says(passage.text, part) for passage in passages for part in _parts(wanted))


def _parts(name: str) -> list[str]:
    return [word for token in tokens(name) if token.kind != "mark" and (word := token.text.lower()) not in _COURTESY]


def _is_called(name: str, wanted: str) -> bool:
    printed, typed = _parts(name), _parts(wanted)
    if len(typed) > 1 and printed and typed[-1] == printed[-1]:
        return True  # The surname decides: people go by first names that no rule could derive.
    return bool(typed) and all(any(_same_name(part, other) for other in printed) for part in typed)


def _introduced_as(wanted: str, names: Iterable[str], passages: Sequence[Passage]) -> set[str]:
    """Those whom the call itself calls by this first name, though it labels them by another."""
    spoken = " ".join(passage.text for passage in passages).lower()
    return {name for name in names if f"{wanted} {name.rpartition(' ')[2]}".lower() in spoken}


def _same_name(typed: str, printed: str) -> bool:
    shortened = len(typed) >= _SHORTEST_NICKNAME and printed.startswith(typed)
    familiar = _FAMILIAR.get(typed, typed) == _FAMILIAR.get(printed, printed)
    return shortened or familiar or fuzz.ratio(typed, printed) >= _MISSPELT


def _holds(role: str, wanted: str) -> bool:
    """Whether a printed title or firm is the one asked for, in full or by its initials."""
    parts = _parts(wanted)
    return bool(parts) and (_says(role, " ".join(parts)) or all(_says(role, part) for part in parts))


def _says(text: str, phrase: str) -> bool:
    return any(form.strip() and form in stemmed(text) for form in map(stemmed, spellings_of(phrase)))
