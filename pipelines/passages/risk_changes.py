"""Risk factors added and dropped from one filing to the next."""

from collections.abc import Sequence

from corpus.model.answer import Style
from corpus.model.document import Document, Form
from corpus.model.passage import Passage, Section
from corpus.store.index.terms import terms
from corpus.store.library import Library
from pipelines.passages.inquiry import Inquiry
from pipelines.passages.quotes import Entry, Quote, Remark
from pipelines.passages.risks import RiskFactor, risk_factors
from pipelines.passages.windows import opening

_SAME_HEADLINE = 0.6
"""The overlap of their telling words at which two headlines are one risk reworded."""
_SAME_BODY = 0.3
"""The share of its runs of words that the other filing must have for a risk to count as moved or merged, not new."""
_RUN = 4
_CHANGES_SHOWN = 6
_STATEMENT_WORDS = 80
_FORMULAIC = frozenset(
    terms("adversely affect business financial condition results operations material harm impact negatively risks may")
)


def changed_risks(inquiry: Inquiry, library: Library) -> list[Entry]:
    """Between the annual report asked about and the one before it; failing that, the newest 10-Q's updates.

    A quarterly report only updates the annual list, so nothing counts as dropped from it.
    """
    plan = inquiry.plan
    held = [d for d in plan.catalog.of(inquiry.company) if not d.identity.amendment] if inquiry.company else []
    asked = [document for document in held if document in inquiry.own_documents]
    annual, quarterly = [d for d in asked if d.form.is_annual][:1], [d for d in asked if d.form is Form.QUARTERLY][:1]
    for newer in (*annual, *quarterly):
        older = next((d for d in held if d.form.is_annual and d.dated < newer.dated), None)
        passages = inquiry.passages[newer.id]
        if older and (entries := _changes(newer, passages, older, library.passages(older.id, plan.request.audience))):
            return entries
    return []


def _changes(newer: Document, new: Sequence[Passage], older: Document, old: Sequence[Passage]) -> list[Entry]:
    now, before = risk_factors(newer, new), risk_factors(older, old)
    if not now and not newer.form.is_annual:
        return _statement(newer, new)
    if not (now and before):
        return []
    added = _unmatched(now, before, old)
    if newer.form.is_annual:
        found = {"Added": added, "Dropped": _unmatched(before, now, new)}
    else:
        found = {"Added": added, "Updated": [factor for factor in now if factor not in added]}
    counts = " and ".join(f"{len(factors) or 'none'} {change.lower()}" for change, factors in found.items())
    lead = f"Risk factors in the {newer.title}, against the {older.title}: {counts}."
    entries: list[Entry] = [
        Remark(lead, Style.LEAD, () if any(found.values()) else (now[0].headline, before[0].headline))
    ]
    for change, factors in found.items():
        entries += _listed(change, [factor.headline for factor in factors])
    return [*entries, Remark("A risk that was only reworded, moved or merged is not counted.")]


def _statement(report: Document, passages: Sequence[Passage]) -> list[Entry]:
    """A 10-Q that lists no risks says that nothing has changed, or points to the annual report."""
    section = [passage for passage in passages if passage.section is Section.RISK_FACTORS and passage.table is None]
    if not section:
        return []
    lead = Remark(f"The {report.title} lists no new risk factors.", Style.LEAD)
    return [lead, opening(report, section[0], _STATEMENT_WORDS)]


def _listed(change: str, quotes: Sequence[Quote]) -> list[Entry]:
    heading = change if len(quotes) <= _CHANGES_SHOWN else f"{change} (the first {_CHANGES_SHOWN})"
    return [Remark(heading, Style.HEADING), *quotes[:_CHANGES_SHOWN]] if quotes else []


def _unmatched(
    factors: Sequence[RiskFactor], others: Sequence[RiskFactor], filing: Sequence[Passage]
) -> list[RiskFactor]:
    """Those that the other filing has neither under a like headline nor in the same words."""
    headlines = [_telling(other.headline.text) for other in others]
    runs = {run for passage in filing if passage.section is Section.RISK_FACTORS for run in _runs(passage.text)}

    def is_matched(factor: RiskFactor) -> bool:
        own, body = _telling(factor.headline.text), _runs(factor.body)
        reworded = any(2 * len(own & other) >= _SAME_HEADLINE * (len(own) + len(other)) for other in headlines)
        return reworded or (bool(body) and len(body & runs) >= _SAME_BODY * len(body))

    return [factor for factor in factors if not is_matched(factor)]


def _telling(text: str) -> set[str]:
    return set(terms(text)) - _FORMULAIC


def _runs(text: str) -> set[tuple[str, ...]]:
    stems = terms(text)
    return {tuple(stems[start : start + _RUN]) for start in range(len(stems) - _RUN + 1)}
