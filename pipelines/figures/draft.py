"""Collecting the lines, figures and citations of a reply about figures."""

from collections.abc import Iterable

from corpus.model.answer import (
    Answer,
    Caution,
    Chart,
    Citation,
    Figure,
    FigureKind,
    Style,
    Table,
    WarningKind,
)
from corpus.model.company import Company
from corpus.model.dates import short_date
from corpus.model.fact import Basis
from pipelines.figures.choice import is_old_version
from pipelines.figures.entry import Entry
from pipelines.figures.labels import sentence_case
from pipelines.figures.value import Value
from pipelines.plan import Plan, Vintage
from pipelines.reply.builder import Reply

ADJUSTED_NOTE = "This is an adjusted (non-GAAP) figure, as the company defines it."
_MOST_ECHOES = 2


class Draft:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.reply = Reply()
        self._premises: dict[str, Value] = {}

    def shown(self, value: Value) -> str:
        """A figure that was asked for, in the asker's format."""
        return value.shown(self.plan.scale, self.plan.decimals)

    def period_name(self, value: Value, company: Company) -> str:
        if value.period is None:
            return ""
        calendar = self.plan.catalog.calendar(company)
        off_cycle = any(entry.fiscal is None and entry.fact.period == value.period for entry in value.entries)
        return short_date(value.period.end) if off_cycle else calendar.locate(value.period).name

    def say(self, text: str, style: Style = Style.DETAIL, *, citing: Iterable[Value] = ()) -> None:
        self.reply.say(text, style, _rows(entry for value in citing for entry in value.entries))

    def point_elsewhere(self, values: Iterable[Value]) -> None:
        """Name the other pages that print the same figures, which is where the discussion of them stands."""
        entries = [entry for value in values for entry in value.entries]
        cited = {entry.fact.page for entry in entries}
        echoes = {echo.fact.page: echo for entry in entries for echo in entry.echoes if echo.fact.page not in cited}
        if echoes:
            self.reply.say("Also printed in", citing=_rows(echoes.values())[:_MOST_ECHOES])

    def point_to_rounded(self, value: Value) -> None:
        """Name the page that gives a figure more roundly, since a reader may have met it there first."""
        if rounded := [entry.rounded for entry in value.entries if entry.rounded]:
            self.reply.say("Printed with fewer digits in", citing=_rows(rounded))

    def figure(self, value: Value, company: Company, *, asked: bool = True) -> None:
        guidance = any(entry.fact.basis is Basis.GUIDANCE for entry in value.entries)
        figure = Figure(
            sentence_case(value.label),
            company.key,
            self.period_name(value, company),
            value.amount,
            {"points": "percent", "": "count"}.get(value.unit, value.unit),
            self.shown(value) if asked else value.shown(),
            FigureKind.PROJECTED if guidance else FigureKind.REPORTED if value.is_printed else FigureKind.COMPUTED,
        )
        self.reply.give(figure, _rows(value.entries))
        if asked:
            self._caution(value, company)
            self._premises |= {step.premise: step for step in _all_steps(value) if step.premise}

    def inputs(self, value: Value, company: Company) -> None:
        """Add the figures that a value was computed from."""
        for step in value.steps:
            if step.entries and step.label != step.formula:
                self.figure(step, company, asked=False)
            self.inputs(step, company)

    def _caution(self, value: Value, company: Company) -> None:
        if value.non_gaap:
            asked = Basis.ADJUSTED in self.plan.bases or self.plan.vintage is Vintage.LATEST
            adjusted = asked and any(entry.fact.basis is Basis.ADJUSTED for entry in value.entries)
            text = (
                ADJUSTED_NOTE
                if adjusted
                else f"{sentence_case(value.label)} is not a GAAP measure, and companies define it differently."
            )
            self.reply.warn(Caution(WarningKind.NON_GAAP, text))
        for entry in value.entries:
            for other in entry.differing[:1]:
                ours, theirs = (Value(e.value, e.fact.unit, "", entries=(e,)).shown() for e in (entry, other))
                later = other.document.dated > entry.document.dated or (
                    other.document == entry.document and is_old_version(entry)
                )
                whose = (
                    ""
                    if value.is_printed
                    else f"{sentence_case(entry.fact.label)} for "
                    f"{entry.fiscal.name if entry.fiscal else 'the period'}: "
                )
                source = (
                    "another column of the same filing"
                    if other.document == entry.document
                    else f"the {other.document.title}"
                )
                choice = "“as recast” or “split-adjusted”" if later else "“as first reported”"
                text = f"{whose}{theirs} in {source}, against {ours} used here. Ask for it {choice} to use that."
                self.reply.warn(Caution(WarningKind.RESTATED, text))

    def answer(self, table: Table | None = None, chart: Chart | None = None, trend: str | None = None) -> Answer:
        for premise, value in self._premises.items():
            self.say(premise, citing=[value])
        return self.reply.answer(table, chart, trend)


def _all_steps(value: Value) -> list[Value]:
    return [*(inner for step in value.steps for inner in _all_steps(step)), value]


def _rows(entries: Iterable[Entry]) -> list[Citation]:
    return [Citation(each.document, each.fact.quote, each.fact.page, each.fact.section, each.fact) for each in entries]
