"""What the pattern of figures down a column shows, whatever its heading says."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ingestion.tables.grid.columns import Column
from ingestion.tables.grid.footing import Amount, summed_rows
from ingestion.tables.grid.lines import Line
from ingestion.tables.meaning.headers import Header
from ingestion.tables.meaning.outline import Place
from ingestion.tables.text.numbers import Figure
from ingestion.tables.text.period_text import read_wording
from ingestion.tables.text.unit_cues import may_count_things, names_money

_LAST_PAGE = 400
_LEAST_CONTENTS = 3
_FEW = 3  # One row in so many.
_LARGEST_PERCENT = 1000
_PAPERWORK = re.compile(
    r"\((?:I\.?R\.?S|Zip Code)|(?:^|\| )(?:8-K|10-[KQ]|20-F|[SF]-\d)[\w /()]{0,6}\|"
    r"|\bExhibit (?:No\b|Number|Description)"
)
_NOT_SUMMED = re.compile(r"average|rate|per |%|price|percent", re.IGNORECASE)

Headed = tuple[Column, Header]


def is_contents(columns: Sequence[Column]) -> bool:
    """A last column of rising page numbers, with no year above it."""
    if not columns or len(columns) > 2 or any(read_wording(text).names_time for text in columns[-1].headings):
        return False
    texts = [columns[-1].entries[row].text for row, _ in columns[-1].figures]
    if len(texts) < _LEAST_CONTENTS or not all(text.isdecimal() for text in texts):
        return False
    pages = [int(text) for text in texts]
    return pages == sorted(pages) and pages[-1] < _LAST_PAGE


def is_paperwork(lines: Sequence[Line]) -> bool:
    """The address on a filing's cover, or its index of exhibits."""
    if any(entry.tagged or (entry.figure and entry.figure.currency) for line in lines for entry in line.entries):
        return False
    return any(_PAPERWORK.search(line.text) for line in lines)


def cites_notes(column: Column, header: Header, columns: Sequence[Column]) -> bool:
    """A first column of small numbers, with no heading where the others have one, refers to the notes."""
    if column is not columns[0] or column.headings or header.wording.names_time or len(columns) < 3:
        return False
    numbered = all(re.fullmatch(r"\(?\d\d?\)?", column.entries[row].text) for row, _ in column.figures)
    return numbered and all(other.headings for other in columns[1:])


def holds_amounts(column: Column, headed: bool) -> bool:
    """False for a column of words, of years or of footnote marks. `headed` is whether others have headings."""
    if headed and not column.headings and _holds_marks(column):
        return False
    kinds = {entry.is_value for entry in column.entries.values() if entry.figure and not entry.figure.dash}
    return True in kinds or (not kinds and bool(column.figures))


def told_apart(headed: Sequence[Headed], outlook: bool) -> list[Headed]:
    """Columns under the same headings can be trusted only if one is the other's percentage, or they make a range."""
    alike: dict[tuple[Header, bool], list[Column]] = {}
    for column, header in headed:
        if not (outlook and all(figure.dash for _, figure in column.figures)):
            alike.setdefault((header, _starts_in_percent(column)), []).append(column)
    kept: dict[Column, Header] = {}
    for (header, percent), columns in alike.items():
        if percent and (header, False) in alike:
            header = replace(header, name=f"{header.name} %".strip())
        real = [column for column in columns if not _holds_marks(column)] or columns
        rows = [row for column in real for row, _ in column.figures]
        if len(rows) == len(set(rows)) or any(entry.tagged for column in real for entry in column.entries.values()):
            kept |= dict.fromkeys(real, header)
        elif all(column.figures == real[0].figures for column in real):
            kept[real[0]] = header
        elif header.name.lower() == "total" and len(real) == 2:
            kept |= {real[0]: replace(header, name="Subtotal"), real[1]: header}
        elif outlook and len(real) == 2:
            ends = zip(real, ("Low", "High"), strict=True)
            kept |= {column: replace(header, name=f"{header.name} {end}".strip()) for column, end in ends}
    return [(column, kept[column]) for column, _ in headed if column in kept]


