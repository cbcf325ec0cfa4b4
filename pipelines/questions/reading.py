"""Taking a question apart: its companies, documents, periods and directives, and what is left."""

import re
from dataclasses import replace
from itertools import pairwise

from corpus.model.catalog import Catalog
from corpus.model.fact import Basis
from corpus.text.periods import Mention, compose, find_periods, is_range, quarters_between, without_periods
from corpus.text.when import When
from pipelines.questions import directives, inputs
from pipelines.questions.companies import How, Named, find_companies, without_companies
from pipelines.questions.framing import Framed, cues, frame_question, tidy
from pipelines.questions.people import take_speakers
from pipelines.questions.query import Query

_FORWARD = re.compile(
    r"\b(?:guid(?:e|es|ed|ing|ance)|outlook"
    r"|expect(?:s|ed|ing|ations?)?(?! (?:credit|volatility|term|life|return|dividend))"
    r"|forecast(?:s|ing)?|project(?:ed|ing|ions?)|anticipat\w+|plan(?:s|ned|ning)? (?:to|on)|planned|intends? to"
    r"|will|targeting)\b",
    re.I,
)
_PRESENT = re.compile(r"\b(?:right now|now|today|currently|latest|most recent|at present|these days)\b", re.I)
_NEWEST = re.compile(r"(?:\b(?:latest|last|most recent|newest|recent|new)\s+)$", re.I)
_BEFORE_FORM = re.compile(r"\s*(?:¤++\s*)?(?:earnings\s+|fiscal\s+)?", re.I)
_AFTER_FORM = re.compile(r"\s*(?:(?:for|dated|from|of|filed|held|in|on|the)\s+)*", re.I)
_MENTIONED = re.compile(
    r"\b(?:about|on|with|from|to|against|by|regarding|like|of|acquire[ds]?|acquiring|buy|bought|mention)\s+$", re.I
)
_ORDER = re.compile(
    rf"(?:\b(?:compute|print|check|list|model|display|quote|take|run)"
    rf"|(?:^|(?<=[,.] )|(?<=please )|(?<=kindly ))(?:{cues.FETCHING}))"
    r"\s+(?=[¤§]|(?:the|its)\b)|\bas it appears\b",
    re.I,
)
_OPERATOR_BEFORE = re.compile(r"(?:divided by|\s/|minus|plus|less)\s+(?:the |its )?$", re.I)
_COMPARES = re.compile(r"\b(?:compare\w*|comparison|vs|versus|rank\w*|than|between)\b", re.I)


def read_query(text: str, catalog: Catalog) -> Query:
    framed = frame_question(tidy(text), lambda part: without_companies(part, catalog))
    query, core = _take_directives(framed.core, framed.frame)
    in_core = _subjects(core, find_companies(core, catalog))
    around = [n for n in find_companies(framed.frame, catalog) if n.sure]
    named = in_core or [n for n in around if n.held] or around
    for company in in_core:
        if company.how is not How.BRAND:
            core = _mask(core, company.start, company.end, "¤")
    query, core = _take_documents(query, core)
    if not framed.definitions and (mixed := _across_periods(core)):
        framed = replace(framed, definitions=(("", mixed),))
        core = ""
    query, core = _take_periods(query, core, in_core)
    query, frame = _take_documents(query, framed.frame)
    query = _with_frames_periods(query, framed, frame)
    speakers, spoken, core = take_speakers(core)
    query = _with_definitions(query, framed.definitions, catalog)
    return replace(
        query,
        question=" ".join(framed.core.split()),
        mentioned=cues.proper_nouns(without_companies(framed.frame, catalog)),
        subject=_subject(core),
        companies=tuple(dict.fromkeys(n.company.key for n in named if n.held)),
        unheld=tuple(dict.fromkeys(n.company.key for n in named if not n.held)),
        speakers=speakers,
        spoken=spoken,
        forward=bool(_FORWARD.search(core)),
        now=bool(_PRESENT.search(framed.core)),
    )


def _mask(text: str, start: int, end: int, mark: str) -> str:
    """Blot out a span, keeping every other span where it is."""
    return text[:start] + mark * (end - start) + text[end:]


