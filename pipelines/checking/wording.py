"""How memos word a figure: what a clause says it measures, in what role, and with which sign."""

import re
from enum import Enum, auto

from corpus.text.quantities import Quantity
from pipelines.measures.phrases import read_item
from pipelines.plan import Lean


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.I)


# Moves and comparisons
COMPARATOR = r"from|versus|vs\.?|against|compare[ds]? (?:to|with)|relative to"
_RISES = (
    r"gr[eo]w(?:n|s|ing)?|increas\w+|ris(?:e|en|es|ing)|rose|jump\w*|climb\w*|expan(?:d\w*|sion)|surg(?:e|ed|ing)"
    r"|soared|doubled|tripled|advanced|gained|improve\w*|widen\w*|accelerated|higher|up"
    r"|worsen\w*|deteriorat\w*"
)
_FALLS = (
    r"declin\w+|decreas\w+|fall(?:en|s|ing)?|fell|drop\w*|shr[aiu]nk\w*|contract(?:ed|ion)|slump\w*|slipp\w+|slid"
    r"|dipp\w+|halved|eased|plunged|tumbled|narrow(?:ed|ing)|compress(?:ed|ion)|slow(?:ed|ing)|reduc(?:ed|tion)|cut"
    r"|lower|down"
)
_YEARLY = r"yoy|y/y|year[- ](?:over|on)[- ]year"
MOVES = _any_of(rf"(?<!-)\b(?:(?:edged|ticked|moved|went) )?(?:{_RISES}|(?P<fall>{_FALLS}))\b(?!-)")
SEQUENTIAL = _any_of(r"\b(?:sequential\w*|qoq|q/q|quarter[- ](?:over|on)[- ]quarter)\b")
GROWTH = _any_of(r"\bgrowth(?: rate)?\b")
ABOVE_OR_BELOW = _any_of(r"\s*(?:above|below)\b")

# What stands right before or after a figure
_ROUGHLY = r"about|around|roughly|approximately|approx\.?|nearly|almost|some|close to|just (?:under|over|shy of)|~"
_ABOVE = r"more than|greater than|in excess of|north of|over|above|at least|exceed\w*|topp\w+|surpass\w+"
_BELOW = r"less than|fewer than|under|below|at most"
_HEDGES = rf"(?:(?:{_ROUGHLY}|an?|record|just|only|more than|less than|at least|over|under)\s*){{0,3}}$"
_APPROXIMATE = _any_of(rf"(?<!\w)(?:{_ROUGHLY})\s*$")
_BOUND = _any_of(rf"(?<!just )\b(?:(?P<above>{_ABOVE})|{_BELOW})\s*$")
_COMPARED = _any_of(rf"\b(?:{COMPARATOR})\s+(?:[\w -]{{1,30}} of\s+)?{_HEDGES}")
_ARRIVES = _any_of(rf"\b(?:to|at|reach\w*|hit|was|were)\s+(?:an? [\w ]{{1,20}} of\s+)?{_HEDGES}")
_MOVE_NOUN = _any_of(r"\s*(?:\w+ ){0,2}?(?:increase|decrease|decline|drop|rise|jump|higher|lower|above|below)\b")
_PERIODIC = _any_of(rf"\s*(?:{_YEARLY}|{SEQUENTIAL.pattern})")
QUALIFIER = _any_of(r"\s*(?:excluding|ex[- ]|net of|before|after|as adjusted|(?:at|in) constant|on an? )")
"""Opens words that narrow the figure before them."""

