"""Whether a figure moved the way that a draft says: 'improved to 2.1x' is wrong if it was 1.8x before."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.model.answer import Figure
from pipelines.checking.verdicts import Mark, Verdict
from pipelines.plan import Lean


def with_moves_checked(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """A right figure is contradicted all the same if the move that led to it is misdescribed."""
    return [_checked(verdict, next(iter(verdicts[at + 1 :]), None)) for at, verdict in enumerate(verdicts)]


def _checked(verdict: Verdict, following: Verdict | None) -> Verdict:
    claim = verdict.claim
    if verdict.mark is not Mark.CONFIRMED or verdict.answer is None or claim.arrives_by is Lean.NONE:
        return verdict
    now, *others = verdict.answer.figures
    if following and following.claim.is_base:
        named = following.answer.figures[:1] if following.answer and following.mark is Mark.CONFIRMED else ()
        bases = [figure for figure in named if figure.unit == now.unit and figure.period != now.period]
    else:
        bases = [figure for figure in others if figure.label == now.label and figure.period != now.period]
    if not bases or any(_could_be(claim.arrives_by, before, now, claim.lower_is_better) for before in bases):
        return verdict
    before = bases[0]
    moved = "rose" if now.value > before.value else "fell"
    worth = {Lean.BETTER: ", which is worse", Lean.WORSE: ", which is better"}.get(claim.arrives_by, "")
    remark = f"The figure is right, but it {moved} from {before.shown} in {before.period}{worth}."
    return replace(verdict, mark=Mark.CONTRADICTED, remark=remark)


def _could_be(lean: Lean, before: Figure, now: Figure, lower_is_better: bool | None) -> bool:
    """People say of a loss both that it rose and that it fell, so only better and worse are judged there."""
    rose = now.value > before.value
    if now.value == before.value:
        return True  # The move may be in digits that are not printed.
    if lean in (Lean.UP, Lean.DOWN):
        return min(before.value, now.value) < 0 or rose == (lean is Lean.UP)
    return lower_is_better is None or (rose != lower_is_better) == (lean is Lean.BETTER)
