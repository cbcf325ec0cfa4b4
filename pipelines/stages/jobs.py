"""The stage that does a whole job: a reply composed of many look-ups."""

from collections.abc import Callable
from dataclasses import replace

from haystack import component

from corpus.model.answer import Answer
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.jobs.beat import beat_or_miss, guide_implies, whole_guide
from pipelines.jobs.comps import comp_sheet
from pipelines.jobs.credit import credit_sheet
from pipelines.jobs.mentions import who_mentions
from pipelines.jobs.notes import show_note
from pipelines.jobs.recap import earnings_note
from pipelines.jobs.screen import screen
from pipelines.jobs.workbook import export_model
from pipelines.plan import Intent, Plan

JOBS: dict[Intent, Callable[[Plan, Library], Answer | None]] = {
    Intent.WORKBOOK: export_model,
    Intent.RECAP: earnings_note,
    Intent.BEAT: beat_or_miss,
    Intent.GUIDE: whole_guide,
    Intent.IMPLIED: guide_implies,
    Intent.CREDIT: credit_sheet,
    Intent.NOTE: show_note,
    Intent.COMPS: comp_sheet,
    Intent.SCREEN: screen,
    Intent.MENTIONS: who_mentions,
}


@component
class Jobs:
    """Does the job that the plan's intent names. Its reply goes to `done`; without one, `passages` are searched."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, passages=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        draft = JOBS[plan.intent](plan, self._library) if plan.companies else None
        return {"done" if draft else "passages": replace(findings, draft=draft)}
