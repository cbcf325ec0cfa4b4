from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.directory import listed
from corpus.model.audience import PUBLIC
from corpus.model.document import Form, Origin
from corpus.model.errors import InputError
from ingestion.feeds import Story, read_feed, read_stories, write_feed
from tests.support.site import rss, rss_item

ORIGIN = Origin("wire.xml", PUBLIC)
KNOWN = next(company for company in listed().companies if len(company.ticker) == 4 and company.name.isalpha())


def reading(*item, **feed):
    (only,) = read_feed(rss(rss_item(*item), **feed).encode(), ORIGIN)
    return only


def tags(*tickers):
    return "".join(f'<category domain="symbol">{ticker}</category>' for ticker in tickers)


def test_an_item_is_a_dated_and_linked_news_document():
    summary = (
        "<description><![CDATA[<p>Sales rose <b>9%</b>.</p><p>R&amp;D fell.</p><script>x()</script>]]></description>"
    )
    story = reading("Kites &amp; sails", "kites", summary)
    identity = story.document.identity
    assert (identity.form, identity.publisher, identity.published_on) == (Form.NEWS, "wire.example", date(2025, 3, 4))
    assert (story.document.origin.url, identity.issuer) == ("https://www.wire.example/kites", None)
    assert [passage.text for passage in story.passages] == ["Kites & sails\nSales rose 9%.\nR&D fell."]


def test_atom_is_read_too():
    atom = b"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Wire</title><entry><title>Kites fly</title>
        <link href="https://wire.example/1"/><updated>2025-03-04T10:00:00Z</updated><summary>High.</summary></entry></feed>"""
    assert read_stories(atom) == [
        Story("Kites fly", "High.", "https://wire.example/1", date(2025, 3, 4), "wire.example")
    ]


def test_an_aggregator_credits_the_publisher_and_does_not_repeat_the_headline():
    more = '<source url="https://daily.example">The Daily</source><description>Kites fly The Daily</description>'
    story = reading("Kites fly - The Daily", "1", more)
    assert (story.document.identity.publisher, story.passages[0].text) == ("The Daily", "Kites fly")


@pytest.mark.parametrize(
    ("headline", "more", "feed_title", "ticker"),
    [
        ("A new plant", tags("GWKZ"), "Wire", "GWKZ"),
        ("Gullwhistle (NASDAQ: GWKZ) opens a plant", "", "Wire", "GWKZ"),
        ("A new plant", "", f"{KNOWN.ticker} - News", KNOWN.ticker),
        (f"A good week for {KNOWN.name}", tags("GWKZ", KNOWN.ticker), "Wire", KNOWN.ticker),
        ("The week ahead", tags("GWKZ", KNOWN.ticker), f"{KNOWN.ticker} - News", None),
        ("Chips are dear", "<category>AI</category>", "IT News", None),
    ],
)
def test_a_story_has_an_issuer_only_when_it_plainly_concerns_one(headline, more, feed_title, ticker):
    issuer = reading(headline, "1", more, title=feed_title).document.identity.issuer
    assert (issuer and issuer.ticker) == ticker


def test_a_link_that_is_no_web_address_is_dropped():
    (story,) = read_stories(rss("<item><title>Kites</title><link>javascript:run()</link></item>").encode())
    assert (story.link, story.published_on, story.publisher) == (None, None, "Harbour Wire")


def test_a_long_article_is_cut_between_sentences():
    text = reading("Kites", "1", f"<description>{'Sales were $1,234 million. ' * 200}</description>").passages[0].text
    assert len(text) < 1600
    assert text.endswith("$1,234 million.")


def test_bytes_that_name_a_local_file_are_not_opened(tmp_path):
    (path := tmp_path / "feed.xml").write_text(rss(rss_item("Kites", "1")))
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        read_feed(bytes(path), ORIGIN)


phrases = st.lists(st.sampled_from(["R&D", "<", ">", "5%", "“up”", "€9", "a<b", "Kites", "&copy"]), min_size=1).map(
    " ".join
)


@settings(max_examples=60)
@given(phrases, phrases)
def test_a_stored_story_reads_back_the_same(headline, summary):
    story = Story(headline, f"Then {summary}", "https://wire.example/?a=1&b=2", date(2025, 3, 4), "Wire", ("GWKZ",))
    assert read_stories(write_feed([story])) == [story]


def test_a_long_feed_is_read_to_its_end():
    stories = read_stories(rss(*(rss_item(f"Kite number {n} flies", n) for n in range(1005))).encode())
    assert (len(stories), stories[-1].headline) == (1005, "Kite number 1004 flies")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_feed_that_is_cut_off_is_refused_but_a_sloppy_one_is_read(encoding):
    feed = rss(rss_item("Kites & sails", "1"), rss_item("An order", "2", "<description>Worth $1,250</description>"))
    assert len(read_stories(feed.encode(encoding))) == 2
    with pytest.raises(InputError, match="cut off"):
        read_stories(feed.partition("50<")[0].encode(encoding))


def test_a_story_without_a_title_goes_by_its_first_sentence():
    (story,) = read_stories(rss("<item><description>Kites fly. Sails do not.</description></item>").encode())
    assert (story.headline, story.summary) == ("Kites fly.", "Kites fly. Sails do not.")
