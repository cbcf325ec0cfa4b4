"""Spans as the tagger's network reads them. Training and use share this, so a change needs retraining."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from corpus.text.periods import Mention
from corpus.text.quantities import Quantity
from pipelines.language.companies import Named
from pipelines.language.spans import Span
from pipelines.measures.vocabulary import METRIC_WORDS
from pipelines.measures.words import SHORTHAND, content_words

COMPANY, PERIOD = "[unused0]", "[unused1]"
MARKS = 6
"""How many values a piece's mark can take."""
_PIECES_OF_A_WORD = 3


class Pieces(NamedTuple):
    ids: list[int]
    marks: list[int]
    """What the pieces themselves do not show: capitals, and whether the metric files know the word."""
    firsts: list[int]
    """Where each span's first piece stands."""


class Cutter:
    """Cuts spans into word pieces. Every company is the same piece, and so is every period that has a year."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._ids = lru_cache(maxsize=20_000)(self._cut)

    def __call__(self, spans: Sequence[Span]) -> Pieces:
        pieces = Pieces([*self._ids("[CLS]")], [0], [])
        for span in spans:
            ids = self._ids(_spelling(span))[: None if span.value else _PIECES_OF_A_WORD]
            pieces.firsts.append(len(pieces.ids))
            pieces.ids.extend(ids)
            pieces.marks.extend([0 if span.value else _mark(span.text)] * len(ids))
        return pieces

    def _cut(self, text: str) -> tuple[int, ...]:
        if (whole := self._tokenizer.token_to_id(text)) is not None:
            return (whole,)
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids) or self._cut("[UNK]")


def _spelling(span: Span) -> str:
    match span.value:
        case Named():
            return COMPANY
        case Mention() if "year" in span.value.fields:
            return PERIOD
        case Quantity():
            return "5 %" if span.value.unit == "percent" else "$ 5"
    return "." if span.text == "\n" else span.text.lower()


def _mark(word: str) -> int:
    said = content_words(word)
    is_known = word.lower() in SHORTHAND or (bool(said) and METRIC_WORDS.issuperset(said))
    return 3 * is_known + (2 if word.isupper() and len(word) > 1 else word[0].isupper())
