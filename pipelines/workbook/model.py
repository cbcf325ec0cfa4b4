"""A company's model: its statements, segments and ratios for every period held."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from corpus.model.answer import DISCLAIMER, Citation
from corpus.model.dates import short_date
from corpus.model.display import SCALE_WORDS, currency_of
from corpus.model.fact import Fact, Statement
from corpus.model.period import FiscalPeriod
from corpus.model.rendering import citation_text
from corpus.model.workbook import Mark, SheetCell, Weight, Workbook, Worksheet
from pipelines.figures.industry import industry_of
from pipelines.figures.ledger import Ledger
from pipelines.figures.value import MissingError
from pipelines.plan import Vintage
from pipelines.workbook.grid import Grid, Row, columns_for
from pipelines.workbook.joining import Joined, join
from pipelines.workbook.printings import Printing, split_printings, statement_printings
from pipelines.workbook.ratios import Ratios

SHEETS = {Statement.INCOME: "Income statement", Statement.BALANCE: "Balance sheet", Statement.CASH_FLOW: "Cash flow"}
_SPLITS = (("revenue", "segment"), ("operating_income", "segment"), ("revenue", "product"), ("revenue", "region"))
_HEAD_ROWS = 4
_KEY = (
    SheetCell("Blue figures are as printed, and each one's note gives its source. Black figures are formulas."),
    SheetCell("Restated or recast: the note gives the other figure.", mark=Mark.RESTATED),
    SheetCell("It may be on another basis than its neighbours: the note says why.", mark=Mark.DOUBT),
    SheetCell("A total that its rows do not add up to.", mark=Mark.FAULT),
    SheetCell("A blank is not a zero: the line is not printed for that period, or cannot be derived."),
    SheetCell("Per-share figures and share counts are never derived, and are not adjusted for splits since printed."),
    SheetCell("Ratios follow Footnote's standard formulas, and may differ from the company's own."),
)


@dataclass(frozen=True, slots=True)
class Model:
    workbook: Workbook
    periods: tuple[FiscalPeriod, ...]
    sources: tuple[Citation, ...]
    """A row of each document that a column comes from."""
    lacking: tuple[str, ...]
    """The statements that no document has."""


def build_model(ledger: Ledger) -> Model:
    """Raises `MissingError` if no statement is held."""
    return _Builder(ledger).model()


class _Builder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._currency, self._scale = _currency_and_scale(ledger)
        self._printings = {each: statement_printings(ledger, each, self._currency) for each in SHEETS}
        self._statements = {each: self._join(found) for each, found in self._printings.items() if found}
        flows = {period for joined in self._statements.values() for period in joined.sources if period.months}
        self._flows = columns_for(flows)
        self._ends = {
            period.lasting(0): fact.period
            for joined in self._statements.values()
            for period, fact in _cells(joined)
            if fact.period.months == period.months
        }

    def model(self) -> Model:
        grids = {
            each: Grid(
                joined, sorted(joined.sources) if each is Statement.BALANCE else self._flows, self._scale, _HEAD_ROWS
            )
            for each, joined in self._statements.items()
        }
        segments = list(self._segments())
        sheets = [self._statement(SHEETS[each], grid) for each, grid in grids.items()]
        if rows := [row for grid in segments for row in (*grid.rows(), grid.remainder(), ())]:
            sheets.append(self._sheet("Segments", self._flows, rows))
        if rows := list(Ratios(self._ledger, grids, SHEETS).rows(industry_of(self._ledger).ratios, self._flows)):
            sheets.append(self._sheet("Ratios", self._flows, rows))
        sources = _sources(grid.joined for grid in (*grids.values(), *segments))
        workbook = Workbook(f"{self._ledger.company.name} model", (*sheets, _about(sources)))
        periods = self._flows or sorted(self._ends)
        return Model(workbook, tuple(periods), sources, tuple(SHEETS[each] for each in SHEETS if each not in grids))

    def _join(self, printings: Sequence[Printing]) -> Joined:
        return join(printings, first_reported=self._ledger.vintage is Vintage.FIRST)

    def _segments(self) -> Iterator[Grid]:
        """One table may pass for two splits, and is given once."""
        top, seen = _HEAD_ROWS, set[object]()
        for key, split in _SPLITS:
            found = split_printings(self._ledger, self._printings[Statement.INCOME], key, split)
            parts = {each: {(p, f.value) for row in each.rows[:-1] for p, f in row.facts.items()} for each in found}
            if new := [each for each in found if 2 * len(parts[each] & seen) < len(parts[each])]:
                seen.update(*parts.values())
                joined = self._join(new)
                joined.rows.sort(key=lambda row: row.newest.is_total)
                yield (grid := Grid(joined, self._flows, self._scale, top, are_parts=True))
                top += grid.height + 2

    def _statement(self, name: str, grid: Grid) -> Worksheet:
        checks = list(grid.checks())
        heading = [(), (SheetCell("Checks: each total less its rows", weight=Weight.HEADING),)] if checks else []
        return self._sheet(name, grid.periods, [*grid.rows(), *heading, *checks])

    def _sheet(self, name: str, periods: Sequence[FiscalPeriod], rows: Sequence[Row]) -> Worksheet:
        scale = f"{SCALE_WORDS[self._scale]}s of " if self._scale else ""
        units = (
            f"In {scale}{self._currency}{', and of shares' * bool(self._scale)}, except per-share figures and ratios"
        )
        ends = (self._ends.get(period.lasting(0)) for period in periods)
        days = (short_date(end.end) if end and end.exact else "" for end in ends)
        head = (
            (SheetCell(f"{self._ledger.company.name}: {name.lower()}", weight=Weight.TITLE),),
            (SheetCell(units, weight=Weight.REMARK),),
            tuple(SheetCell(text, weight=Weight.HEADER) for text in ("Period", *(period.name for period in periods))),
            tuple(SheetCell(text, weight=Weight.HEADER) for text in ("Ended", *days)),
        )
        return Worksheet(name, (*head, *rows), _HEAD_ROWS)


def _currency_and_scale(ledger: Ledger) -> tuple[str, int]:
    """Those of the newest statements. A translation into a second currency is left out."""
    for document in sorted(ledger.documents, key=lambda document: not document.form.is_periodic):
        facts = (fact for copy in ledger.catalog.copies(document) for fact in ledger.sheet(copy).facts)
        money = Counter((f.unit, f.scale) for f in facts if f.statement in SHEETS and currency_of(f.unit) == f.unit)
        if money:
            return money.most_common(1)[0][0]
    raise MissingError(f"I hold no financial statements of {ledger.company.name} to make a model from.")


def _cells(joined: Joined) -> Iterator[tuple[FiscalPeriod, Fact]]:
    return ((period, fact) for row in joined.rows for period in joined.sources if (fact := joined.fact(row, period)))


def _sources(tables: Iterable[Joined]) -> tuple[Citation, ...]:
    first: dict[str, Citation] = {}
    for joined in tables:
        for period, fact in _cells(joined):
            document = joined.sources[period].document
            first.setdefault(document.id, Citation(document, fact.quote, fact.page, fact.section, fact))
    return tuple(sorted(first.values(), key=lambda citation: citation.document.dated, reverse=True))


def _about(sources: Sequence[Citation]) -> Worksheet:
    named = ((citation_text(Citation(each.document, "")), each.document.origin.url) for each in sources)
    lines = (
        SheetCell("How to read it", weight=Weight.HEADING),
        *_KEY,
        SheetCell(),
        SheetCell("Sources", weight=Weight.HEADING),
        *(SheetCell(" ".join(filter(None, source))) for source in named),
        SheetCell(),
        SheetCell(DISCLAIMER, weight=Weight.REMARK),
    )
    return Worksheet("About", tuple((line,) for line in lines))
