"""'Show the debt note': a note's tables, or one of them, as a table."""

from collections.abc import Sequence
from textwrap import shorten

from corpus.model.answer import Answer, Style, Table
from corpus.model.document import Document
from corpus.store.library import Library
from pipelines.figures.cells import open_ledger
from pipelines.figures.draft import Draft
from pipelines.figures.ledger import Ledger
from pipelines.jobs.printed import Printed, asks_for_ladder, ladder, one_table, tables_of, topic_of, whole_note
from pipelines.jobs.showing import of_one_company
from pipelines.placing import documents_of_period
from pipelines.plan import Plan

_DOCUMENTS_TRIED = 4
_MOST_TABLES = 6
_LONGEST_TITLE = 70


def show_note(plan: Plan, library: Library) -> Answer | None:
    """None if no table is surely the one meant, so that the passages are searched."""
    ledger, topic = open_ledger(plan, plan.companies[0], library), topic_of(plan.subject)
    for document in reports_to_read(plan, ledger, annual_first=True):
        tables = list(tables_of(ledger, document))
        wants_ladder = asks_for_ladder(plan.subject)
        if found := ladder(tables) if wants_ladder else whole_note(tables, topic) or one_table(tables, topic):
            return of_one_company(_reply(plan, ledger, found), plan)
    return None


def reports_to_read(plan: Plan, ledger: Ledger, *, annual_first: bool = False) -> list[Document]:
    """The report of the period asked about, and then earlier ones. An interim report abridges its notes."""
    reports = [each for each in ledger.documents if each.form.is_periodic] or ledger.documents
    whens = plan.periods_of(ledger.company)
    own = documents_of_period(reports, whens[-1], plan.catalog, ledger.company) if whens else ()
    if own:
        last = max(document.dated for document in own)
        reports = [document for document in reports if document.dated <= last]
    elif whens and whens[-1].year:
        return []
    annual = [document for document in reports if document.form.is_annual][:1]
    order = (*annual, *reports) if annual_first and not own else (*reports[: _DOCUMENTS_TRIED - 1], *annual)
    return list(dict.fromkeys(order))[:_DOCUMENTS_TRIED]


def _reply(plan: Plan, ledger: Ledger, tables: Sequence[Printed]) -> Answer:
    draft, shown, first = Draft(plan), tables[:_MOST_TABLES], tables[0]
    for value in (value for table in shown for value in table.values):
        draft.figure(value, ledger.company, asked=False)
    name = first.note if tables[1:] else first.title
    draft.say(f"{first.document.title}: {name}", Style.LEAD, citing=[table.values[0] for table in shown])
    if tables[1:]:
        draft.say(f"First table: {first.title}.")
    rows = first.grid(ledger.calendar)
    for table in shown[1:]:
        rows += [(shorten(table.title, _LONGEST_TITLE, placeholder="…"),), *table.grid(ledger.calendar)]
    draft.say("The figures are as printed. Cells that hold only words or dates are in the source.")
    if others := tables[_MOST_TABLES:]:
        titles = (shorten(table.title, _LONGEST_TITLE, placeholder="…") for table in others)
        draft.say(f"Also in this note: {'; '.join(titles)}.")
    width = max(map(len, rows))
    header, *body = ((*row, *[""] * (width - len(row))) for row in rows)
    return draft.answer(Table(header, tuple(body), after=1 + bool(tables[1:])))
