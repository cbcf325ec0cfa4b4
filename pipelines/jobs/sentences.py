"""Finding the sentences of a document that have certain words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from corpus.model.answer import Citation
from corpus.model.audience import Audience
from corpus.model.document import Document
from corpus.model.passage import Passage, Section
from corpus.model.sentences import split_sentences
from corpus.store.index.terms import terms
from corpus.store.library import Library

_STOCK_WORDING = (Section.SAFE_HARBOR, Section.RISK_FACTORS, Section.EXHIBITS)
_UNSTEMMED = 2
"""A stem may differ from its word in this many last letters."""

Phrases = Sequence[Sequence[str]]
"""Each as its stems."""


@dataclass(frozen=True, slots=True)
class Said:
    document: Document
    passage: Passage
    sentence: str

    @property
    def citation(self) -> Citation:
        return Citation(self.document, self.sentence, self.passage.page, self.passage.item)

    @property
    def is_stock_wording(self) -> bool:
        return self.passage.section in _STOCK_WORDING or "forward-looking" in self.sentence.lower()


def as_phrases(texts: Iterable[str]) -> Phrases:
    return [stems for text in texts if (stems := terms(text))]


def sentences_saying(phrases: Phrases, document: Document, library: Library, audience: Audience) -> Iterator[Said]:
    """Those with any of the phrases, in any inflection. An analyst's question is not the company's word."""
    for passage in library.passages(document.id, audience):
        if not passage.asks and passage.section is not Section.CONTENTS and count_said(phrases, passage.text):
            sentences = (each for each in split_sentences(passage.text) if count_said(phrases, each))
            yield from (Said(document, passage, sentence) for sentence in sentences)


def count_said(phrases: Phrases, text: str) -> int:
    """How many of them a text has. Stemming is slow, so it is kept for a text with the first letters of each word."""
    lowered = text.lower()
    likely = [stems for stems in phrases if all(_opening(stem) in lowered for stem in stems)]
    stemmed = f" {' '.join(terms(text))} " if likely else ""
    return sum(f" {' '.join(stems)} " in stemmed for stems in likely)


def _opening(stem: str) -> str:
    return stem[:-_UNSTEMMED] if stem.isalpha() and len(stem) > _UNSTEMMED + 1 else stem[:1]
