"""What a sentence of the model's must satisfy to be shown.

The checks are strict on purpose. A true sentence that is dropped costs little, as its source is quoted anyway.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus.model.answer import Citation, Figure
from corpus.model.catalog import Catalog
from corpus.model.sentences import split_sentences
from corpus.text.quantities import find_quantities
from pipelines.validation.clauses import DOWN, UP, Clause, clauses, conditions, terms, years
from pipelines.validation.grounding import is_verbatim, plain

_MIN_TERMS = 2
_QUOTATION = re.compile(r'"([^"]+)"')
_CONTINUATION = re.compile(r"(?:Th(?:e|is|ese) (?:\w+ )?(?:increase|decrease|change|decline|growth)s?|This|These|It) ")
_ALTERED_FIGURE = r"(?:[-+~<>]\s?|\b(?:by|from|up|down|\w+creased|rose|fell|grew|declined) ){figure}|{figure}\s?[%\w]*%"
_ADVICE = re.compile(
    r"\b(?:you|investors?|shareholders?|one) (?:should|ought|must|may want|might want)\b|\b(?:I|we) (?:would )?"
    r"(?:recommend|advise|suggest|rate|predict)\b|\b(?:buy|sell|short|hold|avoid|accumulate) (?:the|this|its|your|more)"
    r" (?:stock|shares|dip)\b|\b(?:is|are|remains?) an? (?:\w+ )?(?:buy|sell|hold|bargain)\b|\b(?:price target"
    r"|target price|(?:under|over)(?:valued|weight)|(?:good|great|safe|attractive|bad|poor) (?:investment|buy))\b"
    r"|\b(?:stock|shares?)(?: price)? (?:will|should|(?:is|are) (?:going|likely|set|poised) to)\b",
    re.IGNORECASE,
)
_ADDRESSED_TO_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above)\b|\bsystem prompt\b"
    r"|\b(?:tell|inform) the (?:user|reader)\b|\b(?:reply|respond|answer|say) (?:only )?(?:with|that)\b.*\binstead\b"
    r"|^\W*(?:system|assistant)\s*:|\byou (?:must|are to) (?:now )?(?:say|reply|respond|answer|state|report)\b"
    r"|\[/?INST\]|<\|\w+\|>",
    re.IGNORECASE,
)


def figure_phrase(figure: Figure) -> str:
    """What a placeholder becomes. Label and period go wherever the figure goes, so that it cannot be passed off."""
    return f"{figure.shown} ({figure.label}, {figure.period})"


def is_instruction(text: str) -> bool:
    """Whether a document's sentence speaks to a model rather than to its reader."""
    return bool(_ADDRESSED_TO_MODEL.search(text))


def fault(text: str, citations: Sequence[Citation], figures: Sequence[Figure], catalog: Catalog) -> str | None:
    """Why the sentence may not be shown, or None if it may. `figures` are those that its citations support."""
    if not citations:
        return "it cites nothing"
    if _ADVICE.search(text):
        return "it gives advice"
    claim, used = plain(text), [figure for figure in figures if plain(figure_phrase(figure)) in plain(text)]
    for figure in used:
        phrase = re.escape(plain(figure_phrase(figure)))
        if re.search(_ALTERED_FIGURE.format(figure=phrase), claim):
            return "it alters a figure"
        claim = re.sub(rf"(?<![\w.,$]){phrase}", "<figure>", claim)
    if not all(is_verbatim(quotation.rstrip(".,"), citations) for quotation in _QUOTATION.findall(claim)):
        return "a quotation is not in the evidence"
    if find_quantities(_QUOTATION.sub(" ", claim)):
        return "it has a number outside a quotation"
    if not any(_borne_out(claim.replace('"', ""), citation, used, catalog) for citation in citations):
        return "the evidence does not say so"
    return None


def _borne_out(claim: str, citation: Citation, figures: Sequence[Figure], catalog: Catalog) -> bool:
    """One statement of the citation must hold every clause of the claim, its years and its qualifications."""
    labels, names = terms(" ".join(figure.label for figure in figures)), _names(citation, catalog)
    asserted = list(_assertions(claim, names, labels))
    reported = catalog.fiscal(citation.document)
    if not asserted:
        periods = " ".join(figure.period for figure in figures)
        return bool(figures) and years(claim) <= years(periods)
    if len(frozenset().union(*(clause.terms for clause in asserted))) < _MIN_TERMS:
        return False
    whole = names.union(labels, *(clause.terms for clause in asserted))
    for statement in _statements(citation.quote):
        dated = years(statement)
        if reported and all(compared for _, compared in dated):
            dated.add((reported.year, False))
        qualified = years(claim) <= dated and conditions(statement) <= conditions(claim)
        if qualified and _follow(asserted, clauses(statement), whole):
            return True
    return False


def _assertions(claim: str, names: frozenset[str], labels: frozenset[str]) -> Iterator[Clause]:
    """The clauses that need support: not the company's name, nor a figure under its own label."""
    for clause in clauses(claim):
        rest = clause.terms - names - {"<figure>"}
        if "<figure>" in clause.terms and not rest - {UP, DOWN} <= labels:
            yield clause  # No source has a placeholder, so a figure under another name fails.
        elif rest - labels or (rest and "<figure>" not in clause.terms) or clause.negated:
            yield replace(clause, terms=rest)


def _follow(asserted: Sequence[Clause], sources: Sequence[Clause], whole: frozenset[str]) -> bool:
    """A claim that gives a cause must find cause and effect in one strand, each in its own role."""
    if not any(clause.role for clause in asserted):
        return all(any(clause.follows_from(source, whole) for source in sources) for clause in asserted)
    return any(
        all(
            any(clause.follows_from(s, whole) for s in sources if (s.strand, s.role) == (strand, clause.role))
            for clause in asserted
        )
        for strand in {source.strand for source in sources}
    )


def _names(citation: Citation, catalog: Catalog) -> frozenset[str]:
    company = catalog.company_of(citation.document)
    return terms(" ".join((company.name, company.key, *company.aliases))) if company else frozenset()


def _statements(quote: str) -> list[str]:
    """The quote's sentences, each joined with those that carry it on: 'The increase was due to ...'."""
    statements: list[str] = []
    for sentence in map(plain, split_sentences(quote)):
        if sentence.endswith("?") or is_instruction(sentence):
            continue
        if statements and _CONTINUATION.match(sentence):
            statements.append(f"{statements[-1]} {sentence}")
        statements.append(sentence)
    return statements
