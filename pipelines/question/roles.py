"""Putting the tagger's roles right where the message's own structure is certain."""

from dataclasses import replace
from itertools import groupby, takewhile

from corpus.text.periods import Mention
from pipelines.language.companies import is_everyday
from pipelines.language.tagger import OUTSIDE, Tagged, idle_words
from pipelines.measures.vocabulary import spot_metric
from pipelines.measures.words import content_words, words

_HALF_SEEN, _LIKELY, _SURE, _CERTAIN = 0.15, 0.7, 0.9, 0.999
_LONGEST_NAME = 4
_DIVIDING = ("share", "ratio")
_OPERANDS = frozenset({"a", "a+", "b", "b+", "s"})
_NEVER_A_LINE = (
    "calendarised",
    "form",
    "statement",
    "vintage",
    "interval",
    "scale",
    "currency",
    "deep",
    "both_parts",
    "naming",
)
_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}
_ASIDES = frozenset({"with", "where", "which", "so", "but"})
_SIGNS = frozenset("+-*/^")


def settled(tagged: Tagged) -> Tagged:
    roles = list(tagged.roles)
    for _, own in groupby(range(len(roles)), key=lambda at: tagged.spans[at].sentence):
        sentence = list(own)
        _unmark_false_formula(tagged, roles, sentence)
        _mark_formula(tagged, roles, sentence)
    _free_instructions(tagged, roles)
    _free_periods(tagged, roles)
    _fit_operands(tagged, roles)
    _drop_strays(tagged, roles)
    _join_metric_names(tagged, roles)
    _keep_limits(tagged, roles)
    _keep_doubtful_words(tagged, roles)
    _keep_unused_average(tagged, roles)
    if "b" in tagged.roles and _join_per_share(tagged, roles):
        tagged = replace(tagged, labels={**tagged.labels, "combination": {"none": 1}})
    return replace(tagged, roles=tuple(roles))


def _join_per_share(tagged: Tagged, roles: list[str]) -> bool:
    """'Per share' ends a line's name, and is no second operand. Whether it was taken for the only one."""
    seconds = [at for at, role in enumerate(roles) if role == "b" and tagged.spans[at].word != "per"]
    said = [tagged.spans[at].word for first in seconds[:1] for at in (first - 1, *seconds)]
    if said == ["per", "share"]:
        roles[seconds[0] - 1 : seconds[0] + 1] = ["a", "a"]
    return said == ["per", "share"]


def is_proper_noun(tagged: Tagged, at: int) -> bool:
    span = tagged.spans[at]
    opens = at == 0 or tagged.spans[at - 1].is_mark or tagged.text.istitle()
    return span.value is None and span.text.istitle() and not opens and not is_everyday(span.text)


def _unmark_false_formula(tagged: Tagged, roles: list[str], sentence: list[int]) -> None:
    """What comes before any name is a formula only if it has an operator: not '(using dividends and net income)'."""
    unnamed = list(takewhile(lambda at: roles[at] != "n" and at not in tagged.cued("defining"), sentence))
    marked = [at for at in unnamed if roles[at] == "f"]
    if marked and tagged.cued("operator", "opening_operator").isdisjoint(range(marked[0] - 1, marked[-1] + 2)):
        for at in marked:
            roles[at] = roles[at - 1][0] if at and roles[at - 1] in _OPERANDS else OUTSIDE


