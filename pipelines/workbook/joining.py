"""Joining the printings of several documents into one table, with each period's column from one of them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from corpus.model.document import Document
from corpus.model.fact import Fact
from corpus.model.period import FiscalPeriod
from pipelines.measures.words import words
from pipelines.workbook.printings import PrintedRow, Printing

_PASSING = frozenset(words("loss income earnings profit deficit provided used net increase decrease year period"))
"""Words that come and go as a figure changes its sign, or a report its length."""


@dataclass(eq=False)
class JoinedRow:
    printed: dict[Printing, PrintedRow] = field(default_factory=dict)

    @property
    def newest(self) -> PrintedRow:
        return next(iter(self.printed.values()))


@dataclass(frozen=True)
class Joined:
    rows: list[JoinedRow]
    sources: dict[FiscalPeriod, Printing]
    """Where each printed period's column comes from."""

    def fact(self, row: JoinedRow, period: FiscalPeriod) -> Fact | None:
        printed = row.printed.get(self.sources[period])
        return printed.facts.get(period) if printed else None

    def other_reports(self, row: JoinedRow, period: FiscalPeriod) -> list[tuple[Document, Fact]]:
        """What other documents print for the same cell, where that is another figure and not just a rounder one."""
        used = self.fact(row, period)
        others = ((each.document, printed.facts.get(period)) for each, printed in row.printed.items())
        return [(document, fact) for document, fact in others if used and fact and _differ(used, fact)]


def join(printings: Sequence[Printing], *, first_reported: bool = False) -> Joined:
    """Rows go by the newest document's labels and order."""
    sources = _sources(printings, first_reported)
    rows: list[JoinedRow] = []
    for printing in sorted(printings, key=lambda printing: printing.document.dated, reverse=True):
        _add(rows, printing)
    joined = Joined(rows, sources)
    return Joined([row for row in rows if any(joined.fact(row, period) for period in sources)], sources)


def _sources(printings: Sequence[Printing], first_reported: bool) -> dict[FiscalPeriod, Printing]:
    """Of the documents that print a period in full, the most authoritative; and of those the latest, or the first."""
    counts = {printing: printing.periods for printing in printings}

    def rank(printing: Printing) -> tuple[object, ...]:
        document, day = printing.document, printing.document.dated.toordinal()
        return document.form.is_periodic, document.standing, -day if first_reported else day

    sources = {}
    for period in {period for count in counts.values() for period in count}:
        fullest = max(count[period] for count in counts.values())
        full = [each for each in printings if 3 * counts[each][period] >= 2 * fullest]
        if full := [each for each in full if 3 * counts[each][period] >= max(counts[each].values())]:
            sources[period] = max(full, key=rank)
    return sources


def _add(rows: list[JoinedRow], printing: Printing) -> None:
    """Give each of a printing's rows to the joined row that is the same line, or else a new one after its neighbour."""
    homes: dict[PrintedRow, JoinedRow] = {}
    for key in _SAMENESS:
        free: dict[Hashable, list[JoinedRow]] = defaultdict(list)
        for row in (row for row in rows if printing not in row.printed):
            for mark in {key(printed) for printed in row.printed.values()} - {None}:
                free[mark].append(row)
        waiting: dict[Hashable, list[PrintedRow]] = defaultdict(list)
        for printed in (printed for printed in printing.rows if printed not in homes):
            waiting[key(printed)].append(printed)
        for mark, alike in waiting.items():
            for printed, row in zip(alike, free[mark], strict=True) if len(alike) == len(free[mark]) else ():
                if printing not in row.printed and _orientation(printed) * _orientation(row.newest) >= 0:
                    homes[printed], row.printed[printing] = row, printed
    at = 0
    for printed in printing.rows:
        if home := homes.get(printed) or _renamed(rows, printed, printing):
            home.printed[printing] = printed
            at = rows.index(home) + 1
        else:
            rows.insert(at, JoinedRow({printing: printed}))
            at += 1


def _label(row: PrintedRow) -> tuple[str, ...]:
    line = row.line
    return line.label if row.label == (line.first.label or "Total") else words(row.label)


def _by_place(row: PrintedRow) -> Hashable:
    return row.unit, _label(row), tuple(map(words, row.path[-1:]))


def _by_concept(row: PrintedRow) -> Hashable:
    tag = row.line.first.tag
    return (row.unit, tag.concept, tag.dimensions, row.is_balance and _label(row)) if tag else None


def _by_label(row: PrintedRow) -> Hashable:
    """'Other' and 'Total' say too little to be joined away from their headings."""
    label = _label(row)
    telling = tuple(word for word in label if word not in _PASSING) or label[:1]
    is_current = "current" in row.line.near
    return (row.unit, telling, is_current) if set(telling) - {"other", "total"} else None


_SAMENESS: tuple[Callable[[PrintedRow], Hashable], ...] = (_by_concept, _by_place, _by_label)


def _renamed(rows: Sequence[JoinedRow], printed: PrintedRow, printing: Printing) -> JoinedRow | None:
    """The one row that has the very same figures for the periods that both print."""

    def has_its_figures(row: JoinedRow) -> bool:
        theirs = ((period, fact) for each in row.printed.values() for period, fact in each.facts.items())
        shared = [(printed.facts[period], fact) for period, fact in theirs if period in printed.facts]
        telling = any(abs(fact.value) >= 10 * _last_digit(fact) for _, fact in shared)
        return telling and all((own.value, own.unit) == (fact.value, fact.unit) for own, fact in shared)

    found = [row for row in rows if printing not in row.printed and has_its_figures(row)]
    return found[0] if len(found) == 1 else None


def _orientation(row: PrintedRow) -> int:
    """-1 where a row is printed against its tag's sign, as a cost in brackets is; 0 where nothing shows."""
    signs = (fact.value * fact.tag.value for fact in row.facts.values() if fact.tag and fact.value)
    return next((1 if sign > 0 else -1 for sign in signs), 0)


def _last_digit(fact: Fact) -> Decimal:
    return Decimal(1).scaleb(fact.scale - fact.decimals)


def _differ(one: Fact, other: Fact) -> bool:
    digits = _last_digit(one), _last_digit(other)
    return abs(abs(one.value) - abs(other.value)) > (0 if digits[0] == digits[1] else max(digits) / 2)
