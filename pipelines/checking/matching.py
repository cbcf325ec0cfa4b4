"""Whether a claim's number is the library's figure, allowing for the claim's rounding."""

import re
from decimal import Decimal

from corpus.model.answer import Figure, FigureKind
from corpus.model.display import currency_of
from corpus.text.quantities import find_quantities
from pipelines.checking.claims import Claim
from pipelines.checking.subjects import metric_of, speaks_of_loss

_PERCENTS = {"percent": Decimal(1), "points": Decimal(1), "basis points": Decimal("0.01")}
_TWO_WAY = re.compile(r"\b(?:gains?|income|profit|earnings|benefit|provided|inflows?)\b", re.I)
_LOSS_IS_POSITIVE = re.compile(r"\((?:gains?|income|benefit)\)", re.I)


def is_comparable(claim: Claim, figure: Figure) -> bool:
    unit = claim.quantity.unit
    if unit in _PERCENTS:
        return figure.unit in ("percent", "points", "ratio")
    if currency_of(unit):
        return bool(currency_of(figure.unit)) and (figure.unit.endswith("/share") or not unit.endswith("/share"))
    return unit in ("count", figure.unit) and figure.unit not in _PERCENTS


def in_other_currency(claim: Claim, figure: Figure) -> bool:
    """A bare '$' may be any country's dollar."""
    claimed = currency_of(claim.quantity.unit)
    any_dollar = claim.written.lstrip("-(").startswith("$") and "$" in figure.shown
    return claimed is not None and claimed != currency_of(figure.unit) and not any_dollar


def equals(claim: Claim, figure: Figure, times: Decimal = Decimal(1)) -> bool:
    """Whether the figure, rounded as the claim is, is `times` the claim."""
    if not is_comparable(claim, figure) or in_other_currency(claim, figure):
        return False
    unit = _unit_size(claim, figure) * times
    return abs(_claimed(claim, figure) * unit - _actual(claim, figure)) <= abs(claim.precision * unit) / 2


def is_within_bound(claim: Claim, figure: Figure) -> bool:
    """'A loss of more than $70 million' bounds the size of a figure whose sign it gives."""
    claimed, actual = _claimed(claim, figure) * _unit_size(claim, figure), _actual(claim, figure)
    return (
        not in_other_currency(claim, figure)
        and claimed * actual > 0
        and claim.bound * (abs(actual) - abs(claimed)) >= 0
    )


def is_finer_than_source(claim: Claim, figure: Figure) -> bool:
    """Whether the claim has more digits than the source prints, and agrees as far as those go."""
    printed = next(iter(find_quantities(figure.shown)), None)
    if printed is None or figure.kind is FigureKind.COMPUTED or in_other_currency(claim, figure):
        return False
    unit = _unit_size(claim, figure)
    gap = abs(_claimed(claim, figure) * unit - _actual(claim, figure))
    return claim.precision * unit < printed.precision and gap <= printed.precision / 2


def _unit_size(claim: Claim, figure: Figure) -> Decimal:
    """What one of the claim's units is in the figure's."""
    quantity = claim.quantity
    if quantity.unit in _PERCENTS:
        return _PERCENTS[quantity.unit] / (100 if figure.unit == "ratio" else 1)
    unscaled_money = not quantity.scale and currency_of(figure.unit) == figure.unit
    return Decimal(1).scaleb(claim.scale if unscaled_money else 0)


def _claimed(claim: Claim, figure: Figure) -> Decimal:
    """A loss is negative, and a loss that grows is a fall. A cost such as 'credit losses' stays positive."""
    value = claim.quantity.value
    if not claim.loss or not _has_two_signs(claim, figure):
        return value
    return -value if claim.is_change else -abs(value)


def _actual(claim: Claim, figure: Figure) -> Decimal:
    """A line such as 'Rebates' is bracketed in one table and not in the next, and nobody writes it with a minus."""
    if metric_of(claim.measures[-1]) or figure.kind is not FigureKind.REPORTED or claim.is_change:
        return figure.value
    if _TWO_WAY.search(figure.label):
        return -figure.value if _LOSS_IS_POSITIVE.search(figure.label) else figure.value
    return abs(figure.value) if claim.quantity.value > 0 and figure.unit != "percent" else figure.value


def _has_two_signs(claim: Claim, figure: Figure) -> bool:
    if metric := metric_of(claim.measures[-1]):
        return metric.sign == "profit" or not (metric.sign or speaks_of_loss(metric.name))
    return bool(_TWO_WAY.search(figure.label))
