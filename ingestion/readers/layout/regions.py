"""Which lines of a flow make up tables."""

from collections.abc import Sequence
from itertools import pairwise

from ingestion.readers.layout.lines import Line
from ingestion.readers.layout.settings import LAYOUT
from ingestion.readers.printed import (
    ends_sentence,
    is_amount,
    is_figure,
    names_division,
    names_period,
    opens_list_item,
    states_scale,
)

_MOST_HEADER_LINES = 8
_MOST_LINES_BETWEEN_ROWS = 8
_SENTENCE_WORDS = 7
_FULL_LINE = 0.9
"""The share of a table's width that a line of prose fills."""


def table_regions(lines: Sequence[Line]) -> list[range]:
    """The indexes of each table's lines, with its headers and wrapped labels, from the top down."""
    cores = [core for run in _runs(lines) for core in _part_stacked(lines, run) if _is_table(lines, core)]
    regions: list[range] = []
    for number, core in enumerate(cores):
        floor = regions[-1].stop if regions else 0
        ceiling = cores[number + 1][0] if number + 1 < len(cores) else len(lines)
        edge = columns_start([lines[index] for index in core])
        regions.append(range(_first_line(lines, core, floor, edge), _last_line(lines, core, ceiling, edge) + 1))
    return regions


def columns_start(rows: Sequence[Line]) -> float:
    """Where the labels end and the columns begin."""
    body = [row for row in rows if row.has_amounts] or [row for row in rows if len(row.cells) > 1]
    margin = min(row.left for row in rows)
    labelled = [row for row in body if row.left < margin + LAYOUT.deepest_indent * row.height] or body
    return min(row.cells[1].left for row in labelled)


def _runs(lines: Sequence[Line]) -> list[list[int]]:
    """The lines of several cells, grouped where nothing but labels and headers lies between them."""
    runs: list[list[int]] = []
    for index, line in enumerate(lines):
        if len(line.cells) < 2:
            continue
        if runs and _bridges(lines[runs[-1][-1] : index + 1]):
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def _bridges(stretch: Sequence[Line]) -> bool:
    above, *between, below = stretch
    if len(between) > _MOST_LINES_BETWEEN_ROWS:
        return False
    if _widest_gap(stretch) > LAYOUT.table_gap:
        return False
    if not between:
        return True
    edge = min(above.cells[1].left, below.cells[1].left)
    far_edge = max(above.right, below.right)
    if any(names_division(line.text) for line in between) and not (above.has_amounts and below.has_amounts):
        return False
    if not (above.has_amounts or below.has_amounts) and _widest_gap(stretch) > 1:
        return False
    crossing = [line for line in between if _crosses(line, edge)]
    if not below.has_amounts:
        return not any(_reads_as_prose(line) or line.listed for line in between if line.left < edge - line.height)
    # A label may run on under the columns, but it neither fills line after line nor closes with a full stop.
    filled = sum(line.right - line.left > _FULL_LINE * (far_edge - line.left) for line in crossing)
    return not crossing or (filled < 2 and not any(_closes_sentence(line.text) for line in between))


def _widest_gap(lines: Sequence[Line]) -> float:
    return max((lower.top - upper.bottom) / lower.height for upper, lower in pairwise(lines))


def _crosses(line: Line, edge: float) -> bool:
    """Whether the line runs from among the labels into the columns."""
    return line.left < edge - LAYOUT.offset * line.height and line.right > edge + line.height


def _closes_sentence(text: str) -> bool:
    return text.endswith((".", "follows:", "following:", "illions):", "thousands):")) and not text.endswith("Inc.")


def _reads_as_prose(line: Line) -> bool:
    text = line.text
    if text.startswith("(") and states_scale(text) and not opens_list_item(text):
        return False
    return (text.count(" ") >= _SENTENCE_WORDS and ends_sentence(text)) or text.count(" ") >= 2 * _SENTENCE_WORDS


