"""Joined tables laid out on a sheet: printed figures as inputs, and other periods and checks as formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from xlsxwriter.utility import xl_rowcol_to_cell

from corpus.model.answer import Citation
from corpus.model.display import currency_of, show_amount
from corpus.model.document import Document
from corpus.model.fact import Fact
from corpus.model.period import FiscalPeriod
from corpus.model.rendering import citation_text
from corpus.model.workbook import Mark, SheetCell, Weight
from pipelines.figures.derivation import period_terms
from pipelines.workbook.joining import Joined, JoinedRow
from pipelines.workbook.printings import PrintedRow, Printing
from pipelines.workbook.totals import Terms, find_totals, miss

Row = tuple[SheetCell, ...]
Derivation = list[tuple[int, FiscalPeriod]]

_RECAST = "Not derived: a period has been restated or regrouped, and another is held only on the earlier basis."
_OUTDATED = "Another filing restates this one's other periods, as after a split, so this may be on another basis."
_UNLIKE = "Not derived: not all of the documents print this line."
_UNEVEN = (
    "The documents that this period is derived from group their lines differently, so some may be on unlike bases."
)


def columns_for(printed: set[FiscalPeriod]) -> list[FiscalPeriod]:
    """Years, then quarters, then longer interim periods, with whatever quarters and last twelve months follow."""
    flows = {period for period in printed if period.months}
    wanted = {period.shifted(-back).lasting(3) for period in flows for back in range(period.months // 3)}
    wanted |= {max(flows).lasting(12)} if flows else set()
    periods = printed | {period for period in wanted if period_terms(period, flows)}
    return sorted(periods, key=lambda p: (0 if (p.quarter, p.months) == (4, 12) else p.months, p))


def number_format(decimals: int) -> str:
    digits = f"#,##0{'.' * bool(decimals)}{'0' * decimals}"
    return f'{digits}_);({digits});"–"_)'


def signed(terms: Sequence[tuple[int, str]]) -> str:
    return "".join(f"{'-' if sign < 0 else '+'}{text}" for sign, text in terms).removeprefix("+")


@dataclass(frozen=True)
class Grid:
    """One joined table on a sheet, from the row with the index `top` down."""

    joined: Joined
    periods: Sequence[FiscalPeriod]
    scale: int
    top: int
    are_parts: bool = False
    """Its rows but the last are the parts of one whole, so that a part that comes or goes changes the others."""

    @cached_property
    def _lines(self) -> list[JoinedRow | str]:
        """Its rows, with the headings that they stand under."""
        lines: list[JoinedRow | str] = []
        path: tuple[str, ...] = ()
        for row in self.joined.rows:
            lines += [*(heading for heading in row.newest.path if heading not in path), row]
            path = row.newest.path
        return lines

    @property
    def height(self) -> int:
        return len(self._lines)

    @cached_property
    def derivations(self) -> dict[FiscalPeriod, Derivation]:
        """How each period that it has is reached: a printed one from itself."""
        flows = {period for period in self.joined.sources if period.months}
        found = {p: [(1, p)] if p in self.joined.sources else period_terms(p, flows) for p in self.periods}
        return {period: terms for period, terms in found.items() if terms}

    @cached_property
    def cells(self) -> dict[tuple[JoinedRow, FiscalPeriod], SheetCell]:
        return {(row, period): self._cell(row, period) for row in self.joined.rows for period in self.periods}

    def address(self, row: JoinedRow, period: FiscalPeriod) -> str:
        return str(xl_rowcol_to_cell(self.top + self._lines.index(row), 1 + self.periods.index(period)))

    def amount(self, row: JoinedRow, period: FiscalPeriod) -> Decimal | None:
        value = self.cells[row, period].value if period in self.periods else None
        return value if isinstance(value, Decimal) else None

    def rows(self) -> Iterator[Row]:
        totals = {row for row in self.joined.rows for each, own in row.printed.items() if own in self._totals[each]}
        for line in self._lines:
            if isinstance(line, str):
                yield (SheetCell(line, weight=Weight.HEADING),)
                continue
            weight = Weight.TOTAL if line in totals else Weight.PLAIN
            labels = dict.fromkeys(printed.label for printed in line.printed.values())
            note = f"Also printed as: {'; '.join(list(labels)[1:])}" if len(labels) > 1 else ""
            label = SheetCell(line.newest.label, note=note, weight=weight, indent=len(line.newest.path))
            yield label, *(replace(self.cells[line, period], weight=weight) for period in self.periods)

    def checks(self) -> Iterator[Row]:
        """For each total, the total less its rows."""
        for row in self.joined.rows:
            cells = [self._check(row, period) for period in self.periods]
            if any(cell != SheetCell() for cell in cells):
                yield SheetCell(" ".join((*row.newest.path[-1:] * row.newest.line.is_total, row.newest.label))), *cells

    def remainder(self) -> Row:
        """What the last row, the company's total, has beyond the parts above it."""
        *parts, total = self.joined.rows
        cells = (self._difference(total, [(1, part) for part in parts], period) for period in self.periods)
        return SheetCell("Consolidated less the parts", weight=Weight.REMARK, indent=1), *cells

    @cached_property
    def _totals(self) -> dict[Printing, dict[PrintedRow, Terms]]:
        used = set(self.joined.sources.values())
        printings = {printing for row in self.joined.rows for printing in row.printed}
        return {printing: find_totals(printing) if printing in used else {} for printing in printings}

    def _cell(self, row: JoinedRow, period: FiscalPeriod) -> SheetCell:
        if period in self.joined.sources:
            return self._printed(row, period)
        adds_up = currency_of(row.newest.unit) == row.newest.unit and not row.newest.is_balance
        return self._derived(row, self.derivations[period]) if adds_up and period in self.derivations else SheetCell()

    def _printed(self, row: JoinedRow, period: FiscalPeriod) -> SheetCell:
        if (fact := self.joined.fact(row, period)) is None:
            return SheetCell()
        scale = self.scale if fact.unit in ("shares", currency_of(fact.unit)) else 0
        source, others = self.joined.sources[period].document, self.joined.other_reports(row, period)
        outdated = any(
            other == source for each in self.joined.sources for other, _ in self.joined.other_reports(row, each)
        )
        notes = [_source_note(source, fact), *[_OUTDATED] * (outdated and not others)]
        notes += (f"Restated or recast: {_shown(other)} in the {document.title}." for document, other in others)
        return SheetCell(
            fact.value.scaleb(-scale),
            format=number_format(max(fact.decimals + scale - fact.scale, 0)),
            note="\n".join(notes),
            mark=Mark.RESTATED if others else Mark.DOUBT if outdated else Mark.NONE,
        )

    def _derived(self, row: JoinedRow, terms: Derivation) -> SheetCell:
        inputs = [(sign, self._printed(row, period)) for sign, period in terms]
        amounts = [sign * cell.value for sign, cell in inputs if isinstance(cell.value, Decimal)]
        if len(amounts) < len(terms):
            return SheetCell(note=_UNLIKE if any(amounts) else "")
        periods = [period for _, period in terms]
        if self._mixes_bases(row, periods) or (self.are_parts and not row.newest.is_total and self._regrouped(periods)):
            return SheetCell(note=_RECAST, mark=Mark.DOUBT)
        formula = signed([(sign, self.address(row, period)) for sign, period in terms])
        working = " ".join(f"{'−' if sign < 0 else '+'} {period.name}" for sign, period in terms).removeprefix("+ ")
        return SheetCell(sum(amounts, Decimal(0)), formula, inputs[0][1].format, f"Derived: {working}")

    def _mixes_bases(self, row: JoinedRow, periods: Sequence[FiscalPeriod]) -> bool:
        """Whether a figure changed at some time between the documents that give the periods."""
        days = [self.joined.sources[period].document.dated for period in periods]
        return any(
            min(days) < day if other.dated < day else day < max(days)
            for period, day in zip(periods, days, strict=True)
            for other, _ in self.joined.other_reports(row, period)
        )

    def _regrouped(self, periods: Sequence[FiscalPeriod]) -> bool:
        figures = ([self.joined.fact(row, period) for period in periods] for row in self.joined.rows)
        return any(None in facts and any(fact and fact.value for fact in facts) for facts in figures)

    def _check(self, row: JoinedRow, period: FiscalPeriod) -> SheetCell:
        """A derived period is checked by the sums of the first period that it comes from."""
        if period not in self.derivations or self.amount(row, period) is None:
            return SheetCell()
        printing = self.joined.sources[self.derivations[period][0][1]]
        if (total := row.printed[printing]) not in self._totals[printing]:
            return SheetCell()
        if not (terms := self._totals[printing][total]):
            return SheetCell("no sum", note="No run of the rows above it adds up to this total.", mark=Mark.FAULT)
        homes = {each.printed.get(printing): each for each in self.joined.rows}
        cell = self._difference(row, [(sign, homes[term]) for sign, term in terms if term in homes], period)
        if period in self.joined.sources:
            return replace(cell, mark=Mark.FAULT, note="It does not foot.") if miss(total, terms, period) else cell
        rounding = len(terms) * Decimal(1).scaleb(total.line.first.scale - total.line.first.decimals - self.scale)
        is_off = isinstance(cell.value, Decimal) and abs(cell.value) > rounding
        return replace(cell, mark=Mark.DOUBT, note=_UNEVEN) if is_off else cell

    def _difference(self, total: JoinedRow, terms: Sequence[tuple[int, JoinedRow]], period: FiscalPeriod) -> SheetCell:
        held = [(sign, row, amount) for sign, row in terms if (amount := self.amount(row, period)) is not None]
        if (whole := self.amount(total, period)) is None or not held:
            return SheetCell()
        summed = signed([(sign, self.address(row, period)) for sign, row, _ in held])
        gap = whole - sum(sign * amount for sign, _, amount in held)
        return SheetCell(gap, f"ROUND({self.address(total, period)}-({summed}),6)", self.cells[total, period].format)


def _source_note(document: Document, fact: Fact) -> str:
    place = citation_text(Citation(document, fact.quote, fact.page, fact.section, fact))
    return "\n".join(filter(None, (place, f"“{fact.quote}”", document.origin.url)))


def _shown(fact: Fact) -> str:
    return show_amount(fact.value, fact.unit, fact.scale, fact.decimals)
