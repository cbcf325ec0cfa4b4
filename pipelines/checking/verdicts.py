"""Setting one claim against the library's figure."""

from dataclasses import dataclass, replace
from enum import StrEnum

from corpus.model.answer import Answer, Figure, FigureKind, Status, Style, WarningKind
from pipelines.checking.claims import Claim
from pipelines.checking.matching import equals, is_comparable, is_finer_than_source, is_within_bound
from pipelines.checking.slips import Ask, likely_slips


class Mark(StrEnum):
    CONFIRMED = "confirmed"
    CONTRADICTED = "contradicted"
    UNKNOWN = "not in the library"


@dataclass(frozen=True, slots=True)
class Verdict:
    claim: Claim
    mark: Mark
    answer: Answer | None = None
    """The library's answer, whose first figure is the right one."""
    remark: str = ""


def judge(claim: Claim, ask: Ask) -> Verdict:
    """The verdict on the likeliest reading of a claim for which the library has a figure."""
    remark = "I can't tell what this figure measures."
    for measure in claim.measures:
        answer = ask(claim.question(measure))
        if answer.status is not Status.ANSWERED or (not answer.figures and answer.lines[0].style is Style.LEAD):
            remark = answer.lines[0].text
        elif answer.figures and is_comparable(claim, answer.figures[0]):
            return _compared(replace(claim, measures=(measure,)), answer, ask)
        elif answer.figures:
            remark = f"The nearest that I have, {answer.figures[0].label}, is in another unit."
    return Verdict(claim, Mark.UNKNOWN, remark=remark)


def _compared(claim: Claim, answer: Answer, ask: Ask) -> Verdict:
    figure = answer.figures[0]
    if claim.quantity.high:
        return Verdict(claim, Mark.CONFIRMED if _range_holds(claim, answer) else Mark.CONTRADICTED, answer)
    if claim.bound:
        return Verdict(claim, Mark.CONFIRMED if is_within_bound(claim, figure) else Mark.CONTRADICTED, answer)
    if _other_end(answer):
        return Verdict(claim, Mark.UNKNOWN, answer, "The source gives a range, not one figure.")
    if equals(claim, figure):
        return Verdict(claim, Mark.CONFIRMED, answer)
    if (ours := _by_standard_formula(answer)) and equals(claim, ours):
        remark = f"The company's own figure, by its own definition, is {figure.shown}."
        return Verdict(claim, Mark.CONFIRMED, replace(answer, figures=(ours,)), remark)
    if any(warning.kind is WarningKind.RESTATED for warning in answer.warnings):
        recast = ask(claim.question(f"{claim.measures[0]} as restated"))
        if any(equals(claim, newest) for newest in recast.figures[:1]):
            return Verdict(claim, Mark.CONFIRMED, recast, f"It was first reported as {figure.shown}.")
    if is_finer_than_source(claim, figure):
        return Verdict(claim, Mark.UNKNOWN, answer, "The source gives fewer digits, so the last ones are unchecked.")
    return Verdict(claim, Mark.CONTRADICTED, answer, next(likely_slips(claim, figure, ask), ""))


def _range_holds(claim: Claim, answer: Answer) -> bool:
    """A range is right if it is the source's own, or if it holds the source's one figure."""
    figure, other_end = answer.figures[0], _other_end(answer)
    high = replace(claim, quantity=claim.quantity.high or claim.quantity)
    if other_end:
        return equals(claim, figure) and equals(high, other_end)
    return is_within_bound(replace(claim, bound=1), figure) and is_within_bound(replace(high, bound=-1), figure)


def _by_standard_formula(answer: Answer) -> Figure | None:
    """Our figure for a measure, where it follows the company's own."""
    return _second_figure(answer, FigureKind.REPORTED, FigureKind.COMPUTED)


def _other_end(answer: Answer) -> Figure | None:
    """The top of the range, when the answer is guidance given as one."""
    return _second_figure(answer, FigureKind.PROJECTED, FigureKind.PROJECTED)


def _second_figure(answer: Answer, first_kind: FigureKind, kind: FigureKind) -> Figure | None:
    """The second figure, if the two are of these kinds and share their period and unit."""
    first, *rest = answer.figures[:2]
    alike = (f for f in rest if (f.kind, f.period, f.unit) == (kind, first.period, first.unit))
    return next(alike, None) if first.kind is first_kind else None
