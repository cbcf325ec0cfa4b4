"""Reading a whole page."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from corpus.model.dates import possible_days
from ingestion.blocks import Block, Content, Grid
from ingestion.limits import MAX_NESTING, check_nesting
from ingestion.readers.html.flow import Line, Look, PageBreak, Piece, Table, read_flow
from ingestion.readers.html.grids import read_table
from ingestion.readers.html.prose import join_pages, line_to_blocks
from ingestion.readers.html.xbrl import Markup, text_of

_PUBLISHED = re.compile(
    r"(?:\w+[:.])?(?:published_time|date_?published|publish(?:ed)?[_-]?date|pubdate|date(?:\.issued)?)", re.IGNORECASE
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_ENTITY_NAMES = ("NameOfReportingEntityOrOtherMeansOfIdentification", "EntityCurrentLegalOrRegisteredName")
_LEAST_BOXES = 4
_MOSTLY = 0.9
_DECLARATION = re.compile(r"\A\W{0,8}<\?xml[^>]*>")


def read_html(text: str) -> Content:
    """The blocks and metadata of an HTML or inline XBRL document.

    Raises `InputError` for a page nested too deep to be read whole.
    """
    root = _parse(text)
    if root is None:
        return Content(())
    markup = Markup(root)
    pages = [_page_blocks(page, markup) for page in _split_pages(read_flow(root, markup, Look()))]
    return Content(tuple(join_pages(pages)), metadata=_metadata(root))


def _parse(text: str) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    data = _DECLARATION.sub("", text).replace("\0", "").encode(errors="replace")
    root = etree.fromstring(data, parser) if data.strip() else None
    if any("depth" in error.message for error in parser.error_log):
        check_nesting(MAX_NESTING + 1)  # The parser gave up at a depth beyond ours, and dropped the rest.
    return root


def _split_pages(pieces: list[Piece]) -> Iterator[list[Piece]]:
    start = 0
    for index, piece in enumerate([*pieces, PageBreak()]):
        if isinstance(piece, PageBreak):
            if index > start:
                yield pieces[start:index]
            start = index + 1


def _page_blocks(pieces: list[Piece], markup: Markup) -> list[Block]:
    boxes = [piece for piece in pieces if isinstance(piece, Line) and piece.look.place and piece.text]
    if len(boxes) > max(_LEAST_BOXES, _MOSTLY * len(pieces)):
        from ingestion.readers.html.positioned import positioned_blocks

        return positioned_blocks(boxes)
    blocks: list[Block] = []
    for piece in pieces:
        if isinstance(piece, Line):
            blocks += line_to_blocks(piece)
        elif isinstance(piece, Table):
            for part in read_table(piece, markup):
                blocks += [part] if isinstance(part, Grid) else line_to_blocks(part)
        elif not isinstance(piece, PageBreak):
            from ingestion.readers.text import read_text

            blocks += read_text(piece.text).blocks
    return blocks


def _metadata(root: Element) -> dict[str, str]:
    """Where a value is given twice, as for each class of shares, the first stands."""
    metadata: dict[str, str] = {}
    for name, value in _declared(root):
        if value:
            metadata.setdefault(name, value)
    return metadata


def _declared(root: Element) -> Iterator[tuple[str, str]]:
    for element in root.iter("title", "meta", "script", "time", "ix:nonnumeric"):
        name = element.get("name") or element.get("property") or element.get("itemprop") or ""
        if element.tag == "title":
            yield "title", text_of(element)
        elif name.startswith("dei:"):
            yield name, text_of(element)
        elif name.rpartition(":")[2] in _ENTITY_NAMES:
            yield "entity", text_of(element)
        elif name == "og:site_name":
            yield "publisher", element.get("content", "").strip()
        elif _PUBLISHED.fullmatch(name):
            yield "created", _iso_date(element.get("content") or element.get("datetime") or "")
        elif element.tag == "script" and (match := _LINKED_DATA_DATE.search(element.text or "")):
            yield "created", _iso_date(match[1])


def _iso_date(text: str) -> str:
    days = possible_days(re.sub(r"(?<=\d)T", " ", text))
    return days[0].isoformat() if len(days) == 1 else ""
