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
from ingestion.readers.pdf.ruled import ruled_grid
from ingestion.readers.pdf.scans import Scan, as_scan
from ingestion.readers.pdf.text_tables import cells_to_paragraphs, holds_prose, is_scatter

OnPage = Callable[[int, int], None]

_MOST_RUNNING_HEADS = 4


def read_pdf(data: bytes, on_page: OnPage | None = None) -> Content:
    """Read a PDF, calling `on_page(pages_read, pages)` after each page.

    Raises InputError for one that is damaged, locked or too long, or has no legible text.
    """
    with closing(Pdf(data)) as pdf:
        check_pages(pdf.page_count)
        report = (lambda done: on_page(done, pdf.page_count)) if on_page else (lambda _: None)
        pages, scans = _typed_lines(pdf, report)
        recognised = _scanned_lines(pdf, scans, report)
        pages = [recognised.get(number, lines) for number, lines in enumerate(pages, 1)]
        running = "\n".join(strip_furniture(pages)[:_MOST_RUNNING_HEADS])
        if not any(pages):
            raise InputError("This PDF has no text, typed or scanned, that can be read. Add the original.")
        height = _body_height(pages)
        blocks = tuple(block for page, lines in enumerate(pages, 1) for block in _page_blocks(lines, height, pdf, page))
        unread = tuple(scan.page for scan in scans if scan.page not in recognised)
        return Content(blocks, len(pages), _metadata(pdf, running), tuple(sorted(recognised)), unread)


def _typed_lines(pdf: Pdf, report: Callable[[int], None]) -> tuple[list[list[Line]], list[Scan]]:
    """The typed lines of each page, and the pages that are scans."""
    fonts, pages, scans = Fonts(), [], []
    for number in range(1, pdf.page_count + 1):
        with pdf.page(number) as page:
            pieces = glyphs_to_pieces(Glyphs(page), fonts)
            if scan := as_scan(page, number, sum(len(piece.text) for piece in pieces)):
                scans.append(scan)
        pages.append(pieces_to_lines(without_badges(pieces)))
        report(number - len(scans))
    return pages, scans


def _scanned_lines(pdf: Pdf, scans: Sequence[Scan], report: Callable[[int], None]) -> dict[int, list[Line]]:
    """The lines of each scan that could be read, by page."""
    if not scans:
        return {}
    from ingestion.readers.pdf.ocr import read_scans

    recognised = {}
    for done, (number, pieces) in enumerate(read_scans(pdf, scans), pdf.page_count - len(scans) + 1):
        if pieces:
            recognised[number] = pieces_to_lines(pieces)
        report(done)
    return recognised


def _page_blocks(lines: list[Line], body_height: float, pdf: Pdf, page: int) -> list[Block]:
    flows = lines_to_flows(lines) if lines else []
    blocks = [block for flow in flows for block in _flow_blocks(flow, body_height, pdf, page)]
    return rejoin_columns(blocks) if len(flows) > 1 else blocks


def _flow_blocks(flow: Sequence[Line], body_height: float, pdf: Pdf, page: int) -> Iterator[Block]:
    setting = setting_of(flow, body_height)
    done = 0
    for region, blocks in _regions(flow, pdf, page):
        yield from lines_to_prose(flow[done : region.start], setting, page)
        yield from blocks
        done = region.stop
    yield from lines_to_prose(flow[done:], setting, page)


def _regions(flow: Sequence[Line], pdf: Pdf, page: int) -> Iterator[tuple[range, Iterable[Block]]]:
    """The stretches of lines that are not running text, each with its blocks."""
    if chart := find_chart(flow, page):
        yield chart.lines, [chart.grid]
        return
    for region in table_regions(flow):
        lines = flow[region.start : region.stop]
        if holds_prose(lines):
            yield region, cells_to_paragraphs(lines, page)
        elif ruled := ruled_grid(lines, pdf, page):
            yield region, [ruled]
        elif not is_scatter(lines):
            yield region, [lines_to_grid(table, page) for table in part_twins(lines)]


def _body_height(pages: Sequence[list[Line]]) -> float:
    """The height of the type that most of the text is set in."""
    heights: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            heights[round(line.height * 2) / 2] += len(line.text)
    return heights.most_common(1)[0][0]


def _metadata(pdf: Pdf, running: str) -> dict[str, str]:
    found = {"title": pdf.property("Title"), "created": _iso_date(pdf.property("CreationDate"))}
    found["running"] = running
    found["landscape"] = "yes" if pdf.is_landscape() else ""
    return {key: value for key, value in found.items() if value}


def _iso_date(stamp: str) -> str:
    """The day of a PDF time stamp, 'D:20240131093000Z'; empty if it is none."""
    try:
        return datetime.strptime(re.sub(r"^D:", "", stamp)[:8], "%Y%m%d").date().isoformat()
    except ValueError:
        return ""
