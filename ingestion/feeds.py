"""RSS and Atom feeds. Each item is a news document of its own."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from html import escape, unescape
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import feedparser
from lxml import etree

from corpus.directory import listed
from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Identity, Origin
from corpus.model.errors import InputError
from corpus.model.passage import Passage, Reading
from corpus.model.sentences import split_sentences
from ingestion.decoding import decode

_MAX_SUMMARY_CHARACTERS = 1500
_MAX_NAME_WORDS = 4
_TICKER = r"[A-Z]{1,5}(?:\.[A-C])?"
_MARKED_TICKER = re.compile(rf"\((?:NYSE|NASDAQ|Nasdaq|AMEX)[\w ]*: ?({_TICKER})\)|(?<!\w)\$({_TICKER})\b")
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")  # feedparser has already dropped scripts and mended the markup.
_LINE_END = re.compile(r"<(?:br|/p|/li|/div|/td|/h\d)\b[^<>]*>", re.IGNORECASE)
_AS_UTF8 = {"content-type": "application/xml; charset=utf-8"}
_FEED_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Story:
    """One item of a feed, or one result of a search."""

    headline: str
    summary: str = ""
    link: str | None = None
    published_on: date | None = None
    publisher: str = ""
    tickers: tuple[str, ...] = ()
    """The companies that its publisher filed it under."""

    @property
    def key(self) -> str:
        """What makes two items the same story, as it does in the catalog."""
        return self.link or self.headline


def read_feed(data: bytes, origin: Origin) -> list[Reading]:
    """One reading for each story. `ingestion.reading` gives the documents their ids and hashes."""
    stories = read_stories(data)
    if not stories:
        raise InputError("The feed has no items. Subscribe to its address to get them as they come.")
    return [_reading(story, origin) for story in stories]


def read_stories(data: bytes) -> list[Story]:
    """A feed's stories, each once."""
    unreadable = InputError("This is not an RSS or Atom feed, or it is damaged. Use the address that the site gives.")
    try:
        text = decode(data)
        # Given bytes rather than a stream, feedparser would take them for the name of a local file.
        parsed = feedparser.parse(BytesIO(text.encode()), response_headers=_AS_UTF8, resolve_relative_uris=False)
    except Exception as error:  # It lets all kinds out, and one bad feed must not end a poll of the others.
        raise unreadable from error
    if not parsed.get("version") or (parsed.bozo and not parsed.entries):
        raise unreadable
    if parsed.bozo and not _FEED_END.search(text):  # It mends all else, and would mend this too.
        raise InputError("The feed is cut off, so its last stories are missing or incomplete. Download it again.")
    stories = (_story(entry, parsed.feed) for entry in parsed.entries)
    return list({story.key: story for story in stories if story.headline}.values())


def write_feed(stories: Iterable[Story]) -> bytes:
    """Stories as an RSS file, which is the original that the library keeps for a poll or a search."""
    rss = etree.Element("rss", version="2.0")
    channel = etree.SubElement(rss, "channel")
    for story in stories:
        item = etree.SubElement(channel, "item")
        for tag, text in (
            ("title", escape(story.headline, quote=False)),
            ("description", escape(story.summary, quote=False).replace("\n", "<br>")),
            ("link", story.link),
            ("pubDate", story.published_on and story.published_on.isoformat()),
            ("source", story.publisher),
        ):
            if text:
                etree.SubElement(item, tag).text = _UNWRITABLE.sub(" ", text)
        for ticker in story.tickers:
            etree.SubElement(item, "category", domain="symbol").text = ticker
    return etree.tostring(rss, xml_declaration=True, encoding="utf-8", pretty_print=True)


def site_of(link: str | None) -> str:
    """'example.com' for 'https://www.example.com/a'."""
    return (urlsplit(link or "").hostname or "").removeprefix("www.")


