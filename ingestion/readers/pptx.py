"""PowerPoint decks to blocks, a page to a slide."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any

import pptx
from pptx.chart.chart import Chart
from pptx.chart.series import XySeries
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.table import Table
from pptx.text.text import TextFrame

from ingestion.blocks import Block, Cell, Content, Grid, Heading, Paragraph, Row
from ingestion.limits import check_pages
from ingestion.readers.office import damage_refused
from ingestion.readers.printed import could_be_heading, is_footnote_mark
from ingestion.readers.sheets.layout import row_indent
from ingestion.readers.sheets.shown import shown_date, shown_number

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.DATE)
_DAY_ZERO = date(1899, 12, 30)


def read_pptx(data: bytes) -> Content:
    """What the slides show, with the data behind their charts. Hidden slides and speakers' notes are left out."""
    with damage_refused("PowerPoint", "PPTX"):
        deck = pptx.Presentation(io.BytesIO(data))
        check_pages(len(deck.slides))
        shown = ((page, slide) for page, slide in enumerate(deck.slides, 1) if slide._element.get("show") != "0")
        blocks = tuple(block for page, slide in shown for block in _blocks(slide.shapes, page))
        return Content(blocks, len(deck.slides), {"title": deck.core_properties.title, "slides": "yes"})


def _blocks(shapes: Iterable[BaseShape], page: int) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (_role(shape) not in _TITLES, shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _blocks(shape.shapes, page)
        elif isinstance(shape, GraphicFrame) and shape.has_table:
            yield from _grid(_table_rows(shape.table, page), page)
        elif isinstance(shape, GraphicFrame) and shape.has_chart:
            yield from _chart_blocks(shape.chart, page)
        elif isinstance(shape, Shape) and _role(shape) in _TITLES:
            yield from (Heading(title, page, 1) for title in [" ".join(_lines(shape.text_frame))] if title)
        elif isinstance(shape, Shape) and _role(shape) not in _FURNITURE:
            yield from (Paragraph(line, page) for line in _lines(shape.text_frame))


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _lines(frame: TextFrame) -> list[str]:
    """The paragraphs, less raised footnote marks, which would run into the figures that they follow."""
    lines = []
    for paragraph in frame.paragraphs:
        parts = paragraph._p.content_children
        kept = (part.text for part in parts if not (part.xpath("a:rPr[@baseline>0]") and is_footnote_mark(part.text)))
        lines.append(" ".join("".join(kept).split()))
    return list(filter(None, lines))


def _grid(rows: Iterable[Row], page: int) -> Iterator[Grid]:
    if filled := tuple(row for row in rows if row.cells):
        yield Grid(filled, page, spans=True)


def _table_rows(table: Table, page: int) -> Iterator[Row]:
    for row in table.rows:
        cells = (
            Cell(text, column, column + (cell.span_width if cell.is_merge_origin else 1))
            for column, cell in enumerate(row.cells)
            if not cell.is_spanned and (text := " ".join(_lines(cell.text_frame)))
        )
        yield Row(tuple(cells), page, row_indent(row.cells[0].text, row.cells[0].text_frame.paragraphs[0].level))


def _chart_blocks(chart: Chart, page: int) -> Iterator[Block]:
    """Its titles, and a table for each plot, with a column to a category and a row to a series."""
    titles = [" ".join("".join(title.xpath(".//*[local-name()='t']/text()")).split()) for title in _titles(chart)]
    for title in filter(None, titles):
        yield Heading(title, page) if could_be_heading(title) else Paragraph(title, page)
    for plot in chart.plots:
        charted = [series for series in plot.series if not isinstance(series, XySeries)]
        if charted:
            labels = [_category(" ".join(levels), charted[0]) for levels in plot.categories.flattened_labels]
            rows = [["", *labels], *([_name(series, titles), *_values(series)] for series in charted)]
            yield from _grid((_row(texts, page) for texts in rows), page)


def _titles(chart: Chart) -> list[Any]:
    return list(chart._chartSpace.xpath("c:chart/c:title")) + list(chart._chartSpace.xpath(".//c:valAx/c:title"))


def _name(series: Any, titles: list[str]) -> str:
    """A lone series often keeps the name that the template gave it, and the chart's title says what it is."""
    return str(titles[0] if titles and re.fullmatch(r"(?:Series|Column) ?1|", series.name.strip()) else series.name)


def _category(label: str, series: Any) -> str:
    number_format = "".join(series._element.xpath("c:cat//c:formatCode/text()"))
    if "y" in number_format.lower() and re.fullmatch(r"\d{5}(?:\.0)?", label):
        return shown_date(_DAY_ZERO + timedelta(days=float(label)), number_format)
    return label


def _values(series: Any) -> list[str]:
    """As its labels show them, since a format may scale them to the unit that the slide names."""
    formats = series._element.xpath(
        "(. | ..)/c:dLbls/c:numFmt[not(@sourceLinked='1')]/@formatCode"
    ) or series._element.xpath("c:val//c:formatCode/text()")
    return [
        "" if value is None else shown_number(value, formats[0] if formats else "General") for value in series.values
    ]


def _row(texts: list[str], page: int) -> Row:
    return Row(tuple(Cell(text, column, column + 1) for column, text in enumerate(texts) if text), page)
