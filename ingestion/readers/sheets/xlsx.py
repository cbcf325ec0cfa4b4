"""Excel workbooks to blocks."""

import io
import re
import warnings
import zipfile
from datetime import date
from itertools import groupby

import openpyxl
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.worksheet import Worksheet

from corpus.model.errors import InputError
from ingestion.blocks import Block, Cell, Content, Grid, Heading, Row
from ingestion.readers.office import damage_refused
from ingestion.readers.sheets import edgar
from ingestion.readers.sheets.layout import row_indent, sheet_blocks
from ingestion.readers.sheets.shown import shown_date, shown_number
from ingestion.readers.sheets.spelling import as_printed, with_dates_in_words, with_decimal_points

_NEVER_CALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|blad)\s?\d*")


def read_xlsx(data: bytes) -> Content:
    """The visible sheets, with each value as its cell shows it. Raises InputError for a damaged workbook."""
    with damage_refused("Excel", "XLSX"), warnings.catch_warnings(action="ignore"):
        _check_calculated(data)
        workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    sheets = {sheet.title: _rows(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
    cover = edgar.cover_tags(next(iter(sheets.values()), []))
    blocks = (
        block
        for name, rows in sheets.items()
        for block in _titled(name, list(sheet_blocks(edgar.as_printed(rows) if cover else rows)))
    )
    return Content(tuple(blocks), metadata={"title": workbook.properties.title or "", "sheets": "yes", **cover})


def _check_calculated(data: bytes) -> None:
    """A program may write formulas without their results, which would read as blanks."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and (formula := _NEVER_CALCULATED.search(archive.read(name))):
                raise InputError(
                    f"The workbook's formulas have no saved results, as in cell {formula[1].decode()}. "
                    "Open it in a spreadsheet program, save it, and add it again."
                )


def _rows(sheet: Worksheet) -> list[Row]:
    widths = {(merged.min_row, merged.min_col): merged.size["columns"] for merged in sheet.merged_cells.ranges}
    prefix = sheet.title if sheet.title.isalnum() else quote_sheetname(sheet.title)
    # `iter_rows` would make a cell for every blank up to the furthest one that was ever formatted.
    stored = (cell for _, cell in sorted(sheet._cells.items()) if isinstance(cell, SheetCell))
    filled = ((cell, text) for cell in stored if (text := _text(cell)))
    rows: list[Row] = []
    numbers: set[str] = set()
    last = 0
    for number, group in groupby(filled, key=lambda pair: pair[0].row):
        pairs = list(group)
        if number > last + 1:
            rows.append(Row(()))
        cells = tuple(
            Cell(text, cell.column - 1, cell.column - 1 + widths.get((number, cell.column), 1),
                 address=f"{prefix}!{cell.coordinate}")
            for cell, text in pairs
        )  # fmt: skip
        first, last = pairs[0][0], number
        rows.append(Row(cells, indent=row_indent(str(first.value), first.alignment.indent), bold=bool(first.font.b)))
        numbers.update(f"{prefix}!{cell.coordinate}" for cell, _ in pairs if cell.data_type == "n")
    return with_decimal_points(with_dates_in_words(rows), stored=numbers)


def _text(cell: SheetCell) -> str:
    value = cell.value
    if value is None or (isinstance(value, str) and cell.hyperlink and cell.hyperlink.location and cell.row == 1):
        return ""  # A link at the head of a sheet leads back to the contents.
    if isinstance(value, date):
        return shown_date(value, cell.number_format)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown_number(value, cell.number_format)
    return as_printed(str(value))


def _titled(name: str, blocks: list[Block]) -> list[Block]:
    """A sheet that opens with no title of its own goes by the name on its tab."""
    opening = blocks[: next((place for place, block in enumerate(blocks) if isinstance(block, Grid)), 0)]
    if not blocks or _UNNAMED.fullmatch(name) or any(isinstance(block, Heading) for block in opening):
        return blocks
    return [Heading(name), *blocks]
