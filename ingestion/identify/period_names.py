"""The quarter, half or year that a title names: 'Q3 FY25', 'Fourth Quarter and Full Year 2024'."""

import re
from collections.abc import Iterator

from corpus.model.dates import find_dates
from corpus.model.period import FiscalPeriod
from corpus.text.periods import Mention, find_periods

_OUTLOOK = re.compile(r"\b(?:outlook|guidance|provides|raises|reaffirms|updates)\b", re.IGNORECASE)
_NEAR = 45  # Characters between a quarter and the year that follows it.


def named_quarters(text: str) -> Iterator[FiscalPeriod]:
    """Every quarter that the text names with its year, in order."""
    return (period for line in text.split("\n") for period in _named(line) if period.months == 3)


def named_period(text: str) -> FiscalPeriod | None:
    """The first quarter that a title names, or failing that its half or whole year."""
    results, *outlook = _OUTLOOK.split(text, maxsplit=1)
    if outlook and (period := named_period(results)):
        return period
    shortest = min(_named(text), key=lambda period: period.months, default=None)
    return None if shortest and shortest.months == 12 and bare_quarter(text) not in (None, 4) else shortest


def bare_quarter(text: str) -> int | None:
    """The first quarter that the text names, with or without a year."""
    return next((each.when.quarter for each in _mentions(text) if each.when.quarter and each.when.months == 3), None)


def _named(text: str) -> Iterator[FiscalPeriod]:
    mentions = _mentions(text)
    for place, mention in enumerate(mentions):
        said = mention.fields
        near = (other.fields.get("year") for other in mentions[place:] if other.start - mention.end <= _NEAR)
        year = next(filter(None, near), None)
        if year and "quarter" in said and not said.keys() & {"back", "newest", "run"}:
            yield FiscalPeriod(year, said["quarter"], said.get("months", 3))
        elif "year" in said and said.keys() & {"fiscal", "whole"}:
            yield FiscalPeriod(said["year"])


def _mentions(text: str) -> list[Mention]:
    """Without the text's dates, whose years are the calendar's."""
    for _, written in find_dates(text):
        text = text.replace(written[0], "#" * len(written[0]))
    return find_periods(re.sub(r"_|(?<=[a-z\d])-(?=[A-Z\d])", " ", text))
