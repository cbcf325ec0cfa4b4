"""A printed figure as a value."""

import re
from dataclasses import replace

from corpus.model.fact import Basis, Statement
from pipelines.figures import arithmetic
from pipelines.figures.entry import Entry, current_and_noncurrent
from pipelines.figures.labels import entry_label, item_name
from pipelines.figures.ledger import Ledger
from pipelines.figures.sheet import Sheet
from pipelines.figures.value import UnsureError, Value
from pipelines.measures.expression import Item
from pipelines.measures.vocabulary import METRICS

_LATER = frozenset({"noncurrent", "longterm", "net", "less", "current", "portion"})
_WHICH_PART = re.compile(r",? \(?(?:non-?)?current\)?$|^(?:non-?)?current (?:portion of )?", re.I)


def value_of(entry: Entry, label: str) -> Value:
    return Value(entry.value, entry.fact.unit, label, entry.fact.period, (entry,))


def as_printed(ledger: Ledger, entry: Entry, item: Item) -> Value:
    """Raises `UnsureError` if other lines fit as well, unless they are the other parts of one figure."""
    if entry.rivals:
        return _with_rivals((entry, *entry.rivals), item)
    label = entry_label(entry, item)
    if "current" not in label.lower() and has_noncurrent_part(entry, ledger.sheet(entry.document)):
        label += " (current)"
    non_gaap = entry.fact.basis is Basis.ADJUSTED or bool(item.metric and METRICS[item.metric].non_gaap)
    return replace(value_of(entry, label), non_gaap=non_gaap)


def _with_rivals(lines: tuple[Entry, ...], item: Item) -> Value:
    if current_and_noncurrent(lines):
        summed = arithmetic.total([value_of(part, which_part(part)) for part in lines])
        return replace(summed, label=f"total {_WHICH_PART.sub('', lines[0].fact.label).lower()}")
    if lines[0].fact.statement is Statement.COVER:
        summed = arithmetic.total([value_of(part, part.fact.column or part.fact.label) for part in lines])
        return replace(summed, label=f"{item_name(item)}, all classes")
    raise UnsureError(item, lines)


def which_part(entry: Entry) -> str:
    return "current" if "current" in entry.line.near else "non-current"


def has_noncurrent_part(entry: Entry, sheet: Sheet) -> bool:
    """Whether a current balance has a namesake further down the balance sheet, which it does not include."""
    line = entry.line
    if entry.fact.statement is not Statement.BALANCE or "current" not in line.near or not line.label:
        return False
    others = (other for other in sheet.tables[entry.fact.table] if other.first.row > entry.fact.row)
    return any(set(line.label) <= set(other.label) <= {*line.label, *_LATER} for other in others)
