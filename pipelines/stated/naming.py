"""Showing a statement's figure: its label in the document's own words, its value and its period."""

import re
from dataclasses import dataclass
from decimal import Decimal

from corpus.model.dates import MONTH_NAMES, long_date
from corpus.model.display import show_amount
from corpus.model.period import FiscalCalendar, Period
from corpus.text.quantities import Quantity
from pipelines.measures.vocabulary import METRIC_WORDS, Metric
from pipelines.measures.words import words
from pipelines.stated.mentions import Mention
from pipelines.stated.reading import Statement, dollar_of
from pipelines.stated.terms import is_cash_flow, metrics_of, phrase_words, terms
from pipelines.stated.wanted import Kind, Wanted, kind_of, share_class

_LONGEST_LABEL = 70
_ASKING = re.compile(
    r"\b(?:how many|what|do|does|did|is|are|was|were|has|have|had|will|give|gave|came|come|expects?|its)\b", re.I
)
_CURRENCY_NOTE = re.compile(r"\b(?:in|on a) constant[\s-]currency(?: basis)?")
_BASIS = re.compile(
    r"non-?(?:GAAP|IFRS)|\b(?:adjusted|pro forma|organic|underlying|core|constant[\s-]currency"
    r"|full[\s-]time(?! and| equivalent))\b",
    re.IGNORECASE,
)
_LOSS = re.compile(r"(?<!or )(?<!and )(?<!/)\b(?:loss|deficit)(?:es)?\b", re.IGNORECASE)
_OUTFLOW = re.compile(r"\b(?:used?|usage|outflows?)\b", re.IGNORECASE)
_BENEFIT = re.compile(r"\bbenefit\b", re.IGNORECASE)
_EITHER_WAY = re.compile(r"\b(?:provided|generated|expense|provision)\b", re.IGNORECASE)
_AGREED = re.compile(r"\bagree(?:d|ment)\b")
_NET_OF_CASH = re.compile(r",? \(?(net of cash(?: acquired)?)")
_BOUNDS = re.compile(r"exceed\w*|surpass\w*|in excess of")


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    unit: str
    shown: str


def label(statement: Statement, wanted: Wanted) -> str:
    """The metric's name, or the sentence's own words where they make a name, or else the question's."""
    mention, metrics = statement.mention, metrics_of(wanted.terms)
    if idiom := wanted.idiom_of(statement):
        name = f"agreed {idiom.name}" if _AGREED.search(statement.sentence, 0, mention.amount.start) else idiom.name
        net = _NET_OF_CASH.match(statement.sentence, mention.amount.end)
        return f"{name} ({net[1]})" if net else name
    pieces = [_meaningful(piece) for piece in (mention.frame, mention.subject, _CURRENCY_NOTE.sub("", mention.tail))]
    printed = " ".join(filter(None, reversed(pieces) if kind_of(mention) is Kind.COUNT else pieces))
    if len(wanted.required) == len(metrics) == 1:
        name = metrics[0].name
    elif not wanted.is_share and _is_a_name(printed) and wanted.required <= terms(printed):
        name = printed
    else:
        name = _meaningful(_ASKING.sub(" ", wanted.phrase))
        name = f"share of {name}" if wanted.is_share else name
    name = f"{name} growth" if mention.move else name
    name = f"{name} guidance" if mention.forward and wanted.forward and not wanted.is_share else name
    notes = [" ".join(proviso.text.split()) for proviso in mention.provisos]
    own = f"{mention.frame} {mention.subject} {mention.tail}"
    notes[:0] = dict.fromkeys(
        word[0].lower() + word[1:] for word in _BASIS.findall(own) if word.lower() not in name.lower()
    )
    if (letter := share_class(own)) and not share_class(name):
        notes.append(f"Class {letter}")
    return _uncapitalised(name) + (f" ({'; '.join(map(_as_note, notes))})" if notes else "")


def _is_a_name(text: str) -> bool:
    """Short, with no verb or flourish between its words, and none of them twice."""
    tokens = text.lower().split()
    idle = (at for at, token in enumerate(tokens) if words(token) and not _is_telling(tokens, at))
    return len(text) <= _LONGEST_LABEL and len(set(words(text))) == len(words(text)) and next(idle, None) is None


def _meaningful(text: str) -> str:
    """From the first word that says something to the last."""
    tokens = text.replace("•", " ").split()
    telling = [at for at in range(len(tokens)) if _is_telling(tokens, at)]
    return " ".join(tokens[telling[0] : telling[-1] + 1]).strip(" ,.:;?") if telling else ""


