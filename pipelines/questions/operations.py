"""Operations over time (growth, change, averages, sums), and the periods that they and trends run over."""

import re
from dataclasses import replace

from corpus.model.errors import InputError
from corpus.text.periods import COUNT, count, fill_range, quarters_between
from corpus.text.when import When
from pipelines.measures.expression import Function
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS, spot_metric
from pipelines.measures.words import words
from pipelines.plan import Shape
from pipelines.questions.query import Query
from pipelines.questions.shapes import MOVEMENT

_QUARTERLY = re.compile(r"\b(?:quarterly|(?:by|each|per|every) (?:fiscal )?(?:quarter|qtr))\b", re.I)
_SEQUENTIAL = re.compile(r"\b(?:qoq|q/q|quarter[- ](?:over|on)[- ]quarter|sequential(?:ly)?)\b", re.I)
_YEARLY = re.compile(r"\b(?:yoy|y/y|year[- ](?:over|on)[- ]year)\b", re.I)
_CAGR = re.compile(
    rf"\b(?:({COUNT})[- ]?(?:years?|yrs?|y) (?=.*(?:cagr|compound)))|\bcagr\b"
    r"|\bcompound(?:ed)? (?:annual )?(?:growth )?(?:rate)?",
    re.I,
)
_MEAN = re.compile(
    rf"\b(?:({COUNT})[- ]?(?:years?|yrs?) )?(?<!weighted )(?<!weighted-)(?:on )?(?:simple |arithmetic )?(?:average"
    rf"|avg|mean)\b(?: of| the \w+(?: \w+)?\W*$)?",
    re.I,
)
SUM = re.compile(
    r"\b(?:cumulative(?:ly)?|combined|in (?:total|aggregate)(?=\W*$|,| (?:for|in|on|over|across|from|did|was)\b)|summed"
    r"|(?:added )?together|added up)\b",
    re.I,
)
GROWTH = re.compile(
    r"\b(?:(?:annual )?growth(?: rates?)?|gr[eo]w(?:n|ing)?"
    r"|(?:%|percent(?:age)?) (?:change|increase|decrease|decline|drop))\b|\bhow fast\b",
    re.I,
)
_PERCENT = re.compile(r"\b(?:by )?what (?:%|percent(?:age)?)(?! of)|\bhow many percent\b|%|\(?\bpct\b\)?", re.I)
_TREND_YEARS, _TREND_QUARTERS = 5, 6
_AGAINST = re.compile(r"\b(?:vs|versus|compared|than|from|over|exceed\w*|difference)\b", re.I)


def take_operation(text: str, query: Query, shape: Shape) -> tuple[Function | None, int | None, str]:
    """The operation over time that applies to the whole measure, and how many quarters it reaches back."""
    quarters = 1 if _SEQUENTIAL.search(text) else None
    plain = _YEARLY.sub(" ", _SEQUENTIAL.sub(" ", text))
    several = len(query.periods) > 1
    defined = any(
        GROWTH.search(name) or _CAGR.search(name) or _compares_periods(name, body) for name, body in query.definitions
    )
    if shape is Shape.DIRECTION:
        return Function.CHANGE, quarters, plain
    if defined:
        return None, None, text
    if cagr := _CAGR.search(plain):
        rest = MOVEMENT.sub(" ", GROWTH.sub(" ", _CAGR.sub(" ", plain)))
        return Function.CAGR, (cagr[1] and 4 * count(cagr[1])) or None, rest
    if (mean := _MEAN.search(plain)) and (mean[1] or several) and "average" not in _metric_words(plain):
        rest = plain[: mean.start()] + " " + plain[mean.end() :]
        if mean[1] or not METRICS[read_item(rest).metric or "revenue"].stock:
            return Function.MEAN, (mean[1] and 4 * (count(mean[1]) - 1)) or None, rest
        return Function.AVERAGE, None, rest
    if SUM.search(plain) and "combined" not in _metric_words(plain):
        return Function.SUM if several else None, None, SUM.sub(" ", plain)
    moved = MOVEMENT.search(plain) and not re.search(r"[+*/]| - |\b(?:plus|minus|divided by)\b|\w less \w", plain)
    if GROWTH.search(plain) or moved or plain != text:
        relative = (
            GROWTH.search(plain) or query.percent or not moved or (_PERCENT.search(plain) and "margin" not in plain)
        )
        rest = MOVEMENT.sub(" ", GROWTH.sub(" ", plain))
        rest = rest if re.search(r"% (?:of|margin)|\bgm ?%", rest, re.I) else _PERCENT.sub(" ", rest)
        return Function.GROWTH if relative else Function.CHANGE, quarters, rest
    return None, None, text


def _compares_periods(name: str, formula: str) -> bool:
    """Whether the question's own formula already sets one period against an earlier one."""
    return (
        not name and bool(re.search(r"@[1-9]", formula)) and not re.search(r"(?i)\b(?:average|mean|change)\b", formula)
    )


def spread(query: Query, shape: Shape, function: Function | None) -> tuple[tuple[When, ...], int | None]:
    """The periods to give a figure for and, where an operation runs across those named, how many quarters it spans."""
    periods, quarterly = query.periods, bool(_QUARTERLY.search(query.subject))
    if periods and any(_compares_periods(name, body) for name, body in query.definitions):
        return (max(periods, key=_order),), None
    if len(periods) < 2:
        one_quarter = periods and periods[0].months == 3 and periods[0].year
        trend = shape is Shape.TREND and not one_quarter
        return _trend_periods(next(iter(periods), None), quarterly=quarterly) if trend else periods, None
    first, last = min(periods, key=_order), max(periods, key=_order)
    length = quarters_between(first, last)
    if function in (Function.MEAN, Function.SUM) and not query.is_range and length != _step(last) * (len(periods) - 1):
        raise InputError("I average and add up consecutive periods only. Name them all, or give a range.")
    one_against_another = shape is not Shape.TREND and (query.is_range or _AGAINST.search(query.question))
    if length and function and (one_against_another or function not in (Function.GROWTH, Function.CHANGE)):
        return (last,), length
    return tuple(fill_range(first, last, quarterly=quarterly)) if length and query.is_range else periods, None


def _step(when: When) -> int:
    """The quarters from one period of this length to the next."""
    return (when.months or 12) // 3


def _order(when: When) -> tuple[int, int]:
    return when.year or 9999, (round(when.month / 3) if when.month else when.quarter or 4) - when.back


def _metric_words(text: str) -> tuple[str, ...]:
    spotted = spot_metric(words(text))
    return spotted.phrase if spotted else ()


def _trend_periods(named: When | None, *, quarterly: bool) -> tuple[When, ...]:
    """The periods of a trend that names at most one."""
    if quarterly and named and named.months == 12:
        return tuple(replace(named, months=3, back=named.back + back) for back in (3, 2, 1, 0))
    if quarterly or (named and named.months == 3):
        last = named or When(months=3)
        return tuple(replace(last, back=last.back + back) for back in reversed(range(_TREND_QUARTERS)))
    last = named or When(quarter=4, months=12)
    return tuple(replace(last, back=last.back + 4 * back) for back in reversed(range(_TREND_YEARS)))
