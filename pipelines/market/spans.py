"""The days that a market question is about. Markets keep the calendar's time, unless a question says 'fiscal'."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from corpus.model.company import Company
from corpus.model.dates import MONTH_NAMES, add_months, long_date, month_end
from corpus.model.period import Period
from corpus.text.when import When
from pipelines.placing import place
from pipelines.plan import Plan

DAY = timedelta(days=1)
TRAILING = re.compile(
    r"\b(?:(?:last|past) (?:(?P<count>\d{1,3}) )?(?P<unit>day|week)s?|(?P<year>52)[\s-]?(?:weeks?|wk|w)|yesterday"
    r"|all[\s-]time|ever)\b",
    re.IGNORECASE,
)
_FISCAL = re.compile(r"\b(?:fiscal|fy)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Span:
    first: date
    last: date
    closing: bool = False
    """The question asks for its end rather than for the whole of it."""

    @classmethod
    def of(cls, period: Period) -> "Span":
        return cls(add_months(period.end, -period.months) + DAY if period.months else period.end, period.end)

    @property
    def name(self) -> str:
        """'July 2023', 'Q3 2023', '2023', a day, or two days."""
        first, last = self.first, self.last
        if first == last:
            return long_date(last)
        if first.day == 1 and first.year == last.year and last == month_end(last.year, last.month):
            if first.month == last.month:
                return f"{MONTH_NAMES[last.month - 1]} {last.year}"
            if (first.month, last.month) == (1, 12):
                return str(last.year)
            if last.month % 3 == 0 and first.month == last.month - 2:
                return f"Q{last.month // 3} {last.year}"
        return f"{long_date(first)} to {long_date(last)}"


def spans_asked(plan: Plan, company: Company | None, held: Span) -> list[Span]:
    """Empty when the question names no time. A trailing span runs up to the last day `held`."""
    if trailing := TRAILING.search(plan.question):
        if not plan.periods or not any(when.year for when in plan.periods):
            return [_trailing(trailing, plan.request.as_of, held)]
        if trailing["year"]:
            return [Span.of(Period(_span(when, plan, company, held).last, 12)) for when in plan.periods]
    return [_span(when, plan, company, held) for when in plan.periods]


def _trailing(match: re.Match[str], today: date, held: Span) -> Span:
    if match["year"]:
        return Span.of(Period(held.last, 12))
    if match["unit"]:
        days = int(match["count"] or 1) * (7 if match["unit"].lower() == "week" else 1)
        return Span(today - timedelta(days=days), today)
    return Span(today - DAY, today - DAY) if match[0].lower() == "yesterday" else held


def _span(when: When, plan: Plan, company: Company | None, held: Span) -> Span:
    today = plan.request.as_of
    fiscal = company and not when.day and _FISCAL.search(plan.question) and place(when, plan.catalog, company)
    if company and fiscal:
        period = plan.catalog.calendar(company).period(fiscal)
    elif when.to_date:
        return Span(date(when.year or today.year, 1, 1), min(today, date(when.year or today.year, 12, 31)))
    else:
        end = add_months(_end(when, today, held), -3 * when.back)
        period = Period(end, when.months or (0 if when.day else 3 if when.quarter and when.quarter < 4 else 1))
    span = Span.of(period)
    return Span(span.first, span.last, closing=when.months == 0)


def _end(when: When, today: date, held: Span) -> date:
    """Without a year, the last such day, month or quarter to have ended."""
    month = when.month or (when.quarter and 3 * when.quarter)
    if not month:
        if when.year:
            return date(when.year, 12, 31)
        return (
            add_months(month_end(today.year, today.month), -((today.month - 1) % 3 + 1))
            if when.months == 3
            else held.last
        )
    ends = (month_end(year, month) for year in ([when.year] if when.year else [today.year, today.year - 1]))
    days = [end.replace(day=max(1, min(when.day or end.day, end.day))) for end in ends]
    return next((day for day in days if day <= today), days[0])
