"""A page's lines to flows: the stretches that are each read from top to bottom.

Geometry alone cannot tell two columns from the labels and figures of one table. The order of drawing can: a table is
drawn row by row, while a second column starts with a jump back up the page. Columns of plain prose that are
drawn line by line are left to `gutters`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ingestion.readers.layout.lines import Line, pieces_to_lines
from ingestion.readers.layout.piece import Piece
from ingestion.readers.layout.settings import LAYOUT
from ingestion.readers.pdf.gutters import part_at_gutters
from ingestion.readers.printed import is_figure, names_period

_MOST_FLOWS = 24


@dataclass(frozen=True, slots=True)
class _Column:
    """The place of a column that has another to its left."""

    gutter: float
    top: float
    bottom: float


def lines_to_flows(lines: list[Line]) -> list[list[Line]]:
    """The page's flows in reading order. Most pages are one."""
    pieces = sorted((piece for line in lines for piece in line.pieces), key=lambda piece: piece.glyphs.start)
    flows: list[list[Piece]] = []
    pending = [pieces]
    while pending:
        part = pending.pop()
        parts = next(_divisions(part), None) if len(flows) + len(pending) < _MOST_FLOWS else None
        if parts:
            pending.extend(reversed(parts))
        else:
            flows.append(part)
    drawn_apart = [lines] if len(flows) == 1 else map(pieces_to_lines, flows)
    return [flow for part in drawn_apart for flow in part_at_gutters(part)]


def _divisions(pieces: list[Piece]) -> Iterator[list[list[Piece]]]:
    for index in range(1, len(pieces)):
        before, piece = pieces[index - 1], pieces[index]
        jumps = before.top - piece.top > LAYOUT.column_jump * piece.height and piece.left > before.left
        if jumps and (column := _column_at(pieces, index)) and len(parts := _divide(pieces, column)) > 1:
            yield parts


def _column_at(pieces: list[Piece], start: int) -> _Column | None:
    """The column that begins with this piece, if it has matter of its own and so does the stretch beside it."""
    first = pieces[start]
    beside = list(takewhile(lambda piece: first.top < piece.bottom, reversed(pieces[:start])))
    beside = list(takewhile(lambda piece: piece.right < first.left, beside))
    if not beside:
        return None
    gutter = max(piece.right for piece in beside)
    own = list(takewhile(lambda piece: piece.left > gutter, pieces[start:]))
    if not (_stands_alone(pieces_to_lines(beside)) and _stands_alone(lines := pieces_to_lines(own))):
        return None
    gutter = (gutter + min(piece.left for piece in own)) / 2
    # The headers of a full-width table below may also lie right of the gutter.
    last = next(line for line in reversed(lines) if _is_row(line) or _is_prose(line) or line.text.endswith("."))
    return _Column(gutter, lines[0].top, max(last.bottom, *(piece.bottom for piece in beside)))


def _stands_alone(lines: Sequence[Line]) -> bool:
    """Whether the lines are prose or a table with its own labels, rather than some cells of a wider table."""
    return sum(_is_row(line) or _is_prose(line) for line in lines) >= min(2, len(lines))


def _is_row(line: Line) -> bool:
    label = line.cells[0].text
    return line.has_amounts and len(label) > 2 and not is_figure(label)


def _is_prose(line: Line) -> bool:
    return len(line.cells) == 1 and len(line.text) >= LAYOUT.prose_length and not names_period(line.text)


def _divide(pieces: list[Piece], column: _Column) -> list[list[Piece]]:
    """What is above the columns, the left one, the right one, and what is below."""
    ceiling = max(
        (piece.bottom for piece in pieces if piece.right > column.gutter and _middle(piece) < column.top),
        default=float("-inf"),
    )
    above, left, right, below = parts = [list[Piece]() for _ in range(4)]
    for piece in pieces:
        middle = _middle(piece)
        if middle < ceiling:
            above.append(piece)
        elif middle > column.bottom:
            below.append(piece)
        else:
            (right if piece.left > column.gutter else left).append(piece)
    return [part for part in parts if part]


def _middle(piece: Piece) -> float:
    return (piece.top + piece.bottom) / 2
