"""A PDF to blocks: glyphs, pieces, lines, flows, then tables and prose."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime

from corpus.model.errors import InputError
from ingestion.blocks import Block, Content
from ingestion.limits import check_pages
from ingestion.readers.layout.grids import lines_to_grid
from ingestion.readers.layout.lines import Line, pieces_to_lines
from ingestion.readers.layout.regions import table_regions
from ingestion.readers.layout.twins import part_twins
from ingestion.readers.pdf.charts import find_chart
from ingestion.readers.pdf.columns import lines_to_flows
from ingestion.readers.pdf.engine import Pdf
from ingestion.readers.pdf.fonts import Fonts
from ingestion.readers.pdf.furniture import strip_furniture, without_badges
from ingestion.readers.pdf.glyphs import Glyphs
from ingestion.readers.pdf.pieces import glyphs_to_pieces
from ingestion.readers.pdf.prose import lines_to_prose, rejoin_columns, setting_of
from ingestion.readers.pdf.scans import is_scan
from ingestion.readers.pdf.text_tables import cells_to_paragraphs, holds_prose, is_scatter

_LEAST_SHARE_WITH_TEXT = 0.2
"""Below this share of pages with text, a PDF is a scan with at most a typed cover."""


def read_pdf(data: bytes, on_page: Callable[[int, int], None] | None = None) -> Content:
    """Read a PDF, calling `on_page(pages_read, pages)` after each page.

    Raises InputError for one that is damaged, locked, scanned or too long.
    """
    with closing(Pdf(data)) as pdf:
        check_pages(pdf.page_count)
        pages, scans = _page_lines(pdf, on_page)
        metadata = _metadata(pdf)
    strip_furniture(pages)
    if sum(map(bool, pages)) <= _LEAST_SHARE_WITH_TEXT * len(pages):
        raise InputError(
            "This PDF is scanned: its pages are pictures with no text. Add the original, or run OCR on it first."
        )
    body_height = _body_height(pages)
    blocks = (block for number, lines in enumerate(pages, 1) for block in _page_blocks(lines, body_height, number))
    return Content(tuple(blocks), len(pages), metadata, unread_pages=tuple(scans))


def _page_lines(pdf: Pdf, on_page: Callable[[int, int], None] | None) -> tuple[list[list[Line]], list[int]]:
    """The typed lines of each page, and the numbers of the pages that are scans."""
    fonts, pages, scans = Fonts(), [], []
    for number in range(1, pdf.page_count + 1):
        with pdf.page(number) as page:
            pieces = glyphs_to_pieces(Glyphs(page), fonts)
            if is_scan(page, sum(len(piece.text) for piece in pieces)):
                scans.append(number)
        pages.append(pieces_to_lines(without_badges(pieces)))
        if on_page:
            on_page(number, pdf.page_count)
    return pages, scans


def _page_blocks(lines: list[Line], body_height: float, page: int) -> list[Block]:
    flows = lines_to_flows(lines) if lines else []
    blocks = [block for flow in flows for block in _flow_blocks(flow, body_height, page)]
    return rejoin_columns(blocks) if len(flows) > 1 else blocks


def _flow_blocks(flow: Sequence[Line], body_height: float, page: int) -> Iterator[Block]:
    setting = setting_of(flow, body_height)
    done = 0
    for region, blocks in _regions(flow, page):
        yield from lines_to_prose(flow[done : region.start], setting, page)
        yield from blocks
        done = region.stop
    yield from lines_to_prose(flow[done:], setting, page)


def _regions(flow: Sequence[Line], page: int) -> Iterator[tuple[range, Iterable[Block]]]:
    """The stretches of lines that are not running text, each with its blocks."""
    if chart := find_chart(flow, page):
        yield chart.lines, [chart.grid]
        return
    for region in table_regions(flow):
        lines = flow[region.start : region.stop]
        if holds_prose(lines):
            yield region, cells_to_paragraphs(lines, page)
        elif not is_scatter(lines):
            yield region, [lines_to_grid(table, page) for table in part_twins(lines)]


def _body_height(pages: Sequence[list[Line]]) -> float:
    """The height of the type that most of the text is set in."""
    heights: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            heights[round(line.height * 2) / 2] += len(line.text)
    return heights.most_common(1)[0][0]


def _metadata(pdf: Pdf) -> dict[str, str]:
    found = {"title": pdf.property("Title"), "created": _iso_date(pdf.property("CreationDate"))}
    found["landscape"] = "yes" if pdf.is_landscape() else ""
    return {key: value for key, value in found.items() if value}


def _iso_date(stamp: str) -> str:
    """The day of a PDF time stamp, 'D:20240131093000Z'; empty if it is none."""
    try:
        return datetime.strptime(re.sub(r"^D:", "", stamp)[:8], "%Y%m%d").date().isoformat()
    except ValueError:
        return ""
