"""The stage that has the last word."""

from haystack import component

from corpus.model.answer import Answer
from pipelines.evidence import Findings
from pipelines.plan import Plan
from pipelines.validation.validator import validate
from pipelines.workbook.reply import with_workbook


@component
class Validator:
    """Makes the answer of whatever the findings' evidence bears out."""

    @component.output_types(answer=Answer)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Answer]:
        answer = validate(plan, findings)
        return {"answer": with_workbook(answer) if plan.export else answer}
