"""Management's own reasons for a change in a figure."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache, partial

from corpus.model.answer import Answer, Figure
from corpus.model.dates import MONTH
from corpus.model.passage import Passage, Section
from corpus.model.period import FiscalPeriod
from corpus.text.quantities import find_quantities
from pipelines.evidence import Excerpt
from pipelines.measures.expression import items
from pipelines.measures.vocabulary import METRICS
from pipelines.prose.asking import CAUSE, years_spoken_of
from pipelines.prose.excerpts import CITATIONS, present
from pipelines.prose.reply import PROJECTION, Entry, Quote
from pipelines.prose.selection import Pick, select
from pipelines.prose.spans import BULLET, same_paragraph
from pipelines.prose.tables import quote_table
from pipelines.retrieval.inquiry import Inquiry
from pipelines.retrieval.ranking import heading_of, stemmed_sentences
from pipelines.retrieval.vocabulary import vocabulary
from pipelines.retrieval.words import stemmed, words

_CHANGE = re.compile(
    r"\b(?:increase|decrease|declin|gr[eo]w|rose|fell|higher|lower|improve|change|drop|up\b|down\b|flat|compared)", re.I
)
_MOVEMENT = re.compile(
    r"\b(?:(?P<up>increas\w+|gr[eo]w\w*|ris(?:e|ing)|rose|higher|up|jump\w*|improv\w+|expan\w+|surg\w+)"
    r"|decreas\w+|declin\w+|fall\w*|fell|lower|down|drop\w*|reduc\w+|shr[ia]nk|contracted)\b",
    re.IGNORECASE,
)
_REPORTS_A_CHANGE = re.compile(r"(?!Th(?:e|is|ese) |It )[^,]{3,70}? (?:increased|decreased|declined|grew|rose|fell)\b")
"""A sentence that turns to another figure, so that its causes are not those of the sentence before."""
_COST_RATIO = re.compile(
    r"(?=.*\bas a percent(?:age)? of (?:net |total )?(?:sales|revenue)).{0,50}?\b(?:costs?|expenses?|SG&A|R&D)\b",
    re.IGNORECASE,
)
"""Many reports explain a margin only through each cost's share of sales."""
_HYPOTHETICAL = re.compile(r"\b(?:could|may|might|would)\b")
_QUARTER = re.compile(r"three[- ]months?|(?:first|second|third|fourth) quarter|\bQ[1-4]\b|(?:12|13|14) weeks", re.I)
_YEAR_TO_DATE = re.compile(
    r"(?:six|nine)[- ]months?|first half|year[- ]to[- ]date|(?:24|26|36|39) weeks", re.IGNORECASE
)
_CONSIDERED = 10
_OWN_MERIT = 0.4
"""How much of its passage's score a sentence sheds: the passage that repeats a figure's name seldom explains it."""
_NO_CAUSE, _NO_CHANGE, _OTHER_SPAN, _OTHER_YEAR, _SPECULATIVE = 0.45, 0.75, 0.6, 0.3, 0.5
_OTHER_WAY, _SEGMENT, _UNCERTAIN = 0.75, 0.8, 0.92
_OTHER_AMOUNT, _ROUNDING = 0.5, Decimal("0.05")
_STATED = re.compile(
    r"\b(?:was|were|totaled|(?:in|de)creased\b[^a-z]*(?:[mb]illion[^a-z]*(?:or[^a-z]*)?)?to) (?:approximately )?"
)
_LATER = 0.4
"""What an explanation loses by standing at the end of management's discussion."""
_WORTH_QUOTING = 0.75
_OTHER_SUBJECT, _INHERITED = 0.3, 0.8
_A_PART, _LEAST_COVERED = 0.4, 0.35
"""Under the figure's own heading, why a part of it moved is some of why it did."""
_LEAD_IN = re.compile(r"([A-Z][^.:—–]{2,60}?)(?: \([^()]*\))?(?: ?[—–]|[.:] )")
_MOVED = re.compile(
    r"\b(?:increase|decrease|decline|growth|change|improvement|reduction)s? (?:in|of) (?=[a-zA-Z])"
    r"|\b(?:items|factors) (?:that )?(?:impact|affect)(?:ed|ing) ",
    re.I,
)
_OPENER = re.compile(r"^(?:In|For|On|During|Excluding|Overall|Additionally|However|Compared)\b[^,]*,(?: \d{4},)?")
_PREPOSITIONS = frozenset({"of", "for", "in", "from", "at", "as", "on", "during", "excluding", "including"})
_VERB = re.compile(
    r"\b(?:increased|decreased|declined|grew|rose|fell|improved|expanded|contracted|was|were|is|are|reflect\w+|totaled"
    r"|resulted|benefited|remained|included|consisted|primarily|due|compared)\b"
)
_NEUTRAL = re.compile(
    rf"\d.*|{MONTH}|net|total|consolidated|worldwide|global|overall|company|operating|expenses?|percent(?:age)?|rate"
    r"|years?|quarters?|months?|weeks?|ended|first|second|third|fourth|three|six|nine|half|periods?|prior|[bm]illion"
    r"|increases?|decreases?|declines?|changes?|growth|improvement|used|provided|cash|flows?|activities|q[1-4]",
    re.IGNORECASE,
)
"""Words of a subject that do not make it another figure."""


