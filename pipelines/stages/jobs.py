"""The stage that does a whole job: a reply composed of many look-ups."""

from collections.abc import Callable
from dataclasses import replace

from haystack import component

from corpus.model.answer import Answer
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.jobs.comps import comp_sheet
from pipelines.jobs.mentions import who_mentions
from pipelines.jobs.screen import screen
from pipelines.jobs.workbook import export_model
from pipelines.plan import Intent, Plan

JOBS: dict[Intent, Callable[[Plan, Library], Answer]] = {
    Intent.WORKBOOK: export_model,
    Intent.COMPS: comp_sheet,
    Intent.SCREEN: screen,
    Intent.MENTIONS: who_mentions,
}


@component
class Jobs:
    """Sends the reply of the job that the plan's intent names to `done`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        return {"done": replace(findings, draft=JOBS[plan.intent](plan, self._library))}
