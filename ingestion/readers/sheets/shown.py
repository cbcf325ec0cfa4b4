"""A stored value as its number format shows it."""

import re
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal

from corpus.model.dates import MONTH_NAMES, short_date

_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General)|(.)', re.IGNORECASE)
_PLACES = frozenset("0#?")
_GENERAL_DIGITS = 11
_STORED = Context(prec=15)  # What a spreadsheet keeps of a binary fraction.
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def shown_number(number: float, number_format: str) -> str:
    """1234.5 in '$#,##0_);($#,##0)' is '$1,235'. A negative is never left to be told by its colour alone."""
    value = _STORED.create_decimal(repr(number))
    if not value.is_finite():
        return "N/A"
    sections = number_format.split(";")
    section = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    before, pattern, after = _parts(section)
    if not pattern or re.search(r"[Ee][+-]|/", after) or "[>" in number_format or "[<" in number_format:
        # Conditions, fractions and exponents would lose digits or scale, so that the stored value is given.
        before, after = (before, after) if pattern == "" and "general" in section.lower() else ("", "")
        digits = f"{Context(max(_GENERAL_DIGITS, value.adjusted() + 1)).normalize(abs(value)):f}"
    else:
        digits = _digits(abs(value) * 100 if "%" in after else abs(value), pattern)
    is_signed = any(sign in before + after for sign in "(-−–")
    if value >= 0 or not digits.strip("0.,"):
        return f"{before}{digits}{after}".strip()
    unsigned = f"{before.strip('(-−– ')}{digits}{after.strip(')-−– ')}" if is_signed else f"{before}{digits}{after}"
    return f"({unsigned.replace('(', '').strip()})" if "(" in before else f"-{unsigned.strip()}"


def shown_date(day: date, number_format: str) -> str:
    """With its month in words, so that no reader has to guess the order, and no more exact than the sheet shows it."""
    tokens = _TOKEN.findall(number_format.partition(";")[0])
    codes = "".join(code for *_, code in tokens).lower()
    if "d" in codes or "y" not in codes:
        return short_date(day)
    if "m" in codes:
        return f"{MONTH_NAMES[day.month - 1][:3]} {day.year}"
    return re.sub(r"y{2,}|Y{4}", str(day.year), "".join(map("".join, tokens)))


def _parts(section: str) -> tuple[str, str, str]:
    """What a format prints before its digits, their pattern, and what it prints after them."""
    before = pattern = after = ""
    for *literal, general, code in _TOKEN.findall(section):
        if general:
            after = " "
        elif code in _PLACES or (code in (",", ".") and not after.strip()):
            pattern, after = pattern + code, after if after.strip() else ""
        elif pattern or after:
            after += "".join(literal) + code
        else:
            before += "".join(literal) + code
    return before, pattern, after.rstrip() if pattern else after[1:]


def _digits(value: Decimal, pattern: str) -> str:
    places = pattern.rstrip(",")
    thousands = len(pattern) - len(places) + places.count(",.")  # Each comma at the end divides by a thousand.
    whole, _, fraction = places.partition(".")
    rounded = _WIDE.quantize(value.scaleb(-3 * thousands), Decimal(1).scaleb(-len(fraction)))
    return f"{rounded:,f}" if "," in whole.rstrip(",") else f"{rounded:f}"
