"""Signs that a line gives only a part of what is asked for. The rankers take the nearest thing too readily."""

from corpus.model.fact import Fact
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.terms import FILLER, GENERAL, GUIDING, HALVES, MONTHS, MOVEMENT, NEUTRAL, stem_set, terms
from pipelines.figures.binding.wanted import Wanted
from pipelines.measures.vocabulary import METRICS, Metric

_PARTITIVES = ("] of our", "] of the", "] of its", "] of these")
_JOINTS = (",", "&", " and ")


def is_part(wanted: Wanted, candidate: Candidate, lacked: set[str], known: frozenset[str]) -> bool:
    """`lacked` are the phrase's terms that the line has in no wording, and `known` those that the phrase has."""
    item = wanted.item
    metric = METRICS[item.metric] if item.metric else None
    is_bare = item.is_whole or (item.counted and len(wanted.telling) == 1)

    def beyond(*fields: tuple[str, ...]) -> set[str]:
        said = {term for field in fields for term in field if term.isalpha() and term not in MONTHS}
        return said.difference(
            known, _words_of(metric), NEUTRAL, FILLER, GENERAL, MOVEMENT, GUIDING if wanted.forward else ()
        )

    if stated := candidate.stated:
        if not is_bare:
            return False
        if any(mark in stated.wording for mark in _PARTITIVES) or (item.counted and "%" in stated.quote and not metric):
            return True
        heading = () if item.counted else terms(stated.heading.rpartition(" > ")[2])
        is_balance = metric and metric.stock and metric.statements and metric.unit == "money"
        return bool(
            beyond(candidate.label, candidate.path, heading, candidate.column if is_balance else ())
        ) or _is_share(stated, item.counted)
    if item.is_whole:
        return bool(beyond(candidate.label, candidate.column))
    extra = beyond(candidate.label)
    if len(extra & HALVES) == 1 and HALVES.isdisjoint(known):
        return True
    if candidate.fact.table is None or "total" in candidate.label or not extra:
        return False
    if not lacked and known.isdisjoint({*candidate.label, *candidate.column} - NEUTRAL):
        return True  # Under 'Pension', 'Service cost' is one part of the pension cost.
    is_one_name = not any(joint in candidate.fact.label for joint in _JOINTS)
    # 'Overseas catering equipment' is not all that is overseas.
    return item.metric == "revenue" and is_one_name and len(extra) > 1 and candidate.label[-1] in extra and not lacked


def _is_share(fact: Fact, counted: bool) -> bool:
    """'580 employees, or 9% of the total'."""
    return counted and "% of" in fact.quote and ", or " in fact.quote


def _words_of(metric: Metric | None) -> frozenset[str]:
    return (
        stem_set((*(word for phrase in metric.asked for word in phrase), *metric.label_words))
        if metric
        else frozenset()
    )