# Words that say nothing of what is measured. Any other word must be accounted for by the library's line.
_REASON = (
    r"(?:driven|led|helped|boosted|fuell?ed|supported|hurt|offset) by|due to|thanks to|owing to|because|reflecting"
    r"|despite|amid|although|ahead of|beating|missing|in line with|on (?:the back of|strong|weak|higher|lower|soft)"
    r"|as (?!an? |of |adjusted|first|reported|restated|%)"
)
_ASIDE = _any_of(
    r"^.*\b(?:not(?:e[ds]?|ing)|recall|said|says|shows?|confirm\w*|report\w*|announced|is) that\b",
    r"^\W*(?:(?:turning|moving(?: on)?|looking) (?:to|at)|as for|for (?:context|reference|comparison|example))\b",
    r"^\W*(?:in (?:short|sum|summary|addition|contrast)|by (?:contrast|comparison)|on the other hand|that said)\b",
    rf"\b(?:(?:mainly|largely|primarily|mostly|partly|broadly) )?(?:{_REASON})[^,;]*",
    r",\s*(?:which|a record|(?:its|the) \w+est)\b[^,;]*",
)
_NARRATION = _any_of(
    rf"\b(?:{_ROUGHLY}|{_YEARLY}|{COMPARATOR}|{_ABOVE}|{_BELOW}|than|through|including|of which|respectively)\b",
    r"\b(?:reaching|amount(?:ed|ing)|account(?:ed|ing) for|achieved|produced|contribut(?:ed|ing)|made up|closed|saw)\b",
    r"\b(?:represent(?:ed|ing)|bringing|remained|stayed|swung|swing|(?:equal|equivalent) to|management|the group)\b",
    r"\bdeliver(?:ed|ing)(?=\s*$| [a-z ]+ of\s*$)",
    r"\b(?:meanwhile|however|moreover|additionally|notably|importantly|whereas|on hand|on (?:the|its) books)\b",
    r"\b(?:flat|steady|unchanged|strong|solid|healthy|robust|modest(?:ly)?|sharply|slightly|faster|further)\b",
    r"\b(?:significantly|substantially|by (?:more than |nearly |about )?(?:half|a third))\b",
    r"[~()+.,;:!]",
)
_SMALL = r"(?<!\S)(?:(?-i:an?)|and|but|or|with|while|its|the|of|in|for|at|as|to|by|on|was|were)(?!\S)"
_LOOSE_ENDS = _any_of(rf"^(?:\s*+{_SMALL})+", rf"(?:{_SMALL}\s*+){{1,6}}$")
_EARNED = _any_of(r"\bearn(?:ed|ing)\b(?=\W*(?:(?:in|for)\W*)?$)")
_BURNED = _any_of(r"\b(?:burn(?:ed|t)|consumed)\b")

# Sign and mood
_LOSS = _any_of(r"\b(?:loss(?:es)?|lost|deficit|outflows?|negative|used|burn)\b")
_AHEAD = _any_of(r"\b(?:expects?|guide[ds]?|estimate|forecasts?|plans? to|will)\b")
_DENIAL = _any_of(r"\b(?:not|never|if|would|could|might|should|assum\w+|we (?:estimate|model|think|see))\b", "n't")


class Role(Enum):
    LEVEL = auto()
    CHANGE = auto()
    BASE = auto()
    """What another figure is compared with: 'up from $7 billion'."""


def role_of(before: str, figure: Quantity, after: str) -> Role:
    lead, trail = _ASIDE.sub(" ", before), _ASIDE.sub(" ", after)
    if figure.unit in ("points", "basis points"):
        return Role.CHANGE
    if _COMPARED.search(lead):
        return Role.BASE
    signed = lead.endswith("+") or (figure.unit == "percent" and _PERIODIC.match(trail))
    moved = MOVES.search(lead) and not _ARRIVES.search(lead)
    return Role.CHANGE if signed or moved or _MOVE_NOUN.match(trail) else Role.LEVEL


def line_words(text: str) -> str:
    """What is left of some words once movement, reasons and narration are taken out; empty if they name nothing."""
    text = _BURNED.sub("used", _EARNED.sub("net income", text))
    for pattern in (_ASIDE, _NARRATION, MOVES, SEQUENTIAL, GROWTH, _LOOSE_ENDS):
        text = pattern.sub(" ", text)
    item = read_item(text)
    return " ".join(text.split()) if item.metric or item.words else ""


def move_of(before: str, after: str) -> Lean:
    """Which way the move nearest to a figure goes."""
    if after.split()[:1] == ["below"]:
        return Lean.DOWN
    moves = list(MOVES.finditer(_ASIDE.sub(" ", before)))[-1:] or list(MOVES.finditer(_ASIDE.sub(" ", after)))[:1]
    if not moves:
        return Lean.NONE
    word = moves[0][0].lower()
    if word.startswith(("improv", "worsen", "deteriorat")):
        return Lean.BETTER if word.startswith("improv") else Lean.WORSE
    return Lean.DOWN if moves[0]["fall"] else Lean.UP


def arrival(before: str) -> Lean:
    """The move that ends on a figure, as in 'improved to'. In 'higher sales were', there is none."""
    lead = _ASIDE.sub(" ", before)
    moves = list(MOVES.finditer(lead))
    paced = bool(moves) and moves[-1][0].lower().startswith(("slow", "accelerat"))  # It may slow, and still rise.
    return move_of(before, "") if moves and not paced and "to" in lead[moves[-1].end() :].split() else Lean.NONE


def speaks_of_loss(line: str) -> bool:
    return bool(_LOSS.search(line))


def is_asserted(before: str) -> bool:
    """False for a figure that is denied or supposed."""
    return not _DENIAL.search(_ASIDE.sub(" ", before))


def looks_ahead(text: str) -> bool:
    """A sentence about the future does not move the period of those that follow it."""
    return bool(_AHEAD.search(text))


def is_approximate(before: str) -> bool:
    return bool(_APPROXIMATE.search(before))


def bound_of(before: str) -> int:
    """1 for 'more than', -1 for 'less than', 0 for neither."""
    bound = _BOUND.search(before)
    return 0 if bound is None else 1 if bound["above"] else -1
