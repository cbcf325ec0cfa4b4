"""The stage that answers with figures."""

from dataclasses import replace

from haystack import component

from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.figures.lookup import look_up
from pipelines.jobs.notes import debt_due
from pipelines.plan import Intent, Plan


@component
class FactLookup:
    """Sends a reply to `done` if it is complete, or only a figure would answer. Any other goes on to `passages`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, passages=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        if plan.intent is Intent.FIGURE and (rung := debt_due(plan, self._library)):
            return {"done": replace(findings, draft=rung, confidence=1)}
        found, complete = look_up(plan, self._library)
        is_final = found.draft and plan.intent is Intent.FIGURE and plan.numeric
        return {"done" if complete or is_final else "passages": replace(found, notes=(*findings.notes, *found.notes))}
