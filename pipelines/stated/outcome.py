"""What was in the end reported for a period that the company had guided."""

from dataclasses import replace

from corpus.model.company import Company
from corpus.model.fact import Basis
from corpus.store.library import Library
from corpus.text.when import When
from pipelines.figures.cells import work_out
from pipelines.figures.value import Value
from pipelines.measures.expression import Item
from pipelines.plan import Plan
from pipelines.stated import naming
from pipelines.stated.reading import Statement
from pipelines.stated.wanted import is_adjusted


def outcome(guidance: Statement, company: Company, plan: Plan, library: Library) -> Value | None:
    """The tables' figure for the same line, period and unit. Guidance on a basis of its own has no such figure."""
    mention, time = guidance.mention, guidance.time
    is_one_line = len(plan.measures) == 1 and isinstance(plan.measures[0], Item)
    if time is None or not is_one_line or mention.move or mention.provisos or is_adjusted(mention):
        return None
    then = When(time.fiscal.year, time.fiscal.quarter, time.fiscal.months)
    anywhere = replace(plan, forms=(), document_period=None, speakers=(), bases=(Basis.REPORTED,), forward=False)
    value = work_out(replace(anywhere, companies=(company,), periods=(then,), own_periods=()), library)[0].value
    return value if value and value.unit == naming.amounts(guidance)[0].unit else None