def _take_directives(core: str, frame: str) -> tuple[Query, str]:
    both = f"{core} {frame}"
    query = Query(
        statements=directives.take_statements(both)[0],
        vintage=directives.take_vintage(both)[0],
        scale=directives.take_scale(both)[0],
        decimals=directives.take_decimals(both)[0],
        currency=directives.take_currency(both)[0],
        percent=directives.take_percent(both)[0],
        deep=directives.take_depth(both)[0],
        closing=inputs.wants_closing(both),
        inputs=inputs.named_inputs(frame),
    )
    bases, core = directives.take_bases(directives.without_format(core))
    return replace(query, bases=bases or directives.take_bases(frame)[0]), core


def _subjects(text: str, named: list[Named]) -> list[Named]:
    """Leave out a company that the question only mentions: 'what did Acme say about Bolt?'."""
    if _COMPARES.search(text) or not any(company.held for company in named):
        return named
    first = next(company for company in named if company.held)
    listed = [first]
    for company in named:
        nearest = min(listed, key=lambda other: abs(other.start - company.start))
        between = text[min(nearest.end, company.end) : max(nearest.start, company.start)]
        joined = re.search(r"^\W*$|(?:,|\band|\bor|&)\s*(?:for\s+)?$", between, re.I)
        if company is not first and (joined or (company.held and not _MENTIONED.search(text[: company.start]))):
            listed.append(company)
    return sorted(listed, key=lambda company: company.start)


def _take_documents(query: Query, text: str) -> tuple[Query, str]:
    """Find the documents named, each with the period that stands beside it."""
    for form, pattern in directives.FORMS.items():
        for match in list(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.I)):
            start, end = match.span()
            text = _mask(text, start, end, "§")
            mentions = [mention for mention in find_periods(text) if not mention.is_loose]
            before = [m for m in mentions if m.end <= start and _BEFORE_FORM.fullmatch(text, m.end, start)]
            after = [m for m in mentions if m.start >= end and _AFTER_FORM.fullmatch(text, end, m.start)]
            when = query.document_period
            if beside := before or after:
                when, text = beside[0].when, _mask(text, beside[0].start, beside[0].end, "§")
            elif newest := _NEWEST.search(text[:start]):
                when, text = When(), _mask(text, newest.start(), start, "§")
            amendment = query.amendment or match[0].lower().endswith(("k/a", "q/a"))
            query = replace(query, forms=tuple({*query.forms, form}), document_period=when, amendment=amendment)
    return replace(query, forms=tuple(sorted(query.forms))), text


def _take_periods(query: Query, text: str, companies: list[Named]) -> tuple[Query, str]:
    mentions = [_with_instant(text, mention) for mention in find_periods(text)]
    if len(mentions) == 1 and re.search(r"\b(?:through|thru)\s+(?:the\s+)?$", text[: mentions[0].start], re.I):
        mentions = [replace(mentions[0], fields={"to_date": True} | mentions[0].fields)]
    placed = [mention for mention in mentions if not mention.is_loose]
    ranged = len(placed) == 2 and is_range(text, *placed)
    periods = compose(mentions)
    own: tuple[tuple[str, When], ...] = ()
    if len(companies) > 1 and len(placed) == len(companies) and _alternate(companies, placed):
        own = tuple((company.company.key, mention.when) for company, mention in zip(companies, placed, strict=True))
    elif len(periods) == 1 and (since := re.search(r"\bsince\s+$", text[: mentions[0].start], re.I)):
        text, ranged = _mask(text, *since.span(), "§"), True
        periods.append(When(quarter=periods[0].quarter if periods[0].months == 12 else None, months=periods[0].months))
    for mention in mentions:
        text = _mask(text, mention.start, mention.end, "§")
    for first, second in pairwise(placed):
        if re.fullmatch(
            r"[\s,-]*(?:and|&|or|to|thru|through|vs\.?|versus)?\s*(?:the\s+)?", text[first.end : second.start], re.I
        ):
            text = _mask(text, first.end, second.start, "§")
    return replace(query, periods=tuple(periods), own_periods=own, is_range=ranged and len(periods) == 2), text


