"""Tables and charts, as Slack's own blocks and as aligned text."""

import re
from collections.abc import Sequence

from bot.views.blocks import Block, monospaced
from bot.views.markup import clip, escape, label
from corpus.model.answer import Chart, Table
from corpus.model.display import SCALE_WORDS, currency_of
from corpus.model.rendering import table_lines
from pipelines.workbook.reply import number_in

_MAX_ROWS = 99
_MAX_COLUMNS = 20
_MAX_CELL = 200
_MAX_CHARACTERS = 6000
_MAX_SERIES = 12
_MAX_POINTS = 20
_MAX_LABEL = 20
_MAX_TITLE = 50
_FEWEST_SORTED, _ROWS_IN_PAGE = 3, 25
_MOST_BARS = 12
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{1,3}\W{1,2})?\d|[-–—]$|n/[am]$")


def fitted(table: Table) -> Table:
    """The first rows and columns of a table, as many as a message has room for, all of one length."""
    width = min(max(map(len, (table.header, *table.rows))), _MAX_COLUMNS)
    rows: list[tuple[str, ...]] = []
    room = _MAX_CHARACTERS
    for row in (table.header, *table.rows[:_MAX_ROWS]):
        cells = tuple(clip(" ".join(cell.split()), _MAX_CELL) for cell in (*row, *[""] * width)[:width])
        room -= sum(len(cell) + 1 for cell in cells)
        if room < 0:
            break
        rows.append(cells)
    return Table(rows[0], tuple(rows[1:]))


def table_block(table: Table, marked: int | None = None) -> Block:
    """A `fitted` table. Headings and the row with the index `marked` are bold, and figures stand to the right."""
    rows = [[_cell(cell, bold=True) for cell in table.header]]
    rows += [[_cell(cell, bold=at == marked or not any(row[1:])) for cell in row] for at, row in enumerate(table.rows)]
    settings = []
    for at, heading in enumerate(table.header):
        is_figures = at > 0 and _holds_figures([row[at] for row in table.rows])
        is_wrapped = not is_figures or len(heading) > _MAX_LABEL
        settings.append({"align": "right" if is_figures else "left", "is_wrapped": is_wrapped})
    return {"type": "table", "rows": rows, "column_settings": settings}


def sortable_block(table: Table, caption: str) -> Block | None:
    """A `fitted` table that its reader can sort. None if it is short, or has headings that give its order a meaning."""
    if len(table.rows) < _FEWEST_SORTED or not table.header[0] or not all(any(row[1:]) for row in table.rows):
        return None
    rows = [[_cell(cell, bold=False) for cell in table.header]]
    rows += [[_cell(row[0], bold=False), *map(_number_cell, row[1:])] for row in table.rows]
    page = min(len(table.rows), _ROWS_IN_PAGE)
    return {"type": "data_table", "caption": label(caption, _MAX_CELL), "rows": rows, "page_size": page}


def _number_cell(text: str) -> Block:
    if number := number_in(text):
        return {"type": "raw_number", "value": float(number[0]), "text": text}
    return _cell(text, bold=False)


def text_table(table: Table) -> list[Block]:
    """A `fitted` table for where Slack takes no table block."""
    return monospaced(escape(line) for line in table_lines(table))[:4]


def chart_blocks(chart: Chart) -> list[Block]:
    """The chart's latest points, or nothing if Slack's short labels would make two of them the same."""
    categories = [label(category, _MAX_LABEL) for category in chart.categories[-_MAX_POINTS:]]
    series = {label(name, _MAX_LABEL): values[-_MAX_POINTS:] for name, values in chart.series}
    if len(set(categories)) < max(len(categories), 2) or not 0 < len(series) == len(chart.series) <= _MAX_SERIES:
        return []
    largest = max(abs(value) for values in series.values() for value in values)
    scale = max((scale for scale in (6, 9) if largest >= 10 ** (scale + 1)), default=0)
    plotted = [
        {
            "name": name,
            "data": [
                {"label": category, "value": float(round(value.scaleb(-scale), 4))}
                for category, value in zip(categories, values, strict=True)
            ],
        }
        for name, values in series.items()
    ]
    kind = "bar" if len(categories) * len(series) <= _MOST_BARS else "line"
    axes = {"categories": categories, "y_label": label(_axis_label(chart.unit, scale), _MAX_TITLE)}
    drawing = {"type": kind, "series": plotted, "axis_config": axes}
    return [{"type": "data_visualization", "title": label(chart.title, _MAX_TITLE), "chart": drawing}]


def _axis_label(unit: str, scale: int) -> str:
    name = unit.replace("/", " per ") if currency_of(unit) else unit.capitalize()
    return f"{name}, {SCALE_WORDS[scale]}s" if scale else name


def _holds_figures(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_FIGURE.match(cell)) for cell in filled) > len(filled)


def _cell(text: str, *, bold: bool) -> Block:
    text = label(text, _MAX_CELL)
    if not bold:
        return {"type": "raw_text", "text": text}
    run = {"type": "text", "text": text, "style": {"bold": True}}
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [run]}]}
