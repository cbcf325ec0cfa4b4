"""A measure has two definitions, the company's and the standard formula: which leads, and comparing like with like."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pipelines.figures.entry import Entry
from pipelines.figures.matching import COSTS
from pipelines.figures.value import Definition, MissingError, Value

_FURTHEST_APART = Decimal("0.2")
"""Two definitions of one company's measure are seldom further apart than this share. A segment's often is."""


def is_company_wide(entry: Entry, standard: Value | None, *, adjusted_too: bool) -> bool:
    """Whether a printed measure may be taken for the whole company's, and for unadjusted unless `adjusted_too`."""
    line = entry.line
    if entry.rivals or (not line.near.isdisjoint(("adjusted", "underlying")) and not adjusted_too):
        return False
    if entry.cost < COSTS.unproven_table:
        return True
    if "segment" in (*line.heading, *line.title):
        return False
    return standard is None or abs(entry.value - standard.amount) <= _FURTHEST_APART * abs(standard.amount)


def paired(own: Value | None, standard: Value | None, *, as_printed: bool) -> Value | None:
    """The company's figure, with ours as its twin. Unless `as_printed`, ours leads where it only adds digits."""
    own = own and replace(own, definition=Definition.COMPANY)
    standard = standard and replace(standard, definition=Definition.STANDARD)
    if not (own and standard) or own.unit != standard.unit:
        return own or standard
    value = replace(own, twin=standard)
    return value if as_printed or differs_from_twin(value) else value.under(Definition.STANDARD)


def differs_from_twin(value: Value) -> bool:
    """Whether the two definitions differ by more than the company's rounding."""
    own = value.under(Definition.COMPANY)
    if own is None or own.twin is None:
        return False
    return abs(own.amount - own.twin.amount) > sum(entry.precision for entry in own.entries) / Decimal(2)


def on_one_definition(values: Sequence[Value]) -> list[Value]:
    """The same figures, all by one definition, the company's if it can be. Raises `MissingError` if none will do."""
    if len({value.definition for value in values} - {None}) < 2:
        return list(values)
    for definition in Definition:
        alike = [value for each in values if (value := each.under(definition))]
        if len(alike) == len(values):
            return alike
    raise MissingError(
        f"The company prints its {values[-1].label} for only some of these periods, and I can't compute it for the "
        "others in the same way, so I won't compare them."
    )
