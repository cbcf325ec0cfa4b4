"""Respelling a sheet's dates and numbers as a report would print them, so that each can be read only one way."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from decimal import Decimal

from corpus.model.dates import short_date
from ingestion.blocks import Cell, Row
from ingestion.readers.printed import is_amount
from ingestion.series.days import read_days
from ingestion.series.numbers import decimal_mark
from ingestion.series.sheet import unwrapped

_NUMERIC_DATE = re.compile(r"(?:\d{1,2}([-/.]) ?\d{1,2}\1 ?(?:\d\d){1,2}|\d{4}([-/.])\d{1,2}\2\d{1,2})(?:[T ]\d+:.*)?")
_BARE = re.compile(r"([-−(]?\d[\d,]*)(?:\.(\d+))?(\)?)")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?[eE][-+]?\d\d?")
_TRAILING_MINUS = re.compile(r"(\d[\d,.]*)-")
_NO_VALUE = re.compile(r"(?i)#[a-z/0]+[!?]?|nan|-?inf|null")
_UNROUNDED = re.compile(r"[-−(]?[\d,]{3,}\.\d{2,}\)?")
_LIKE_A_YEAR = re.compile(r"(?:19|20)\d\d")
_THOUSANDS = re.compile(r"\D*\d{1,3},\d{3}\D*")
_UNPRINTED = re.compile(r"\u200b|(?<=[\d)%])[⁽⁾⁰¹²³⁴-⁹]+")  # A raised footnote mark would join its figure.
_SWAPPED = str.maketrans(",.", ".,")


def has_amounts(row: Row) -> bool:
    return any(is_amount(cell.text) for cell in row.cells[1:])


def as_printed(field: str) -> str:
    """A number as programs export it, '55.5-' or '7.005E+02', as a report prints it. 1.23E+09 has lost its digits."""
    field = " ".join(unwrapped(_UNPRINTED.sub("", field)).split())
    if _EXPONENT.fullmatch(field):
        number = Decimal(field.replace(",", "."))
        return (
            "N/A" if int(number.as_tuple().exponent) > 0 else f"{number:f}".replace(".", "," if "," in field else ".")
        )
    if negative := _TRAILING_MINUS.fullmatch(field):
        return f"-{negative[1]}"
    return "N/A" if _NO_VALUE.fullmatch(field) else field


def with_dates_in_words(rows: Sequence[Row]) -> list[Row]:
    """All of a sheet's dates settle whether day or month comes first. Raises `InputError` if they do not."""
    typed = [(line, cell.text) for line, cell in _numbered(rows) if _NUMERIC_DATE.fullmatch(cell.text)]
    days = {text: short_date(day) for (_, text), day in zip(typed, read_days(typed) if typed else (), strict=True)}
    return [_respelt(row, lambda cell: days.get(cell.text, cell.text)) for row in rows]


def with_decimal_points(rows: Sequence[Row], separator: str = ",", stored: Container[str] = ()) -> list[Row]:
    """Raises `InputError` where typed numbers disagree on their decimal mark, or none shows it.

    `stored` are the addresses of cells that hold a number rather than its text.
    """
    typed = [(line, cell) for line, cell in _numbered(rows) if is_amount(cell.text) and cell.address not in stored]
    # Only a file of semicolons is as likely to mean a fraction by 1,234.
    telling = [(line, cell.text) for line, cell in typed if separator == ";" or not _THOUSANDS.fullmatch(cell.text)]
    if decimal_mark(telling, ";" if separator == ";" else ",") == ".":
        return list(rows)
    swapped = {cell: cell.text.translate(_SWAPPED) for _, cell in typed}
    return [_respelt(row, lambda cell: swapped.get(cell, cell.text)) for row in rows]


def with_amounts_alike(rows: Sequence[Row]) -> list[Row]:
    """Unformatted amounts vary in their decimals, where in print more decimals mark a ratio; and 2015 may be one."""
    body = [cell for row in rows if has_amounts(row) for cell in row.cells[1:]]
    columns = {cell.left for cell in body if is_amount(cell.text)}
    least_decimals = 2 if any(_UNROUNDED.fullmatch(cell.text) for cell in body) else 0

    def printed(cell: Cell) -> str:
        bare = _BARE.fullmatch(cell.text) if cell.left in columns else None
        if not bare:
            return cell.text
        whole = f"{int(bare[1]):,}" if _LIKE_A_YEAR.fullmatch(cell.text) else bare[1]
        return f"{whole}.{(bare[2] or '').ljust(least_decimals, '0')}".rstrip(".") + bare[3]

    return [_respelt(row, printed, start=1) if has_amounts(row) else row for row in rows]


def _numbered(rows: Sequence[Row]) -> list[tuple[int, Cell]]:
    return [(int(re.sub(r".*\D", "", cell.address) or 0), cell) for row in rows for cell in row.cells]


def _respelt(row: Row, spell: Callable[[Cell], str], start: int = 0) -> Row:
    return replace(row, cells=(*row.cells[:start], *(replace(cell, text=spell(cell)) for cell in row.cells[start:])))
