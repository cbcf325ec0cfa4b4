"""The stage that answers in a document's own words."""

from haystack import component

from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.plan import Intent, Plan
from pipelines.prose import answer_in_prose, terms_of_an_event
from pipelines.prose.asking import wants_names


@component
class Quoter:
    """Quotes the sentences that answer. They go to `quoted` if a model may sum them up, and otherwise to `done`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @component.output_types(done=Findings, quoted=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        if plan.intent is Intent.FIGURE and plan.numeric and not (plan.forward or wants_names(plan)):
            return {"done": terms_of_an_event(plan, findings, self._library)}
        found, final = answer_in_prose(plan, findings, self._library)
        return {"done" if final or not found.excerpts else "quoted": found}
