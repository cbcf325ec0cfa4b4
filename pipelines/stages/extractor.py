"""The stage that reads a figure from a sentence."""

import re
from dataclasses import replace

from haystack import component

from corpus.model.answer import Answer, Status
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.placing import newest_period
from pipelines.plan import Plan, Shape
from pipelines.stated import stated_figures

_TARGET = re.compile(
    r"\b(?:plan(?:s|ned)?|budget\w*|range|target\w*|goal|aim\w*|sees?|pencil\w*|signal\w*)\b", re.IGNORECASE
)


@component
class PatternExtractor:
    """Sends a figure that a sentence or the tables gave to `done`, and a question still without one to `passages`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, passages=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        plan = replace(plan, forward=True) if _asks_for_a_target(plan) else plan
        is_one_figure = plan.shape is not Shape.BREAKDOWN
        stated = stated_figures(plan, self._library) if is_one_figure else None
        if stated and _improves(stated, findings.draft, plan):
            return {"done": replace(findings, draft=stated, confidence=1)}
        return {
            "done"
            if _count(findings.draft) or (findings.draft and plan.numeric and not plan.forward)
            else "passages": findings
        }


def _asks_for_a_target(plan: Plan) -> bool:
    """A 'plan' or a 'range' for a period that has not been reported on can only be guidance."""
    newest = [(newest_period(plan.catalog, company), plan.fiscal_periods(company)) for company in plan.companies]
    ahead = [last is not None and period > last.lasting(12) for last, periods in newest for period in periods]
    return bool(ahead) and all(ahead) and bool(_TARGET.search(plan.topic))


def _improves(stated: Answer, draft: Answer | None, plan: Plan) -> bool:
    """Where several lines fit, a rounded amount in a sentence does not say which was meant. A count does."""
    if plan.numeric and draft and draft.status is Status.CLARIFY:
        return stated.figures[0].unit == "count"
    return _count(stated) > _count(draft)


def _count(answer: Answer | None) -> int:
    """How many distinct figures an answer gives."""
    return len({(figure.company, figure.period, figure.label) for figure in answer.figures}) if answer else 0
