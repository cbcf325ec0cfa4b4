"""Whether a file stops in the middle of its last row, as a broken download does. What is left is still a number."""

import re
from collections.abc import Sequence

_NEIGHBOURS = 20
_FEWEST_FOR_A_PATTERN = 2
_SHRINKAGE = 3  # A lost digit divides a number by ten, and a quiet day's volume is seldom under a third of the least.


def looks_cut(last: str, neighbours: Sequence[str], mark: str) -> bool:
    """Whether the last cell of a file has fewer digits than the numbers beside it allow. `mark` is the decimal mark."""
    if not last[-1:].isdigit():
        return bool(re.search(r"\d[.,]$|^[-+($]+$", last)) and last != "-"
    whole, decimals = _digits(last, mark)
    others = [_digits(cell, mark) for cell in neighbours[-_NEIGHBOURS:] if cell[-1:].isdigit()]
    if not others:
        return False
    places = {count for _, count in others}
    lost_decimals = len(others) >= _FEWEST_FOR_A_PATTERN and len(places) == 1 and decimals < min(places)
    least = min(number for number, _ in others)
    lost_units = not decimals and len(str(whole)) < len(str(least)) and whole * _SHRINKAGE < least
    return lost_decimals or lost_units


def _digits(cell: str, mark: str) -> tuple[int, int]:
    """The whole part without its sign, and the number of decimals."""
    whole, _, decimals = cell.partition(mark)
    return int(re.sub(r"[^0-9]", "", whole)[:30] or 0), len(decimals)
