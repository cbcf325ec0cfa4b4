"""What a figure measures, from its own clause and from those before it."""

import re
from dataclasses import dataclass, replace

from pipelines.checking.clauses import Clause
from pipelines.checking.wording import GROWTH, MOVES, Role, line_words, move_of, speaks_of_loss
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS
from pipelines.plan import Lean

_SHARE_OF = re.compile(r"\s*of\s+(?P<whole>.+?)(?:\s(?:came|comes|was|were|went)\b(?P<part>.*))?$")
_PART_OF_LAST = re.compile(r"\W*(?:of which|including)\b", re.I)
_PLACE = re.compile(r"\s*(?:came |coming )?(?:in|from|at|for)\b", re.I)
_BARE_RESULT = re.compile(r"loss|profit|deficit|inflow|outflow", re.I)
_NET_RESULTS = ("net_income", "net_income_common", "eps")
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
    move: Lean = Lean.NONE
    readings: tuple[str, ...] = ()
    """The line as completed from what came before, likeliest first."""


def heading_topic(text: str) -> Topic:
    """'Fasteners' sets the part for the lines under it, and 'Revenue by segment:' the line."""
    item = read_item(line_words(text))
    if item.metric:
        return Topic(metric=METRICS[item.metric].name)
    return Topic(part=" ".join(item.words) if len(item.words) <= _LONGEST_HEADING else "")


def read_topic(clause: Clause, last: Topic, heading: Topic) -> Topic:
    share = clause.figure.unit == "percent" and _SHARE_OF.match(clause.after)
    after = (share["part"] or "") if share else clause.after
    line = line_words(f"{clause.before} {after}")
    move = move_of(clause.before, after)
    same_move = not (line or MOVES.search(f"{clause.before} {after}"))
    last = replace(last, move=last.move if same_move and move is Lean.NONE else move)
    if not line:
        return last
    if last.line and _BARE_RESULT.fullmatch(line):
        return replace(last, loss=speaks_of_loss(line))
    item = read_item(line)
    if item.metric:
        metric, part = METRICS[item.metric].name, " ".join(item.words)
        inherited = "" if part or "total" in item.said else last.part or heading.part
        readings = (f"{inherited} {line}", line) if inherited else (line,)
        return Topic(line, metric, part or inherited, "", speaks_of_loss(line), last.move, readings)
    if item.words == ("margin",) and last.line:
        return replace(last, readings=tuple(f"{reading} margin" for reading in last.readings))
    is_part = _PART_OF_LAST.match(clause.before) or (_PLACE.match(after) and not line_words(clause.before))
    metric = last.metric if is_part else heading.metric
    readings = (f"{line} {metric}", line) if metric and not share else (line,)
    return Topic(line, metric, "", "", speaks_of_loss(line), last.move, readings)


def measure_of(clause: Clause, written: str, role: Role, topic: Topic) -> tuple[tuple[str, ...], Topic]:
    """The words in which to ask for a figure, likeliest first, and the topic that it leaves."""
    unit, readings = clause.figure.unit, topic.readings
    if unit.endswith("/share"):
        readings = tuple(_per_share(reading, basic="basic" in written) for reading in readings)
    if unit != "percent":
        return tuple(f"change in {reading}" if role is Role.CHANGE else reading for reading in readings), topic
    if share := _SHARE_OF.match(clause.after):
        measures = tuple(f"{reading} as % of {line_words(share['whole'])}" for reading in readings)
    elif role is Role.CHANGE or GROWTH.search(f"{clause.before} {clause.after}"):
        measures = tuple(f"{reading} growth" for reading in readings)
    elif topic.rate and not re.search(r"\bto\s*$", clause.before) and not _is_percentage(topic.line):
        measures = (topic.rate,)
    else:
        measures = readings
    return measures, replace(topic, rate=measures[0] if measures else "")


def _per_share(line: str, *, basic: bool) -> str:
    item = read_item(line)
    if item.metric in _NET_RESULTS:
        return f"{' '.join(item.words)} {'basic ' * basic}EPS"
    return line if item.metric and METRICS[item.metric].unit == "per_share" else f"{line} per share"


def _is_percentage(line: str) -> bool:
    metric = read_item(line).metric
    return bool(metric and METRICS[metric].unit == "percent")
