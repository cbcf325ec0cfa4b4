"""Putting a question's words as one document spells them: 'AcmeCare' as 'Acme Care', 'PV' as 'Pumps and Valves'."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from pipelines.figures.sheet import Sheet, Words
from pipelines.measures.expression import Item

_SHORTEST_TYPO = 7
_SHORTEST_PART = 2
_COUNTED_DEEDS = {
    verb: noun
    for noun, verbs in {
        "delivery": "deliver delivered",
        "production": "produce produced build built",
        "shipment": "ship shipped",
        "opening": "open opened",
        "closure": "close closed",
        "admission": "admit admitted",
    }.items()
    for verb in verbs.split()
}
"""'How many did it deliver?' is answered by a row of deliveries."""


def respelt(item: Item, sheet: Sheet) -> Item:
    """The item with each word that the document never uses replaced by its one likely spelling there."""
    known = sheet.vocabulary
    spellings: dict[str, Words] = {}
    if (initials := "".join(word[0] for word in item.said)) in sheet.acronyms:
        return replace(item, metric=None, words=(initials,), said=(initials,))
    for first, second in pairwise(item.words):
        if first + second in known and not (first in known and second in known):
            spellings |= {first: (first + second,), second: ()}
        elif first not in known and (longer := sheet.abbreviated(first, before=second)):
            spellings[first] = (longer,)
    for word in item.words:
        if item.counted and (noun := _COUNTED_DEEDS.get(word)) in known and noun:
            spellings[word] = (noun,)
        elif word not in known and word not in spellings:
            spellings[word] = _split(word, known) or sheet.initials.get(word) or _mended(word, known) or (word,)

    def spelt(text: Words) -> Words:
        return tuple(part for word in text for part in spellings.get(word, (word,)))

    return replace(item, words=spelt(item.words), said=spelt(item.said)) if spellings else item


def spellings(said: Words, known: Collection[str]) -> dict[str, Words]:
    """For words that a document never uses, its one likely spelling of each."""
    found = {word: _split(word, known) or _mended(word, known) for word in said if word not in known}
    for word in (word for word, spelt in found.items() if not spelt and len(word) > _SHORTEST_PART):
        longer = [other for other in known if other.startswith(word)]
        found[word] = tuple(longer) if len(longer) == 1 else ()
    for first, second in pairwise(said):
        if first + second in known:
            found |= dict.fromkeys((first, second), (first + second,))
    return found


def _split(word: str, known: Collection[str]) -> Words:
    halves = ((word[:cut], word[cut:]) for cut in range(2 * _SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
    return next((pair for pair in halves if all(half in known for half in pair)), ())


def _mended(word: str, known: Collection[str]) -> Words:
    """Only a dropped, doubled or swapped letter: a changed one too often makes another word."""
    if len(word) < _SHORTEST_TYPO or not word.isalpha():
        return ()
    alike = (
        other for other in known if other[0] == word[0] and (len(other) != len(word) or sorted(other) == sorted(word))
    )
    near = [other for other in alike if OSA.distance(word, other, score_cutoff=1) == 1]
    return tuple(near) if len(near) == 1 else ()