def _mark_formula(tagged: Tagged, roles: list[str], sentence: list[int]) -> None:
    """A formula is one unbroken stretch with its brackets closed, and what precedes 'is defined as' is its name."""
    marked = [at for at in sentence if roles[at] == "f"]
    cues = [cue for cue in tagged.cues if cue.group == "defining" and cue.start in sentence]
    if len(cues) > 1 or "n" in (roles[at] for at in sentence if marked and at > marked[0]):
        return  # Several definitions in one sentence are parted by their names alone.
    start = cues[0].end if cues else _bracketed_formula(tagged, roles, sentence) or min(marked, default=None)
    if start is None:
        return
    while not cues and start > sentence[0] and _reaches_left(tagged, start):
        start -= 1
    end = _formula_end(tagged, roles, start, sentence[-1] + 1)
    if not (marked or _has_arithmetic(tagged, start, end)):
        return
    for at in sentence:
        roles[at] = "f" if start <= at < end else OUTSIDE if roles[at] == "f" and at > end else roles[at]
    before = [at for at in sentence if at < (cues[0].start if cues else start)]
    is_asked_elsewhere = any(role in _OPERANDS and at not in sentence for at, role in enumerate(roles))
    if cues:
        roles[cues[0].start : start] = [OUTSIDE] * (start - cues[0].start)
    if cues and (is_asked_elsewhere or "n" in (roles[at] for at in before)) and tagged.spans[sentence[-1]].word != "?":
        for at in before:
            is_new = tagged.spans[at].value is None and not idle_words().issuperset(
                content_words(tagged.spans[at].text)
            )
            roles[at] = "n" if roles[at] != OUTSIDE or (is_new and roles[at + 1] == "n") else OUTSIDE


def _reaches_left(tagged: Tagged, start: int) -> bool:
    """Whether a formula has begun earlier: it opens with a sign, or just inside a bracket."""
    before = [span.word for span in tagged.spans[max(start - 2, 0) : start]]
    return tagged.spans[start].word in _SIGNS or before[-1] == "(" or before == ["(", "<period>"]


def _bracketed_formula(tagged: Tagged, roles: list[str], sentence: list[int]) -> int | None:
    """Where arithmetic in brackets follows a measure: 'spare cash (cash flow less capex)'."""
    for at in sentence[1:]:
        if tagged.spans[at].word == "(" and roles[at - 1] in _OPERANDS and not tagged.spans[at - 1].is_mark:
            end = next((later for later in sentence if later > at and tagged.spans[later].word == ")"), at)
            if _has_arithmetic(tagged, at, end):
                return at
    return None


def _has_arithmetic(tagged: Tagged, start: int, end: int) -> bool:
    """An operator with a standard line on one side of it, at the least."""
    operators = [
        cue
        for cue in tagged.cues
        if cue.group in ("operator", "opening_operator")
        and start <= cue.start < end
        and cue.start not in tagged.cued("both_parts")
    ]
    return any(cue.value != "per" for cue in operators) and bool(spot_metric(words(tagged.wording(range(start, end)))))


def _formula_end(tagged: Tagged, roles: list[str], start: int, limit: int) -> int:
    """At the bracket that closes it, or at the first comma or stop after which the tagger sees no more of it."""
    depth, is_aside = 0, start < limit and tagged.spans[start].word == "(" and roles[start - 1] in _OPERANDS
    for at in range(start, limit):
        word = tagged.spans[at].word
        depth += _DEPTH.get(word, 0)
        goes_on = "f" in roles[at + 1 : min(at + 3, limit)] and tagged.spans[at + 1].word not in _ASIDES
        if depth < 0 or (depth == 0 and word in ",;.?!\n" and not goes_on):
            return at
        if is_aside and depth == 0 and not (at + 1 < limit and tagged.spans[at + 1].word in _SIGNS):
            return at + 1
    return limit


def _free_instructions(tagged: Tagged, roles: list[str]) -> None:
    """Where to look and how to answer is no part of a line's name. 'Denominated in euros' is."""
    for cue in tagged.cues:
        is_denomination = cue.group == "currency" and tagged.spans[cue.start - 1].word == "denominated"
        if cue.group in _NEVER_A_LINE and not is_denomination:
            roles[cue.start : cue.end] = [role if role == "f" else OUTSIDE for role in roles[cue.start : cue.end]]
    if (closing := closing_from(tagged)) is not None:
        for at in range(closing, len(roles)):
            if tagged.spans[at].is_mark or roles[at] == "f":
                break
            roles[at] = OUTSIDE


