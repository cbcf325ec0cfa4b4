"""The stage that answers with figures."""

from dataclasses import replace

from haystack import component

from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.figures.lookup import look_up
from pipelines.plan import Plan
from pipelines.prose.asking import wants_names


@component
class FactLookup:
    """Sends a complete reply to `done`, as it does lines to pick from. Any other draft goes on to `passages`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, passages=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        found, complete = look_up(plan, self._library)
        offers = bool(found.draft and found.draft.candidates) and not wants_names(plan)
        return {"done" if complete or offers else "passages": replace(found, notes=(*findings.notes, *found.notes))}
