import json
import threading
from datetime import date

import pytest

from corpus.model.audience import Audience
from corpus.model.errors import InputError
from ingestion.item import Status
from ingestion.sources.transfer import Caps
from tests.support.site import Site, hang, redirect, reply, rss, rss_item, trickle, unmeasured

TERMINAL = Audience.terminal()
OUTSIDERS = Audience.conversation("T1", "C1", private=False, shared=True)
FIRST, SECOND = rss_item("Kite maker opens a plant", "plant"), rss_item("Kite maker wins an order", "order")
RESULT = {
    "url": "https://www.wire.example/order",
    "title": "Kite maker wins an order",
    "content": "The order is worth $40 million & more. [...] Deliveries start in May.",
    "published_date": "Tue, 04 Mar 2025 14:00:00 GMT",
    "score": 0.9,
}


def headlines(library, audience=TERMINAL):
    return sorted(document.title for document in library.catalog(audience).renditions)


def test_a_poll_adds_only_the_stories_that_are_new(sources, site, ingest, library):
    site.pages["/feed"] = rss(FIRST, FIRST)
    ingest(sources.subscribe(f"{site.url}/feed"))
    site.pages["/feed"] = rss(SECOND, FIRST)
    ingest(sources.poll_feeds())
    assert list(sources.poll_feeds()) == []
    assert headlines(library) == ["Kite maker opens a plant", "Kite maker wins an order"]
    assert headlines(library, OUTSIDERS) == [], "a feed on the operator's own network is not public"


def test_an_ended_subscription_is_not_polled(sources, site):
    site.pages["/feed"] = rss(FIRST)
    sources.subscribe(f"{site.url}/feed")
    assert [sources.unsubscribe(f"{site.url}/feed") for _ in range(2)] == [True, False]
    assert (list(sources.poll_feeds()), site.paths) == ([], ["/feed"])


def test_a_page_that_is_no_feed_is_not_subscribed_to(sources, site):
    site.pages["/"] = "<html><body>Welcome</body></html>"
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        sources.subscribe(site.url)
    assert sources.subscriptions() == []


def test_a_hung_feed_holds_up_no_other(sources, site):
    site.pages |= {"/a-hung": rss(), "/b-well": rss(FIRST)}
    for path in site.pages:
        sources.subscribe(site.url + path)
    released = threading.Event()
    site.pages["/a-hung"] = lambda handler: released.wait(15) and reply(rss(SECOND))(handler)

    poll = sources.poll_feeds()
    assert b"opens a plant" in next(poll).data
    released.set()
    assert b"wins an order" in next(poll).data


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (trickle, "did not answer in full"),
        (unmeasured(rss(FIRST * 100)), "larger than the limit"),
        (rss(FIRST)[:60], "damaged"),
        (reply("", 500), "HTTP 500"),
    ],
)
def test_a_feed_that_goes_bad_is_reported_and_can_recover(sources, make_sources, site, page, cause):
    site.pages["/feed"] = rss()
    sources.subscribe(f"{site.url}/feed")
    site.pages["/feed"] = page
    (outcome,) = make_sources(feed_caps=Caps(seconds=2, size=5000)).poll_feeds()
    assert outcome.status is Status.FAILED
    assert cause in sources.subscriptions()[0].problem

    site.pages["/feed"] = rss(FIRST)
    assert len(list(sources.poll_feeds())) == 1
    assert sources.subscriptions()[0].problem is None


def test_a_feed_cannot_redirect_a_poll_off_the_allow_list(sources, site):
    site.pages["/feed"] = rss()
    sources.subscribe(f"{site.url}/feed")
    with Site({"/": rss(FIRST)}) as other:
        site.pages["/feed"] = redirect(other.url)
        assert [outcome.status for outcome in sources.poll_feeds()] == [Status.FAILED]
        assert other.visits == []


def test_a_search_gives_dated_and_linked_stories_once(make_sources, site, ingest, library):
    site.pages["/search"] = {"query": "kites", "answer": None, "results": [RESULT, {**RESULT, "url": "javascript:x"}]}
    sources = make_sources(tavily_api_key="tvly-test")
    ingest(sources.search_news("kites " * 100, TERMINAL))

    assert headlines(library, OUTSIDERS) == []
    (story,) = library.catalog(TERMINAL).documents
    identity = story.identity
    assert (story.origin.url, identity.publisher, identity.published_on) == (
        RESULT["url"],
        "wire.example",
        date(2025, 3, 4),
    )
    assert library.passages(story.id, TERMINAL)[0].text.splitlines() == [
        "Kite maker wins an order",
        "The order is worth $40 million & more.",
        "Deliveries start in May.",
    ]
    assert site.visits[0].headers["authorization"] == "Bearer tvly-test"
    assert len(json.loads(site.visits[0].body)["query"]) == 400
    assert sources.search_news("kites", TERMINAL) == []


def test_without_a_key_no_search_is_sent(sources, site):
    assert (sources.search_news("kites", TERMINAL), site.visits) == ([], [])


@pytest.mark.parametrize(
    ("page", "cause"),
    [(reply("", 401), "TAVILY_API_KEY"), (reply("", 429), "usage limit"), ("<html>", "form"), (hang, "did not answer")],
)
def test_a_failed_search_gives_nothing_and_logs_why(make_sources, site, caplog, page, cause):
    site.pages["/search"] = page
    sources = make_sources(tavily_api_key="tvly-test", search_caps=Caps(seconds=2))
    assert sources.search_news("secret plans", TERMINAL) == []
    assert cause in caplog.text
    assert "secret plans" not in caplog.text
    assert len(site.visits) == 1
