"""Dates as spreadsheets save them. The whole column decides whether the day or the month comes first."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from statistics import median_low

from dateutil import parser

from corpus.model.dates import MONTH, add_months, month_end
from corpus.model.errors import InputError
from corpus.model.period import Period

_REMEDY = "Save the dates as YYYY-MM-DD."
_EARLIEST_YEAR = 1700
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_TIME_OR_WEEKDAY = re.compile(r"(?i)(?:T|,?\s+)\d{1,2}:\d\d.*$|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_QUARTER = re.compile(r"(?P<year>\d{4})[- ]?Q(?P<quarter>[1-4])", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(?P<first>\d{1,2})(?P<mark>[-/.]) ?\d{1,2}[-/.] ?\d{2,4}")
_MONTH_AND_TWO_DIGITS = re.compile(rf"(?P<month>{MONTH})[-/ ](?P<year>\d\d)", re.IGNORECASE)
_MONTHS_BY_GAP = {**dict.fromkeys(range(26, 36), 1), **dict.fromkeys(range(87, 96), 3)}
_MONTHS_BY_GAP |= dict.fromkeys(range(361, 370), 12)
_MIN_REGULAR_ROWS = 4  # Fewer prices than this, a week or a month apart, may be a few days picked out.
_LAST_TRADING_DAY = 26  # The earliest that a month's last trading day can be.


def read_days(cells: Sequence[tuple[int, str]]) -> list[date]:
    """The date in each cell, given with its line."""
    texts = [_TIME_OR_WEEKDAY.sub("", " ".join(cell.split())) for _, cell in cells]
    readings = [[_read(text, day_first) for text in texts] for day_first in (False, True)]
    complete = [[day for day in days if day] for days in readings if all(days)]
    if not complete:
        line, cell = cells[min(readings, key=lambda days: days.count(None)).index(None)]
        raise InputError(f"Line {line}: {cell[:40]!r} is not a date, or is not written like the others. {_REMEDY}")
    days = complete[0] if complete[0] == complete[-1] else _settle_order(cells, *complete)
    if _has_short_years(texts) and not _runs_evenly(days, texts):
        raise InputError(f"Line {cells[0][0]}: the year of dates like {cells[0][1]} cannot be told. {_REMEDY}")
    return days


def series_periods(days: Sequence[date], usual_months: int) -> list[Period]:
    """FRED dates a month, quarter or year by its first day. `usual_months` decides where one row cannot."""
    if any(day.day != 1 for day in days):
        return [Period(day) for day in days]
    if len(set(days)) == 1:
        months = usual_months
    else:
        months = next(span for span in (12, 3, 1) if all((day.month - 1) % span == 0 for day in days))
    return [_holding(day, months) if months else Period(day) for day in days]


def price_periods(days: Sequence[date]) -> list[Period]:
    """An instant for a day's prices, and the whole month, quarter or year for a row that sums one up."""
    distinct = sorted(set(days))
    if len(distinct) < _MIN_REGULAR_ROWS:
        return [Period(day) for day in days]
    gap = median_low((later - earlier).days for earlier, later in pairwise(distinct))
    if gap == 7:
        raise InputError("These prices are weekly, so a row's date is not the day of its prices. Add daily prices.")
    months = _MONTHS_BY_GAP.get(gap, 0)
    if not months or any(1 < day.day < _LAST_TRADING_DAY for day in distinct[:-1]):
        return [Period(day) for day in days]
    # A last row in mid-month is the latest quote, and says nothing of the whole period.
    return [Period(day) if 1 < day.day < _LAST_TRADING_DAY else _holding(day, months) for day in days]


def _holding(day: date, months: int) -> Period:
    """The calendar month, quarter or year that a day is in."""
    return Period(month_end(day.year, day.month + (-day.month % months)), months)


class _PastYears(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Observations lie in the past."""
        if century_specified or year >= 100:
            return year
        return year + (2000 if 2000 + year <= date.today().year else 1900)


_PARSER = parser.parser(_PastYears())


def _read(text: str, day_first: bool) -> date | None:
    if re.fullmatch(r"\d{5}(?:[.,]0+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    if quarter := _QUARTER.fullmatch(text):
        text = f"{quarter['year']}-{int(quarter['quarter']) * 3 - 2}"
    if numeric := _YEAR_LAST.fullmatch(text):
        day_first = day_first or numeric["mark"] == "."
        day = _parsed(text, day_first)
        # The parser takes the other order where the one asked for gives no date, which would hide a mixed column.
        return day if day and int(numeric["first"]) == (day.day if day_first else day.month) else None
    return _parsed(f"1 {text}" if _MONTH_AND_TWO_DIGITS.fullmatch(text) else text, day_first=False)


@lru_cache(maxsize=65_536)  # Most dates are the same in both orders, and a file of many tickers repeats them.
def _parsed(text: str, day_first: bool) -> date | None:
    try:
        day = _PARSER.parse(text, default=datetime.min, ignoretz=True, dayfirst=day_first).date()
    except (ValueError, ArithmeticError):
        return None
    return day if day.year >= _EARLIEST_YEAR else None


def _settle_order(cells: Sequence[tuple[int, str]], month_first: list[date], day_first: list[date]) -> list[date]:
    """Firsts of months over several years are a monthly series, not the first twelve days of each January."""
    for days in (month_first, day_first):
        if all(day.day == 1 for day in days) and len({day.year for day in days}) > 1:
            return days
    line, cell = next(cell for cell, one, other in zip(cells, month_first, day_first, strict=True) if one != other)
    raise InputError(f"Line {line}: {cell} could be day first or month first, and no other date settles it. {_REMEDY}")


def _has_short_years(texts: Sequence[str]) -> bool:
    return any(not re.search(r"\d{4}", text) for text in texts)


def _runs_evenly(days: list[date], texts: Sequence[str]) -> bool:
    """A misread century shows as a leap in the dates. So does 'Jan-02' that meant a day rather than a year."""
    months = 3 if _MONTH_AND_TWO_DIGITS.fullmatch(texts[0]) else 12 * 20
    return all(max(pair) <= add_months(min(pair), months) for pair in pairwise(days))