def _part_stacked(lines: Sequence[Line], run: list[int]) -> list[list[int]]:
    """Part a run where a fresh set of headers follows rows of figures after a title or a space."""
    cores = [[run[0]]]
    has_body = lines[run[0]].has_amounts
    for previous, index in pairwise(run):
        line = lines[index]
        if has_body and _is_header(line, lines[previous]) and line.top - lines[previous].bottom > line.height:
            cores.append([])
            has_body = False
        cores[-1].append(index)
        has_body = has_body or line.has_amounts
    return cores


def _is_header(line: Line, row_above: Line) -> bool:
    if line.has_amounts or not row_above.has_amounts:
        return False
    stub, *columns = (cell.text for cell in line.cells)
    over_columns = line.left > row_above.cells[0].right and not is_figure(row_above.cells[0].text)
    return over_columns or line.emphasised or states_scale(stub) or all(map(names_period, columns))


def _is_table(lines: Sequence[Line], core: list[int]) -> bool:
    """A single line of several cells is a table only when it holds an amount, and not a mere page number."""
    if len(core) > 1:
        return True
    line = lines[core[0]]
    return line.has_amounts and not (len(line.cells) == 2 and is_amount(line.cells[0].text))


def _first_line(lines: Sequence[Line], core: list[int], floor: int, edge: float) -> int:
    """Reach up for the headers of one cell, such as a period centred over the years, and what lies under them."""
    first = core[0]
    left, right = min(lines[index].left for index in core), max(lines[index].right for index in core)
    for index in range(core[0] - 1, max(floor, core[0] - _MOST_HEADER_LINES) - 1, -1):
        line, below = lines[index], lines[index + 1]
        if below.top - line.bottom > LAYOUT.header_gap * line.height:
            break
        adjoins = index + 1 == first
        if _heads_columns(line, left, edge, right) or (adjoins and _tops_cell(line, below)):
            first = index
        elif _reads_as_prose(line) or line.listed or line.text.endswith(".") or _is_centred(line, left, right):
            break
        elif adjoins and line.right < edge and _belongs_to_stub(line, below):
            first = index
        elif _crosses(line, edge):
            break
    return first


def _heads_columns(line: Line, left: float, edge: float, right: float) -> bool:
    if line.left < left + LAYOUT.offset * line.height or (line.left + line.right) / 2 < edge - line.height:
        return False
    if _is_centred(line, left, right):
        return line.left > edge - line.height and names_period(line.text)
    return line.left > edge - (edge - left) / 3


def _tops_cell(line: Line, below: Line) -> bool:
    """Whether the line is the first of a header that wraps, or a period set hard above the headers."""
    if below.top - line.bottom > LAYOUT.alignment * line.height or below.has_amounts or len(below.cells) < 2:
        return False
    under = [cell for cell in below.cells if cell.left < line.right and line.left < cell.right]
    over_one_cell = len(under) == 1 and under[0] is not below.cells[0] and not line.text.isupper()
    return over_one_cell or (names_period(line.text) and line.left > below.left + line.height)


def _is_centred(line: Line, left: float, right: float) -> bool:
    before, after, offset = line.left - left, right - line.right, LAYOUT.offset * line.height
    return before > offset and abs(before - after) < offset


def _belongs_to_stub(line: Line, below: Line) -> bool:
    """Whether a line above the labels is the table's: its scale or period, a heading of rows, or a label's start."""
    text = line.text
    if below.top - line.bottom > line.height:
        return False
    if (states_scale(text) and not text.endswith(":")) or names_period(text):
        return True
    return below.has_amounts and (below.text[0].islower() or below.left > line.left + 1 or text.endswith(":"))


def _last_line(lines: Sequence[Line], core: list[int], ceiling: int, edge: float) -> int:
    """Reach down for the rest of the last row's wrapped cells, and for totals that have no label."""
    last = core[-1]
    row = lines[last]
    for index in range(last + 1, ceiling):
        line = lines[index]
        gap = (line.top - lines[index - 1].bottom) / line.height
        in_columns = line.left > edge - line.height
        in_labels = line.right < edge
        wraps = (in_labels or in_columns) and (line.text[0].islower() or not row.has_amounts)
        if not ((wraps and gap < LAYOUT.paragraph_gap) or (in_columns and is_amount(line.text) and gap < 1)):
            break
        last = index
    return last
