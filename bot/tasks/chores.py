"""Background work."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import partial

from bot.desk import Desk
from bot.jobs import Duty
from bot.slack import Refusal
from bot.tasks.announcements import announce
from bot.tasks.corrections import corrections
from bot.tasks.following import follow_workspace
from corpus.model.audience import Audience
from corpus.model.catalog import Catalog
from corpus.model.company import Company
from corpus.model.document import Document
from corpus.model.errors import ServiceError
from ingestion.item import Item, Outcome, Status
from ingestion.reader_version import READER_VERSION
from pipelines.jobs.ready import prepare_screens

_LOOK_BACK = timedelta(days=30)  # How long an outage a watch makes up for. It also ends the retries of a bad filing.
_REQUEST_MEMORY = timedelta(hours=1)

logger = logging.getLogger(__name__)


def do_chore(desk: Desk, duty: Duty) -> None:
    """A chore that meets an outage is not tried again, since it soon comes round."""
    try:
        _CHORES[duty](desk)
    except ServiceError as error:
        logger.warning("The chore '%s' is put off. %s", duty, error)


def _embed(desk: Desk) -> None:
    prepare_screens(desk.library)
    desk.library.embed_pending()


def _reread(desk: Desk) -> None:
    list(desk.ingestor.reread(desk.library.outdated(READER_VERSION, Audience.maintenance())))


def _poll_feeds(desk: Desk) -> None:
    _take(desk, desk.sources.poll_feeds())


def _poll_filings(desk: Desk) -> None:
    if not desk.sources.has_edgar:
        return
    desk.sources.refresh_tickers()
    first_days: dict[str, date] = {}
    for watch in desk.channels.watches():
        first_days[watch.ticker] = min(watch.since, first_days.get(watch.ticker, date.max))
    for ticker, since in first_days.items():
        _take(desk, desk.sources.new_filings(ticker, max(since, date.today() - _LOOK_BACK)))


def _take(desk: Desk, items: Iterable[Item | Outcome]) -> None:
    for outcome in desk.ingestor.ingest(items, Audience.terminal()):
        if outcome.status is Status.FAILED:
            logger.warning("A polled source was not added. %s", outcome.message)


def _review(desk: Desk) -> None:
    """Post what the documents that are new since last time call for, however they came in."""
    if not (arrived := desk.channels.unreviewed()):
        return
    catalog = desk.library.catalog(Audience.maintenance())
    for post in _posts(desk, catalog, filter(None, map(catalog.get, arrived))):
        try:
            post()
        except Refusal as refusal:  # Such as from a channel that the bot has left. The others still get theirs.
            logger.warning("An announcement or a correction was not posted. %s", refusal)
        except ServiceError:
            raise
        except Exception:
            logger.exception("An announcement or a correction could not be composed")
    desk.channels.mark_reviewed(arrived)


def _posts(desk: Desk, catalog: Catalog, arrivals: Iterable[Document]) -> Iterator[Callable[[], None]]:
    by_company: dict[Company, list[Document]] = defaultdict(list)
    for document in arrivals:
        if company := catalog.company_of(document):
            by_company[company].append(document)
    watches = desk.channels.watches()
    for company, documents in by_company.items():
        yield from (partial(announce, desk, watch, documents) for watch in watches if watch.ticker == company.ticker)
        yield from corrections(desk, company.key, documents)


def _prune(desk: Desk) -> None:
    now = datetime.now(UTC)
    oldest = now - desk.retention
    desk.log.prune(oldest)
    desk.library.threads.prune(oldest)
    desk.ledger.prune(replies_before=oldest, requests_before=now - _REQUEST_MEMORY)


_CHORES: dict[Duty, Callable[[Desk], None]] = {
    Duty.EMBED: _embed,
    Duty.FOLLOW_SLACK: follow_workspace,
    Duty.POLL_FEEDS: _poll_feeds,
    Duty.POLL_FILINGS: _poll_filings,
    Duty.REREAD: _reread,
    Duty.REVIEW: _review,
    Duty.PRUNE: _prune,
}
