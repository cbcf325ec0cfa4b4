"""The labelled questions, and the figures that they point to."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from pathlib import Path

from corpus.model.fact import Basis, Fact
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.pool import Pool
from pipelines.figures.binding.terms import ASKING
from pipelines.figures.binding.wanted import Wanted
from pipelines.measures.phrases import read_item

_FOLDER = Path(__file__).parents[1] / "questions"
_BASIS_WORDS = ("adjusted", "adj", "adj.", "non-gaap")


@dataclass(frozen=True)
class Question:
    text: str
    row: str | None = None
    sentence: str | None = None
    value: Decimal | None = None
    end: date | None = None

    @property
    def is_absent(self) -> bool:
        return self.row is None and self.sentence is None

    def wanted(self) -> Wanted:
        """As the router would hand it over."""
        tokens = self.text.split()
        bare = [token for token in tokens if token.lower() not in _BASIS_WORDS] or tokens
        typed = " ".join(token for token in bare if token.lower() not in ASKING) or self.text
        item = replace(read_item(" ".join(bare)), typed=typed)
        return Wanted.of(item, Basis.REPORTED if bare == tokens else Basis.ADJUSTED)

    def pointed_to(self, pool: Pool) -> tuple[Candidate, Fact] | None:
        """None if the reader made no such fact."""
        if self.sentence is not None:
            places = (at for at, each in enumerate(pool.sentences) if self.sentence in " ".join(each.text.split()))
            candidates = [measure for at in places for measure in pool.measures(at)]
        else:
            candidates = [row for row in pool.rows if self.row is not None and row.fact.label.startswith(self.row)]
        return next(self._having(candidates), None) or (next(self._having(pool.rows), None) if self.end else None)

    def _having(self, candidates: list[Candidate]) -> Iterator[tuple[Candidate, Fact]]:
        for candidate in candidates:
            for fact in candidate.line.facts:
                if self.end in (None, fact.period.end) and self.value is not None and _digits(fact.value, self.value):
                    yield candidate, fact


def _digits(one: Decimal, other: Decimal) -> bool:
    """Whether they differ at most in sign and scale, since a label may leave the scale out."""
    return any(abs(one) == abs(other).scaleb(power) for power in (0, 3, 6, -3, -6))


def by_file() -> dict[str, list[Question]]:
    found = defaultdict(list)
    for path in sorted(_FOLDER.glob("*.jsonl")):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            value = Decimal(record["value"]) if "value" in record else None
            end = date.fromisoformat(record["end"]) if "end" in record else None
            question = Question(record["question"], record.get("row"), record.get("sentence"), value, end)
            found[record["file"]].append(question)
    return found
