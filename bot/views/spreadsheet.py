"""An answer as a CSV file, with its citations."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from corpus.model.answer import DISCLAIMER
from corpus.model.rendering import decimal_text
from corpus.store.answers import Evidence, LoggedAnswer

_FIGURE = re.compile(r"[-−+]?[$€£¥]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?%?")
# A spreadsheet that splits at semicolons or tabs starts a cell after each of those, too.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class _Number(str):
    """A figure of ours. Every other cell is somebody's text, however much it looks like a number."""


def answer_csv(answer: LoggedAnswer) -> bytes:
    """A row for each figure, unrounded and in base units; or the answer's table, where that holds more."""
    holds_more = answer.table and len(answer.table.rows) > len(answer.figures)
    rows = [*(_table_rows(answer) if holds_more else _figure_rows(answer)), (), (DISCLAIMER,)]
    output = io.StringIO()
    csv.writer(output).writerows([_harmless(cell) for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig", "replace")  # Without the mark, Excel misreads '€'.


def _figure_rows(answer: LoggedAnswer) -> Iterator[Sequence[str]]:
    yield "Company", "Figure", "Period", "Value", "Unit", "Kind", "Source", "Link", "Quote"
    for figure in answer.figures:
        cited = [answer.evidence[index] for index in figure.citations]
        value = _Number(decimal_text(figure.value))
        about = (figure.company, figure.label, figure.period, value, figure.unit, figure.kind)
        yield *about, *_sources(cited), _joined(evidence.quote for evidence in cited)


def _table_rows(answer: LoggedAnswer) -> Iterator[Sequence[str]]:
    if answer.table:
        width, sources = len(answer.table.header), _sources(answer.evidence)
        yield *answer.table.header, "Source", "Link"
        for row in answer.table.rows:
            yield *row[:1], *map(_number, row[1:]), *[""] * (width - len(row)), *sources


def _sources(cited: Sequence[Evidence]) -> tuple[str, str]:
    return _joined(evidence.source for evidence in cited), _joined(evidence.url for evidence in cited)


def _joined(texts: Iterable[str | None]) -> str:
    return " | ".join(dict.fromkeys(filter(None, texts)))


def _number(cell: str) -> str:
    """A figure of the table, without the commas and the plus sign that a spreadsheet may take for text."""
    return _Number(cell.replace(",", "").replace("−", "-").lstrip("+")) if _FIGURE.fullmatch(cell) else cell


def _harmless(cell: str) -> str:
    """A cell that no spreadsheet runs."""
    return cell if isinstance(cell, _Number) else _FORMULA_START.sub(r"\1'", cell)
