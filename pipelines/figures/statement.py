"""A whole statement."""

from collections.abc import Iterator

from corpus.model.answer import Answer, Style, Table
from corpus.model.display import SCALE_WORDS, currency_of, show_number
from corpus.model.document import Document
from corpus.model.fact import Statement
from corpus.model.period import FiscalPeriod
from pipelines.figures.cells import newest_targets, target_of
from pipelines.figures.draft import Draft
from pipelines.figures.entry import Entry
from pipelines.figures.labels import sentence_case
from pipelines.figures.ledger import Ledger
from pipelines.figures.value import MissingError, Value
from pipelines.measures.expression import Item
from pipelines.plan import Plan

NAMES = {
    Statement.INCOME: "income statement",
    Statement.BALANCE: "balance sheet",
    Statement.CASH_FLOW: "cash flow statement",
    Statement.COMPREHENSIVE: "statement of comprehensive income",
    Statement.EQUITY: "statement of equity",
}


def whole_statement(plan: Plan, ledger: Ledger, statement: Statement) -> Answer:
    """Every row for the period, beside the period before. Raises `MissingError`."""
    whens = plan.periods_of(ledger.company)
    targets = [target_of(plan, ledger, whens[-1])] if whens else list(newest_targets(ledger, Item("revenue")))
    for target in filter(None, targets):
        for fiscal in _lengths(target.fiscal, statement):
            for document in _own_filing_first(ledger, fiscal):
                if rows := _rows(ledger, document, statement, fiscal):
                    return _statement_reply(plan, ledger, statement, rows)
    period = f" for {targets[0].fiscal.name}" if whens and targets[0] else ""
    raise MissingError(f"I have no {NAMES[statement]} of {ledger.company.name}{period}.")


def _lengths(fiscal: FiscalPeriod, statement: Statement) -> list[FiscalPeriod]:
    """A 10-Q's cash flow statement runs from the start of the year."""
    if statement is Statement.BALANCE:
        return [fiscal.lasting(0)]
    return [fiscal, fiscal.lasting(3 * fiscal.quarter)] if statement is Statement.CASH_FLOW else [fiscal]


def _own_filing_first(ledger: Ledger, fiscal: FiscalPeriod) -> Iterator[Document]:
    for document in sorted(ledger.documents, key=lambda document: (-document.form.authority, document.dated)):
        if (reported := ledger.catalog.fiscal(document)) is None or 0 <= reported.year - fiscal.year <= 2:
            yield document


def _rows(ledger: Ledger, document: Document, statement: Statement, fiscal: FiscalPeriod) -> list[list[Entry]]:
    """Each row's figure for the period, followed by its figure for the comparative period if it has one."""
    lines = [line for line in ledger.sheet(document).lines if line.first.statement is statement]
    periods = {ledger.calendar.locate(fact.period) for line in lines for fact in line.facts}
    if fiscal not in periods:
        return []
    before = max((period for period in periods if period.months == fiscal.months and period < fiscal), default=None)
    rows = []
    for line in lines:
        by_period = {ledger.calendar.locate(fact.period): fact for fact in line.facts}
        wanted = (
            (fiscal, before)
            if fiscal.months == 0 or not line.first.period.is_instant
            else _balances(line.label, fiscal, before)
        )
        if wanted[0] in by_period:
            rows.append(
                [Entry(document, line, by_period[p], by_period[p].value, 0, p) for p in wanted if p and p in by_period]
            )
    return rows


def _balances(label: tuple[str, ...], *periods: FiscalPeriod | None) -> tuple[FiscalPeriod | None, ...]:
    """The opening and closing cash of a cash flow statement."""
    return tuple(p and p.shifted(-p.months // 3 if "beginning" in label else 0).lasting(0) for p in periods)


def _statement_reply(plan: Plan, ledger: Ledger, statement: Statement, rows: list[list[Entry]]) -> Answer:
    draft, first = Draft(plan), rows[0][0].fact
    flows = max(rows, key=lambda row: (row[0].fact.period.months, len(row)))
    values = [Value(row[0].value, row[0].fact.unit, _row_label(row[0]), row[0].fact.period, (row[0],)) for row in rows]
    draft.say(f"{ledger.company.name} {NAMES[statement]}", Style.LEAD, citing=values[:1])
    scale = f"{SCALE_WORDS[first.scale]}s of " if first.scale else ""
    period = sentence_case(ledger.calendar.describe(flows[0].fact.period))
    draft.say(
        f"{period}. In {scale}{currency_of(first.unit) or first.unit}, as printed, except per-share figures and "
        "share counts."
    )
    for value in values:
        draft.figure(value, ledger.company)
    header = ("", *(entry.fiscal.name for entry in flows if entry.fiscal))
    body: list[tuple[str, ...]] = []
    path: tuple[str, ...] = ()
    for row in rows:
        fact = row[0].fact
        body += [(heading, *[""] * (len(header) - 1)) for heading in fact.path if heading not in path]
        path = fact.path
        cells = [show_number(entry.value, entry.fact.scale, entry.fact.decimals) for entry in row]
        body.append(
            (
                " ".join(filter(None, (fact.label or "Total", fact.column))),
                *cells,
                *[""] * (len(header) - 1 - len(cells)),
            )
        )
    return draft.answer(Table(header, tuple(body)))


def _row_label(entry: Entry) -> str:
    fact = entry.fact
    short = len(entry.line.label) < 3 and fact.path and "total" not in entry.line.label
    return f"{fact.path[-1].strip(' :')}: {fact.label or 'total'}" if short else fact.label or "Total"
