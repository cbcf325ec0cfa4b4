"""EDGAR's Financial_Report workbook, which renders a filing's XBRL a table to a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ingestion.blocks import Cell, Row
from ingestion.readers.sheets.layout import Rows, row_indent

_CORNER = re.compile(r"(?P<title>.*?)(?: - (?P<units>(?:[A-Z]{3} \(.{1,4}\)|shares|\S{1,3} / shares|\S+ in [TMB]).*))?")
_SCALE = re.compile(r"(\S+) in (Thousands|Millions|Billions)")
_SCAFFOLD = ("[Abstract]", "[Line Items]", "[Roll Forward]")


def cover_tags(rows: Rows) -> dict[str, str]:
    """What the first sheet says of the filing, under XBRL's names. Empty for any other workbook."""
    pairs = [(row.cells[0].text, row.cells[1].text) for row in reversed(rows) if len(row.cells) > 1]
    tags = {f"dei:{label.title().replace(' ', '')}": value for label, value in pairs}
    return tags if {"dei:DocumentType", "dei:EntityRegistrantName"} <= tags.keys() else {}


def as_printed(rows: Rows) -> list[Row]:
    """A sheet as its filing would print it: title and scale above the table, and no rows of the taxonomy's own."""
    if not rows or not rows[0].cells:
        return list(rows)
    corner, *headers = rows[0].cells
    parts = _CORNER.fullmatch(corner.text)
    title, units = (parts["title"], parts["units"] or "") if parts else (corner.text, "")
    lone = [row.cells[0].text for row in rows[1:] if _is_heading(row)]
    # Each member's rows open with the same heading as the whole table.
    repeated = lone[0] if lone and lone.count(lone[0]) > 1 else ""
    lines = (Row((Cell(text, 0, 1),)) for text in (title, _scale_line(units)) if text)
    return [*lines, Row(tuple(headers)), *_body(rows[1:], repeated)]


def _body(rows: Rows, repeated: str) -> Iterator[Row]:
    """A member's rows are set in under its name, so that none passes for the whole company's, even after a total."""
    indent = 0.0
    for row, below in pairwise((*rows, Row(()))):
        if _is_scaffold(row, repeated):
            continue
        if _is_heading(row) and (_is_scaffold(below, repeated) or row.cells[0].text.endswith("[Member]")):
            indent = row_indent("", levels=1)
            name = row.cells[0].text.replace(" [Member]", "").replace(" | ", ", ")
            yield Row((replace(row.cells[0], text=name),), bold=True)
        else:
            yield replace(row, indent=indent)


def _is_heading(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].left == 0


def _is_scaffold(row: Row, repeated: str) -> bool:
    return _is_heading(row) and (row.cells[0].text == repeated or row.cells[0].text.endswith(_SCAFFOLD))


def _scale_line(units: str) -> str:
    """'USD ($) shares in Thousands, $ in Millions' as '(USD in millions, shares in thousands, except per share…'."""
    scales = {what: scale.lower() for what, scale in _SCALE.findall(units)}
    shares = scales.pop("shares", "")
    currency = re.match(r"[A-Z]{3}(?= \()", units)
    money = f"in {next(iter(scales.values()))} of" if scales else "in whole"
    if not currency:
        return f"(shares in {shares})" if shares else ""
    exceptions = f"shares in {shares} and per share amounts" if shares else "share and per share amounts"
    return f"({money} {currency[0]}, except {exceptions})"
