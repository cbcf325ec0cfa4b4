"""Prices from a stand-in for Tiingo."""

import json
from datetime import date, timedelta

from tests.support.site import Site, reply

PATH = "/tiingo/daily/GWKZ/prices"
HEADER = "date,close,high,low,open,volume,adjClose,adjHigh,adjLow,adjOpen,adjVolume,divCash,splitFactor"
DAYS = [date.today() - timedelta(days=back) for back in (1, 0)]
PRICES = "\n".join([HEADER, *(f"{day},40.5,41,40,40,900,40.25,41,40,40,900,0.0,1.0" for day in DAYS), ""])


def ask(footnote, site, question="Gullwhistle P/E", **settings):
    return json.loads(footnote("ask", "--json", question, TIINGO_API_URL=site.url, **settings).out)


def test_a_valuation_fetches_the_price_once(stocked):
    with Site({PATH: PRICES}) as tiingo:
        answers = [ask(stocked, tiingo, TIINGO_API_KEY="key") for _ in range(2)]
    assert ["$40.5" in answer["text"] for answer in answers] == [True, True]
    assert [visit.headers["authorization"] for visit in tiingo.visits] == ["Token key"]


def test_nothing_is_sent_without_a_key_or_for_a_typed_price(stocked):
    with Site({PATH: PRICES}) as tiingo:
        assert ask(stocked, tiingo)["status"] == "not_found"
        assert ask(stocked, tiingo, "Gullwhistle P/E at $30", TIINGO_API_KEY="key")["status"] == "answered"
    assert tiingo.visits == []


def test_a_refused_key_leaves_an_answer_and_is_named_by_doctor(stocked):
    with Site(dict.fromkeys((PATH, "/tiingo/daily/SPY/prices"), reply("no", 403))) as tiingo:
        assert "no share price" in ask(stocked, tiingo, TIINGO_API_KEY="key")["text"]
        assert "Check TIINGO_API_KEY" in stocked("doctor", TIINGO_API_KEY="key", TIINGO_API_URL=tiingo.url).out
