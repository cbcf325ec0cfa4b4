"""Finding the closed classes of words that cues.toml lists, here and in pipelines/sentences."""

import tomllib
from collections import defaultdict
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from corpus.text.tokens import Token, tokens
from pipelines.sentences.cues import PHRASES

_SHARED = ("rise", "fall", "because", "offset", "negation", "past", "plain", "move_noun")
_LISTS = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))
PLACES: dict[str, list[str]] = _LISTS.pop("places")


class Cue(NamedTuple):
    """A phrase at `text[start:end]`, with the classes that it is in."""

    kinds: frozenset[str]
    start: int
    end: int


def _tokens(text: str) -> list[Token]:
    return tokens(text.replace("’", "'"))


def _phrases() -> dict[tuple[str, ...], set[str]]:
    listed = [(kind, phrase) for kind in _SHARED for phrase in PHRASES[kind]]
    listed += [(kind, phrase) for kind, text in _LISTS.items() for phrase in text.split(",")]
    kinds = defaultdict(set)
    for kind, phrase in listed:
        kinds[tuple(token.text for token in _tokens(" ".join(phrase.split())))].add(kind)
    return dict(kinds)


_KINDS = _phrases()
_LONGEST = {phrase[0]: len(phrase) for phrase in sorted(_KINDS, key=len)}


@lru_cache(maxsize=4096)
def find_cues(text: str) -> tuple[Cue, ...]:
    """In order. A phrase within a `plain` one is no cue: 'not only'."""
    said = _tokens(text)
    words = [token.text if token.text == "May" else token.text.lower() for token in said]
    found, free_from = [], 0
    for start, word in enumerate(words):
        for end in range(min(len(words), start + _LONGEST.get(word, 0)), start, -1):
            if start >= free_from and (kinds := _KINDS.get(tuple(words[start:end]))):
                found.append(Cue(frozenset(kinds), said[start].start, said[end - 1].end))
                free_from = end if "plain" in kinds else free_from
    return tuple(found)


def first_cue(text: str, *kinds: str) -> Cue | None:
    return next((cue for cue in find_cues(text) if not cue.kinds.isdisjoint(kinds)), None)


def has_cue(text: str, *kinds: str) -> bool:
    return first_cue(text, *kinds) is not None


def opens_with(text: str, *kinds: str) -> bool:
    cue = first_cue(text[:40], *kinds)
    return cue is not None and cue.start == 0


def direction(text: str) -> int:
    """1 if the first move that a text names is a rise, -1 if it is a fall, and 0 if it names none."""
    move = first_cue(text, "rise", "fall")
    return 0 if move is None else 1 if "rise" in move.kinds else -1
