"""Checking that a table's subtotals are the sums of their rows."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

Amount = tuple[Decimal, int, bool]
"""A number as printed, its decimals, and whether its row claims to be the total of the rows above."""

_LONGEST_SUM = 40


def foots(columns: Iterable[Iterable[Amount]]) -> bool:
    """False when most totals miss their sums by more than rounding, which suggests figures in the wrong places."""
    checks = [check for column in columns for check in _check_totals(column)]
    return checks.count(False) <= checks.count(True)


def summed_rows(numbers: Sequence[Decimal]) -> set[int]:
    """The places of the numbers that add up to a later one, or are such a sum, give or take rounding."""
    summed: set[int] = set()
    for index, total in enumerate(numbers):
        above = list(numbers[max(index - _LONGEST_SUM, 0) : index])
        exponent = total.as_tuple().exponent
        last_digit = Decimal(1).scaleb(exponent) if isinstance(exponent, int) else Decimal(0)
        if total and (length := _summed_rows(above, total, last_digit, 2)):
            summed |= set(range(index - length, index + 1))
    return summed


def _check_totals(column: Iterable[Amount]) -> Iterator[bool]:
    """A row that is the sum of those before it replaces them, so that totals of totals are found too."""
    printed: list[Decimal] = []
    collapsed: list[Decimal] = []
    for number, decimals, is_total in column:
        last_digit = Decimal(1).scaleb(-decimals)
        length = _summed_rows(collapsed, number, last_digit if is_total else Decimal(0), 1 if is_total else 2)
        if is_total and len(printed) > 1:
            yield bool(length or _summed_rows(printed, number, last_digit, 1))
        if length and (number or is_total):
            del collapsed[-length:]
        collapsed.append(number)
        printed.append(number)


def _summed_rows(above: list[Decimal], total: Decimal, rounding: Decimal, least: int) -> int:
    """How many of the last rows make the total, added up or taken from the first of them; 0 if none do."""
    running = Decimal(0)
    for length, number in enumerate(reversed(above[-_LONGEST_SUM:]), 1):
        miss = min(abs(running + number - total), abs(number - running - total))
        running += number
        if length >= least and miss <= rounding * (length + 1) / 2:
            return length
    return 0
