"""The stage that sends a plan to the kind of evidence that can answer it."""

from collections.abc import Callable

from haystack import component

from corpus.model.company import Company
from corpus.model.document import Source
from pipelines.evidence import Findings
from pipelines.measures.formulas import is_priced
from pipelines.passages.cues import opens_with
from pipelines.plan import Intent, Plan
from pipelines.stages.jobs import JOBS

_MOST_PRICED = 12
"""A question of more companies uses the prices held, since each takes a request."""


@component
class Dispatcher:
    """Starts the findings, at `job`, `series`, `figures` or `passages`."""

    def __init__(self, fetch_prices: Callable[[Company], None] | None = None) -> None:
        self._fetch_prices = fetch_prices

    @component.output_types(job=Findings, series=Findings, figures=Findings, passages=Findings)
    def run(self, plan: Plan) -> dict[str, Findings]:
        takes_a_price = plan.intent is Intent.MARKET or (any(map(is_priced, plan.measures)) and not plan.prices)
        if self._fetch_prices and takes_a_price and len(plan.companies) <= _MOST_PRICED:
            for company in plan.companies:
                self._fetch_prices(company)
        notes = (
            *plan.notes,
            f"Plan: {plan.intent}, {plan.shape}; about “{plan.topic}”",
            f"Measures: {plan.measures}",
            f"Periods: {plan.periods}",
        )
        return {_evidence(plan): Findings(notes=notes)}


def _evidence(plan: Plan) -> str:
    if plan.intent is Intent.FIGURE and opens_with(plan.question, "asks_a_date"):
        return "passages"
    if plan.intent in JOBS:
        return "job"
    if plan.intent is Intent.MARKET:
        return "series"
    names_figures = bool(plan.measures) or plan.intent is Intent.STATEMENT
    own_words = not {Source.FILINGS, Source.TRANSCRIPTS}.isdisjoint(plan.sources)
    is_held = own_words if plan.intent is Intent.FIGURE else Source.FILINGS in plan.sources and not plan.forward
    return "figures" if names_figures and plan.companies and is_held else "passages"
