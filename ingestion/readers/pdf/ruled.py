"""Tables whose cells wrap over several lines, where only the rules show which lines make a row.

pdfplumber finds the cells. It is many times slower than the rest of the reader, so that it is given such pages alone,
and the words in the cells are still ours, with their ligatures and minus signs mended.
"""

import io
from bisect import bisect
from collections.abc import Sequence
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from ingestion.blocks import Cell, Grid, Row
from ingestion.readers.layout.lines import Line, pieces_to_lines
from ingestion.readers.layout.piece import Piece, Style
from ingestion.readers.layout.settings import LAYOUT
from ingestion.readers.pdf.engine import Pdf
from ingestion.readers.printed import is_amount, unwrap

_Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the coordinates of pieces."""

_FEWEST_WRAPS = 2
_LONGEST_AGE = 2  # Characters. A list of officers has biographies beside ages, and no facts.
_MOST_PATHS = 5000  # More are a map or a chart, and pdfplumber's time grows with their square.
_THICKEST_RULE = 3  # Points.


def ruled_grid(lines: Sequence[Line], pdf: Pdf, page: int) -> Grid | None:
    """The table with a row between each pair of rules. None unless it needs them, and they part its rows."""
    if not (_has_wrapped_commentary(lines) and _has_one_label_column(lines)):
        return None
    pieces = [piece for line in lines for piece in line.pieces]
    with pdf.page(page) as opened:
        if opened.get_rotation() or not _is_ruled(opened, lines):
            return None
        boxes = _cell_boxes(opened, page, lines)
    contents = [[[piece for piece in pieces if _holds(box, piece)] for box in row] for row in boxes]
    if sum(len(cell) for row in contents for cell in row) != len(pieces):
        return None
    cells = [[pieces_to_lines(cell) for cell in row if cell] for row in contents if any(row)]
    if not all(_is_one_cell(cell) for row in cells for cell in row):
        return None
    margin = min(line.left for line in lines)
    return Grid(tuple(_row(row, margin, page) for row in cells), page)


def _has_wrapped_commentary(lines: Sequence[Line]) -> bool:
    """Whether sentences run on from line to line to the right of the figures."""
    figures = [cell for line in lines if line.has_amounts for cell in line.cells[1:] if is_amount(cell.text)]
    if sum(len(cell.text) > _LONGEST_AGE for cell in figures) < _FEWEST_WRAPS:
        return False
    edge = max(cell.right for cell in figures)
    first_row = next(index for index, line in enumerate(lines) if line.has_amounts)
    ends = (line.cells[-1] for line in lines[first_row:])
    return sum(end.left > edge and end.text[0].islower() and " " in end.text for end in ends) >= _FEWEST_WRAPS


def _has_one_label_column(lines: Sequence[Line]) -> bool:
    """With a second column of labels, one comment spans several rows of figures, and no rule crosses it."""
    rows = ([cell.text for cell in line.cells[1:-1]] for line in lines if line.has_amounts)
    return sum(any(text[0].isalpha() and not is_amount(text) for text in row) for row in rows) < _FEWEST_WRAPS


def _is_ruled(page: pypdfium2.PdfPage, lines: Sequence[Line]) -> bool:
    """Whether something is drawn between every two lines of figures, which is quick to see."""
    bounds = [path.get_bounds() for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH])]
    heights = sorted(-y for _, bottom, _, top in bounds for y in (top, bottom))
    bands = [bisect(heights, (line.top + line.bottom) / 2) for line in lines if line.has_amounts]
    return len(bounds) <= _MOST_PATHS and len(set(bands)) == len(bands)


def _cell_boxes(page: pypdfium2.PdfPage, number: int, lines: Sequence[Line]) -> list[list[_Box]]:
    """Rows are parted by the page's rules, and columns by the gaps that run down the whole table."""
    import pdfplumber

    height = page.get_mediabox()[3]
    sides, top, bottom = _column_sides(lines), lines[0].top + height - 1, lines[-1].bottom + height + 1
    with pdfplumber.open(_drawings(page, number)) as plumbed:
        region = plumbed.pages[0].crop((sides[0], top, sides[-1], bottom), strict=False)
        table = region.find_table(
            {
                "vertical_strategy": "explicit",
                "explicit_vertical_lines": sides,
                "horizontal_strategy": "lines",
                "explicit_horizontal_lines": [top, bottom],
                "snap_tolerance": _THICKEST_RULE,
                "intersection_x_tolerance": LAYOUT.table_gap * lines[0].height,
            }
        )
        rows = [filter(None, row.cells) for row in table.rows] if table else []
    return [[(left, top - height, right, bottom - height) for left, top, right, bottom in row] for row in rows]


def _drawings(page: pypdfium2.PdfPage, number: int) -> io.BytesIO:
    """A PDF of the page alone, less its text, on which pdfplumber would spend most of its time."""
    data = io.BytesIO()
    with closing(pypdfium2.PdfDocument.new()) as alone:
        alone.import_pages(page.pdf, [number - 1])
        copy = alone[0]
        copy.set_mediabox(0, 0, *page.get_mediabox()[2:])
        for text in list(copy.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=1)):
            copy.remove_obj(text)
            text.close()
        copy.gen_content()
        alone.save(data)
    data.seek(0)
    return data


def _column_sides(lines: Sequence[Line]) -> list[float]:
    body = lines[next(index for index, line in enumerate(lines) if line.has_amounts) :]
    cells = sorted((cell for line in body for cell in line.cells), key=lambda cell: cell.left)
    sides, reached = [min(line.left for line in lines) - 1], cells[0].right
    for cell in cells[1:]:
        if cell.left > reached:
            sides.append((reached + cell.left) / 2)
        reached = max(reached, cell.right)
    return [*sides, max(line.right for line in lines) + 1]


def _is_one_cell(lines: Sequence[Line]) -> bool:
    """Where rules part only groups of rows, or a gap is too narrow to show, a box holds several figures."""
    figures = sum(is_amount(cell.text) for line in lines for cell in line.cells)
    return figures == 0 or (figures == 1 and len(lines) == 1)


def _holds(box: _Box, piece: Piece) -> bool:
    left, top, right, bottom = box
    return left <= (piece.left + piece.right) / 2 < right and top <= (piece.top + piece.bottom) / 2 < bottom


def _row(cells: Sequence[Sequence[Line]], margin: float, page: int) -> Row:
    joined = (
        Cell(unwrap([line.text for line in cell]), min(line.left for line in cell), max(line.right for line in cell))
        for cell in cells
    )
    first = cells[0][0]
    return Row(tuple(joined), page, round(first.left - margin, 1), first.style is Style.BOLD)