def _is_telling(tokens: list[str], at: int) -> bool:
    """The 'record' of 'holders of record' says nothing alone, but belongs to a phrase that does."""
    if not words(tokens[at]):
        return False
    nearby = " ".join(tokens[max(0, at - 3) : at + 4])
    return bool(terms(tokens[at])) or words(tokens[at])[0] in phrase_words(nearby)


def _uncapitalised(name: str) -> str:
    first = name.partition(" ")[0]
    common = first.istitle() and set(words(first)) <= METRIC_WORDS and not name.partition(" ")[2][:1].isupper()
    return name[0].lower() + name[1:] if common else name


def _as_note(proviso: str) -> str:
    return re.sub(
        r"^(?:(?:when|if) \w+ )?(in|ex)clud\w+", lambda verb: f"{verb[1].lower()}cluding", proviso, flags=re.I
    )


def amounts(statement: Statement) -> list[Amount]:
    """The value, or the low and high ends of its range."""
    mention, quantity = statement.mention, statement.mention.amount
    unit, sign = _unit(statement), _sign(mention)
    ends = [quantity, quantity.high] if quantity.high else [quantity]
    found = (Amount(sign * end.value, unit, _show(end, unit, sign)) for end in ends)
    return sorted(found, key=lambda amount: amount.value)


def amount_text(statement: Statement) -> str:
    """'approximately 69,700', '$45 billion to $48 billion', '$54.0 billion, plus or minus 2%'."""
    mention = statement.mention
    text = " to ".join(amount.shown for amount in amounts(statement))
    if margin := mention.amount.margin:
        text = f"{text}, plus or minus {_show(margin, margin.unit)}"
    return f"{_BOUNDS.sub('more than', mention.roughly)} {text}".strip()


def _show(quantity: Quantity, unit: str, sign: int = 1) -> str:
    shown = show_amount(sign * quantity.value, unit, quantity.scale, quantity.decimals)
    return f"{shown} to 1" if unit == "ratio" else shown


def _unit(statement: Statement) -> str:
    unit, kind = statement.mention.amount.unit, kind_of(statement.mention)
    if kind is Kind.MONEY and unit == "count":
        return statement.document.identity.currency or dollar_of(statement.document)
    if kind is Kind.PER_SHARE and "/" not in unit:
        return f"{unit}/share"
    return "shares" if unit == "count" and statement.mention.tail.split()[:1] == ["shares"] else unit


def _sign(mention: Mention) -> int:
    own = f"{mention.subject} {mention.tail}"
    is_negative = mention.move < 0 if mention.move else any(_is_below_zero(own, m) for m in metrics_of(terms(own)))
    return -1 if mention.amount.value > 0 and is_negative else 1


def _is_below_zero(said: str, metric: Metric) -> bool:
    """Sentences give the sign in words: a loss, cash used, a tax benefit."""
    if metric.sign == "profit" or metric.unit == "per_share":
        return bool(_LOSS.search(said))
    word = _BENEFIT if metric.sign == "tax" else _OUTFLOW if is_cash_flow(metric) else None
    return bool(word and word.search(said) and not _EITHER_WAY.search(said))


def period_names(statement: Statement, wanted: Wanted, calendar: FiscalCalendar) -> tuple[str, str]:
    """The period's short name, and the same spelled out."""
    idiom = wanted.idiom_of(statement)
    time = statement.occasion if idiom and idiom.is_event else statement.time
    if time is None:
        return "period not stated", f"As stated in the {statement.document.title}"
    fiscal, day = time.fiscal, time.day
    if day and fiscal.months == 1:
        named = long_date(day) in statement.sentence or not statement.dated
        name = long_date(day) if named else f"{MONTH_NAMES[day.month - 1]} {day.year}"
        return name, name if statement.dated else f"As stated on {name}"
    if day and fiscal.months == 0:
        return f"as of {long_date(day)}", f"As of {long_date(day)}"
    if not statement.dated and not statement.mention.forward and kind_of(statement.mention) is Kind.COUNT:
        return fiscal.name, f"As reported for {fiscal.name}"
    reported = statement.document.identity.period
    if day is None and reported and reported.exact and calendar.locate(reported).lasting(0) == fiscal.lasting(0):
        day = reported.end
    spelled = calendar.describe(Period(day or calendar.period(fiscal).end, fiscal.months, exact=day is not None))
    spelled = spelled.replace(" ended ", " ending ") if statement.mention.forward else spelled
    return fiscal.name, spelled[0].upper() + spelled[1:]
