"""From a question's subject to the measures that it asks for, and what is to be done with them."""

import re
from dataclasses import dataclass, replace

from corpus.model.errors import InputError
from corpus.text.when import When
from pipelines.measures.expression import Applied, Arithmetic, Expression, Function, Item, Named
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS
from pipelines.plan import Lean, Shape
from pipelines.questions.inputs import with_inputs
from pipelines.questions.measured import Holds, printed_line, read_measures
from pipelines.questions.operations import spread, take_operation
from pipelines.questions.paraphrases import paraphrased
from pipelines.questions.query import Query
from pipelines.questions.shapes import take_shape

_SCHEDULE = re.compile(
    r"\b(?:(?<!current )matur\w+(?! within)|(?:comes? |coming |falls? )?due|payable in|scheduled|expects? to pay"
    r"|to be paid)\b",
    re.I,
)
_ACTIVITIES = re.compile(
    r"\boperati(?:ons|ng)\W+investing\W+(?:(?:and|or) )?financing\b|\bcash flows? by activity", re.I
)
_AVERAGE_QUARTER = re.compile(r"\b(?:average|avg) quarterly\b", re.I)
_CASH_FLOWS = tuple(Item(f"{activity}_cash_flow") for activity in ("operating", "investing", "financing"))


@dataclass(frozen=True, slots=True)
class Asked:
    measures: tuple[Expression, ...]
    periods: tuple[When, ...]
    shape: Shape = Shape.VALUES
    lean: Lean = Lean.NONE
    split: str = ""


def read_asked(query: Query, holds: Holds, newest_year: int) -> Asked:
    """Raises `InputError` for a formula that cannot be read."""
    query, text = _take_schedule(query, paraphrased(query.subject), newest_year)
    if line := printed_line(text, query, holds):
        return Asked((line,), query.periods)
    query, text = _take_average_quarter(query, text)
    by_activity = bool(_ACTIVITIES.search(text))
    shaping, text = take_shape(text, several=by_activity or len(query.companies) > 1 or " vs " in text)
    function, reach, text = take_operation(text, query, shaping.shape)
    measures: tuple[Expression, ...] = _CASH_FLOWS
    if not by_activity:
        measures = read_measures(text, query, holds, breakdown=shaping.shape is Shape.BREAKDOWN)
    measures = tuple(with_inputs(measure, query.inputs, closing=query.closing) for measure in measures)
    if query.percent:
        measures = tuple(Applied(Function.PERCENT, each) if _is_quotient(each) else each for each in measures)
    periods, span = spread(query, shaping.shape, function)
    if function:
        measures = tuple(Applied(function, measure, span or reach) for measure in measures)
    shape = Shape.TREND if shaping.shape is Shape.VALUES and len(periods) > 2 else shaping.shape
    return Asked(measures, periods, shape, shaping.lean, shaping.split)


def _is_quotient(measure: Expression) -> bool:
    match measure:
        case Named(_, body):
            return _is_quotient(body)
        case Item(str(metric)):
            return METRICS[metric].unit == "ratio"
    return isinstance(measure, Arithmetic) and measure.operator == "/"


def _take_average_quarter(query: Query, text: str) -> tuple[Query, str]:
    """A year's average quarterly revenue is a fourth of its revenue."""
    rest = _AVERAGE_QUARTER.sub("", text).rstrip("?. ")
    if not _AVERAGE_QUARTER.search(text) or (key := read_item(rest).metric) is None:
        return query, text
    if [when.months for when in query.periods] != [12] or METRICS[key].stock or METRICS[key].unit != "money":
        raise InputError("I give a quarterly average for one whole year, and for an amount that adds up over it.")
    return replace(query, subject=rest), f"{rest} / 4"


def _take_schedule(query: Query, text: str, newest_year: int) -> tuple[Query, str]:
    """In 'debt maturing in 2027' the year names a line of a schedule, and is not the period reported."""
    dated = sorted(
        (when.year, when.months == 12 and not when.day, at) for at, when in enumerate(query.periods) if when.year
    )
    if not (dated and _SCHEDULE.search(text)):
        return query, text
    year, whole_year, at = dated[-1]
    if not whole_year or year <= (dated[0][0] if len(dated) == 2 else newest_year - 1):
        return query, text
    return replace(
        query, periods=query.periods[:at] + query.periods[at + 1 :]
    ), f"{_SCHEDULE.sub(' ', text)} due:{year}"