def _free_periods(tagged: Tagged, roles: list[str]) -> None:
    """A period is a line's own words only within its name ('cash at end of year'), or beside another period."""
    periods = {at: span.value for at, span in enumerate(tagged.spans) if isinstance(span.value, Mention)}
    other = any(roles[at] == OUTSIDE and not mention.is_loose for at, mention in periods.items())
    for at, mention in periods.items():
        within = 0 < at < len(roles) - 1 and roles[at + 1] in _OPERANDS and roles[at - 1] in _OPERANDS
        names_a_line = (within and "year" not in mention.fields) or (other and not mention.is_loose)
        if roles[at] in _OPERANDS and not (names_a_line and "trailing" not in mention.fields):
            roles[at + 1 : at + 2] = [roles[at] if role == roles[at][0] else role for role in roles[at + 1 : at + 2]]
            roles[at] = OUTSIDE


def closing_from(tagged: Tagged) -> int | None:
    """Where the message says to use closing balances: 'using year-end receivables'."""
    for at, span in enumerate(tagged.spans[:-1]):
        following = [each for each in tagged.spans[at + 1 : at + 3] if each.word != "the"]
        said = words(following[0].text) if following else ()
        if span.word in ("use", "using", "on") and (said in (("ending",), ("closing",)) or said[1:] == ("end",)):
            return at
    return None


def _fit_operands(tagged: Tagged, roles: list[str]) -> None:
    """There is a second operand only if there is an operation for it, and 'by' a line is a division."""
    chances = tagged.labels["combination"]
    named = {at for at, role in enumerate(roles) if role in _OPERANDS and content_words(tagged.spans[at].text)}
    if chances["highest"] + chances["lowest"] > _LIKELY and named and named <= tagged.cued("split"):
        roles[:] = ["by" if at in named else role for at, role in enumerate(roles)]  # 'The largest segment'.
    splits = any(roles[at] == "by" for at in tagged.cued("split")) or chances["highest"] + chances["lowest"] > _LIKELY
    for at, role in enumerate(roles):
        is_within = 0 < at < len(roles) - 1 and roles[at - 1] in _OPERANDS and roles[at + 1] == "a"
        if (role in ("b", "b+") and chances["none"] > _LIKELY) or (role == "by" and is_within):
            roles[at] = "a"
        elif role == "by" and chances["ratio"] + chances["share"] > _LIKELY and "b" not in tagged.roles:
            roles[at] = "b"
        elif role == "by" and not splits and tagged.label("kind") == "figure":  # 'Sales made by licensees'.
            roles[at] = "a"


def _drop_strays(tagged: Tagged, roles: list[str]) -> None:
    """A sentence of instruction, in which the tagger half sees one word of a measure that is named elsewhere."""
    operands = [at for at, role in enumerate(roles) if role in _OPERANDS]
    by_sentence = [list(own) for _, own in groupby(operands, key=lambda at: tagged.spans[at].sentence)]
    for own in by_sentence:
        if (
            len(own) == 1 < len(operands) - 1
            and tagged.outside[own[0]] > _HALF_SEEN
            and not is_proper_noun(tagged, own[0])
        ):
            roles[own[0]] = OUTSIDE


def _join_metric_names(tagged: Tagged, roles: list[str]) -> None:
    """The words of a standard measure's name have one role, its last word's: 'return on total assets'."""
    for end, last in enumerate(roles):
        for start in range(max(end - _LONGEST_NAME + 1, 0), end) if last in ("a", "b", "s") else ():
            spans, own = tagged.spans[start : end + 1], set(roles[start : end + 1])
            if "a+" in roles[start + 1 : end]:
                continue
            if (
                own <= {last, f"{last}+"}
                or not own <= {last, OUTSIDE, "a", "a+", "s"}
                or any(s.value or s.is_mark for s in spans)
            ):
                continue
            said = words(tagged.wording(range(start, end + 1)))
            spotted = spot_metric(said)
            edges = spotted and said[0] == spotted.phrase[0] and said[-1] == spotted.phrase[-1]
            is_operation = (
                start in tagged.cued("function", "lean", "reference") or tagged.label("combination") in _DIVIDING
            )
            if spotted and edges and set(spotted.rest) <= {"total"} and not (is_operation and OUTSIDE in own):
                further = roles[start] == "a+"
                roles[start : end + 1] = ["a+", *"a" * (end - start)] if further else [last] * len(spans)
                break


