"""Columns of prose whose lines are drawn straight across the page, so that only the gutter between them shows."""

from collections.abc import Sequence
from itertools import combinations

from ingestion.readers.layout.lines import Line, pieces_to_lines
from ingestion.readers.layout.settings import LAYOUT
from ingestion.readers.printed import is_amount

_FEWEST_LINES = 2
_NARROWEST_COLUMN = 100  # Points.
_LEAST_WIDTH = 0.75
"""Of the wider column. A narrow one beside a wide one is a table of terms and their descriptions."""


def part_at_gutters(lines: list[Line]) -> list[list[Line]]:
    """The flows in these lines: what is above any columns, each column, and what is below."""
    for left, right in combinations(_margins(lines), 2):
        for stretch in _clear_stretches(lines, right - 1) if right - left > _NARROWEST_COLUMN else ():
            if columns := _columns(lines[stretch.start : stretch.stop], left, right):
                first, rest, length = columns
                parts = (lines[: stretch.start], first, rest, lines[stretch.start + length :])
                return [flow for part in parts if part for flow in part_at_gutters(part)]
    return [lines]


def _runs_on(text: str) -> bool:
    return len(text) >= LAYOUT.prose_length and text[0].islower()


def _margins(lines: Sequence[Line]) -> list[float]:
    """Where several lines take up a sentence from the line above, from left to right."""
    lefts = [round(cell.left) for line in lines for cell in line.cells if cell.text[0].islower()]
    return sorted(left for left in set(lefts) if lefts.count(left) >= _FEWEST_LINES)


def _clear_stretches(lines: Sequence[Line], gutter: float) -> list[range]:
    """The runs of lines that neither cross the gutter nor have their label on one side and figures on the other."""
    stops = [index for index, line in enumerate(lines) if _spans(line, gutter)]
    return [
        range(after + 1, stop)
        for after, stop in zip([-1, *stops], [*stops, len(lines)], strict=True)
        if stop - after > _FEWEST_LINES
    ]


def _spans(line: Line, gutter: float) -> bool:
    beyond = next((cell for cell in line.cells if cell.right > gutter), None)
    return beyond is not None and (beyond.left < gutter - line.height or is_amount(beyond.text))


def _columns(lines: Sequence[Line], left: float, right: float) -> tuple[list[Line], list[Line], int] | None:
    """The column at the `left` margin, all from the `right` one on, and how many of the lines they take."""
    one, other = (
        [(line, cell) for line in lines for cell in line.cells if _runs_on(cell.text) and abs(cell.left - margin) <= 1]
        for margin in (left, right)
    )
    if (
        min(len(one), len(other)) < _FEWEST_LINES
        or one[0][0].top > other[-1][0].top
        or other[0][0].top > one[-1][0].top
    ):
        return None
    widths = [max(cell.right - cell.left for _, cell in side) for side in (one, other)]
    if min(widths) < _LEAST_WIDTH * max(widths) or left + widths[0] > right - 2:
        return None
    # The headers of a table below may leave the gutter clear too.
    length = max(n for n, line in enumerate(lines, 1) if any(_runs_on(c.text) or c.text[-1] == "." for c in line.cells))
    pieces = [piece for line in lines[:length] for piece in line.pieces]
    first = pieces_to_lines(piece for piece in pieces if piece.right <= right - 1)
    return first, pieces_to_lines(piece for piece in pieces if piece.right > right - 1), length
