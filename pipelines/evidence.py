"""What passes between the stages after the router."""

from dataclasses import dataclass

from corpus.model.answer import Answer
from corpus.model.document import Document
from corpus.model.passage import Passage


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A passage that passed the relevance gate."""

    document: Document
    passage: Passage
    score: float


@dataclass(frozen=True, slots=True)
class Findings:
    """What the stages so far have found. Each stage passes on a changed copy."""

    draft: Answer | None = None
    """The best answer so far; a `not_found` draft says what is held instead."""
    excerpts: tuple[Excerpt, ...] = ()
    """Best first."""
    rounds: int = 0
    confidence: float | None = None
    notes: tuple[str, ...] = ()
    """For `--explain`: the candidates, and why one won."""

    def __deepcopy__(self, memo: object) -> "Findings":
        return self  # Haystack copies every input; findings never change.