@dataclass(frozen=True, slots=True)
class _Change:
    """What is known of the change to be explained."""

    period: FiscalPeriod | None
    direction: int
    figure: Figure | None


def reasons(inquiry: Inquiry, excerpts: Sequence[Excerpt], draft: Answer | None) -> list[Entry]:
    """Causal sentences whose subject is the figure, for the period asked about. `draft` gives the figure's change."""
    periods = inquiry.plan.fiscal_periods(inquiry.company) if inquiry.company else ()
    moved = [line.text for line in draft.lines if line.text.startswith(("Up ", "Down "))] if draft else []
    figures = [f for f in draft.figures if inquiry.company and f.company == inquiry.company.key] if draft else []
    change = _Change(max(periods, default=None), _direction([*moved, inquiry.plan.topic][0]), next(iter(figures), None))
    excerpts = [replace(excerpt, score=excerpt.score * _by_order(inquiry, excerpt)) for excerpt in excerpts]
    picks = select(inquiry, excerpts, _CONSIDERED, partial(_explains, inquiry, change))
    if picks and not CAUSE.search(picks[0].quote.text):
        picks[1:1] = [Pick(quote, picks[0].score) for quote in _table_of_factors(inquiry, picks[0].quote)]
    taken = {place for line in without_pointers(draft).lines for place in line.citations} if draft else ()
    return present(inquiry, picks, room=max(2, CITATIONS - len(taken)), near=_WORTH_QUOTING)


def without_pointers(draft: Answer) -> Answer:
    """Less the other pages that print the figure, whose place among the first citations the reasons need."""
    return replace(
        draft, lines=tuple(line for line in draft.lines if not line.citations or any(map(str.isdigit, line.text)))
    )


def _table_of_factors(inquiry: Inquiry, quote: Quote) -> list[Quote]:
    """A change stated without a reason is often broken down in the table after it."""
    following = inquiry.passages[quote.document.id][quote.passage.number + 1 :][:1]
    tables = [each for each in following if each.table is not None and each.heading == quote.passage.heading]
    return [quote_table(quote.document, table, inquiry.query) for table in tables]


