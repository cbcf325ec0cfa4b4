"""An operand that is named only by its place beside the other: 'the total', 'due in 2027'."""

from decimal import Decimal

from corpus.model.fact import Fact
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.pool import Pool
from pipelines.figures.binding.terms import NEUTRAL, SCHEDULE, is_year
from pipelines.figures.binding.wanted import Wanted
from pipelines.figures.entry import Entry, is_beside

_SAME_TABLE, _IN_LINE = 2.5, 1.0  # Logits.


def favour(candidate: Candidate, other: Entry | None) -> float:
    """Two operands mostly stand in one table or sentence, and then in one row or column."""
    if other is None or not is_beside(candidate.fact, other.fact):
        return 0
    in_line = candidate.fact.row == other.fact.row or candidate.fact.column == other.fact.column
    return _SAME_TABLE + _IN_LINE * in_line


def is_bare(wanted: Wanted) -> bool:
    """Whether it says no more than 'total' or 'due'."""
    return (NEUTRAL | SCHEDULE).issuperset(term for term in wanted.terms if not is_year(term))


def by_place(wanted: Wanted, pool: Pool, other: Entry) -> list[tuple[Candidate, Fact]]:
    """The cells in the other operand's row or column that a bare phrase could mean, each with a figure of its own."""
    own = other.fact
    found: dict[Decimal, tuple[Candidate, Fact]] = {}
    for row in pool.rows if own.table is not None else ():
        across, down = row.fact.row == own.row, row.fact.column == own.column
        if row.fact.table != own.table or across == down or row.line is other.line or row.unit != _unit(pool, other):
            continue
        name = row.column if across else row.label
        is_total = "total" in name or (down and not name)
        if str(wanted.due) in name if wanted.due else is_total and (across or _closes(row, own)):
            found |= {fact.value: (row, fact) for fact in row.line.facts if fact.period == own.period}
    cells = list(found.values())
    in_schedule = any(map(is_year, other.line.column))  # What is due in one year is a share of all the years.
    return [cell for cell in cells if cell[1].row == own.row] or cells if in_schedule else cells


def _unit(pool: Pool, entry: Entry) -> str:
    return next((row.unit for row in pool.rows if row.line is entry.line), "")


def _closes(total: Candidate, part: Fact) -> bool:
    """Whether a total could include a row: it stands below it, and under no other heading."""
    return total.fact.row > part.row and total.fact.path == part.path[: len(total.fact.path)]
