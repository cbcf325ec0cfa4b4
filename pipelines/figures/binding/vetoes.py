"""What rules a candidate out whatever the ranker thinks, and what allows it only to be offered."""

from corpus.model.fact import NUMBER, Basis
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.pool import Pool
from pipelines.figures.binding.terms import (
    ADJUSTED,
    DECISIVE,
    FILLER,
    GENERAL,
    GUIDING,
    HALVES,
    MONTHS,
    MOVEMENT,
    NEUTRAL,
    OWN_BASIS,
    is_year,
    stem_set,
    terms,
)
from pipelines.figures.binding.wanted import Wanted
from pipelines.figures.lookalikes import is_lookalike
from pipelines.measures.vocabulary import METRICS, Metric


def veto(wanted: Wanted, candidate: Candidate) -> str:
    """Why a candidate cannot be what is wanted; empty if it can."""
    if candidate.stated and candidate.stated.negated:
        return "negation"
    if not _has_unit(wanted, candidate):
        return "unit"
    if not _has_basis(wanted, candidate):
        return "basis"
    if wanted.item.moved and not candidate.is_move:
        return "level"
    if wanted.due and not _is_due(wanted.due, candidate):
        return "year due"
    return ""


def doubt(wanted: Wanted, candidate: Candidate, lacked: set[str], known: frozenset[str], pool: Pool) -> str:
    """Why a candidate may be offered but not asserted; empty if nothing speaks against it.

    `lacked` are the phrase's terms that it has in no wording, and `known` the terms that the phrase accounts for.
    """
    if not candidate.fact.digits_trusted:
        return "digits"
    if lacked & wanted.names:
        return "name"
    if lacked & DECISIVE:
        return "qualifier"
    if (lacked & wanted.telling & pool.names_beside(candidate)) - NEUTRAL:
        return "another row"
    if wanted.item.metric and wanted.item.is_whole and _narrowing(candidate, METRICS[wanted.item.metric], known):
        return "part"
    if candidate.stated:
        is_level = bool(wanted.item.metric) and not wanted.due and MOVEMENT.isdisjoint(wanted.terms)
        return "movement" if candidate.is_move and is_level else ""
    if len(HALVES.intersection(candidate.label)) == 1 and HALVES.isdisjoint(known):
        return "part"
    is_revenue = wanted.item.metric == "revenue" and pool.is_disposal(candidate)
    return "lookalike" if is_revenue or is_lookalike(candidate.line, wanted.words) else ""


def _narrowing(candidate: Candidate, metric: Metric, known: frozenset[str]) -> set[str]:
    """The words by which a line may be less than the whole company's figure for a metric."""
    said = {*candidate.label, *candidate.path} if candidate.stated else {*candidate.label, *candidate.column}
    if candidate.stated and metric.unit != "count":
        said.update(terms(candidate.fact.heading.rpartition(" > ")[2]))
    own = stem_set(word for phrase in metric.asked for word in phrase) | stem_set(metric.label_words)
    plain = (term for term in said if term.isalpha() and term not in MONTHS)
    return set(plain).difference(known, own, NEUTRAL, FILLER, GENERAL, GUIDING, MOVEMENT)


def _is_due(year: int, candidate: Candidate) -> bool:
    """A column '2026-2027' is for neither year alone."""
    names = (candidate.label, candidate.column, candidate.path[-1:])
    return candidate.fact.table is not None and any([*filter(is_year, name)] == [str(year)] for name in names)


def _has_unit(wanted: Wanted, candidate: Candidate) -> bool:
    item, unit, fact = wanted.item, candidate.unit, candidate.fact
    if item.counted and (unit in ("per_share", "percent") or (unit == "money" and fact.scale_known)):
        return False
    asked = item.unit or (METRICS[item.metric].unit if item.metric and item.is_whole and not item.moved else "")
    if asked == "money":  # Speakers drop the currency from large amounts, and a table may not show one.
        return unit in ("money", "per_share", NUMBER) or (unit == "count" and (fact.scale > 0 or not candidate.stated))
    if asked == "percent":
        return unit == "percent"
    return asked != "amount" or unit != "percent"


def _has_basis(wanted: Wanted, candidate: Candidate) -> bool:
    is_guidance = candidate.fact.basis is Basis.GUIDANCE
    if wanted.forward and not is_guidance:
        return False
    if is_guidance and not wanted.forward and wanted.item.is_whole and not wanted.due:
        return False
    marked = candidate.is_adjusted and not ADJUSTED.isdisjoint((*candidate.label, *candidate.column))
    if wanted.basis is Basis.ADJUSTED:
        return candidate.is_adjusted or not (ADJUSTED | OWN_BASIS).isdisjoint(candidate.everything)
    return wanted.forward or not marked or not (ADJUSTED | OWN_BASIS).isdisjoint(wanted.terms)
