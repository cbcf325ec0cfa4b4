"""Small statements written as text, with ' | ' between cells, and the facts that are read from them."""

import re
from datetime import date
from textwrap import dedent

from corpus.model.document import Form, Identity
from corpus.model.period import FiscalCalendar, Period
from ingestion.blocks import Cell, Grid, Heading, Paragraph, Row
from ingestion.tables import parted, read_tables

ANNUAL = Identity(Form.ANNUAL, period=Period(date(2024, 12, 31), 12), published_on=date(2025, 2, 20))
QUARTERLY = Identity(
    Form.QUARTERLY,
    period=Period(date(2024, 6, 30), 3),
    published_on=date(2024, 8, 1),
    calendar=FiscalCalendar.ending(date(2023, 12, 31)),
)


def blocks_from(text):
    """Blank lines part the blocks, and '# ' starts a heading.

    Lines with bars are a grid as in HTML, where '<' widens the cell before it. Lines with wide gaps are a grid as in
    a PDF, where a cell is known only by where its letters stand.
    """
    blocks = []
    for chunk in dedent(text).strip("\n").split("\n\n"):
        lines = chunk.split("\n")
        if "|" in chunk:
            blocks.append(Grid(tuple(map(_spanned_row, lines)), spans=True))
        elif re.search(r"\S {2,}\S", chunk):
            blocks.append(Grid(tuple(map(_inked_row, lines))))
        else:
            blocks += [Heading(line[2:]) if line.startswith("# ") else Paragraph(line) for line in lines]
    return blocks


def _indent(line):
    return 5 * (len(line) - len(line.lstrip()))


def _spanned_row(line):
    cells = []
    for column, text in enumerate(part.strip() for part in line.split("|")):
        if text == "<":
            cells[-1] = Cell(cells[-1].text, cells[-1].left, column + 1)
        elif text:
            cells.append(Cell(text, column, column + 1))
    return Row(tuple(cells), indent=_indent(line))


def _inked_row(line):
    cells = (Cell(run[0], 5 * run.start(), 5 * run.end()) for run in re.finditer(r"\S+(?: \S+)*", line))
    return Row(tuple(cells), indent=_indent(line))


def tables_from(text, identity=ANNUAL):
    return read_tables(parted(blocks_from(text)), identity)


def facts_from(text, identity=ANNUAL):
    """The facts that may be asserted."""
    return [fact for fact in all_facts_from(text, identity) if fact.is_certain]


def all_facts_from(text, identity=ANNUAL):
    return [fact for table in tables_from(text, identity) for fact in table.facts]


def when(fact):
    """'2024-12-31/12' for a year, '2024-12-31/0' for its last day."""
    return f"{fact.period.end}/{fact.period.months}"
