"""One column of a market document, and what can be read from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from enum import StrEnum

from corpus.model.company import Company
from corpus.model.document import Document
from corpus.model.fact import Basis, Fact
from pipelines.market.spans import Span

_LONGEST_BREAK = timedelta(days=7)  # Markets close for days; a longer gap is missing data.


class Operation(StrEnum):
    VALUE = "value"
    HIGH = "high"
    LOW = "low"
    AVERAGE = "average"
    CHANGE = "change"


@dataclass(frozen=True, slots=True)
class Result:
    """A figure, and the observations that it rests on."""

    operation: Operation
    value: Decimal
    span: Span
    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    document: Document
    company: Company | None
    facts: tuple[Fact, ...]
    """Oldest first, and never empty."""
    has_adjusted_column: bool = False
    """The file gives adjusted closes apart, which shows that its other prices are not adjusted for dividends."""

    @property
    def is_adjusted(self) -> bool:
        """For dividends."""
        return self.facts[0].basis is Basis.ADJUSTED

    @property
    def held(self) -> Span:
        return Span(Span.of(self.facts[0].period).first, self.facts[-1].period.end)

    @property
    def is_price(self) -> bool:
        return self.company is not None or self.facts[0].label.istitle()

    def at(self, span: Span) -> Result | None:
        """The observation that holds the span's last day, or the last before it if markets were shut."""
        begun = [fact for fact in self.facts if Span.of(fact.period).first <= span.last]
        if not begun or span.last - begun[-1].period.end > (timedelta() if begun[-1].period.months else _LONGEST_BREAK):
            return None
        skipped = (begun[-1].period.end + timedelta(days=n + 1) for n in range((span.last - begun[-1].period.end).days))
        if begun[-1] is self.facts[-1] and any(day.weekday() < 5 for day in skipped):
            return None  # The file stops there, which says nothing of whether the market did.
        return Result(Operation.VALUE, begun[-1].value, Span.of(begun[-1].period), (begun[-1],))

    def over(self, span: Span, operation: Operation) -> Result | None:
        """The high, low or average of a span, if the series covers all of it."""
        facts = [f for f in self.facts if span.first <= Span.of(f.period).first and f.period.end <= span.last]
        if not facts or not _covers(facts, span):
            return None
        if operation is Operation.AVERAGE:
            return Result(operation, sum((fact.value for fact in facts), Decimal()) / len(facts), span, tuple(facts))
        extreme = (max if operation is Operation.HIGH else min)(facts, key=lambda fact: fact.value)
        return Result(operation, extreme.value, span, (extreme,))

    def change(self, start: Span, end: Span) -> Result | None:
        """From the end of one span to the end of another: in points for a rate, otherwise in percent."""
        first, last = self.at(start), self.at(end)
        if first is None or last is None or first.facts == last.facts:
            return None
        is_rate = last.facts[0].unit == "percent"
        if not is_rate and first.value <= 0:
            return None
        value = last.value - first.value if is_rate else (last.value / first.value - 1) * 100
        return Result(Operation.CHANGE, value, Span(first.span.last, last.span.last), (*first.facts, *last.facts))


def _covers(facts: Sequence[Fact], span: Span) -> bool:
    ends = [span.first, *(fact.period.end for fact in facts)]
    starts = [*(Span.of(fact.period).first for fact in facts), span.last]
    return all(start - end <= _LONGEST_BREAK for end, start in zip(ends, starts, strict=True))
