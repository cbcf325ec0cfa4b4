"""Finding the closed classes of words that cues.toml lists."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from corpus.text.tokens import tokens


class Cue(NamedTuple):
    """A phrase of a group, found at `words[start:end]`."""

    group: str
    value: str
    start: int
    end: int


def _phrases() -> dict[str, list[tuple[tuple[str, ...], str, str]]]:
    """Each phrase with its group and value, by its first word and longest first."""
    by_first = defaultdict(list)
    for group, values in tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8")).items():
        for value, said in values.items():
            for phrase in said.split(", "):
                spelt = tuple(token.text for token in tokens(phrase))
                joined = tuple(word for word in spelt if word not in "-'") or spelt
                by_first[joined[0]].append((joined, group, value))
    return {first: sorted(found, key=lambda each: -len(each[0])) for first, found in by_first.items()}


_PHRASES = _phrases()


def find_cues(words: Sequence[str]) -> list[Cue]:
    """The cues among lower-case tokens, in order. Those of one group never overlap."""
    found = []
    free_from: dict[str, int] = {}
    for start, word in enumerate(words):
        for phrase, group, value in _PHRASES.get(word, ()):
            end = start + len(phrase)
            if start >= free_from.get(group, 0) and tuple(words[start:end]) == phrase:
                found.append(Cue(group, value, start, end))
                free_from[group] = end
    return found
