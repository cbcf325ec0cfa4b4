"""What one document prints of a statement, or of a figure's parts, as rows over fiscal periods."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from corpus.model.display import currency_of
from corpus.model.document import Document
from corpus.model.fact import Basis, Fact, Statement
from corpus.model.period import FiscalPeriod
from pipelines.figures.breakdown import parts_of
from pipelines.figures.choice import best_of_each_document
from pipelines.figures.ledger import Ledger
from pipelines.figures.printed import value_of
from pipelines.figures.sheet import CORRECTED, OLD_VERSION, Line
from pipelines.measures.expression import Item
from pipelines.measures.vocabulary import METRICS

_OPENING = frozenset({"beginning", "opening", "start"})
_CLOSING = frozenset({"end", "ending", "closing"})


@dataclass(eq=False)
class PrintedRow:
    label: str
    path: tuple[str, ...]
    line: Line
    facts: dict[FiscalPeriod, Fact] = field(default_factory=dict)
    is_total: bool = False
    is_balance: bool = False
    """Opening or closing cash among flows, which does not add up over periods."""

    @property
    def unit(self) -> str:
        return self.line.first.unit


@dataclass(eq=False)
class Printing:
    document: Document
    rows: list[PrintedRow]

    @property
    def periods(self) -> Counter[FiscalPeriod]:
        """Each with the number of its figures."""
        return Counter(period for row in self.rows for period in row.facts)


def statement_printings(ledger: Ledger, statement: Statement, currency: str) -> list[Printing]:
    """Each document's, from the first of its renditions that has the statement."""
    found = []
    for document in ledger.documents:
        copies = (_statement(ledger, copy, statement, currency) for copy in ledger.catalog.copies(document))
        found += [printing] if (printing := next((each for each in copies if each.rows), None)) else []
    return found


def _statement(ledger: Ledger, document: Document, statement: Statement, currency: str) -> Printing:
    lines = [
        line
        for line in ledger.sheet(document).lines
        if line.first.statement is statement and line.first.table is not None and line.first.basis is Basis.REPORTED
        if currency_of(line.first.unit) in (None, currency) and OLD_VERSION.isdisjoint(line.column)
    ]
    plain = [line for line in lines if _is_whole(line)]
    lines = plain if 2 * len(plain) > len({(line.first.table, line.first.row) for line in lines}) else lines
    periods = {ledger.calendar.locate(f.period) for line in lines for f in line.facts if f.period.months % 3 == 0}
    wanted = {period for period in periods if (period.months == 0) == (statement is Statement.BALANCE)}
    rows: dict[object, PrintedRow] = {}
    for line in lines:
        fact, column = line.first, "" if _is_whole(line) else line.first.column
        label = ", ".join(filter(None, (fact.label or "Total", column)))
        row = rows.setdefault((fact.table, fact.row, column, fact.unit), PrintedRow(label, fact.path, line))
        row.is_total = line.is_total or line.label[0] == "total"
        row.is_balance = statement is not Statement.BALANCE and _is_balance(line)
        row.facts = dict(_dated(ledger, line, wanted)) | row.facts
    return Printing(document, _without_repeats([row for row in rows.values() if row.facts]))


def _is_whole(line: Line) -> bool:
    return not line.column or not CORRECTED.isdisjoint(line.column)


def _is_balance(line: Line) -> bool:
    """What is listed as non-cash investing is mostly what is still unpaid when the period ends."""
    at_an_end = "cash" in line.near and not (_OPENING | _CLOSING).isdisjoint(line.label)
    return line.first.period.is_instant or at_an_end or any({"noncash", "investing"} <= set(h) for h in line.path)


def _dated(ledger: Ledger, line: Line, periods: set[FiscalPeriod]) -> Iterator[tuple[FiscalPeriod, Fact]]:
    """A balance among flows goes under the period that it opens or closes."""
    located = {ledger.calendar.locate(fact.period): fact for fact in line.facts}
    for period in periods:
        day = period.shifted(-period.months // 3) if _OPENING.intersection(line.label) else period
        if fact := located.get(period) or located.get(day.lasting(0)):
            yield period, fact


def _without_repeats(rows: Sequence[PrintedRow]) -> list[PrintedRow]:
    """A further table carries the statement on, gives it for other periods, or repeats it, as for the parent alone."""
    kept: list[PrintedRow] = []
    for table in dict.fromkeys(row.line.first.table for row in rows):
        own = [row for row in rows if row.line.first.table == table]
        earlier = {(row.label, row.path, row.unit): row for row in kept}
        twins = {row: twin for row in own if (twin := earlier.get((row.label, row.path, row.unit)))}
        clashes = [row for row, twin in twins.items() if row.facts.keys() & twin.facts.keys()]
        if 3 * len(clashes) > len(own):
            continue
        for row in own:
            if row in twins and row not in clashes:
                twins[row].facts |= row.facts
            else:
                kept.append(row)
    return kept


def split_printings(ledger: Ledger, income: Sequence[Printing], key: str, split: str) -> list[Printing]:
    """Each document's parts of a line of its income statement, and last the line itself."""
    heading, found = (f"{METRICS[key].name.capitalize()} by {split}",), []
    for printing in income:
        rows: dict[str, PrintedRow] = {}
        total: PrintedRow | None = None
        for period in sorted(printing.periods, reverse=True):
            entries = ledger.entries(Item(key), period.year, [printing.document])
            wholes = best_of_each_document([e for e in entries if e.fiscal == period], Item(key), ledger.vintage)
            for whole in (entry for entry in wholes if not entry.is_weak):
                for name, part in parts_of(ledger, METRICS[key], value_of(whole, ""), split).items():
                    rows.setdefault(name, PrintedRow(name, heading, part.line)).facts[period] = part.fact
                    total = total or PrintedRow("Consolidated", heading, whole.line, is_total=True)
                    total.facts[period] = whole.fact
        found += [Printing(printing.document, [*rows.values(), total])] if total else []
    return found
