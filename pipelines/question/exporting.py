"""What a request for a file is of: a company's model, the figures that it names, or the thread's last reply."""

from collections.abc import Sequence
from dataclasses import replace

from pipelines.question.ask import Ask, Kind
from pipelines.question.references import points_back


def to_export(earlier: Sequence[Ask], ask: Ask) -> Ask:
    """The ask that one of the kind `WORKBOOK` stands for."""
    named = bool(ask.companies or ask.unheld)
    has_measure = not all(map(points_back, ask.items))
    if earlier and not (named or ask.model or has_measure or ask.statements):
        return replace(earlier[-1], export=True)
    if earlier and not named:
        ask = replace(ask, companies=earlier[-1].companies, unheld=earlier[-1].unheld)
    return replace(ask, kind=Kind.FIGURE, export=True) if has_measure and not ask.model else ask
