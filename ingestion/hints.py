"""Reading what an uploader says of a file."""

import datetime
import re

from corpus.model.company import Issuer
from corpus.model.dates import long_date, possible_days
from corpus.model.errors import InputError
from corpus.model.period import FiscalPeriod
from ingestion.identify.forms import form_named
from ingestion.identify.period_names import named_period
from ingestion.item import Hints

_KEY = r"\b(company|ticker|form|period|date)\s*[:=]"
_PAIR = re.compile(rf"{_KEY}[ \t]*(.*?)[ \t,;`]*(?={_KEY}|$)", re.IGNORECASE | re.MULTILINE)
_TICKER = re.compile(r"\$?([A-Z]{1,5}(?:[.-][A-Z])?)")


def parse_hints(
    company: str | None = None, form: str | None = None, period: str | None = None, date: str | None = None
) -> Hints:
    """Hints from a user's words. `period` is a name such as 'Q3 FY2025', or the period's last day."""
    named = form_named(form) if form else None
    if form and not named:
        raise InputError(
            f"'{form}' is not a kind of document that I know. Say 10-K, 10-Q, 8-K, 20-F, 6-K, S-1, proxy, call, "
            "release, deck, analyst report, memo or news."
        )
    period_end = _day(period) if period else None
    fiscal = _fiscal(period) if period and not period_end else None
    published_on = _day(date) if date else None
    if date and not published_on:
        raise InputError(f"'{date}' is not a date. Write it as 2024-10-30.")
    return Hints(
        issuer=_issuer(company.strip()) if company and company.strip() else None,
        form=named[0] if named else None,
        amendment=bool(named and named[1]),
        period_end=period_end,
        fiscal=fiscal,
        published_on=published_on,
    )


def hints_in(message: str) -> Hints:
    """Hints from a message that holds words such as 'company: ACME period: Q3 2024'."""
    said = {key.lower(): value.strip("\"“”'") for key, value, _ in _PAIR.findall(message)}
    company = said.get("company") or said.get("ticker", "").upper()
    return parse_hints(company, said.get("form"), said.get("period"), said.get("date"))


def how_to_say(**examples: str) -> str:
    """The remedy that ends a message about what could not be told."""
    words = " ".join(f"{key}: {value}" for key, value in examples.items())
    options = " and ".join(f"--{key}" for key in examples)
    return f"Add it again with words such as `{words}`, or with {options} on the command line."


def _day(written: str) -> datetime.date | None:
    days = possible_days(written)
    if len(days) > 1:
        raise InputError(f"'{written}' can be {' or '.join(map(long_date, days))}. Write it as {days[0]} or {days[1]}.")
    return days[0] if days else None


def _issuer(company: str) -> Issuer:
    """'ACME', 'Acme Corp.' or 'Acme Corp. (ACME)'."""
    if ticker := _TICKER.fullmatch(company):
        return Issuer("", ticker[1].replace("-", "."))
    if both := re.fullmatch(rf"(.+?)\s*\({_TICKER.pattern}\)", company):
        return Issuer(both[1], both[2].replace("-", "."))
    return Issuer(company)


def _fiscal(period: str) -> FiscalPeriod:
    if fiscal := named_period(period) or named_period(f"FY{period.strip()}"):
        return fiscal
    raise InputError(f"'{period}' is not a period. Write it as Q3 2024, as FY2024, or as its last day.")