def _explains(inquiry: Inquiry, change: _Change, excerpt: Excerpt, place: int) -> float:
    passage = excerpt.passage
    if passage.table is not None:
        return 0 if change.figure else _NO_CAUSE
    sentences = [sentence for sentence, _ in stemmed_sentences(passage)]
    sentence = sentences[place]
    goes_on = place + 1 < len(sentences) and not _REPORTS_A_CHANGE.match(sentences[place + 1])
    goes_on = goes_on and (same_paragraph(passage, place + 1) or sentences[place + 1].startswith(("The ", "This ")))
    thought = " ".join(sentences[place : place + 1 + goes_on])
    caused, changed = CAUSE.search(thought), _CHANGE.search(thought)
    if change.figure and not (caused or _MOVEMENT.search(sentence)):
        return 0
    factor = _of_period(inquiry, change.period, excerpt, sentences[: place + 1]) * _of_whole(inquiry, passage, sentence)
    factor *= (1 if caused else _NO_CAUSE) * (1 if changed else _NO_CHANGE)
    through_costs = _is_a_result(inquiry) and bool(_COST_RATIO.match(sentence))
    factor *= _OTHER_WAY if change.direction * _direction(sentence) * (-1 if through_costs else 1) < 0 else 1
    factor *= _OTHER_AMOUNT if change.figure and _states_another(sentence, change.figure) else 1
    if passage.section is Section.RISK_FACTORS or _HYPOTHETICAL.search(sentence) or _is_a_forecast(inquiry, sentence):
        factor *= _SPECULATIVE
    subject = max(_as_subject(inquiry, _setting(passage, sentence), sentence), _INHERITED * through_costs)
    unrelated = subject <= _OTHER_SUBJECT and not (passage.section is Section.MDA and _is_a_result(inquiry))
    if change.figure and (unrelated or passage.section is Section.RISK_FACTORS):
        return 0  # Why another line moved, or what might move this one, is no reason for the figure shown.
    return float(factor * subject / excerpt.score**_OWN_MERIT)


def _is_a_forecast(inquiry: Inquiry, sentence: str) -> bool:
    """What is expected is no reason for what has been reported."""
    return bool(inquiry.plan.periods and not inquiry.plan.forward and PROJECTION.search(sentence))


def _is_a_result(inquiry: Inquiry) -> bool:
    """A profit or a margin moves because the lines above it do."""
    keys = (item.metric for measure in inquiry.plan.measures for item in items(measure) if item.metric)
    return any(METRICS[key].sign == "profit" or key.endswith("margin") for key in keys)


def _states_another(sentence: str, figure: Figure) -> bool:
    """'Sales were $2 billion' is about a part of the company when its sales were $9 billion."""
    if not (stated := _STATED.search(sentence)):
        return False
    amounts = [q for q in find_quantities(sentence) if q.start == stated.end() and q.unit == figure.unit]
    return any(abs(abs(q.values[0]) - abs(figure.value)) > abs(figure.value) * _ROUNDING for q in amounts)


def _direction(text: str) -> int:
    """1 if the first movement that a text names is upward, -1 if downward, 0 if it names none."""
    movement = _MOVEMENT.search(text)
    return 0 if movement is None else 1 if movement["up"] else -1


def _setting(passage: Passage, sentence: str) -> str:
    """The stems of the headings over a sentence, and of the name with which its paragraph or its list is led in."""
    above = passage.text[: passage.text.find(sentence) + len(sentence)].split("\n")
    lead = _LEAD_IN.match(next((line for line in reversed(above) if not BULLET.match(line)), ""))
    return heading_of(passage) + (stemmed(lead[1]) if lead else "")


