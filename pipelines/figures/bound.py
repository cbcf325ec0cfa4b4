"""A line that the ranker bound, as a value."""

from corpus.model.fact import NUMBER, Basis
from pipelines.figures.binding.terms import NEUTRAL, terms
from pipelines.figures.entry import Entry
from pipelines.figures.labels import item_name, lower_case, without_amounts
from pipelines.figures.value import Value
from pipelines.measures.expression import Item
from pipelines.measures.vocabulary import METRICS
from pipelines.sentences import StatedFact

_LONGEST_NAME = 90
_AS_PRINTED = "The document gives no scale or currency for this figure, so it is shown as printed."


def bound_value(entry: Entry, item: Item) -> Value:
    fact = entry.fact
    adjusted = fact.basis is Basis.ADJUSTED or (isinstance(fact, StatedFact) and fact.adjusted)
    non_gaap = adjusted or bool(item.metric and item.is_whole and METRICS[item.metric].non_gaap)
    remark = _AS_PRINTED if fact.unit == NUMBER else ""
    return Value(entry.value, fact.unit, _label(entry, item), fact.period, (entry,), non_gaap=non_gaap, remark=remark)


def _label(entry: Entry, item: Item) -> str:
    """A row goes by its printed name, if that says what it is. A sentence has none, and is quoted instead."""
    asked = item_name(item) if item.is_whole or not item.typed else item.typed
    if isinstance(entry.fact, StatedFact) and entry.fact.move and item.moved:
        return f"{asked} {'growth' if entry.fact.unit == 'percent' else 'change'}"
    if entry.fact.table is None:
        return asked
    printed = printed_name(entry)
    telling = set(terms(asked)) - NEUTRAL
    return printed if 2 * len(telling.intersection(terms(printed))) > len(telling) - 1 else f"{asked} (“{printed}”)"


def printed_name(entry: Entry) -> str:
    """A cell's row, with its nearest heading and its column; or the subject of a sentence."""
    fact = entry.fact
    label = without_amounts(fact.label).strip(" :") or "Total"
    if fact.table is None:
        return shortened(label)
    around = [lower_case(text.strip(" :")) for text in (*fact.path[-1:], fact.column) if text]
    return shortened(label) + (f" ({shortened('; '.join(around))})" if around else "")


def shortened(text: str, most: int = _LONGEST_NAME) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rpartition(' ')[0] or text[: most - 1]}…"
