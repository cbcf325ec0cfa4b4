"""Finds the table in a CSV file, whatever its separator and whatever stands above and below it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from corpus.model.errors import InputError
from ingestion.series.vocabulary import (
    DATE_HEADINGS,
    PRICE_LABELS,
    TICKER_HEADINGS,
    UNNAMED_SERIES,
    is_series_id,
    is_symbol,
    is_well_known,
)

_SEPARATORS = ",;\t|"
_MAX_TITLE_LINES = 40
_HEAD_CHARACTERS = 16_000
_ROWS_SAMPLED = 60
_MAX_NOTES = 5
_NOTE = re.compile(r"#|.*[^\W\d]{10}|[^\W\d][^\d]*:|(?:\S+ ){6}")  # A comment, a long word, a label, a sentence.
_EVENT = re.compile(r"dividend|split", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Counts the file's lines from 1."""
    text: str
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    separator: str
    date: int
    prices: tuple[tuple[int, str], ...] = ()
    """Each column of prices or volume, with its label."""
    series: tuple[tuple[int, str], ...] = ()
    """Each column of an economic series, with its id; or of one ticker's prices, with the ticker."""
    ticker: int | None = None
    currency: int | None = None

    @property
    def columns(self) -> tuple[tuple[int, str], ...]:
        return self.prices or self.series


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    """All that stands above the header."""
    header: Header
    rows: tuple[Row, ...]
    """The rows that are observations."""
    tickers: Row | None = None
    """A second header that gives each column's ticker."""
    unended: Row | None = None
    """The last row, if no line break shows that it is whole."""


def find_header(text: str) -> Header | None:
    """The first line near the top that heads a column of dates and columns of prices or series."""
    lines = text[:_HEAD_CHARACTERS].splitlines()
    for number, line in islice(_filled(lines), _MAX_TITLE_LINES):
        for separator in _SEPARATORS:
            if separator in line and (header := _header(_row(number, line, separator), separator)):
                return header if _is_followed_by_dates(header, lines[number:]) else None
    return None


def read_sheet(text: str, header: Header) -> Sheet:
    lines = text.splitlines()
    filled = [_row(number, line, header.separator) for number, line in _filled(lines)]
    at = [row.line for row in filled].index(header.row.line)
    rows = filled[at + 1 :]
    tickers = next((row for row in (*rows[:2], *filled[:at][-1:]) if _gives_tickers(row, header)), None)
    unended = rows[-1] if rows and rows[-1].line == len(lines) and not text.endswith(("\n", "\r")) else None
    if unended and (unended.text.count('"') % 2 or _ends_within_a_date(rows, header)):
        raise cut_off(unended.line, unended.text)
    observations = tuple(_observations([row for row in rows if row is not tickers], header))
    if not observations:
        raise InputError("The file has a header but no dated values. Download the series again.")
    return Sheet(
        "\n".join(lines[: header.row.line - 1]), _without_remarks(header, observations), observations, tickers, unended
    )


def cut_off(line: int, text: str) -> InputError:
    return InputError(
        f"The file seems cut off in line {line}, which ends in {text[-20:]!r}. "
        "Download it again or, if that line is whole, end it with a line break."
    )


def heading_key(cell: str) -> str:
    """'Adj. Close**' and '<ADJ_CLOSE>' give 'adjclose'. A remark in brackets is dropped."""
    return re.sub(r"\(.*?\)|[\W_]", "", cell.lower())


def _gives_tickers(row: Row, header: Header) -> bool:
    """A data frame of several tickers has them above or below the names of its columns."""
    label = heading_key(row.cell(header.date))
    if row.line > header.row.line and label in TICKER_HEADINGS:
        return True
    is_frame = heading_key(header.row.cell(header.date)) in ("price", "") and label in (*TICKER_HEADINGS, "")
    return is_frame and all(is_symbol(row.cell(at)) for at, _ in header.columns)


def _ends_within_a_date(rows: list[Row], header: Header) -> bool:
    *above, last = rows
    cell = last.cell(header.date)
    if len(last.cells) != header.date + 1 or not re.fullmatch(r"[\d./-]+", cell):
        return False
    lacks_values = any(at > header.date for at, _ in header.columns)
    return lacks_values or len(cell) < min((len(row.cell(header.date)) for row in above), default=0)


def _without_remarks(header: Header, rows: Sequence[Row]) -> Header:
    """A column without a single digit is somebody's remarks, and no series."""
    series = tuple(column for column in header.series if any(re.search(r"\d", row.cell(column[0])) for row in rows))
    return replace(header, series=series or header.series)


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if re.search(r"\w", line))


def _row(number: int, line: str, separator: str) -> Row:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = [line]
    return Row(number, line.strip(), tuple(map(unwrapped, cells)))


def unwrapped(cell: str) -> str:
    """Spreadsheets keep a cell as text by writing ="..." or a leading apostrophe."""
    return re.sub(r'^="(.*)"$', r"\1", unicodedata.normalize("NFKC", cell).strip("\ufeff\u200b \t")).strip("' ")


def _header(row: Row, separator: str) -> Header | None:
    keys = [heading_key(cell) for cell in row.cells]

    def column(headings: Iterable[str]) -> int | None:
        return next((at for at, key in enumerate(keys) if key in headings), None)

    prices = tuple((at, PRICE_LABELS[key]) for at, key in enumerate(keys) if key in PRICE_LABELS)
    date = column(DATE_HEADINGS)
    if any(label.endswith("Close") for _, label in prices):
        if date is None and keys[0] not in ("", "price"):  # A data frame leaves its dates unnamed, or misnamed.
            return None
        return Header(row, separator, date or 0, prices, (), column(TICKER_HEADINGS), column(("currency",)))
    if date is None:
        return None
    others = [(at, cell) for at, cell in enumerate(row.cells) if at != date and cell]
    from_fred = keys[date] == "observationdate"
    series = tuple(
        (at, cell.upper()) for at, cell in others if is_series_id(cell, any_case=from_fred) or is_symbol(cell)
    )
    is_named = any(is_well_known(name) and name != UNNAMED_SERIES for _, name in series)
    is_certain = from_fred or is_named or len(series) == len(others)
    return Header(row, separator, date, (), series) if series and is_certain else None


def _is_followed_by_dates(header: Header, lines: list[str]) -> bool:
    """A memo may hold a small table of prices, and is still a memo."""
    rows = [_row(number, line, header.separator) for number, line in islice(_filled(lines), _ROWS_SAMPLED)]
    others = sum(len(row.cells) < 2 or not _is_dated(row, header) for row in rows)
    return others <= max(_MAX_NOTES, len(rows) // 4)


def _is_dated(row: Row, header: Header) -> bool:
    cell = row.cell(header.date)
    return bool(re.search(r"\d", cell)) and not _NOTE.match(cell)


def _observations(rows: list[Row], header: Header) -> Iterator[Row]:
    """Leave out notes, totals, repeated headers and dividends. Refuse a row whose cells may have shifted."""
    width = max(at + 1 for at, cell in enumerate(header.row.cells) if cell)
    needed = max(at + 1 for at, _ in header.columns)
    for row in rows:
        is_blank = not any(row.cell(at) for at, _ in header.columns)
        if is_blank or not _is_dated(row, header) or _EVENT.search(row.text):
            continue
        if len(row.cells) < needed or any(row.cells[width:]):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells where the header has {width}. "
                "The file is cut off, or a number holds the separator. Save it again, or mend that line."
            )
        yield row
