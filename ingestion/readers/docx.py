"""Word documents to blocks."""

import io
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.table import Table, _Cell, _Row
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run

from ingestion.blocks import Block, Cell, Content, Grid, Heading, Paragraph, Row
from ingestion.readers.office import damage_refused
from ingestion.readers.printed import could_be_heading, is_amount, is_footnote_mark

_STYLE_LEVELS = {"Title": 1, "Heading 1": 1, "Heading 2": 2}
_LONGEST_CELL = 400
"""In characters. A table with longer cells and no figures only lays out prose, such as speakers beside their words."""


def read_docx(data: bytes) -> Content:
    """Read a Word document as it stands with its tracked changes accepted.

    Raises InputError for one that is damaged or locked.
    """
    with damage_refused("Word", "DOCX"):
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style.name or "" for style in document.styles}
        return Content(tuple(_blocks(document, styles)), metadata=_metadata(document))


def _blocks(container: Document | _Cell, styles: dict[str, str]) -> Iterator[Block]:
    for part in container.iter_inner_content():
        yield from _table_blocks(part, styles) if isinstance(part, Table) else _prose(part, styles)


def _prose(paragraph: WordParagraph, styles: dict[str, str]) -> Iterator[Heading | Paragraph]:
    """A block for each line of the paragraph: a speaker's name is often parted from their words by a mere break."""
    style = styles.get(paragraph._p.style or "", "")
    for runs in _lines(paragraph):
        if text := _text(runs):
            inked = [run for words, run in runs if words.strip()]
            level = _heading_level(text, inked, style)
            emphatic = all(run.bold or run.italic for run in inked)
            yield Heading(text, level=level) if level else Paragraph(text, emphatic=emphatic)


def _lines(paragraph: WordParagraph) -> list[list[tuple[str, Run]]]:
    """Each line's runs, with the part of their text that is on it. Those in links and insertions count too."""
    lines: list[list[tuple[str, Run]]] = [[]]
    for element in paragraph._p.xpath("./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r"):
        run = Run(element, paragraph)
        first, *rest = run.text.split("\n")
        lines[-1].append((first, run))
        lines.extend([(text, run)] for text in rest)
    return lines


def _text(runs: list[tuple[str, Run]]) -> str:
    text = ""
    for words, run in runs:
        if not (run.font.superscript and is_footnote_mark(words.strip())):
            text += "" if run.font.hidden else words
        elif not text.strip():
            text = f"({words.strip('() ')}) "
    return " ".join(text.split())


def _heading_level(text: str, inked: list[Run], style: str) -> int | None:
    if style in _STYLE_LEVELS or style.startswith("Heading"):
        return _STYLE_LEVELS.get(style, 3)
    if not could_be_heading(text):
        return None
    if text.isupper():
        return 1
    if all(run.bold for run in inked):
        return 2
    return 3 if all(run.italic or run.underline for run in inked) else None


def _table_blocks(table: Table, styles: dict[str, str]) -> Iterator[Block]:
    rows = [row for word_row in table.rows if (row := _row(word_row)).cells]
    texts = [cell.text for row in rows for cell in row.cells]
    is_layout = any(len(text) > _LONGEST_CELL for text in texts) and not any(map(is_amount, texts))
    nests = table._tbl.find(f".//{qn('w:tbl')}") is not None
    if nests or is_layout or all(len(row.cells) == 1 for row in rows):
        for word_row in table.rows:
            for element in word_row._tr.tc_lst:
                yield from _blocks(_Cell(element, table), styles)
    else:
        yield Grid(tuple(rows), spans=True)


def _row(row: _Row) -> Row:
    cells, column, indent, bold = list[Cell](), row.grid_cols_before, 0.0, False
    for element in row._tr.tc_lst:
        paragraphs = _Cell(element, row.table).paragraphs
        lines = [runs for paragraph in paragraphs for runs in _lines(paragraph)]
        if text := " ".join(filter(None, map(_text, lines))):
            if not cells:
                left_indent = paragraphs[0].paragraph_format.left_indent
                indent = left_indent.pt if left_indent else 0.0
                bold = all(run.bold for runs in lines for words, run in runs if words.strip())
            cells.append(Cell(text, column, column + element.grid_span))
        column += element.grid_span
    return Row(tuple(cells), indent=indent, bold=bold)


def _metadata(document: Document) -> dict[str, str]:
    properties = document.core_properties
    found = {"title": properties.title, "created": properties.created.date().isoformat() if properties.created else ""}
    return {key: value for key, value in found.items() if value}
