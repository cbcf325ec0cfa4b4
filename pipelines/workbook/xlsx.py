"""Writing a workbook as an .xlsx file, in the colours that modellers use: blue for an input, black for a formula."""

from decimal import Decimal
from functools import cache
from io import BytesIO
from itertools import zip_longest
from typing import Any

import xlsxwriter

from corpus.model.workbook import Mark, SheetCell, Weight, Workbook, Worksheet

_WEIGHTS: dict[Weight, dict[str, object]] = {
    Weight.PLAIN: {},
    Weight.TITLE: {"bold": True, "font_size": 14},
    Weight.HEADER: {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F2D3D"},
    Weight.HEADING: {"bold": True},
    Weight.TOTAL: {"bold": True, "top": 1},
    Weight.REMARK: {"italic": True, "font_color": "#595959"},
}
_MARKS = {
    Mark.NONE: {},
    Mark.RESTATED: {"bg_color": "#FFF2CC"},
    Mark.DOUBT: {"bg_color": "#D9D9D9"},
    Mark.FAULT: {"bg_color": "#F8CBAD"},
}
_INPUT = {"font_color": "#0000FF"}
_NOTE_BOX = {"width": 420, "height": 130}
_NARROWEST, _WIDEST = 13, 64
_LONGEST_TEXT = 32_767


def xlsx_bytes(workbook: Workbook) -> bytes:
    """Each formula is stored with its result, so that a preview, which does not calculate, shows the figures."""
    output = BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"title": workbook.title, "author": "Footnote"})
        style = cache(lambda settings: book.add_format(dict(settings)))
        for sheet in workbook.sheets:
            page = book.add_worksheet(sheet.name)
            _lay_out(page, sheet)
            for row, cells in enumerate(sheet.rows):
                for column, cell in enumerate(cells):
                    _write(page, row, column, cell, style(tuple(_settings(cell, column).items())))
    return output.getvalue()


def _lay_out(page: Any, sheet: Worksheet) -> None:
    page.hide_gridlines(2)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    if sheet.frozen_rows:
        page.freeze_panes(sheet.frozen_rows, 1)
    spread = (row for row in sheet.rows if len(row) > 1)  # A line that stands alone may run on to the right.
    for at, column in enumerate(zip_longest(*spread, fillvalue=SheetCell())):
        page.set_column(at, at, min(max(_NARROWEST, *map(_width, column)), _WIDEST))


def _width(cell: SheetCell) -> int:
    if isinstance(cell.value, str):
        return len(cell.value) + 2 * cell.indent + 2
    literals = "".join(cell.format.partition(";")[0].split('"')[1::2])
    return len(f"{cell.value:,.0f}") + len(literals) + 3


def _settings(cell: SheetCell, column: int) -> dict[str, object]:
    is_input = isinstance(cell.value, Decimal) and not cell.formula
    beside_figures = column > 0 and (cell.weight is Weight.HEADER or cell.formula)
    return {
        "num_format": cell.format,
        "indent": cell.indent,
        **({"align": "right"} if beside_figures else {}),
        **(_INPUT if is_input else {}),
        **_WEIGHTS[cell.weight],
        **_MARKS[cell.mark],
    }


def _write(page: Any, row: int, column: int, cell: SheetCell, style: object) -> None:
    if cell.formula:
        page.write_formula(row, column, f"={cell.formula}", style, cell.value)
    elif isinstance(cell.value, Decimal):
        page.write_number(row, column, cell.value, style)
    elif cell.value:
        page.write_string(row, column, _text(cell.value), style)
    else:
        page.write_blank(row, column, None, style)
    if cell.note:
        page.write_comment(row, column, _text(cell.note), _NOTE_BOX)


def _text(text: str) -> str:
    """XlsxWriter takes text between these two tags for its own markup, and a note cannot hold control characters."""
    shown = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text[: _LONGEST_TEXT - 1])
    return f"{shown} " if shown.endswith("</r>") else shown
