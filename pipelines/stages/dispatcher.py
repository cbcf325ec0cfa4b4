"""The stage that sends a plan to the kind of evidence that can answer it."""

from haystack import component

from corpus.model.document import Source
from pipelines.evidence import Findings
from pipelines.plan import Intent, Plan
from pipelines.stages.jobs import JOBS


@component
class Dispatcher:
    """Starts the findings, at `job`, `series`, `tables`, `sentences` (a figure that no table holds) or `passages`."""

    @component.output_types(job=Findings, series=Findings, tables=Findings, sentences=Findings, passages=Findings)
    def run(self, plan: Plan) -> dict[str, Findings]:
        notes = (
            *plan.notes,
            f"Plan: {plan.intent}, {plan.shape}; about “{plan.topic}”",
            f"Measures: {plan.measures}",
            f"Periods: {plan.periods}",
        )
        return {_evidence(plan): Findings(notes=notes)}


def _evidence(plan: Plan) -> str:
    if plan.intent in JOBS:
        return "job"
    if plan.intent is Intent.MARKET:
        return "series"
    names_figures = bool(plan.measures) or plan.intent in (Intent.STATEMENT, Intent.OVERVIEW)
    if names_figures and plan.companies and not plan.forward and Source.FILINGS in plan.sources:
        return "tables"
    return "sentences" if plan.intent is Intent.FIGURE else "passages"
