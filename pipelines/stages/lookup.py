"""The stage that answers from tables."""

from dataclasses import replace

from haystack import component

from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.figures.lookup import look_up
from pipelines.plan import Intent, Plan


@component
class FactLookup:
    """Sends a complete reply to `done`. Any other draft goes on to `sentences` for a figure, or to `passages`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, sentences=Findings, passages=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        found, complete = look_up(plan, self._library)
        onward = "sentences" if plan.intent is Intent.FIGURE else "passages"
        return {"done" if complete else onward: replace(found, notes=(*findings.notes, *found.notes))}
