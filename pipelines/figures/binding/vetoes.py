"""What rules a candidate out whatever the ranker thinks, and what allows it only to be offered."""

from collections.abc import Sequence

from corpus.model.fact import NUMBER, Basis
from pipelines.figures.binding.candidate import Candidate
from pipelines.figures.binding.pool import Term
from pipelines.figures.binding.terms import ADJUSTED, MOVEMENT, OWN_BASIS
from pipelines.figures.binding.wanted import Wanted
from pipelines.measures.vocabulary import METRICS

_SURE_WORDING = 0.75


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
    if wanted.due and str(wanted.due) not in (*candidate.label, *candidate.column, *candidate.path[-1:]):
        return "year due"
    return ""


def doubt(wanted: Wanted, phrase: Sequence[Term], candidate: Candidate) -> str:
    """Why a candidate may not be asserted, though it may be offered; empty if nothing speaks against it."""
    if not candidate.fact.digits_trusted:
        return "digits"
    names = (term for term in phrase if term.stem in wanted.names and term.stem not in candidate.everything)
    for term in names:
        if not any(weight > _SURE_WORDING and other <= candidate.everything for other, weight in term.alternatives):
            return "name"
    if candidate.stated and candidate.is_move and wanted.item.is_whole and MOVEMENT.isdisjoint(wanted.terms):
        return "movement"
    return ""


def _has_unit(wanted: Wanted, candidate: Candidate) -> bool:
    item, unit = wanted.item, candidate.unit
    if item.counted and (unit in ("per_share", "percent") or (unit == "money" and candidate.fact.scale_known)):
        return False
    if item.unit == "percent":
        return unit == "percent"
    if item.unit == "money" or (item.metric and item.is_whole and METRICS[item.metric].unit == "money"):
        return unit in ("money", "per_share", NUMBER, "count") or (not item.unit and item.moved)
    return not (item.metric and item.is_whole and METRICS[item.metric].unit == "percent" and unit == "money")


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
