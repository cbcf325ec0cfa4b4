import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpus.model.company import Issuer
from corpus.store.database import database_location, open_engine
from corpus.store.migrations import migrate
from corpus.store.sources import Registrants, Subscriptions, Throttle


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    engine = open_engine(database_location(tmp_path, url))
    migrate(engine)
    yield engine
    engine.dispose()


def test_no_two_callers_get_the_same_turn(engine):
    start = time.time()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: Throttle(engine, "edgar", 0.1).wait_for_turn(), range(9))) == {0}
    assert time.time() - start >= 0.8


def test_a_pause_holds_for_one_service_until_it_is_over(engine):
    throttle = Throttle(engine, "edgar", 0.01)
    throttle.pause(600)
    assert 500 < Throttle(engine, "edgar", 0.01).wait_for_turn() <= 600
    assert Throttle(engine, "other", 0.01).wait_for_turn() == 0
    throttle.pause(0)
    assert throttle.wait_for_turn() == 0


def test_a_new_list_of_tickers_replaces_the_old_for_every_reader(engine):
    reader = Registrants(engine)
    Registrants(engine).replace([Issuer("Old Kites Inc.", "OLDK", 1), Issuer("Gone Corp", "GONE", 2)])
    assert reader.directory().by_ticker("GONE").cik == 2
    Registrants(engine).replace([Issuer("NEW KITES INC", "NEWK", 1)])
    assert [(company.name, company.ticker) for company in reader.directory().companies] == [("New Kites", "NEWK")]


def test_a_feed_is_subscribed_to_once(engine):
    feeds = Subscriptions(engine)
    for _ in range(2):
        feeds.add("https://wire.example/feed")
    feeds.record_poll("https://wire.example/feed", "It is down.")
    assert [(feed.url, feed.problem) for feed in feeds.all()] == [("https://wire.example/feed", "It is down.")]


def test_a_turn_that_is_not_waited_for_goes_to_one_caller(engine):
    with ThreadPoolExecutor(4) as pool:
        taken = pool.map(lambda _: Throttle(engine, "progress", 600).take_turn(), range(4))
    assert sorted(taken) == [False, False, False, True]
