"""The stage that answers from prices and economic series."""

from dataclasses import replace

from haystack import component

from corpus.model.answer import Status
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.market import answer_market
from pipelines.plan import Plan
from pipelines.stated import stated_figures


@component
class MarketLookup:
    """Gives a figure from a series or, failing that, as a company's own document prints it."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        answer = answer_market(plan, self._library)
        printed = answer.status is not Status.ANSWERED and plan.companies and stated_figures(plan, self._library)
        return {"done": replace(findings, draft=printed or answer)}
