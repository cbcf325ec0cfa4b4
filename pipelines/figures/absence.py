"""Saying that a figure is not held, with the nearest things that are."""

from collections.abc import Sequence

from corpus.model.answer import Answer, Line, Status, Style
from corpus.model.display import currency_of
from pipelines.figures.cells import Cell
from pipelines.figures.labels import entry_label
from pipelines.figures.value import AmbiguousError, InapplicableError
from pipelines.measures.expression import Item, items
from pipelines.measures.phrases import part_of
from pipelines.plan import Plan

_MOST_NAMED = 6


def not_found(plan: Plan, cell: Cell) -> Answer:
    if isinstance(cell.missing, AmbiguousError):
        return _which(cell, cell.missing)
    if isinstance(cell.missing, InapplicableError):
        return Answer(Status.NOT_FOUND, (Line(str(cell.missing), Style.LEAD),))
    company = cell.company
    filed = any(document.form.is_periodic for document in plan.catalog.of(company))
    lines = [str(cell.missing), *_nearest(cell), _holdings(plan, cell)]
    lines.append(f"Add the document that has it with “ingest” and a file, a link or {company.ticker or 'a ticker'}.")
    return Answer(
        Status.NOT_FOUND,
        tuple(Line(text, Style.DETAIL if at else Style.LEAD) for at, text in enumerate(lines)),
        fetch_ticker=None if filed else company.ticker,
    )


def in_another_currency(plan: Plan, cells: Sequence[Cell]) -> Answer | None:
    """The reply when a figure is held, but not in the currency asked for."""
    for cell in cells:
        if plan.currency and cell.value and (own := currency_of(cell.value.unit)) not in (None, plan.currency):
            said = f"{cell.company.name} reports this in {own}, and I don't convert currencies. Ask for it in {own}."
            return Answer(Status.NOT_FOUND, (Line(said, Style.LEAD),))
    return None


def _which(cell: Cell, ambiguous: AmbiguousError) -> Answer:
    item = items(cell.measure)[0]
    labels = [entry_label(entry, item) for entry in ambiguous.entries]
    if len(set(labels)) < len(labels):
        labels = [
            f"{label} ({entry.fact.heading or entry.fact.title[:60]})"
            for label, entry in zip(labels, ambiguous.entries, strict=True)
        ]
    period = cell.target.fiscal.name if cell.target else ""
    lead = Line(f"{cell.company.name} prints more than one figure that fits. Which do you mean?", Style.LEAD)
    return Answer(
        Status.CLARIFY,
        (lead,),
        choices=tuple(f"{label} {period}".strip() for label in dict.fromkeys(labels))[:_MOST_NAMED],
    )


def _nearest(cell: Cell) -> list[str]:
    """The same line for other periods, or failing that the lines that share its words."""
    if cell.target is None or not isinstance(item := cell.measure, Item):
        return []
    ledger = cell.ledger
    years = {
        cell.target.fiscal.year,
        *(fiscal.year for d in ledger.documents[:1] if (fiscal := ledger.catalog.fiscal(d))),
    }
    periods = {entry.fiscal for year in years for entry in ledger.entries(item, year) if entry.fiscal}
    if periods:
        names = dict.fromkeys(period.name for period in sorted(periods, reverse=True))
        return [f"I have it for {_some(list(names))}."]
    related = [
        part_of(item.metric, (word,)) if item.metric else Item(None, (word,), (word,))
        for word in item.words
        if len(item.words) > 1
    ]
    related += [Item(item.metric)] if item.metric and item.words else []
    found = ((other, ledger.find(other, cell.target)) for other in related[-_MOST_NAMED:])
    labels = list(dict.fromkeys(entry_label(entry, other) for other, entry in found if entry))
    return [f"The nearest that I have: {_some(labels, '; ')}."] if labels else []


def _holdings(plan: Plan, cell: Cell) -> str:
    titles = [
        d.title.removeprefix(f"{d.identity.issuer.short_name} ")
        for d in plan.catalog.of(cell.company)
        if d.identity.issuer and d.form.authority > 1
    ]
    return f"For {cell.company.name} the library holds: {_some(titles, '; ') or 'news only'}."


def _some(names: Sequence[str], separator: str = ", ") -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return separator.join(names[:_MOST_NAMED]) + more
