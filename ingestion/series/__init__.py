"""Share prices and economic series from CSV, in the layouts of Yahoo, Stooq and FRED."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import PurePath

from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Identity, Origin
from corpus.model.errors import InputError
from corpus.model.fact import Basis, Fact, Statement
from corpus.model.passage import Passage, Reading
from corpus.model.period import Period
from ingestion.item import Hints
from ingestion.series.days import price_periods, read_days, series_periods
from ingestion.series.ending import looks_cut
from ingestion.series.listing import Listing, listing_of, named_issuer
from ingestion.series.numbers import decimal_mark, is_gap, read_number
from ingestion.series.sheet import Row, Sheet, cut_off, find_header, read_sheet
from ingestion.series.vendors import adjusts_for_dividends, heads_tickers
from ingestion.series.vocabulary import UNNAMED_SERIES, fred_series, is_series_id

_ROWS_IN_PASSAGE = 5
_FEWEST_SHARES = 10_000  # Whole numbers that are all this large are volumes.
_NO_HINTS = Hints()


@dataclass(frozen=True, slots=True)
class _Column:
    index: int
    label: str
    unit: str
    scale: int = 0
    basis: Basis = Basis.REPORTED
    """Adjusted, for a price that is adjusted for dividends."""


@dataclass(frozen=True, slots=True)
class _Part:
    """The cells of one ticker or one series."""

    name: str
    issuer: Issuer | None
    columns: Sequence[_Column]
    rows: Sequence[Row]
    periods: Sequence[Period]


def is_series(text: str) -> bool:
    return find_header(text) is not None


def read_series(text: str, origin: Origin, hints: Hints = _NO_HINTS) -> list[Reading]:
    """One reading for each ticker or series. A date or number that could be read two ways raises `InputError`."""
    header = find_header(text)
    if header is None:
        raise InputError(
            "No header of a price file (Date, Open, High, Low, Close) or of a FRED series "
            "(observation_date and the series' id) was found. Add one as the first line."
        )
    sheet = read_sheet(text, header)
    header = sheet.header
    mark = decimal_mark(((row.line, row.cell(at)) for row in sheet.rows for at, _ in header.columns), header.separator)
    _check_ending(sheet, mark)
    if header.prices:
        parts = _price_parts(sheet, origin, hints)
    else:
        days = read_days([(row.line, row.cell(header.date)) for row in sheet.rows])
        parts = _close_parts(sheet, days, mark) if heads_tickers(header, days) else _series_parts(sheet, days, origin)
    readings = [_reading(part, facts, sheet, origin) for part in parts if (facts := _facts(part, mark))]
    if not readings:
        raise InputError("Every value in the file is missing. Download the series again.")
    return readings


def _check_ending(sheet: Sheet, mark: str) -> None:
    *above, last = sheet.rows
    at, header = len(last.cells) - 1, sheet.header
    if last is sheet.unended and at in dict(header.columns) and not last.text.endswith('"'):
        same = (row for row in above if header.ticker is None or row.cell(header.ticker) == last.cell(header.ticker))
        if looks_cut(last.cell(at), [row.cell(at) for row in same], mark):
            raise cut_off(last.line, last.text)


def _price_parts(sheet: Sheet, origin: Origin, hints: Hints) -> Iterator[_Part]:
    """A file may hold several tickers, one above another or side by side."""
    header, adjusted = sheet.header, adjusts_for_dividends(sheet, origin.file)
    rows_of, columns_of = defaultdict(list), defaultdict(list)
    for row in sheet.rows:
        rows_of["" if header.ticker is None else row.cell(header.ticker)].append(row)
    for at, label in header.prices:
        columns_of[sheet.tickers.cell(at) if sheet.tickers else ""].append((at, label))
    for row_symbol, rows in rows_of.items():
        periods = price_periods(read_days([(row.line, row.cell(header.date)) for row in rows]))
        currency = "" if header.currency is None else rows[0].cell(header.currency)
        for column_symbol, columns in columns_of.items():
            symbol = row_symbol or column_symbol
            issuer = Issuer("", symbol) if symbol else hints.issuer or named_issuer(sheet.title, origin.file)
            listing = listing_of(issuer, currency)
            labelled = [_price_column(at, label, listing, adjusted) for at, label in columns]
            yield _Part(listing.name, listing.issuer, labelled, rows, periods)


def _price_column(index: int, label: str, listing: Listing, adjusted: bool) -> _Column:
    if label == "Volume":
        return _Column(index, label, "shares")
    is_adjusted = listing.issuer is not None and (adjusted or label == "Adj Close")
    return _Column(index, label, listing.unit, basis=Basis.ADJUSTED if is_adjusted else Basis.REPORTED)


def _close_parts(sheet: Sheet, days: Sequence[date], mark: str) -> Iterator[_Part]:
    """A column for each ticker is how closes are saved. Volumes and returns can be saved so too."""
    periods = price_periods(days)
    for at, symbol in sheet.header.series:
        numbers = [number for row in sheet.rows if (number := read_number(row.line, row.cell(at), mark)) is not None]
        if numbers and (min(numbers) <= 0 or all(number >= _FEWEST_SHARES and not number % 1 for number in numbers)):
            raise InputError(
                f"The column {symbol} does not look like closing prices, and the file does not say what it is. "
                "Save it with the columns Date, Ticker, Close and Volume."
            )
        listing = listing_of(Issuer("", symbol))
        yield _Part(listing.name, listing.issuer, [_Column(at, "Close", listing.unit)], sheet.rows, periods)


def _series_parts(sheet: Sheet, days: Sequence[date], origin: Origin) -> Iterator[_Part]:
    for at, heading in sheet.header.series:
        series_id = _id_from_name(origin.file) if heading == UNNAMED_SERIES else heading
        series = fred_series(series_id)
        # Beside a monthly series, a quarterly one fills only every third row.
        filled = [(row, day) for row, day in zip(sheet.rows, days, strict=True) if not is_gap(row.cell(at))]
        periods = series_periods([day for _, day in filled], series.months)
        column = _Column(at, series_id, series.unit, series.scale)
        yield _Part(series.name, None, [column], [row for row, _ in filled], periods)


def _id_from_name(file: str) -> str:
    stem = PurePath(file).stem
    if not is_series_id(stem):
        raise InputError("The file does not say which series this is. Put its FRED id at the head of the column.")
    return stem.upper()


def _facts(part: _Part, mark: str) -> tuple[Fact, ...]:
    """Oldest first. A row may be repeated, but not contradicted."""
    facts: dict[tuple[Period, str], Fact] = {}
    for period, row in sorted(zip(part.periods, part.rows, strict=True), key=lambda pair: pair[0]):
        for place, column in enumerate(part.columns):
            number = read_number(row.line, row.cell(column.index), mark)
            if number is None or _decimals(number) < 0:  # A spreadsheet's 1.23E+09 has lost its last digits.
                continue
            fact = Fact(
                column.label, number * 10**column.scale, column.unit, period, row.text, column.scale, _decimals(number),
                title=part.name, statement=Statement.SERIES, basis=column.basis, table=0, row=row.line, cell=place,
            )  # fmt: skip
            if (earlier := facts.setdefault((period, column.label), fact)).value != fact.value:
                raise InputError(
                    f"Lines {earlier.row} and {row.line} give different values of {column.label} for one date. "
                    "Keep one row for each date."
                )
    return tuple(facts.values())


def _decimals(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _reading(part: _Part, facts: tuple[Fact, ...], sheet: Sheet, origin: Origin) -> Reading:
    """`ingestion.reading` gives the document its id and hash."""
    identity = Identity(Form.MARKET, part.issuer, facts[-1].period, headline=part.name)
    document = Document("", "", "text/csv", identity, origin, part=part.name)
    newest = list(dict.fromkeys(fact.quote for fact in facts))[-_ROWS_IN_PASSAGE:]
    passage = Passage(0, "\n".join([sheet.header.row.text, *newest]), heading=part.name, table=0)
    return Reading(document, facts, (passage,), reader_version=0)
