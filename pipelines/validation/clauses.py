"""A sentence reduced to what it asserts, so that a paraphrase can be compared with its source."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from corpus.model.dates import MONTH
from corpus.store.index.terms import stem
from corpus.text.periods import find_periods
from corpus.text.quantities import find_quantities
from pipelines.sentences.cues import PHRASES, any_of

UP, DOWN = "<up>", "<down>"
_DIRECTIONS = dict.fromkeys(PHRASES["plain_rise"], UP) | dict.fromkeys(PHRASES["plain_fall"], DOWN)
_CAUSE = any_of("because").replace(" ", r" (?:\w+ly )?")  # 'Due mainly to'.
_BREAK = re.compile(
    rf"\b(?P<cause>{_CAUSE})\b|\b(?P<offset>{any_of('offset')})\b|\b(?P<turn>while|whereas|but|although|though)\b"
    r"|(?P<stop>[;.](?=\s|$))|[,:](?=\s)|[()]|\b(?:and|as well as)\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(rf"{any_of('negation')}|\w+n't")
_COMPARED_YEAR = re.compile(rf"\b(?:{any_of('compare', 'weak_compare')})\b[^,;]*$", re.IGNORECASE)
_WORD = re.compile(rf"<[^<>]+>|{MONTH}\b|[^\W_]+(?:'t)?", re.IGNORECASE)
_HEDGE = rf"{any_of('forward')}|expect\w*|anticipat\w+|may|might|could|would|plans?|intends?|believes?|estimat\w+|if"
_CONDITIONS = {
    "hedged": re.compile(rf"\b(?:{_HEDGE})\b(?! \d)", re.IGNORECASE),
    "adjusted": re.compile(rf"\b(?:{any_of('adjusted')}|exclud\w+)\b", re.IGNORECASE),
}
# Words that assert nothing, and the verbs with which a summary reports its source.
_EMPTY = re.compile(
    r"a|an|the|of|in|on|at|for|with|as|its|it|their|they|we|our|us|s|is|are|was|were|be|been|has|have|had|that|this"
    r"|these|which|also|to|by|from|during|do|does|did|company|management|said|says|stated|states|noted|notes|reported"
    r"|reports|according|primarily|mainly|largely|partly|partially|fiscal|fy|year|compared|than|versus"
)


@dataclass(frozen=True, slots=True)
class Clause:
    terms: frozenset[str]
    """Stems, with one term for each direction and for each amount."""
    subject: frozenset[str]
    """What rises, falls or has an amount, with the words that lead up to it: 'In Chile, valve sales'."""
    negated: bool
    role: str
    """'cause' after 'due to', 'offset' after 'offset by', otherwise empty."""
    strand: int
    """Shared by an effect and its own causes."""

    @property
    def measures(self) -> bool:
        return any(map(_is_measure, self.terms))

    def follows_from(self, source: "Clause", whole_claim: frozenset[str]) -> bool:
        """'Sales rose' does not follow from 'valve sales rose', and a clause with an amount is taken whole."""
        has_amount = any(_is_measure(term) and term not in (UP, DOWN) for term in self.terms)
        essential = source.subject | source.terms if has_amount else source.subject
        same_subject = not self.measures or essential <= whole_claim
        same_role = self.role in ("", source.role)
        return self.terms <= source.terms and self.negated == source.negated and same_role and same_subject


def clauses(sentence: str) -> list[Clause]:
    """The sentence's clauses and list items, less their years."""
    text = _with_amounts_as_terms(_without_years(sentence))
    found: list[Clause] = []
    role, strand, start = "", 0, 0
    for joint in (*_BREAK.finditer(text), None):
        piece = text[start : joint.start() if joint else None]
        if terms(piece):
            leading = (clause.terms for clause in found if not clause.measures and not clause.role and not role)
            found.append(Clause(terms(piece), _subject(piece).union(*leading), _is_negated(piece), role, strand))
        if joint is None:
            break
        start, kind = joint.end(), joint.lastgroup
        if kind == "cause" and role and found:  # A second cause explains the clause just before it.
            strand += 1
            found.append(replace(found[-1], role="", strand=strand))
        strand += kind == "turn" or joint[0] == ";"
        role = kind if kind in ("cause", "offset") else "" if kind else role
    return found


def _subject(piece: str) -> frozenset[str]:
    before = takewhile(lambda word: not _is_measure(_term(word.lower())), _WORD.findall(piece))
    return terms(" ".join(before))


def _is_measure(term: str) -> bool:
    return term.startswith("<")


def _is_negated(piece: str) -> bool:
    return any(_NEGATION.fullmatch(word.lower()) for word in _WORD.findall(piece))


def terms(text: str) -> frozenset[str]:
    words = (word.lower() for word in _WORD.findall(text))
    return frozenset(_term(word) for word in words if not (_EMPTY.fullmatch(word) or _NEGATION.fullmatch(word)))


def years(sentence: str) -> set[tuple[int, bool]]:
    """Each year named, and whether it is only the base of a comparison."""
    dated = ((period.when.year, period.start) for period in find_periods(sentence))
    return {(year, bool(_COMPARED_YEAR.search(sentence, 0, start))) for year, start in dated if year}


def _without_years(sentence: str) -> str:
    """Only what `years` reports is taken out, so that no year escapes both checks."""
    for period in reversed(find_periods(sentence)):
        rest = sentence[period.start : period.end].replace(str(period.when.year), " ")
        sentence = sentence[: period.start] + rest + sentence[period.end :]
    return sentence


def conditions(sentence: str) -> set[str]:
    """The qualifications without which a sentence would say something else."""
    return {name for name, pattern in _CONDITIONS.items() if pattern.search(sentence)}


def _term(word: str) -> str:
    if word.startswith("<"):
        return word
    return _DIRECTIONS.get(word) or stem(word)


def _with_amounts_as_terms(sentence: str) -> str:
    for quantity in reversed(find_quantities(sentence)):
        term = f"<{'~'.join(map(str, quantity.values))}{quantity.unit}>"
        sentence = sentence[: quantity.start] + term + sentence[quantity.end :]
    return sentence
