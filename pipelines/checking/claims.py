"""Reading a draft as claims: each figure, with the question whose answer it should be.

A draft says each thing once. So what a clause leaves out, be it company, period, segment or line, is taken from the
clauses, sentences and headings before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from corpus.model.catalog import Catalog
from corpus.model.company import Company
from corpus.model.sentences import split_sentences
from corpus.text.quantities import Quantity
from corpus.text.tokens import tokens
from corpus.text.when import When
from pipelines.checking import wording
from pipelines.checking.clauses import Clause, split_clauses
from pipelines.checking.dating import Dating, date_clauses, period_words, sentence_period
from pipelines.checking.sentence import Sentence, read_sentence
from pipelines.checking.subjects import Topic, heading_topic, measure_of, read_topic
from pipelines.checking.wording import Role
from pipelines.language.cues import find_cues
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS
from pipelines.plan import Lean

_RESTATES = re.compile(r"\W*(?:or\b|$)", re.I)
_BRACKETED = re.compile(r"\s*\(\W*")
_ROUGH_DIGITS = 2  # 'About 100' is still told from 140.


@dataclass(frozen=True, slots=True)
class Claim:
    written: str
    """The figure as the draft writes it."""
    quantity: Quantity
    """Negative if it is a fall."""
    company: str
    measures: tuple[str, ...]
    """What it may measure, likeliest first. Empty when that cannot be told."""
    period: str
    is_change: bool = False
    is_base: bool = False
    """It is what the figure before it is compared with."""
    arrives_by: Lean = Lean.NONE
    """The move that is said to have led to it: 'improved to'."""
    lower_is_better: bool | None = None
    """None when its line is no known metric."""
    loss: bool = False
    """Its line is worded as a loss, a deficit or an outflow."""
    approximate: bool = False
    bound: int = 0
    """1 for 'more than', -1 for 'less than'."""
    scale: int = 0
    """The power of ten that a heading gives to amounts written without one."""

    def question(self, measure: str, period: str | None = None) -> str:
        return f"{self.company} {measure} {self.period if period is None else period}".strip()

    @property
    def precision(self) -> Decimal:
        """What its last digit is worth. After 'about', trailing zeros are not digits."""
        exact = self.quantity.precision
        if not self.approximate or self.quantity.decimals or not self.quantity.value:
            return exact
        number = self.quantity.value.normalize()
        digits = max(len(number.as_tuple().digits), _ROUGH_DIGITS)
        return max(exact, Decimal(1).scaleb(number.adjusted() + 1 - digits))


@dataclass(frozen=True, slots=True)
class _Setting:
    """What earlier words have established."""

    company: str = ""
    period: When = field(default_factory=When)
    heading: Topic = field(default_factory=Topic)
    topic: Topic = field(default_factory=Topic)
    scale: int = 0


def read_claims(draft: str, catalog: Catalog) -> Iterator[Claim]:
    setting = _Setting()
    for written in split_sentences(draft):
        sentence = read_sentence(written, catalog)
        if sentence.figures:
            claims, setting = _sentence_claims(sentence, setting)
            yield from claims
        else:
            setting = _set_by(sentence, setting)


def _set_by(sentence: Sentence, setting: _Setting) -> _Setting:
    """The setting after a heading, or a sentence without figures."""
    bare = sentence.bare
    scales = (cue.value for cue in find_cues([token.text.lower() for token in tokens(bare)]) if cue.group == "scale")
    scale = int(next(scales, 0))
    return _Setting(
        _company_words(sentence.companies[0].company) if sentence.companies else setting.company,
        setting.period if wording.looks_ahead(bare) else sentence_period(sentence, setting.period),
        setting.heading if sentence.text.endswith((".", "!", "?")) else heading_topic(bare),
        scale=scale or setting.scale,
    )


def _sentence_claims(sentence: Sentence, setting: _Setting) -> tuple[list[Claim], _Setting]:
    clauses = split_clauses(sentence)
    roles = _roles(clauses)
    datings = date_clauses(sentence, clauses, roles, setting.period)
    company, topic = setting.company, replace(setting.topic, part="", rate="")
    claims: list[Claim] = []
    for clause, role, dating in zip(clauses, roles, datings, strict=True):
        own_company = _company_words(clause.companies[0].company) if clause.companies else company
        own_topic = read_topic(clause, topic, setting.heading)
        claim, own_topic = _claim(sentence, clause, role, dating, own_company, own_topic)
        claims.append(replace(claim, measures=() if _repeats(claim, claims) else claim.measures, scale=setting.scale))
        if role is not Role.BASE or not claims[1:]:
            company, topic = own_company, own_topic
    main = [dating.period for dating, role in zip(datings, roles, strict=True) if role is not Role.BASE]
    period = main[0] if main and not wording.looks_ahead(sentence.bare) else setting.period
    return claims, replace(setting, company=company, topic=topic, period=period)


def _roles(clauses: list[Clause]) -> list[Role]:
    roles = [wording.role_of(clause.before, clause.figure, clause.after) for clause in clauses]
    for index, (last, clause) in enumerate(pairwise(clauses), 1):
        if roles[index] is Role.LEVEL:
            roles[index] = _role_after(last, roles[index - 1], clause)
    return roles


def _role_after(last: Clause, last_role: Role, clause: Clause) -> Role:
    """The role of a figure that its own words leave open: '(2023: $7 billion)', 'up $1 billion, or 14%'."""
    if wording.ABOVE_OR_BELOW.fullmatch(last.after) or (clause.periods and _BRACKETED.fullmatch(clause.before)):
        return Role.BASE
    is_share = clause.after.split()[:1] == ["of"] and last_role is Role.CHANGE
    return last_role if _RESTATES.match(clause.before) and not is_share else Role.LEVEL


def _claim(
    sentence: Sentence, clause: Clause, role: Role, dating: Dating, company: str, topic: Topic
) -> tuple[Claim, Topic]:
    measures, topic = measure_of(clause, sentence.wording(clause.figure), role, topic)
    figure, period = clause.figure, period_words(dating.period)
    lower_is_better = _lower_is_better(topic)
    improves_by_falling = bool(lower_is_better or topic.loss)
    falls = topic.move in (Lean.DOWN, Lean.BETTER if improves_by_falling else Lean.WORSE)
    if role is Role.CHANGE and falls and figure.value > 0:
        figure = replace(figure, value=-figure.value)
    if dating.since:
        period = f"from {period_words(dating.since)} to {period or 'latest quarter'}"
    claim = Claim(
        sentence.wording(figure),
        figure,
        company,
        measures if clause.clear and wording.is_asserted(clause.before) else (),
        period,
        is_change=role is Role.CHANGE,
        is_base=role is Role.BASE,
        arrives_by=wording.arrival(clause.before) if role is Role.LEVEL else Lean.NONE,
        lower_is_better=lower_is_better,
        loss=topic.loss,
        approximate=wording.is_approximate(clause.before) or figure.unit == "basis points",
        bound=wording.bound_of(clause.before),
    )
    return claim, topic


def _lower_is_better(topic: Topic) -> bool | None:
    key = read_item(topic.line).metric
    return METRICS[key].lower if key else None


def _repeats(claim: Claim, earlier: list[Claim]) -> bool:
    """A second figure for the very same thing in one sentence means that something in it was not understood."""
    asked = (claim.company, claim.measures, claim.period, claim.quantity.unit)
    return any(asked == (other.company, other.measures, other.period, other.quantity.unit) for other in earlier)


def _company_words(company: Company) -> str:
    return f"${company.ticker}" if company.ticker else company.name
