"""What a figure measures, from its own words and from those before it."""

from dataclasses import dataclass, replace
from itertools import pairwise

from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS, Metric
from pipelines.sentences.naming import Words
from pipelines.sentences.tokens import NOTHING, Token, Tokens, first, has, since, spell, until

_NET_RESULTS = ("net_income", "net_income_common", "eps")
_BARE_RESULTS = ("loss", "profit", "deficit", "inflow", "outflow")
_LOSSES = frozenset({"loss", "losses", "lost", "deficit", "outflow", "outflows", "negative", "used", "burn"})
_VERBS = {"earned": "net income", "earning": "net income", "burned": "used", "burnt": "used", "consumed": "used"}
_IDLE = ("narration", "roughly", "rise", "fall", "pace", "compare", "past", "yearly", "sequential", "respectively")
_LONGEST_HEADING = 3


@dataclass(frozen=True, slots=True)
class Topic:
    """What is being talked of."""

    line: str = ""
    """In the draft's own words."""
    metric: str = ""
    """The name of the last standard line spoken of."""
    part: str = ""
    """The segment, product or region last spoken of."""
    rate: str = ""
    """The last percentage spoken of, such as a growth rate."""
    loss: bool = False
    readings: tuple[str, ...] = ()
    """The line as completed from what came before, likeliest first."""

    @property
    def lower_is_better(self) -> bool | None:
        return metric.lower if (metric := metric_of(self.line)) else None


def metric_of(line: str) -> Metric | None:
    key = read_item(line).metric
    return METRICS[key] if key else None


def speaks_of_loss(line: str) -> bool:
    return not _LOSSES.isdisjoint(line.lower().split())


def _line(tokens: Tokens) -> str:
    """What is left of some words without moves, reasons and narration. The library's line must account for it all."""
    kept: list[Token] = []
    is_aside = False
    for token, following in pairwise((*tokens, NOTHING)):
        is_aside = _opens_remark(token, following) or (is_aside and not token.is_a(",", ";"))
        is_word = token.text[0].isalnum() or token.is_a("&", "/", "%")
        if is_word and not (is_aside or token.periods or token.is_a(*_IDLE)):
            kept.append(token)
    content = [at for at, token in enumerate(kept) if token.is_content]
    words = kept[content[0] : content[-1] + 1] if content else []
    text = _VERBS.get(spell(words).lower()) or spell(words).replace("burned", "used")
    item = read_item(text)
    return text if item.metric or item.words else ""


def _opens_remark(token: Token, following: Token) -> bool:
    """'As volumes rose' and 'on weak demand' do. 'As restated' and 'on research' are part of the line."""
    if token.is_a("as"):
        return not following.is_a("a", "an", "adjusted", "first", "reported", "restated", "%")
    return token.is_a("cause", "remark") or (
        token.is_a("on") and following.is_a("strong", "weak", "soft", "higher", "lower")
    )


def heading_topic(tokens: Tokens) -> Topic:
    """'Fasteners' sets the part for the lines under it, and 'Revenue by segment:' the line."""
    item = read_item(_line(tokens))
    if item.metric:
        return Topic(metric=METRICS[item.metric].name)
    return Topic(part=" ".join(item.words) if len(item.words) <= _LONGEST_HEADING else "")


def _whole(words: Words) -> Tokens:
    """What a percentage is a share of, with its 'of'."""
    is_share = words.amount.amount and words.amount.amount.unit == "percent" and has(words.tail[:1], "of")
    return until(words.tail, "came", "comes", "was", "were", "went") if is_share else ()


def read_topic(words: Words, last: Topic, heading: Topic) -> Topic:
    lead = since(words.lead, "that", "turn") if not has(words.lead, "negation") else words.lead
    tail = words.tail[len(_whole(words)) :]
    line = _line([*lead, *tail])
    if not line:
        return last
    if last.line and line.lower() in _BARE_RESULTS:
        return replace(last, loss=speaks_of_loss(line))
    item = read_item(line)
    if item.metric:
        metric, part = METRICS[item.metric].name, " ".join(item.words)
        inherited = "" if part or "total" in item.said else last.part or heading.part
        readings = (f"{inherited} {line}", line) if inherited else (line,)
        return Topic(line, metric, part or inherited, "", speaks_of_loss(line), readings)
    if item.words == ("margin",) and last.line:
        return replace(last, readings=tuple(f"{reading} margin" for reading in last.readings))
    is_place = first(tail, "came", "coming").is_a("in", "from", "at", "for") and not _line(lead)
    metric = last.metric if is_place or first(lead, ",").is_a("of which", "including") else heading.metric
    readings = (f"{line} {metric}", line) if metric and not _whole(words) else (line,)
    return Topic(line, metric, "", "", speaks_of_loss(line), readings)


def measures_of(words: Words, unit: str, topic: Topic, *, is_change: bool) -> tuple[tuple[str, ...], Topic]:
    """The words in which to ask for a figure, likeliest first, and the topic that it leaves."""
    readings = topic.readings
    if unit.endswith("/share"):
        readings = tuple(_per_share(reading, basic="basic" in words.amount.text) for reading in readings)
    if unit != "percent":
        return tuple(f"change in {reading}" if is_change else reading for reading in readings), topic
    metric = metric_of(topic.line)
    if whole := _whole(words):
        measures = tuple(f"{reading} as % of {_line(whole)}" for reading in readings)
    elif is_change or has((*words.lead, *words.tail), "growth"):
        measures = tuple(f"{reading} growth" for reading in readings)
    elif topic.rate and not has(words.lead[-1:], "to") and not (metric and metric.unit == "percent"):
        measures = (topic.rate,)
    else:
        measures = readings
    return measures, replace(topic, rate=measures[0] if measures else "")


def _per_share(line: str, *, basic: bool) -> str:
    item = read_item(line)
    if item.metric in _NET_RESULTS:
        return f"{' '.join(item.words)} {'basic ' * basic}EPS"
    return line if item.metric and METRICS[item.metric].unit == "per_share" else f"{line} per share"