def _as_subject(inquiry: Inquiry, setting: str, sentence: str) -> float:
    """1 when the sentence is about the figure and nothing narrower: 'net sales', but not 'cost of sales'."""
    query, subject = inquiry.query, _subject(sentence)
    stems = stemmed(subject)
    if not any(concept.strength(stems) for concept in query.essentials):
        whole = all(concept.strength(setting) for concept in query.essentials)
        inherited = query.coverage(setting) * (1 if not _telling(subject) else _A_PART * whole)
        return _OTHER_SUBJECT + (_INHERITED - _OTHER_SUBJECT) * inherited
    named = {place for concept in query.essentials for span in concept.places(stems) for place in span}
    others = {place: word for place, word in enumerate(words(subject)) if place not in named and _telling(word)}
    if max((place for place in (*named, *others) if place < _head_end(subject, named)), default=None) in others:
        return _OTHER_SUBJECT
    exact = _OTHER_SUBJECT + (1 - _OTHER_SUBJECT) / (1 + len(others))
    return exact * (_LEAST_COVERED + (1 - _LEAST_COVERED) * query.coverage(stems + setting) ** 2)


def _head_end(subject: str, named: Container[int]) -> int:
    """Where the subject's own noun ends and its qualifiers begin: after 'sales' in 'sales of pots'."""
    tokens = words(subject)
    ends = (place for place, word in enumerate(tokens) if place and place not in named and word in _PREPOSITIONS)
    return next(ends, len(tokens))


def _subject(sentence: str) -> str:
    """What a sentence says has moved: the X of 'the increase in X was…', or else the words before its verb."""
    moved = _MOVED.search(sentence)
    verb = _VERB.search(sentence)
    if moved and (verb is None or moved.start() <= verb.start()):
        return _VERB.split(sentence[moved.end() :], maxsplit=1)[0]
    return _OPENER.sub("", sentence[: verb.start()] if verb else sentence)


def _telling(text: str) -> bool:
    known = vocabulary().ignored
    return any(word.lower() not in known and not _NEUTRAL.fullmatch(word) for word in words(text))


def _of_whole(inquiry: Inquiry, passage: Passage, sentence: str) -> float:
    """Each segment is explained in the same words as the company, under a heading that the question does not name."""
    heading = passage.heading.rpartition(" > ")[2]
    if "consolidated" in passage.heading.lower() and "segment" not in heading.lower():
        return 1
    segmental = passage.section is Section.SEGMENTS or "segment" in f"{passage.heading} {_subject(sentence)}".lower()
    named = len(inquiry.query.essentials) > 1 and inquiry.query.coverage(stemmed(heading)) > 0
    return _SEGMENT if segmental and not named else _UNCERTAIN


def _by_order(inquiry: Inquiry, excerpt: Excerpt) -> float:
    """The company is discussed before its parts, so of two like explanations the earlier is the company's."""
    discussion = [each.number for each in inquiry.passages[excerpt.document.id] if each.section is Section.MDA]
    if excerpt.passage.section is not Section.MDA:
        return 1 - _LATER / 2
    return 1 - _LATER * discussion.index(excerpt.passage.number) / len(discussion)


def _of_period(inquiry: Inquiry, period: FiscalPeriod | None, excerpt: Excerpt, sentences: Sequence[str]) -> float:
    """A report explains several years, and a quarter beside the year to date. The last words to name one decide."""
    reported = inquiry.plan.catalog.fiscal(excerpt.document)
    period = period or reported
    if period is None or inquiry.company is None:
        return 1
    context = [*reversed(sentences), excerpt.passage.heading]
    years = next(filter(None, map(years_spoken_of, context)), [reported.year if reported else period.year])
    if max(years) not in (
        period.year,
        inquiry.plan.catalog.calendar(inquiry.company).period(period).end.year,
    ):
        return 0 if inquiry.candidates[excerpt.document.id].years else _OTHER_YEAR
    told = next(filter(_names_a_span, context), "")
    wanted, other = (_QUARTER, _YEAR_TO_DATE) if period.months == 3 else (_YEAR_TO_DATE, _QUARTER)
    return _OTHER_SPAN if other.search(told) and not wanted.search(told) else 1


@lru_cache(maxsize=256)
def _names_a_span(text: str) -> bool:
    """Cached because every sentence of a passage looks back over those before it."""
    return bool(_QUARTER.search(text) or _YEAR_TO_DATE.search(text))
