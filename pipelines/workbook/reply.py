"""Any reply's table and figures as a workbook, with real numbers in place of their printed forms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

from corpus.model.answer import DISCLAIMER, Answer, Figure, Line, Status, Table
from corpus.model.display import show_number
from corpus.model.rendering import citation_marks, citation_text, line_text
from corpus.model.workbook import SheetCell, Weight, Workbook, Worksheet
from corpus.text.quantities import find_quantities

_FIGURES = ("Company", "Figure", "Period", "Value", "Unit", "Kind", "Source", "Link", "Quote")
_IN_FORMATS = (0, 3, 6, 9, 12)
"""The scales that a number format can show, by a comma for each thousand."""
_LONGEST_NUMBER = 40


@dataclass(frozen=True, slots=True)
class Cited:
    source: str
    quote: str
    url: str | None


def with_workbook(answer: Answer) -> Answer:
    """The answer with its table and figures as a workbook, or with a line to say that it has none."""
    if answer.workbook or answer.status is not Status.ANSWERED:
        return answer
    if not (answer.table or answer.figures):
        return replace(answer, lines=(*answer.lines, Line("This reply has no table or figure to put in a workbook.")))
    said = [*map(line_text, answer.lines), *(warning.text for warning in answer.warnings)]
    cited = [Cited(citation_text(each), each.quote, each.document.origin.url) for each in answer.citations]
    return replace(answer, workbook=reply_workbook(said, answer.table, answer.figures, cited))


def reply_workbook(
    said: Sequence[str], table: Table | None, figures: Sequence[Figure], cited: Sequence[Cited]
) -> Workbook:
    """`said` is the reply's lines, which give the table's scale and periods and what to beware of."""
    sheets = [Worksheet("Table", tuple(_table_rows(table, figures, cited)), 1)] if table else []
    sheets += [Worksheet("Figures", tuple(_figure_rows(figures, cited)), 1)] if figures else []
    sources = (
        f"{citation_marks(at for at, each in enumerate(cited) if each.source == source)} {source}"
        for source in dict.fromkeys(each.source for each in cited)
    )
    remarks = tuple((SheetCell(text, weight=Weight.REMARK),) for text in ("", *said, "", *sources, DISCLAIMER))
    first, *rest = sheets
    title = "".join(said[:1]).partition(":")[0].partition(" [")[0] or "Table"
    return Workbook(title, (Worksheet(first.name, (*first.rows, *remarks), 1), *rest))


def _table_rows(table: Table, figures: Sequence[Figure], cited: Sequence[Cited]) -> Iterator[tuple[SheetCell, ...]]:
    by_digits = defaultdict(list)
    for figure in figures:
        by_digits[_digits(figure.shown)].append(figure)
    yield tuple(SheetCell(text, weight=Weight.HEADER) for text in table.header)
    for row in table.rows:
        label = (SheetCell(text, weight=Weight.PLAIN if any(row[1:]) else Weight.HEADING) for text in row[:1])
        yield *label, *(_cell(text, by_digits[_digits(text)], cited) for text in row[1:])


def _digits(text: str) -> str:
    return "".join(letter for letter in text if letter in "0123456789.")


def _cell(text: str, alike: Sequence[Figure], cited: Sequence[Cited]) -> SheetCell:
    """A cell that is one number and nothing else becomes that number, unrounded if one figure alone is shown so."""
    number = number_in(text)
    if number is None:
        return SheetCell(text, indent=1)
    value, pattern = number
    shown_so = {figure.value for figure in alike if figure.shown == text}
    value = shown_so.pop() if len(shown_so) == 1 and len(alike) == 1 else value
    sources = dict.fromkeys(cited[at] for figure in alike[:1] if len(alike) == 1 for at in figure.citations)
    note = "\n".join(f"{each.source}\n“{each.quote}”" for each in sources)
    return SheetCell(value / 100 if text.endswith("%") else value, format=pattern, note=note)


def number_in(text: str) -> tuple[Decimal, str] | None:
    """The value of a table's cell that is one number and nothing else, with a format that shows it as it was."""
    if text.endswith("x") and (multiple := _bare_number(text[:-1])):
        return multiple[0], f'{multiple[1]}"x"'
    return _bare_number(text) or _amount(text)


def _bare_number(text: str) -> tuple[Decimal, str] | None:
    """Only as we print numbers ourselves, so that '007' and '1e5' stay text."""
    if len(text) > _LONGEST_NUMBER or not set(text) <= set("-0123456789,."):
        return None
    try:
        value = Decimal(text.replace(",", ""))
    except InvalidOperation:
        return None
    decimals = len(text.partition(".")[2])
    if text == show_number(value, 0, decimals):
        return value, _pattern(decimals)
    return (value, "0") if text == f"{value:f}" and len(text) == len("2025") else None


def _amount(text: str) -> tuple[Decimal, str] | None:
    """'-$1,200 million' or '46.2%', in base units, with a format that shows it in the same way."""
    unsigned = text.removeprefix("+").removeprefix("-")
    found = find_quantities(unsigned)
    if len(found) != 1 or (found[0].start, found[0].end) != (0, len(unsigned)):
        return None
    quantity = found[0]
    before, digits, after = unsigned.partition(show_number(quantity.value, quantity.scale, quantity.decimals))
    if not digits or '"' in text or _digits(before + after) or quantity.scale not in _IN_FORMATS:
        return None
    pattern = _pattern(quantity.decimals) + "," * (quantity.scale // 3)
    prefix, suffix = (f'"{part}"' if part not in ("", "%") else part for part in (before, after))
    if ("%" in after) != (after == "%"):
        return None
    return -quantity.value if text.startswith("-") else quantity.value, f"{prefix}{pattern}{suffix}"


def _pattern(decimals: int) -> str:
    return f"#,##0{'.' * bool(decimals)}{'0' * decimals}"


def _figure_rows(figures: Sequence[Figure], cited: Sequence[Cited]) -> Iterator[tuple[SheetCell, ...]]:
    yield tuple(SheetCell(text, weight=Weight.HEADER) for text in _FIGURES)
    for figure in figures:
        own = [cited[at] for at in figure.citations]
        sources = ([each.source for each in own], [each.url for each in own], [each.quote for each in own])
        texts = (figure.unit, figure.kind.value, *(" | ".join(dict.fromkeys(filter(None, each))) for each in sources))
        value = SheetCell(figure.value, format=_pattern(2 if figure.value % 1 else 0))
        yield *map(SheetCell, (figure.company, figure.label, figure.period)), value, *map(SheetCell, texts)
