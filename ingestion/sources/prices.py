"""Daily share prices from Tiingo's end-of-day API."""

import time
from collections.abc import Iterator
from datetime import date, timedelta
from urllib.parse import quote

import httpx

from corpus.model.audience import PUBLIC, Audience
from corpus.model.company import Company, Issuer
from corpus.model.document import Form, Origin
from corpus.model.errors import ServiceError
from corpus.store.library import Library
from ingestion.item import Hints, Item
from ingestion.limits import MEGABYTE
from ingestion.sources.transfer import Caps, exchange, within

_CAPS = Caps(seconds=10, size=MEGABYTE)
_FIRST_HISTORY = timedelta(days=5 * 366)
_LATER_HISTORY = timedelta(days=400)  # Back past the last annual report, so that a split since then shows.
_SECONDS_BETWEEN_TRIES = 3600
_REMEDIES = {**dict.fromkeys((401, 403), "Check TIINGO_API_KEY."), 429: "Its usage limit is reached."}


class Tiingo:
    def __init__(self, library: Library, api_key: str, api_url: str) -> None:
        self._library, self._api_key, self._api_url = library, api_key, api_url.rstrip("/")
        self._tried: dict[str, float] = {}

    def new_prices(self, company: Company, today: date) -> Iterator[Item]:
        """A file of a company's prices, unless the last weekday's close is held or was asked for within the hour.

        Every member of the workspace will see the file, so there is none for a company that only some of them know of.
        """
        operator = Audience.terminal()
        catalog = self._library.catalog(Audience(PUBLIC | operator.scopes, operator.upload_scopes))
        documents, ticker = catalog.of(company), company.ticker
        last = max((document.dated for document in documents if document.form is Form.MARKET), default=date.min)
        weekday = today - timedelta(days={0: 3, 6: 2}.get(today.weekday(), 1))
        if not (ticker and documents) or last >= weekday or time.monotonic() < self._tried.get(ticker, 0):
            return
        self._tried[ticker] = time.monotonic() + _SECONDS_BETWEEN_TRIES
        data = self.fetch(ticker, today - (_LATER_HISTORY if today - last < _LATER_HISTORY else _FIRST_HISTORY))
        if len(data.strip().splitlines()) > 1:
            hints = Hints(Issuer(company.name, ticker), publisher="Tiingo")
            yield Item(data, Origin(f"{ticker}-tiingo-{today}.csv", operator.upload_scopes), hints)

    def fetch(self, ticker: str, since: date) -> bytes:
        """CSV, with closes as quoted and as adjusted. Empty for a ticker that Tiingo does not have."""
        request = httpx.Request(
            "GET",
            f"{self._api_url}/tiingo/daily/{quote(ticker.replace('.', '-'), safe='')}/prices",
            params={"startDate": since.isoformat(), "format": "csv"},
            headers={b"authorization": f"Token {self._api_key}".encode()},
        )
        reply = within(_CAPS.seconds, "Tiingo", exchange(request, _CAPS.size, proxied=True))
        if reply.status == httpx.codes.NOT_FOUND or reply.body.strip() == b"[]":
            return b""
        if reply.status != httpx.codes.OK:
            raise ServiceError(f"Tiingo answered HTTP {reply.status}. {_REMEDIES.get(reply.status, '')}")
        if not reply.body.startswith(b"date,"):
            raise ServiceError("Tiingo sent no prices. Check TIINGO_API_KEY, and its usage limit.")
        return reply.body
