"""Which of a document's passages hold a phrase, and the abbreviations that the document defines."""

import re
from collections import defaultdict
from functools import lru_cache

from corpus.model.passage import Passage
from corpus.store.index.terms import terms

_DOCUMENTS_KEPT = 48
_ABBREVIATION = re.compile(r"""\((?:the |or )?["“]?([A-Z][A-Z&]{1,5})s?["”]?\)""")
_LONGEST_NAME = 7
_JOINING = ("and", "of", "&", "for")


def stemmed(text: str) -> str:
    """The search terms of a text with a space on both sides of each, so that `phrase in text` matches whole words."""
    return f" {' '.join(terms(text))} "


def likeness(first: str, second: str) -> float:
    """The share of the shorter text's terms that the other has too."""
    one, other = set(terms(first)), set(terms(second))
    return len(one & other) / max(1, min(len(one), len(other)))


class Concordance:
    def __init__(self, passages: tuple[Passage, ...]) -> None:
        self.size = len(passages)
        self._texts = [stemmed(f"{passage.heading} {passage.speaker} {passage.text}") for passage in passages]
        self._places: dict[str, list[int]] = defaultdict(list)
        self.names: dict[str, str] = {}
        """'Global Services (BGS)' gives each for the other, by its stems."""
        for place, (passage, text) in enumerate(zip(passages, self._texts, strict=True)):
            for word in set(text.split()):
                self._places[word].append(place)
            for short in _ABBREVIATION.finditer(passage.text):
                if name := _name_before(passage.text[: short.start()].rpartition("\n")[2], short[1]):
                    self.names.setdefault(stemmed(short[1]), name)
                    self.names.setdefault(stemmed(name), short[1])

    def holding(self, phrase: str) -> set[int]:
        """The places of the passages that hold a stemmed phrase."""
        places = min((self._places.get(word, []) for word in phrase.split()), key=len, default=[])
        return {place for place in places if phrase in self._texts[place]}


@lru_cache(maxsize=_DOCUMENTS_KEPT)
def concordance(passages: tuple[Passage, ...]) -> Concordance:
    """Cached by content, so only a caller who may already read the passages can meet it."""
    return Concordance(passages)


def _name_before(text: str, short: str) -> str:
    """The last words of a text whose initials end an abbreviation, if there are two or more."""
    words = text.replace("-", " ").split()[-_LONGEST_NAME:]
    for start, word in enumerate(words):
        initials = "".join(each[0] for each in words[start:] if each not in _JOINING).upper()
        if word not in _JOINING and len(initials) > 1 and short.replace("&", "").endswith(initials):
            return " ".join(words[start:])
    return ""
