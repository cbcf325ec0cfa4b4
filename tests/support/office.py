"""Small real workbooks and archives for tests."""

import io
import zipfile

import openpyxl


def workbook(merged=(), hidden=(), **sheets):
    """A sheet for each list of rows. A cell is its value, or its value and number format."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(row, column, value).number_format = number_format
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(data)
    return data.getvalue()


def archive(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return data.getvalue()