def own_headings(column: Column, header: Header) -> tuple[str, ...]:
    """A heading of percentages can span the amounts beside them too, which show themselves by a currency sign."""
    figures = [figure for _, figure in column.figures]
    if any(figure.currency for figure in figures) and not any(figure.unit == "percent" for figure in figures):
        return tuple(words for words in header.words if not words.startswith("% of"))
    return header.words


def _holds_marks(column: Column) -> bool:
    return all(re.fullmatch(r"\(\d\d?\)", column.entries[row].text) for row, _ in column.figures)


def _starts_in_percent(column: Column) -> bool:
    return next((figure.unit == "percent" for _, figure in column.figures if figure.unit or not figure.dash), False)


def rows_unlike_money(columns: Sequence[Column], places: Mapping[int, Place]) -> set[int]:
    """Rows with no currency sign and no part in any sum, whose label names things or whose digits stand out.

    Among amounts that all have a decimal, a row of whole numbers is a count of something.
    """
    rows: dict[int, list[Figure]] = {}
    for column in columns:
        for row, figure in column.figures:
            if not (figure.unit or figure.dash):
                rows.setdefault(row, []).append(figure)
    whole = {row for row, figures in rows.items() if not any(figure.decimals or figure.currency for figure in figures)}
    stand_out = len(whole) * _FEW <= len(rows)
    suspects = {
        row
        for row, figures in rows.items()
        if not any(figure.currency for figure in figures)
        if may_count_things(places[row].label)
        or (stand_out and row in whole and len(figures) > 1 and _names_no_money(places[row], figures))
    }
    for column in columns if suspects else ():
        figures = [(row, figure.number) for row, figure in column.figures if not figure.unit]
        suspects -= {figures[index][0] for index in summed_rows([number for _, number in figures])}
    return suspects


def _names_no_money(place: Place, figures: list[Figure]) -> bool:
    return bool(place.label) and not names_money(place.label) and any(figure.number for figure in figures)


def implied_percents(columns: Sequence[Column], places: Mapping[int, Place]) -> set[tuple[int, Column]]:
    """The cells that a percent sign stands for, when it is printed only atop a run of rows or at the start of one."""
    implied = {(row, column) for column in columns for row in _percent_runs(column, places)}
    of_money = {column for column in columns if any(figure.currency for _, figure in column.figures)}
    across: set[Column] = set()
    for row in places:
        figures = [(column, entry.figure) for column in columns if (entry := column.entries.get(row)) and entry.figure]
        if not figures or any(figure.currency for _, figure in figures):
            across = set()
        elif figures[0][1].unit == "percent":
            decimals = figures[0][1].decimals
            across = {
                column
                for column, figure in figures
                if not (column in of_money and _starts_in_percent(figures[0][0]))
                if figure.dash or (figure.decimals == decimals and abs(figure.number) < _LARGEST_PERCENT)
            }
        elif (row, figures[0][0]) not in implied:
            across = set()
        implied |= {(row, column) for column in across}
    return implied


def _percent_runs(column: Column, places: Mapping[int, Place]) -> Iterator[int]:
    """A run starts with a percentage at the top of the column or under a heading, and ends at an amount."""
    throughout = _starts_in_percent(column) and not any(figure.currency for _, figure in column.figures)
    running, section = False, None
    for row, figure in column.figures:
        if places[row].section != section:
            running, section = throughout or figure.unit == "percent", places[row].section
        if figure.currency or (abs(figure.number) >= _LARGEST_PERCENT and not figure.unit):
            running = False
        if running:
            yield row


def summed_amounts(column: Column, header: Header, places: Mapping[int, Place]) -> list[Amount]:
    """The figures of a column whose totals should be sums."""
    if header.is_change or _starts_in_percent(column) or _NOT_SUMMED.search(header.name):
        return []
    return [(figure.number, figure.decimals, places[row].closes) for row, figure in column.figures if not figure.unit]
