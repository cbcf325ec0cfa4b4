"""A follow-up edits the thread's last question: it changes what it names, and keeps the rest."""

import re
from collections.abc import Callable
from dataclasses import replace

from corpus.model.document import Form
from corpus.text.when import When
from pipelines.measures.expression import Item
from pipelines.measures.phrases import part_of, read_item
from pipelines.measures.words import content_words
from pipelines.questions.intent import NEWS
from pipelines.questions.query import Query
from pipelines.questions.shapes import MOVEMENT, WHY

_CONTINUES = re.compile(
    r"\W*(?:and|also|ditto|add|include|what about|how about|same|now|ok(?:ay)?|then|but|sorry|no|i meant|meant|vs"
    r"|versus"
    r"|compared?)\b",
    re.I,
)
_REFERS_BACK = re.compile(r"\b(?:that|this|it|those|them|same)\b", re.I)
_PERSON = re.compile(r"\b(?:he|she|his|her|they|their)\b", re.I)
_ADDS = re.compile(r"\b(?:compared?|vs|versus|against|add|include|alongside|than)\b", re.I)
_RATIO_OF = re.compile(r"(?:as (?:an? )?)?(?:%|percent(?:age)?|share|proportion) of\b.*", re.I)
_OPERATION = re.compile(
    r"\b(?:growth(?: rate)?|yoy|y/y|qoq|q/q|year[- ]over[- ]year|quarter[- ]over[- ]quarter|sequentially|cagr"
    r"|trend\w*|over time|history|chart|margin"
    r"|(?:by|per|each) (?:quarter|year|segment|product|region|geography|category)|quarterly"
    r"|break(?: \w+ |[- ])?down|average|"
    r"guid\w+|outlook|actuals?|percent(?:age)?|compared?|vs|versus|against|add|include|which"
    r"|(?:high|bigg|low|larg|small)e(?:r|st)|more|rank)\b|%",
    re.I,
)
_POINTING = re.compile(r"\b(?:that|this|it|the|actuals?|add|include)\b|[?]", re.I)
_OPENING = re.compile(r"^\W*(?:(?:what|was|is|were|did|how much)\s+)+", re.I)
_CONFINES = re.compile(r"\b(?:just|only|alone)\b", re.I)
_PLACES_IT = re.compile(r"(?:\w+ ){0,2}?(?:in|within|outside)\b", re.I)
_SAME_PERIOD = re.compile(r"\b(?:that|the same|same) (?:quarter|qtr|year|period)\b(?! (?:last|a year|in|of)\b)", re.I)
_DIVIDED = re.compile(r"(?:and |now )?(?:divided?(?: it| that| this)? by|over) (.+)", re.I)
_WHOLE_COMPANY = re.compile(
    r"\b(?:consolidated|overall|total|(?:whole|entire) company|company-?wide|as a whole)\b", re.I
)
_EITHER_OR = ({"basic", "diluted"}, {"current", "noncurrent"})
_TERSE = 4


def is_follow_up(query: Query, previous: Query) -> bool:
    """Whether a message that did not address the bot is plainly meant for it."""
    asks = query.question.rstrip().endswith("?") or _CONTINUES.match(query.question)
    item = read_item(query.subject)
    if previous.subject and not previous.companies and query.companies and not item.said:
        return True
    if re.search(r"\b(?:you|anyone|anybody|someone|we|us|guys|folks)\b", query.question, re.I) and not item.metric:
        return False
    moves = query.companies or query.unheld or query.periods or query.vintage != previous.vintage or query.scale
    if _only_operation(query.subject):
        return bool(
            asks
            and (
                moves or _OPERATION.search(query.subject) or WHY.search(query.subject) or MOVEMENT.search(query.subject)
            )
        )
    elliptical = re.match(r"\W*(?:and|what about|how about)\b", query.question, re.I) and len(item.words) <= _TERSE
    return bool(
        query.question.rstrip().endswith("?") and (item.metric or query.companies or query.spoken or elliptical)
    )


def follow(previous: Query, query: Query, holds: Callable[[Query, Item], bool]) -> Query:
    """The question that a follow-up stands for."""
    if query.closing and not (query.companies or query.periods) and re.match(r"(?i)\W*us(?:e|ing) ", query.question):
        return replace(previous, closing=True)
    whole = _WHOLE_COMPANY.search(query.question) and not _RATIO_OF.search(query.subject)
    if whole and (old := read_item(previous.subject)).metric and old.words:
        previous = replace(previous, subject=" ".join(word for word in old.said if word not in old.words))
    bare = _only_operation(query.subject) and not query.statements
    continues = bool(_CONTINUES.match(query.question))
    if (query.companies or query.unheld) and not (bare or continues or _REFERS_BACK.search(query.subject)):
        return query
    merged = _with_periods(previous, _with_companies(previous, query), query)
    same_company = merged.companies == previous.companies
    if not query.forms and (bare or not query.periods) and (same_company or bare):
        document_period = None if query.periods else previous.document_period
        forms = () if query.periods and previous.document_period and not previous.spoken else previous.forms
        merged = replace(
            merged, forms=forms, document_period=document_period, amendment=previous.amendment and same_company
        )
    if same_company and not query.speakers and (bare or continues or _PERSON.search(query.question)):
        merged = replace(merged, speakers=previous.speakers, spoken=query.spoken or previous.spoken)
    terse = bare or continues or len(query.subject.split()) <= _TERSE
    actual = re.search(r"\b(?:actual\w*|reported|came? in)\b", query.subject, re.I)
    if terse or _REFERS_BACK.search(query.subject):
        merged = replace(
            merged,
            forward=query.forward or (previous.forward and not actual),
            bases=query.bases or previous.bases,
            scale=query.scale or previous.scale,
            decimals=query.decimals if query.decimals is not None else previous.decimals,
        )
    if bare:
        return _with_operation(previous, merged)
    return replace(merged, subject=_subject(previous, merged, holds))


