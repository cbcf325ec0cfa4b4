"""Whose prices a file holds. The usual layouts do not say, so the title and the file's name must."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from corpus.directory import listed
from corpus.model.company import Issuer
from corpus.model.errors import InputError
from ingestion.series.vocabulary import INDEXES, POINTS, SYMBOL

_STOOQ_FILE = re.compile(r"(?i)(\^[a-z]+)(?:_[dwmqy])\b|([a-z0-9-]+)[_.](us|uk|de|jp|hk|hu)(?:_[dwmqy]\b|$)")
_NOT_SYMBOLS = frozenset({"USD", "EUR", "GBP", "CSV", "OHLC", "OHLCV", "EOD", "DATA", "PRICE", "PRICES", "STOCK", "US"})
_US_SHARE = re.compile(r"[A-Z]{1,5}(?:\.[ABC])?")
_UNKNOWN_CURRENCY = "in the listing's currency"


@dataclass(frozen=True, slots=True)
class Listing:
    issuer: Issuer | None
    """None for an index."""
    name: str
    unit: str


def listing_of(issuer: Issuer, currency: str = "") -> Listing:
    """Dollars are assumed only for a symbol that has the shape of a US listing."""
    symbol = (issuer.ticker or "").upper().removesuffix(".US").replace("-", ".")
    if symbol.startswith("^"):
        return Listing(None, INDEXES.get(symbol, symbol), POINTS)
    if currency:
        unit = f"{currency}/share" if re.fullmatch("[A-Z]{3}", currency) else currency
    else:
        unit = "USD/share" if not symbol or _US_SHARE.fullmatch(symbol) else _UNKNOWN_CURRENCY
    return Listing(
        Issuer(issuer.name or symbol, symbol or None, issuer.cik), f"{symbol or issuer.name} share prices", unit
    )


def named_issuer(title: str, file: str) -> Issuer:
    """The company that the lines above the header name, or failing that the file's name."""
    stem = re.sub(r"\s*\(\d+\)$", "", PurePath(file).stem)
    symbol = _labelled(title) or stooq_symbol(stem) or _listed_in(title) or _leading_symbol(stem) or _listed_in(stem)
    if symbol is None:
        raise InputError(
            "The file does not say whose prices these are. Name it after the ticker (ACME.csv), or give --company."
        )
    return Issuer("", symbol)


def _labelled(title: str) -> str | None:
    """'Ticker: ACME', 'Acme Corp. (ACME)' or '(NYSE: ACME)'."""
    found = re.findall(rf"(?i:ticker|symbol)\W{{1,4}}({SYMBOL})\b|\((?:\w+: ?)?({SYMBOL})\)", title)
    return next((symbol for symbol in map("".join, found) if symbol not in _NOT_SYMBOLS), None)


def stooq_symbol(stem: str) -> str | None:
    match = _STOOQ_FILE.match(stem)
    return (match[1] or f"{match[2]}.{match[3]}").upper() if match else None


def _leading_symbol(stem: str) -> str | None:
    """'ACME' or 'ACME_daily'; in small letters, only the ticker of a well-known company."""
    word = re.split(r"[_ ]|-(?![A-Z]{1,3}$)|\.(?=[a-z]{3})", stem)[0]
    if word.upper() in _NOT_SYMBOLS:
        return None
    return word.upper() if re.fullmatch(SYMBOL, word) or (len(word) > 2 and listed().by_ticker(word)) else None


def _listed_in(text: str) -> str | None:
    """The one well-known company that a text names, by a ticker in capitals or by its opening words."""
    directory = listed()
    words = re.findall(r"[^\W_]+", text)
    tickers = (word for word in words if word.isupper() and len(word) > 2 and word not in _NOT_SYMBOLS)
    names = (" ".join(words[:length]) for length in (1, 2, 3))
    found = {
        company.ticker for company in (*map(directory.by_ticker, tickers), *map(directory.by_name, names)) if company
    }
    return found.pop() if len(found) == 1 else None