def web_link(text: object) -> str | None:
    """Only a web address may become a link in a reply."""
    link = str(text or "").strip()
    return link if re.fullmatch(r"https?://[\w.-]+(?::\d+)?(?:[/?#][^\s<>]*)?", link) else None


def _story(entry: Any, feed: Any) -> Story:
    link = web_link(entry.get("link"))
    publisher = _plain(entry.get("source", {}).get("title", "")) or site_of(link) or _plain(feed.get("title", ""))
    headline = " ".join(_plain(entry.get("title", "")).split()).removesuffix(f" - {publisher}")
    summary = _opening(_plain(entry.get("summary", "")))
    if summary.removeprefix(headline).strip(" -\n") in ("", publisher):
        summary = ""
    headline = headline or next(iter(split_sentences(summary)), "")  # RSS asks for a title or a description.
    moment = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return Story(headline, summary, link, date(*moment[:3]) if moment else None, publisher, _filed_under(entry, feed))


def _plain(markup: str) -> str:
    """Text without tags, a line to a paragraph."""
    broken = _LINE_END.sub("\n", " ".join(_UNWRITABLE.sub(" ", markup).split()))
    text = unescape(_TAG.sub("", broken))
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def _opening(text: str) -> str:
    """Some feeds carry the whole article. Whole sentences are kept, so that no figure is cut in two."""
    if len(text) <= _MAX_SUMMARY_CHARACTERS:
        return text
    return "\n".join(split_sentences(text[:_MAX_SUMMARY_CHARACTERS])[:-1])


def _filed_under(entry: Any, feed: Any) -> tuple[str, ...]:
    """The item's ticker tags, or failing those the ticker that the whole feed is about."""
    tags = [(tag.get("term") or "", tag.get("scheme") or "") for tag in entry.get("tags", ())]
    tickers = [
        term
        for term, scheme in tags
        if re.fullmatch(_TICKER, term) and (re.search("symbol|ticker|stock", scheme) or _is_well_known(term))
    ]
    about = [word for word in re.findall(rf"\b{_TICKER}\b", feed.get("title", "")) if _is_well_known(word)]
    return tuple(dict.fromkeys(tickers or about))


def _is_well_known(ticker: str) -> bool:
    return len(ticker) > 2 and listed().by_ticker(ticker) is not None  # 'AI' and 'IT' are topics more often.


def _issuer(story: Story) -> Issuer | None:
    """The company that a story plainly concerns: the only one tagged, or the only one of them in its headline."""
    marked = ["".join(found) for found in _MARKED_TICKER.findall(f"{story.headline} {story.summary}")]
    candidates = {_main_ticker(ticker) for ticker in story.tickers or marked}
    concerned = candidates if len(candidates) == 1 else candidates & _named_in(story.headline)
    if len(concerned) != 1:
        return None
    ticker = concerned.pop()
    company = listed().by_ticker(ticker)
    return Issuer(company.name if company else ticker, ticker)


def _named_in(headline: str) -> set[str]:
    """The tickers of the well-known companies whose names a headline holds."""
    words = re.findall(r"[\w&.-]+", re.sub(r"['’]s\b", "", headline))
    starts = [at for at, word in enumerate(words) if not word.islower()]
    names = (" ".join(words[at : at + length]) for at in starts for length in range(1, _MAX_NAME_WORDS + 1))
    return {company.ticker for company in map(listed().by_name, names) if company and company.ticker}


def _main_ticker(ticker: str) -> str:
    company = listed().by_ticker(ticker)
    return (company and company.ticker) or ticker


def _reading(story: Story, origin: Origin) -> Reading:
    identity = Identity(
        Form.NEWS, _issuer(story), published_on=story.published_on, headline=story.headline, publisher=story.publisher
    )
    part = hashlib.sha256(story.key.encode()).hexdigest()[:16]
    document = Document("", "", "application/rss+xml", identity, replace(origin, url=story.link), part=part)
    passage = Passage(0, f"{story.headline}\n{story.summary}".strip())
    return Reading(document, (), (passage,), reader_version=0)