def remembered(previous: Query | None, asked: Query, merged: Query) -> Query:
    """What the thread keeps. A bare 'why?' is an aside: the next follow-up is about the figure again."""
    return (
        previous
        if previous and WHY.search(asked.subject) and _only_operation(asked.subject) and not asked.companies
        else merged
    )


def _only_operation(subject: str) -> bool:
    """Whether a subject names nothing of its own to look up."""
    rest = _OPERATION.sub(" ", MOVEMENT.sub(" ", WHY.sub(" ", _RATIO_OF.sub(" ", subject))))
    item = read_item(rest)
    return not (item.metric or item.words) and (
        item == read_item("") or not read_item(subject).metric or bool(_RATIO_OF.search(subject))
    )


def _with_companies(previous: Query, query: Query) -> Query:
    if not (query.companies or query.unheld):
        return replace(query, companies=previous.companies, unheld=previous.unheld)
    if _ADDS.search(query.subject) and len(query.companies) == 1:
        return replace(query, companies=tuple(dict.fromkeys((*previous.companies, *query.companies))))
    return query


def _with_periods(previous: Query, merged: Query, query: Query) -> Query:
    if not query.periods or (previous.periods and _SAME_PERIOD.search(query.question) and _is_unplaced(query)):
        if query.document_period or NEWS.search(query.subject):
            return merged
        periods = previous.periods
        if WHY.search(query.subject) and len(periods) == 1:
            periods = (replace(periods[0], back=0),)  # Having seen then and now, one asks why it moved.
        own = previous.own_periods if merged.companies == previous.companies else ()
        return replace(merged, periods=periods, is_range=previous.is_range, own_periods=own)
    base = previous.periods[-1] if previous.periods else previous.document_period or When()
    if base == When() and Form.QUARTERLY in previous.forms:
        base = When(months=3)
    if len(query.periods) > 1 and not query.periods[0].year:
        return merged
    periods = tuple(_edited(base, when) for when in query.periods)
    if _ADDS.search(query.subject) and not query.companies:
        periods = (base, *periods)
    return replace(merged, periods=periods)


def _is_unplaced(query: Query) -> bool:
    return not any(when.year or when.month or when.back for when in query.periods)


def _edited(base: When, when: When) -> When:
    """'The year before' steps back from the last period, and 'first half' keeps its year."""
    if when.year or when.month:
        return when
    if when.back:
        return replace(base, back=base.back + when.back)
    if base.year and not base.month and (when.quarter or when.to_date):
        return replace(when, year=base.year - base.back // 4, quarter=when.quarter or base.quarter)
    return when


def _with_operation(previous: Query, merged: Query) -> Query:
    operation = merged.subject if content_words(merged.subject) or WHY.search(merged.subject) else ""
    subject = previous.subject
    if ratio := _RATIO_OF.search(operation):
        subject = (
            f"{_POINTING.sub(' ', operation[: ratio.start()])} {_RATIO_OF.sub('', subject).rstrip('? ')} {ratio[0]}"
        )
    elif operation:
        subject = f"{_POINTING.sub(' ', operation)} {_OPENING.sub('', subject)}"
        if "margin" in operation:
            subject = re.sub(r"\b(?:income|earnings|profit)\b", " ", subject, flags=re.I)
    return replace(
        merged,
        question=f"{previous.question} {merged.question}"[-400:],
        subject=subject,
        definitions=previous.definitions,
        closing=merged.closing or previous.closing,
        statements=previous.statements,
        percent=merged.percent or previous.percent,
    )


def _subject(previous: Query, merged: Query, holds: Callable[[Query, Item], bool]) -> str:
    """A new metric keeps the segment, and a new segment keeps the metric, wherever the library has the pair."""
    old, new = read_item(_OPERATION.sub(" ", _RATIO_OF.sub(" ", previous.subject))), read_item(merged.subject)
    if divisor := _DIVIDED.match(merged.subject):
        return f"{previous.subject.rstrip('? ')} / {divisor[1]}"
    replaced = {word for pair in _EITHER_OR if not pair.isdisjoint(new.said) for word in pair} | {"total"}
    metric, narrowing = " ".join(word for word in old.said if word not in {*old.words, *replaced}), " ".join(old.words)
    operation = " ".join(
        match[0]
        for match in _OPERATION.finditer(_RATIO_OF.sub(" ", previous.subject))
        if match[0] not in ("margin", "%")
    )
    within = re.search(r"\bof (?:that|this|it|which)\b", merged.subject, re.I)
    if "total" in new.said and not within:
        return merged.subject
    if re.search(r"(?i)\b(?:his|her)\b", merged.subject) and old.metric == "total_compensation":
        return f"{narrowing} {merged.subject}"
    if not new.metric and _CONFINES.search(merged.subject):
        return f"{narrowing} {metric} {merged.subject} {operation}"
    if within:
        options = [f"{narrowing} {metric}", narrowing]
    elif new.metric:
        options = [] if new.words else [narrowing]
    else:
        options = [f"{narrowing} {metric}", metric] if _PLACES_IT.match(merged.subject) else [metric]
    for kept in filter(str.strip, options):
        if holds(merged, read_item(f"{kept} {merged.subject}")):
            return f"{kept} {merged.subject} {operation}"
    if metric and not new.metric and holds(merged, part_of("revenue", new.words)):
        return f"{metric} {merged.subject} {operation}"  # A segment alone is no figure, whatever rows bear its name.
    if _REFERS_BACK.search(merged.subject) and not holds(merged, new):
        return f"{merged.subject} ({' '.join(content_words(previous.subject))})"
    return merged.subject
