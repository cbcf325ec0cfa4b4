"""What must not be shown, and what must not be sent."""

import json

import pytest

from footnote.sample import FILING
from tests.support.edgar import EdgarStandIn
from tests.support.servers import free_ports
from tests.support.site import Site, rss, rss_item
from tests.support.slack_fixtures import TIDEWRACK

SECRET = "opensesame"
ADDRESSES = ("OLLAMA_HOST", "WEAVIATE_URL", "SLACK_API_URL", "TAVILY_API_URL", "EDGAR_BASE_URL", "EDGAR_DATA_URL")
KEYS = {
    "SLACK_BOT_TOKEN": "xoxb-test",
    "SLACK_SIGNING_SECRET": "test",
    "TAVILY_API_KEY": "tvly-test",
    "EDGAR_IDENTITY": "Pat Tester pat@example.com",
}


@pytest.mark.parametrize("password", [f"a@{SECRET}", f"{SECRET}/a", f"1/{SECRET}"])
def test_no_command_shows_a_password_that_is_in_an_address(footnote, password):
    closed, grpc = free_ports(2)
    with Site({"/api/tags": {"models": [{"model": "mistral:latest"}]}}) as site:
        for host in (site.host, f"127.0.0.1:{closed}"):
            settings = dict.fromkeys(ADDRESSES, f"http://pat:{password}@{host}") | KEYS | {"WEAVIATE_GRPC_PORT": grpc}
            for command in (["doctor"], ["ask", "revenue"], ["ingest", "TDWK"]):
                run = footnote(*command, **settings, FOOTNOTE_LOG_LEVEL="DEBUG")
                assert run.out + run.err
                assert SECRET not in run.out + run.err


@pytest.mark.parametrize("password", [SECRET, f"a@{SECRET}", f"a@b/{SECRET}"])
def test_nor_one_that_is_in_the_address_of_the_database(footnote, password):
    run = footnote("doctor", DATABASE_URL=f"postgres://pat:{password}@127.0.0.1:{free_ports(1)[0]}/footnote")
    assert (run.status, "DATABASE_URL" in run.out, SECRET in run.out + run.err) == (1, True, False)


def test_a_mirror_of_edgar_does_not_show_its_password_in_citations(footnote):
    with EdgarStandIn() as edgar:
        edgar.file("10-K", "2025-08-20", "2025-06-30", FILING.read_bytes())
        settings = {name: value.replace("://", f"://pat:{SECRET}@") for name, value in edgar.environment.items()}
        assert footnote("ingest", "GWKZ", "--form", "10-K", **settings).status == 0
    (citation, *_) = json.loads(footnote("ask", "--json", "GWKZ net sales").out)["citations"]
    assert citation["url"].startswith(f"{edgar.url}/Archives/")


def test_a_token_fetches_a_document_or_a_feed_and_is_then_not_shown(footnote):
    story = rss_item("Tidewrack Marine (NYSE: TDWK) opens a yard", f"yard?id=7&amp;access_token={SECRET}")
    with Site({"/report.html": TIDEWRACK.html(), "/feed": rss(story)}) as site:
        allowed = {"FOOTNOTE_ALLOWED_HOSTS": site.host}
        runs = [
            footnote("ingest", f"{site.url}/report.html?t={SECRET}", f"{site.url}/gone?t={SECRET}", **allowed),
            footnote("feeds", "add", f"{site.url}/feed?t={SECRET}", **allowed),
            footnote("feeds", "poll", **allowed),
        ]
    assert all(SECRET in path for path in site.paths)
    assert "0 added" in runs[-1].err
    runs += [footnote("doctor"), *(footnote("ask", "--json", text) for text in ("TDWK revenue", "Any news on TDWK?"))]
    assert [json.loads(run.out)["citations"][0]["url"] for run in runs[-2:]] == [
        f"{site.url}/report.html",
        "https://www.wire.example/yard?id=7",
    ]
    assert not any(SECRET in run.out + run.err for run in runs)


@pytest.mark.parametrize(
    ("question", "queries"),
    [
        ("Any news on Tidewrack Marine since our hostile tender offer?", ["Tidewrack Marine news"]),
        ("Latest news on TDWK tariffs, for Project Heron", ["Tidewrack Marine tariffs news"]),
        ("Any news on Saltern Works?", []),
    ],
)
def test_a_news_search_gets_only_a_public_name_and_our_own_words(footnote, tmp_path, question, queries):
    (report := tmp_path / "tidewrack.html").write_bytes(TIDEWRACK.html())
    (memo := tmp_path / "memo.txt").write_text("Saltern Works is a family firm. We plan to bid for it in the spring.")
    assert footnote("ingest", report).status == 0
    assert footnote("ingest", memo, "--company", "Saltern Works", "--form", "memo").status == 0
    with Site({"/search": {"results": []}}) as tavily:
        footnote("ask", question, TAVILY_API_KEY="tvly-test", TAVILY_API_URL=tavily.url)
    assert [json.loads(visit.body)["query"] for visit in tavily.visits] == queries
