"""The cells of a sheet to titles, tables and notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ingestion.blocks import Block, Cell, Grid, Heading, Paragraph, Row
from ingestion.readers.printed import could_be_heading, ends_sentence, is_amount, is_figure
from ingestion.readers.sheets.spelling import has_amounts, with_amounts_alike

Rows = Sequence[Row]
"""A sheet from the top down, with an empty row for each gap. A cell's extent is in columns, counted from 0."""

_SPACE, _LEVEL = 3, 9  # Points.
_LONGEST_LABEL = 200
_SENTENCE_WORDS = 8


def sheet_blocks(rows: Rows) -> Iterator[Block]:
    for side in _side_by_side(with_amounts_alike([row for row in rows if not _is_rule(row)])):
        yield from _stacked(side)


def row_indent(label: str, levels: float = 0) -> float:
    """In points, for a label that is set in by typed spaces, or by its format."""
    return _SPACE * (len(label) - len(label.lstrip())) + _LEVEL * levels


def _is_rule(row: Row) -> bool:
    return bool(row.cells) and not any(cell.text.strip("-=_") for cell in row.cells)


def _side_by_side(rows: Rows) -> Iterator[Rows]:
    """Tables that stand beside each other, each with its own labels and an empty column between them."""
    used = {cell.left for row in rows for cell in row.cells}
    restarts: defaultdict[float, int] = defaultdict(int)
    for row in rows:
        for before, label, after in zip(row.cells, row.cells[1:], row.cells[2:], strict=False):
            if is_amount(before.text) and is_amount(after.text) and not is_figure(label.text):
                restarts[label.left] += label.left - 1 not in used and len(label.text) > len("n/a")
    edges = [0, *sorted(left for left, count in restarts.items() if count > 1), float("inf")]
    for left, right in pairwise(edges):
        yield [replace(row, cells=tuple(cell for cell in row.cells if left <= cell.left < right)) for row in rows]


def _stacked(rows: Rows) -> Iterator[Block]:
    """A table runs on over gaps and headings, until a sentence or the headers of another."""
    margin = min((row.cells[0].left for row in rows if has_amounts(row)), default=float("inf"))
    table: list[Row] = []
    loose: list[Row] = []  # Lines of one cell and gaps, since the last row of the table.
    for row in rows:
        if not row.cells or (len(row.cells) == 1 and _is_text(row.cells[0], margin, bool(table))):
            loose.append(row)
            continue
        cut = _cut(table, loose, row)
        if cut is None:
            table += (line for line in loose if line.cells)
        else:
            yield from _table_and_text(table, loose[:cut])
            table = [line for line in loose[cut:] if line.cells]
        table.append(row)
        loose = []
    yield from _table_and_text(table, loose)


def _is_text(cell: Cell, margin: float, in_table: bool) -> bool:
    """Whether a lone cell is a title, label or note, rather than a heading over the columns or a total."""
    return cell.left <= margin or _is_sentence(cell.text) or not (in_table or re.search(r"\d|(?i:ended)", cell.text))


def _cut(table: Rows, loose: Rows, row: Row) -> int | None:
    """None if `row` continues the table. Otherwise, how many of the loose lines are text between it and the next."""
    sentences = [place for place, line in enumerate(loose, 1) if line.cells and _is_sentence(line.cells[0].text)]
    if has_amounts(row) and table:
        return max(sentences, default=None)
    return len(loose) if sentences or not table or (loose and any(map(has_amounts, table))) else None


def _is_sentence(text: str) -> bool:
    is_worded = ends_sentence(text) and not text.endswith(":") and text.count(" ") >= _SENTENCE_WORDS
    return is_worded or len(text) > _LONGEST_LABEL


def _table_and_text(table: Rows, text: Rows) -> Iterator[Block]:
    if table:
        yield Grid((*map(_spread, table, table[1:]), table[-1]), spans=True)
    for cell in (cell for line in text for cell in line.cells):
        yield Heading(cell.text) if could_be_heading(cell.text) else Paragraph(cell.text)


def _spread(row: Row, below: Row) -> Row:
    """Headings that were never merged, or lost their merging in a CSV file, each reach as far as the next."""
    headings, under = ([cell for cell in line.cells if cell.left] for line in (row, below))
    if (
        has_amounts(row)
        or has_amounts(below)
        or not 0 < len(headings) < len(under)
        or headings[0].left != under[0].left
    ):
        return row
    if any(cell.right - cell.left > 1 for cell in headings):
        return row
    ends = [*(cell.left for cell in headings[1:]), under[-1].right]
    spread = (replace(cell, right=max(end, cell.right)) for cell, end in zip(headings, ends, strict=True))
    return replace(row, cells=(*row.cells[: -len(headings)], *spread))
