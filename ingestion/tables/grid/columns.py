"""Finding a panel's columns from where its figures stand."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from ingestion.tables.grid.lines import Entry
from ingestion.tables.grid.panels import Panel
from ingestion.tables.text.numbers import Figure

_NEAR = 0.45  # Columns that share no row are one if their right edges are nearer than this share of the pitch.
_MOST_COLUMNS = 60


@dataclass(eq=False)
class Column:
    left: float
    right: float
    start: float
    """Its left edge with currency signs and its own heading."""
    entries: dict[int, Entry] = field(default_factory=dict)
    """By the line's place in the panel's body."""
    headings: list[str] = field(default_factory=list)
    """From the top down."""

    @cached_property
    def figures(self) -> list[tuple[int, Figure]]:
        """By row, from the top down. To be read only once the column is complete."""
        return [(row, entry.figure) for row, entry in sorted(self.entries.items()) if entry.figure]

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)

    def take(self, row: int, entry: Entry) -> None:
        self.entries[row] = entry
        self.left, self.right = min(self.left, entry.left), max(self.right, entry.right)
        self.start = min(self.start, entry.start)


def find_columns(panel: Panel) -> list[Column]:
    """Columns from left to right. The fullest rows lay them out, and the others fit in."""
    columns: list[Column] = []
    rows = [(row, line) for row, line in enumerate(panel.body) if line.has_values]
    for row, line in sorted(rows, key=lambda pair: -sum(bool(e.figure and not e.figure.dash) for e in pair[1].entries)):
        for entry in line.entries:
            _place(entry, row, columns)
            if len(columns) > _MOST_COLUMNS:
                return []
    columns.sort(key=lambda column: column.right)
    return columns if panel.spans else _merge_strays(columns)


def _place(entry: Entry, row: int, columns: list[Column]) -> None:
    under = [c for c in columns if row not in c.entries and c.left < entry.right and entry.left < c.right]
    if len(under) == 1 and entry.figure:
        under[0].take(row, entry)
    elif under:
        max(under, key=lambda column: column.overlap(entry.left, entry.right)).entries[row] = entry
    else:
        columns.append(Column(entry.left, entry.right, entry.start, {row: entry}))


def _merge_strays(columns: list[Column]) -> list[Column]:
    """A centred dash, or a percentage set a little apart, makes no column of its own."""
    shared = [b.right - a.right for a, b in pairwise(columns) if a.entries.keys() & b.entries.keys()]
    merged: list[Column] = []
    for column in columns:
        last = merged[-1] if merged else None
        pitch = max([*shared, 3 * (column.right - column.left)]) if len(shared) < 2 else median(shared)
        apart = last is None or last.entries.keys() & column.entries.keys()
        if last and not apart and (column.right - last.right < _NEAR * pitch or column.start < last.right):
            for row, entry in column.entries.items():
                last.take(row, entry)
        else:
            merged.append(column)
    return merged
