"""Several answers as one."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.model.answer import Answer, Citation, Figure, Line, Status, Table


def joined(parts: Sequence[Answer]) -> Answer:
    """The parts in order, with their citations numbered anew.

    A message holds one table. So the first keeps that form, and any other becomes lines.
    """
    lines: list[Line] = []
    figures: list[Figure] = []
    citations: list[Citation] = []
    table = None
    for part in parts:
        first, before = len(citations), len(lines)
        citations += part.citations
        lines += [replace(line, citations=tuple(first + at for at in line.citations)) for line in part.lines]
        figures += [replace(figure, citations=tuple(first + at for at in figure.citations)) for figure in part.figures]
        if part.table and table:
            lines += _table_as_lines(part.table)
        elif part.table:
            table = replace(part.table, after=before + part.above_table)
    return Answer(
        Status.ANSWERED,
        tuple(lines),
        tuple(figures),
        tuple(citations),
        warnings=tuple(dict.fromkeys(warning for part in parts for warning in part.warnings)),
        route=parts[-1].route,
        table=table,
        explanation=tuple(step for part in parts for step in part.explanation),
    )


def _table_as_lines(table: Table) -> list[Line]:
    """'• Revenue · Low: $100 million · High: $120 million'."""
    lines = []
    for label, *cells in table.rows:
        named = (f"{name}: {cell}" for name, cell in zip(table.header[1:], cells, strict=False) if cell)
        lines.append(Line(" · ".join((f"• {label}", *named))))
    return lines