def _with_frames_periods(query: Query, framed: Framed, frame: str) -> Query:
    """A question with no period of its own, or only 'the year before', goes by the one that its frame mentions."""
    own = [mention for mention in find_periods(framed.core) if not mention.is_loose]
    if _PRESENT.search(framed.core) or all(mention.is_loose for mention in find_periods(frame)):
        return query
    framing = _take_periods(query, frame, [])[0]
    latest = max(framing.periods, key=lambda when: when.year or 0)
    if own:
        relative = all(mention.fields.keys() == {"back"} for mention in own)
        return replace(query, periods=tuple(replace(latest, back=w.back) for w in query.periods)) if relative else query
    if framed.definitions and not re.search(r"\b(?:each|averag)", framed.core + frame, re.I):
        return replace(framing, periods=(latest,), is_range=False)
    return framing


def _with_instant(text: str, mention: Mention) -> Mention:
    """'At December 31' asks for a balance."""
    if "day" in mention.fields and "months" not in mention.fields and not mention.fields.get("whole"):
        instant = bool(re.search(r"\b(?:as of|as at|at|on)\s+$", text[: mention.start], re.I))
        return replace(mention, fields=mention.fields | {"instant": instant})
    return mention


def _across_periods(text: str) -> str:
    """'2024 net income divided by prior-year equity' is one formula, and not one figure for each period."""
    mentions = [mention for mention in find_periods(text) if not mention.is_loose]
    if len(mentions) < 2 or not any(_OPERATOR_BEFORE.search(text[: mention.start]) for mention in mentions[1:]):
        return ""
    formula = re.sub(r"(?i)\blast year\b", "prior year", re.sub(r"[¤§]", " ", text))
    return formula.rstrip("?. ") if cues.has_measure(text[mentions[-1].end :]) else ""


def _alternate(companies: list[Named], periods: list[Mention]) -> bool:
    order = "".join(kind for _, kind in sorted([(c.start, "c") for c in companies] + [(p.start, "p") for p in periods]))
    return "cc" not in order and "pp" not in order


def _with_definitions(query: Query, definitions: tuple[tuple[str, str], ...], catalog: Catalog) -> Query:
    """Make the periods inside formulas relative, so that a follow-up can move the whole formula."""
    inside = [m.when for _, body in definitions for m in find_periods(body) if "year" in m.fields]
    latest = max((*query.periods, *inside), key=lambda when: when.year or 0, default=None)
    relative = []
    for name, body in definitions:
        asked, body = directives.take_bases(directives.without_format(without_companies(body, catalog)))
        query = replace(query, bases=(Basis.ADJUSTED,)) if Basis.ADJUSTED in asked else query
        for mention in reversed(find_periods(body)):
            back = quarters_between(mention.when, latest) if latest and "year" in mention.fields else mention.when.back
            body = f"{body[: mention.start]} @{back or 0} {body[mention.end :]}"
        bases, name = directives.take_bases(without_periods(without_companies(name, catalog)))
        relative.append((" ".join(name.split()), " ".join(body.split())))
        query = replace(query, bases=()) if bases else query  # 'Adjusted EBITDA' is then the asker's own.
    periods = query.periods or ((latest,) if latest else ())
    return replace(query, definitions=tuple(relative), periods=periods)


def _subject(text: str) -> str:
    """Drop the blots, with the small words that led up to them."""
    text = _ORDER.sub("", text)
    text = re.sub(r"\b(?:of|by|to|from)\s+(?:the\s+)?(?=§[§\W]*+$)", "", text, flags=re.I)
    lead_up = r"(?:\b(?:according to|as of|as at|between|during|for|in|on|at|per|thru|through|over|the|its|this)\s+)*"
    text = re.sub(rf"{lead_up}(?:¤++\s*+)?§++(?:\s*+§++)*+(?:'s)?", " ", text, flags=re.I)
    text = re.sub(
        r"(?:\b(?:for|at|the|per)\s+)*¤+(?:[\s,&/]*(?:and|or|vs\.?|versus|with|to|against)?\s*¤+)*",
        " ",
        text,
        flags=re.I,
    )
    return " ".join(re.sub(r"\(\s*\)|\bon an?\s+basis\b", " ", text).split()).strip(" ,:-")