def _keep_limits(tagged: Tagged, roles: list[str]) -> None:
    """'As adjusted' is never dropped, nor what follows 'only' or 'leave out'. What follows 'only' is not left out."""
    is_figure = tagged.label("kind") == "figure" and not _OPERANDS.isdisjoint(roles)
    cued = tagged.cued(*(cue.group for cue in tagged.cues))
    asking = {tagged.spans[at].sentence for at, role in enumerate(roles) if role in _OPERANDS}
    for cue in tagged.found("basis") if is_figure and "f" not in roles else ():
        if cue.value == "adjusted" and tagged.spans[cue.start].sentence in asking and roles[cue.start] == OUTSIDE:
            roles[cue.start : cue.end] = ["s"] * (cue.end - cue.start)
    for cue in tagged.found("limiting") if is_figure else ():
        for at in takewhile(lambda at: tagged.spans[at].text not in ",;.?!\n", range(cue.end, len(roles))):
            span = tagged.spans[at]
            is_free = roles[at] == OUTSIDE and span.value is None and at not in cued
            if roles[at] == "x" or (is_free and not idle_words().issuperset(content_words(span.text))):
                roles[at] = "s" if cue.value == "only" else "x"


def _keep_unused_average(tagged: Tagged, roles: list[str]) -> None:
    """An 'average' that no label stands for belongs to the phrase after it."""
    if tagged.label("timing") == "mean" or tagged.label("combination") == "average":
        return
    for cue in tagged.found("function"):
        following = next((at for at in range(cue.end, min(cue.end + 2, len(roles))) if roles[at] != OUTSIDE), None)
        if cue.value == "average" and following and roles[following] in _OPERANDS:
            roles[cue.start], roles[following] = roles[following], roles[following][0]


def _keep_doubtful_words(tagged: Tagged, roles: list[str]) -> None:
    """A word that may narrow what is asked joins the nearest phrase, rather than be dropped."""
    operands = [at for at, role in enumerate(roles) if role in _OPERANDS]
    asking = {tagged.spans[at].sentence for at in operands}
    cued = {at for cue in tagged.cues for at in range(cue.start, cue.end)}
    for at, span in enumerate(tagged.spans):
        freed = tagged.roles[at] != OUTSIDE
        if roles[at] != OUTSIDE or freed or span.value or at in cued or not content_words(span.text):
            continue
        if not operands:
            is_all_there_is = tagged.label("kind") == "figure" and set(tagged.roles) == {OUTSIDE}
            roles[at] = "a" if is_all_there_is and tagged.outside[at] < _SURE else OUTSIDE
        else:
            nearest = min(operands, key=lambda other: abs(other - at))
            is_name = is_proper_noun(tagged, at) or (span.text[0].isdigit() and len(span.text) > 2)
            needed = _SURE if abs(nearest - at) == 1 and not span.text.isdigit() else _LIKELY
            if tagged.outside[at] < (_CERTAIN if is_name and span.sentence in asking else needed) or _is_unknown(
                tagged, at, nearest
            ):
                first, second = sorted((at, nearest))
                roles[first], roles[second] = roles[nearest], roles[nearest][0]


def _is_unknown(tagged: Tagged, at: int, nearest: int) -> bool:
    """Whether a word close to a figure's phrase, and in its clause, is one that no example shows to be idle."""
    between = tagged.spans[min(at, nearest) + 1 : max(at, nearest)]
    is_close = tagged.outside[at] < _SURE or (
        len(between) < _LONGEST_NAME and not any(span.text in ",;:.?!(\n" for span in between)
    )
    is_new = not idle_words().issuperset(content_words(tagged.spans[at].text))
    return is_close and is_new and tagged.label("kind") == "figure" and tagged.spans[at].text.isalpha()
