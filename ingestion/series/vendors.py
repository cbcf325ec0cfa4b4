"""What a file's layout says of its prices, where the file itself does not."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from pathlib import PurePath

from corpus.directory import listed
from ingestion.series.listing import stooq_symbol
from ingestion.series.sheet import Header, Sheet, heading_key
from ingestion.series.vocabulary import is_symbol, is_well_known

_STOOQ_HEADINGS = frozenset({"zamkniecie", "openint"})
_YFINANCE_HEADINGS = frozenset({"dividends", "stocksplits"})
_FRED_DATES = ("DATE", "observation_date")
_LONG_WEEKEND_DAYS = 4


def adjusts_for_dividends(sheet: Sheet, file: str) -> bool:
    """Stooq adjusts every price. So does yfinance, unless it is asked to give an Adj Close beside them."""
    header = sheet.header
    if any(label == "Adj Close" for _, label in header.prices):
        return False
    headings = set(map(heading_key, header.row.cells))
    is_stooq = stooq_symbol(PurePath(file).stem) or "<CLOSE>" in header.row.cells or headings & _STOOQ_HEADINGS
    return bool(is_stooq or sheet.tickers or headings >= _YFINANCE_HEADINGS)


def heads_tickers(header: Header, days: Sequence[date]) -> bool:
    """Whether 'Date,ACME,BOLT' holds shares' prices rather than series: by a known ticker, or by trading days."""
    names = [name for _, name in header.series]
    if header.row.cell(header.date) in _FRED_DATES or not all(map(is_symbol, names)) or any(map(is_well_known, names)):
        return False
    gaps = [(later - earlier).days for earlier, later in pairwise(sorted(days))]
    is_daily = bool(gaps) and min(gaps) <= _LONG_WEEKEND_DAYS and all(day.weekday() < 5 for day in days)
    return is_daily or any(map(listed().by_ticker, names))
