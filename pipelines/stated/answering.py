"""Answering a figure question from sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corpus.model.answer import Answer, Caution, Citation, Figure, FigureKind, Line, Status, Style, WarningKind
from corpus.model.company import Company
from corpus.model.dates import long_date
from corpus.model.fact import Basis
from corpus.store.library import Library
from corpus.text.when import When
from pipelines.figures.entry import Entry
from pipelines.figures.value import Value
from pipelines.passages.quotes import Quote
from pipelines.plan import Plan, Shape
from pipelines.stated import naming
from pipelines.stated.choice import Chooser
from pipelines.stated.outcome import outcome
from pipelines.stated.reading import Statement
from pipelines.stated.wanted import Wanted, is_adjusted, wanted_figures

_SHAPES = (Shape.VALUES, Shape.TREND, Shape.RANK)
_ANY_YEAR = When(quarter=4, months=12)


@dataclass(frozen=True, slots=True)
class _Found:
    company: Company
    wanted: Wanted
    statement: Statement
    actual: Value | None
    """For guidance, what was reported in the end."""

    @property
    def quote(self) -> Quote:
        return Quote(self.statement.document, self.statement.passage, self.statement.sentence)


def stated_figures(plan: Plan, library: Library) -> Answer | None:
    """Every figure that the plan asks for, each from a sentence that states just that; None if any is in doubt."""
    if plan.shape not in _SHAPES or not plan.companies:
        return None
    found = []
    for company in plan.companies:
        for wanted in wanted_figures(plan):
            for when in _periods(plan, company, wanted):
                statement = Chooser(plan, library, company, wanted).choose(when, plan.documents(company))
                if statement is None:
                    return None
                actual = outcome(statement, company, plan, library) if wanted.forward else None
                found.append(_Found(company, wanted, statement, actual))
    if plan.shape is Shape.RANK:
        if len({naming.amounts(each.statement)[0].unit for each in found}) > 1:
            return None
        found.sort(key=lambda each: naming.amounts(each.statement)[0].value, reverse=True)
    return _answer(found, plan, library)


def _periods(plan: Plan, company: Company, wanted: Wanted) -> Sequence[When | None]:
    """The 'annual' of an annual run rate names no year."""
    named = [when for when in plan.periods_of(company) if not (wanted.is_run_rate and when == _ANY_YEAR)]
    return named or (None,)


def _answer(found: Sequence[_Found], plan: Plan, library: Library) -> Answer:
    quotes = list(dict.fromkeys(each.quote for each in found))
    citations = [quote.citation for quote in quotes]
    lines: list[Line] = []
    figures: list[Figure] = []
    actuals: list[Figure] = []
    for each in found:
        statement, cited = each.statement, (quotes.index(each.quote),)
        label = naming.label(statement, each.wanted)
        period, spelled = naming.period_names(statement, each.wanted, plan.catalog.calendar(each.company))
        named = label if label.startswith(each.company.name) else f"{each.company.name} {label}"
        lines += (Line(f"{named}: {naming.amount_text(statement)}", Style.LEAD, cited), Line(spelled))
        figures += _figures(each, label, period, cited)
        if each.actual:
            actuals.append(_actual(each.actual, each.company, period, len(citations)))
            citations += (_citation(entry) for entry in each.actual.entries)
            lines.append(Line(f"Actual for {period}: {_actual_text(each.actual)}", citations=actuals[-1].citations))
    lines += (Line(quote.text, Style.QUOTE, (at,), quote.attribution) for at, quote in enumerate(quotes))
    warnings = tuple(caution for each in found for caution in _cautions(each, plan, library))
    return Answer(Status.ANSWERED, tuple(lines), (*figures, *actuals), tuple(citations), warnings)


def _figures(found: _Found, label: str, period: str, cited: tuple[int, ...]) -> Iterator[Figure]:
    kind = FigureKind.PROJECTED if found.statement.mention.forward else FigureKind.REPORTED
    amounts = naming.amounts(found.statement)
    for amount, end in zip(amounts, (", low end", ", high end") if amounts[1:] else ("",), strict=True):
        name = f"{label[0].upper() if label[:2].islower() else label[0]}{label[1:]}{end}"
        yield Figure(name, found.company.key, period, amount.value, amount.unit, amount.shown, kind, cited)


def _actual(value: Value, company: Company, period: str, first_citation: int) -> Figure:
    kind = FigureKind.REPORTED if value.is_printed else FigureKind.COMPUTED
    cited = tuple(range(first_citation, first_citation + len(value.entries)))
    return Figure(f"Actual {value.label}", company.key, period, value.amount, value.unit, value.shown(), kind, cited)


def _actual_text(value: Value) -> str:
    """With the line that prints it, since a company may define what it guides more widely."""
    return f"{value.shown()} ({f'“{value.entries[0].fact.label}”' if value.is_printed else 'computed'})"


def _citation(entry: Entry) -> Citation:
    return Citation(entry.document, entry.fact.quote, entry.fact.page, entry.fact.section, entry.fact)


def _cautions(found: _Found, plan: Plan, library: Library) -> Iterator[Caution]:
    statement, wanted = found.statement, found.wanted
    if statement.mention.forward:
        yield Caution(WarningKind.FORWARD_LOOKING, _projection_note(found, plan))
        if update := _update(found, plan, library):
            yield Caution(
                WarningKind.SUPERSEDED,
                f"The {update.document.title} changed this guidance to {naming.amount_text(update)}.",
            )
    excludes = any(proviso.excludes for proviso in wanted.provisos)
    if is_adjusted(statement.mention) or excludes or wanted.basis is Basis.ADJUSTED:
        yield Caution(WarningKind.NON_GAAP, "This is an adjusted (non-GAAP) figure, as the company defines it.")


def _projection_note(found: _Found, plan: Plan) -> str:
    statement = found.statement
    note = f"This is what the company expected in the {statement.document.title}, not a reported result."
    if statement.time is None or statement.time.fiscal.months <= 1:
        return note
    end = plan.catalog.calendar(found.company).period(statement.time.fiscal).end
    actual = f"and the actual was {_actual_text(found.actual)}" if found.actual else "so the actual may be known"
    passed = f" {statement.time.fiscal.name} has since ended (about {long_date(end)}), {actual}."
    return note + passed if end < plan.request.as_of else note


def _update(found: _Found, plan: Plan, library: Library) -> Statement | None:
    """Later guidance for the same period that differs from the guidance found."""
    old = found.statement
    later = [document for document in plan.catalog.of(found.company) if document.dated > old.document.dated]
    if old.time is None or not later:
        return None
    fiscal = old.time.fiscal
    when = When(fiscal.year, fiscal.quarter, fiscal.months)
    new = Chooser(plan, library, found.company, found.wanted).choose(when, later)
    return new if new and new.mention.amount.values != old.mention.amount.values else None
