"""What the publishers of prices and economic series call things."""

import re
from dataclasses import dataclass, replace

DATE_HEADINGS = frozenset({"date", "observationdate", "datetime", "timestamp", "tradedate", "data", "datum"})
TICKER_HEADINGS = frozenset({"ticker", "symbol"})
SYMBOL = r"(?:\^[A-Z0-9]{2,8}|[A-Z0-9]{1,10}\.[A-Z]{1,2}|[A-Z]{1,5}(?:[.-][A-Z]{1,3}){0,2})"
PRICE_LABELS = {
    heading: label
    for label, headings in {
        "Open": ("open", "openprice", "otwarcie"),  # Stooq's own site is in Polish.
        "High": ("high", "highprice", "najwyzszy"),
        "Low": ("low", "lowprice", "najnizszy"),
        "Close": ("close", "closeprice", "closelast", "closingprice", "zamkniecie"),
        "Adj Close": ("adjclose", "adjustedclose"),
        "Volume": ("volume", "vol", "wolumen"),
    }.items()
    for heading in headings
}
UNNAMED_SERIES = "VALUE"
"""The heading in FRED's older files, which leave the id to the file's name."""

POINTS = "index points"
INDEXES = {
    "^GSPC": "S&P 500", "^SPX": "S&P 500", "^DJI": "Dow Jones Industrial Average", "^IXIC": "Nasdaq Composite",
    "^NDQ": "Nasdaq Composite", "^NDX": "Nasdaq 100", "^RUT": "Russell 2000", "^VIX": "VIX volatility index",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    unit: str = "count"
    months: int = 0
    """The length of an observation as FRED publishes it; 0 for days and weeks."""
    scale: int = 0


_FRED = {
    "FEDFUNDS": Series("Federal funds effective rate", "percent", 1),
    "DFF": Series("Federal funds effective rate, daily", "percent"),
    "EFFR": Series("Effective federal funds rate, daily", "percent"),
    "DFEDTARU": Series("Federal funds target range, upper limit", "percent"),
    "DFEDTARL": Series("Federal funds target range, lower limit", "percent"),
    "SOFR": Series("Secured overnight financing rate", "percent"),
    "DPRIME": Series("Bank prime loan rate, daily", "percent"),
    "MPRIME": Series("Bank prime loan rate", "percent", 1),
    "TB3MS": Series("3-month Treasury bill rate", "percent", 1),
    "DTB3": Series("3-month Treasury bill rate, daily", "percent"),
    **{f"DGS{term}MO": Series(f"{term}-month Treasury yield", "percent") for term in (1, 3, 6)},
    **{f"DGS{term}": Series(f"{term}-year Treasury yield", "percent") for term in (1, 2, 3, 5, 7, 10, 20, 30)},
    **{f"GS{term}": Series(f"{term}-year Treasury yield", "percent", 1) for term in (1, 2, 3, 5, 7, 10, 20, 30)},
    "T10Y2Y": Series("10-year minus 2-year Treasury spread", "percent"),
    "T10Y3M": Series("10-year minus 3-month Treasury spread", "percent"),
    **{f"T{term}YIE": Series(f"{term}-year breakeven inflation rate", "percent") for term in (5, 10)},
    **{f"MORTGAGE{term}US": Series(f"{term}-year fixed mortgage rate", "percent") for term in (15, 30)},
    "AAA": Series("Aaa corporate bond yield", "percent", 1),
    "BAA": Series("Baa corporate bond yield", "percent", 1),
    "BAMLH0A0HYM2": Series("High yield option-adjusted spread", "percent"),
    "UNRATE": Series("Unemployment rate", "percent", 1),
    "U6RATE": Series("U-6 underemployment rate", "percent", 1),
    "CIVPART": Series("Labor force participation rate", "percent", 1),
    "PAYEMS": Series("Total nonfarm payrolls", "count", 1, 3),
    "JTSJOL": Series("Job openings", "count", 1, 3),
    "ICSA": Series("Initial jobless claims"),
    "CPIAUCSL": Series("Consumer price index (CPI)", POINTS, 1),
    "CPIAUCNS": Series("Consumer price index (CPI), not seasonally adjusted", POINTS, 1),
    "CPILFESL": Series("Core consumer price index (core CPI)", POINTS, 1),
    "PCEPI": Series("PCE price index", POINTS, 1),
    "PCEPILFE": Series("Core PCE price index", POINTS, 1),
    "PPIACO": Series("Producer price index (PPI), all commodities", POINTS, 1),
    "GDP": Series("Gross domestic product (GDP), at an annual rate", "USD", 3, 9),
    "GDPC1": Series("Real gross domestic product (real GDP), chained dollars at an annual rate", "USD", 3, 9),
    "A191RL1Q225SBEA": Series("Real GDP growth, at an annual rate", "percent", 3),
    "PCE": Series("Personal consumption expenditures, at an annual rate", "USD", 1, 9),
    "PSAVERT": Series("Personal saving rate", "percent", 1),
    "RSAFS": Series("Retail and food services sales", "USD", 1, 6),
    "INDPRO": Series("Industrial production index", POINTS, 1),
    "TCU": Series("Capacity utilization", "percent", 1),
    "HOUST": Series("Housing starts, at an annual rate", "count", 1, 3),
    "CSUSHPINSA": Series("Case-Shiller national home price index", POINTS, 1),
    "UMCSENT": Series("Consumer sentiment index", POINTS, 1),
    "M2SL": Series("M2 money stock", "USD", 1, 9),
    "WALCL": Series("Federal Reserve total assets", "USD", 0, 6),
    "GFDEBTN": Series("Federal debt", "USD", 3, 6),
    "SP500": Series("S&P 500", POINTS),
    "DJIA": Series("Dow Jones Industrial Average", POINTS),
    "NASDAQCOM": Series("Nasdaq Composite", POINTS),
    "VIXCLS": Series("VIX volatility index", POINTS),
    "DCOILWTICO": Series("WTI crude oil price per barrel", "USD"),
    "DCOILBRENTEU": Series("Brent crude oil price per barrel", "USD"),
    "DHHNGSP": Series("Henry Hub natural gas price per million Btu", "USD"),
    "DEXUSEU": Series("US dollars to one euro", "USD"),
    "DEXUSUK": Series("US dollars to one pound sterling", "USD"),
    "DEXJPUS": Series("Japanese yen to one US dollar", "JPY"),
}
_PERCENT_CHANGES = {
    "PCH": "percent change",
    "PC1": "percent change from a year earlier",
    "PCA": "compounded annual rate of change",
}


def fred_series(series_id: str) -> Series:
    """What an id stands for. An unknown one is its own name, and claims no unit."""
    stem, _, transformation = series_id.partition("_")
    if change := _PERCENT_CHANGES.get(transformation):
        plain = fred_series(stem)
        return replace(plain, name=f"{plain.name}, {change}", unit="percent", scale=0)
    return _FRED.get(series_id, Series(series_id))


def is_symbol(heading: str) -> bool:
    return bool(re.fullmatch(SYMBOL, heading))


def is_well_known(series_id: str) -> bool:
    return series_id in (*_FRED, UNNAMED_SERIES)


def is_series_id(heading: str, *, any_case: bool = False) -> bool:
    """Ids are in capitals. One in small letters is taken if it is well known, or if the file is plainly FRED's."""
    if any_case or is_well_known(heading.upper()):
        heading = heading.upper()
    return bool(re.fullmatch(r"[A-Z][A-Z0-9_]{1,39}", heading))
