"""Parting a grid that holds two tables: one below the other's last row, or side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ingestion.blocks import Block, Grid, Heading, Row
from ingestion.tables.text.numbers import is_year, read_figure
from ingestion.tables.text.titles import statement_named

_LEAST_ROWS = 3


def parted(blocks: Sequence[Block]) -> list[Block]:
    """The same blocks, with a grid to each table."""
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, Grid):
            found += (part for side in _sides(block) for part in _at_titles(side))
        else:
            found.append(block)
    return found


def _at_titles(grid: Grid) -> Iterator[Block]:
    """A statement's title, under figures and over a new header, starts another table."""
    rows, start = grid.rows, 0
    for index, (row, below) in enumerate(pairwise(rows)):
        titled = len(row.cells) == 1 and statement_named(row.cells[0].text)
        if titled and _heads_notes(below) and any(map(_has_figures, rows[start:index])):
            yield replace(grid, rows=rows[start:index], page=rows[start].page or grid.page)
            yield Heading(row.cells[0].text, row.page)
            start = index + 1
    yield replace(grid, rows=rows[start:], page=rows[start].page or grid.page) if start else grid


def _heads_notes(row: Row) -> bool:
    return any(cell.text.lower() in ("note", "notes") for cell in row.cells)


def _has_figures(row: Row) -> bool:
    return any(_is_amount(cell.text) for cell in row.cells[1:])


def _is_amount(text: str) -> bool:
    return read_figure(text) is not None and not is_year(text)


def _sides(grid: Grid) -> list[Grid]:
    """Where labels start again to the right of the figures, and no cell crosses there, two tables share the lines."""
    if grid.spans:
        return [grid]
    restarts = [
        label.left
        for row in grid.rows
        for before, label, after in zip(row.cells[1:], row.cells[2:], row.cells[3:], strict=False)
        if label.text[0].isalpha() and " " in label.text and _is_amount(before.text) and _is_amount(after.text)
        if not _is_amount(label.text)
    ]
    if len(restarts) < _LEAST_ROWS:
        return [grid]
    edge = min(restarts) - 1
    halves = [
        [
            replace(row, cells=cells)
            for row in grid.rows
            if (cells := tuple(c for c in row.cells if (c.left < edge) is left))
        ]
        for left in (True, False)
    ]
    crossed = any(cell.right > edge for row in halves[0] for cell in row.cells)
    counts = [sum(map(_has_figures, half)) for half in halves]
    shared = sum(_has_figures(row) and row.cells[0].left < edge < row.cells[-1].left for row in grid.rows)
    if crossed or min(counts) < _LEAST_ROWS or counts[0] == counts[1] == shared:
        return [grid]
    margin = min(row.cells[0].left for row in halves[1])
    right = (replace(row, indent=row.cells[0].left - margin, bold=False) for row in halves[1])
    return [replace(grid, rows=tuple(halves[0])), replace(grid, rows=tuple(right))]
