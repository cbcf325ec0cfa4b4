"""The lines of a document that match a phrase by rule, each at its cost."""

from corpus.model.fact import Basis
from pipelines.figures.described import match_described, match_verbatim
from pipelines.figures.matching import match_whole
from pipelines.figures.neighbours import corrected, parts_in_notes
from pipelines.figures.sheet import Match, Sheet
from pipelines.figures.spelling import respelt
from pipelines.measures.expression import Item
from pipelines.measures.vocabulary import METRICS

_MOST_REMEMBERED = 500


def exact_matches(sheet: Sheet, item: Item, basis: Basis, own_name: frozenset[str]) -> tuple[Match, ...]:
    """`own_name` has the words of the company's name, which narrow nothing."""
    key = item, basis, own_name
    if (matches := sheet.memo.get(key)) is None:
        if item.metric and item.is_whole:
            matches = tuple(match_whole(sheet, item, METRICS[item.metric], basis, own_name))
        else:
            matches = tuple(match_described(sheet, respelt(item, sheet), basis, own_name))
        matches = (*corrected(sheet, item, basis, matches), *match_verbatim(sheet, item, basis))
        if item.metric and item.is_whole:
            matches += tuple(parts_in_notes(sheet, METRICS[item.metric], matches))
        if len(sheet.memo) > _MOST_REMEMBERED:
            sheet.memo.clear()
        sheet.memo[key] = matches
    return matches
