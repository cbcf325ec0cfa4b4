"""Signs that a line gives only a part of what is asked for. The rankers take the nearest thing too readily."""

from collections.abc import Iterable

from corpus.text.number_words import WORD_VALUES
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.terms import (
    FILLER,
    GENERAL,
    GUIDING,
    HALVES,
    MONTHS,
    MOVEMENT,
    NEUTRAL,
    stem_set,
    stems,
    terms,
)
from pipelines.figures.binding.wanted import Wanted
from pipelines.measures.vocabulary import METRICS
from pipelines.measures.words import words
from pipelines.sentences import StatedFact

_PARTITIVES = ("] of our", "] of the", "] of its", "That ", "Of the total")
_CAUSES = ("driven by", "due to", "offset by")
_CONFINES = {"each quarter": "quarter", "per quarter": "quarter", "in cash and #": "cash"}
_IDLE = (NEUTRAL | FILLER | GENERAL | MOVEMENT).difference(terms("continuing"))
_NOT_THE_COMPANY = frozenset(terms("discontinued forma investees"))
_LONGEST_NAME = 4
_JOINTS = (",", "&", " and ")


def is_part(wanted: Wanted, candidate: Candidate, lacked: set[str], known: frozenset[str]) -> bool:
    """`lacked` are the phrase's terms that the line has in no wording, and `known` those that the phrase has."""
    item = wanted.item
    metric = METRICS[item.metric] if item.metric else None
    known = known.union(*map(stems, metric.asked if metric else ()), GUIDING if wanted.forward else ())
    if candidate.stated:
        return _sentence_is_part(wanted, candidate, candidate.stated, known)
    if metric and item.is_whole:
        if metric.statements and _NOT_THE_COMPANY.intersection((*candidate.title, *candidate.heading)) - known:
            return True
        return bool(_beyond(known | stem_set(metric.label_words), candidate.label, candidate.column))
    if "total" in item.said and "current" in {*candidate.path} - known and "total" not in candidate.label:
        return True  # Under current liabilities stands only the current part.
    extra = _beyond(known, candidate.label)
    if len(extra & HALVES) == 1 and HALVES.isdisjoint(known):
        return True
    if candidate.fact.table is None or "total" in candidate.label or lacked or not extra:
        return False
    if known.isdisjoint(set(candidate.label) - NEUTRAL):
        return True  # Under 'Pension', 'Service cost' is one part of the pension cost.
    # 'Overseas catering equipment' is not all that is overseas.
    is_one_name = not any(joint in candidate.fact.label for joint in _JOINTS)
    return item.metric == "revenue" and is_one_name and len(extra) > 1 and candidate.label[-1] in extra


def _sentence_is_part(wanted: Wanted, candidate: Candidate, fact: StatedFact, known: frozenset[str]) -> bool:
    item = wanted.item
    metric = METRICS[item.metric] if item.metric else None
    if _is_confined(wanted, fact, known):
        return True
    if not (item.is_whole or (item.counted and len(wanted.telling) == 1)):
        # 'Revenue was $5 million, driven by valves' is not the valves' revenue.
        own = {*candidate.label, *candidate.path, *candidate.heading, *terms(fact.wording.partition("], ")[0])}
        afterthought = set(terms(fact.wording.partition("], ")[2]))
        is_aside = metric and item.words and afterthought.issuperset(stems(item.words))
        return bool(is_aside and own.isdisjoint(stems(item.words))) or "# of the [" in fact.wording
    if any(mark in fact.wording for mark in _PARTITIVES) or (
        item.counted and "# of" in fact.wording and "% of" in fact.quote
    ):
        return True
    # A part of the company goes by a short name. What follows 'to' is a purpose.
    above = [terms(text) for text in (*fact.path, *(() if item.counted else fact.heading.split(" > ")[-2:]))]
    names = [text for text in above if len(text) <= _LONGEST_NAME]
    is_balance = metric and metric.stock and metric.statements and metric.unit == "money"
    around = candidate.title if is_balance else () if metric else candidate.column
    if {"full", "part"} <= set(candidate.label):  # Full-time and part-time are everyone.
        known = known.union(terms("part time equivalent"))
    return bool(_beyond(known, terms(fact.label.partition(" to ")[0]), *names, around))


def _is_confined(wanted: Wanted, fact: StatedFact, known: frozenset[str]) -> bool:
    """The sentence ties the figure to something unasked: a cause's effect, a quarter, cash, an owner or more places."""
    before, _, after = fact.wording.partition("[")
    is_one = not any(word in WORD_VALUES or word.isdigit() or word == "top" for word in words(wanted.item.typed))
    if is_one and ("# largest" in before or "top #" in before):  # The ten largest customers are not the largest.
        return True
    effects = (before.partition(cause)[0] for cause in _CAUSES if cause in before)
    confines = list(effects)
    if wanted.item.counted:
        confines += (word for text in fact.path for word in text.split()[1:] if word.istitle())
        confines += (word for word in after.partition(", and ")[2].split()[:1] if word.istitle())
    unasked = (known.isdisjoint(terms(text)) and _beyond(known, terms(text)) for text in confines)
    return any(unasked) or any(mark in after and word not in wanted.terms for mark, word in _CONFINES.items())


def _beyond(known: frozenset[str], *fields: Iterable[str]) -> set[str]:
    """The words of some fields that could narrow a figure, and that the phrase does not account for."""
    said = {term for field in fields for term in field if term.isalpha() and term not in MONTHS}
    return said.difference(known, _IDLE)
