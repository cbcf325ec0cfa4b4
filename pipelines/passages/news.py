"""News: headlines with their publisher and date, marked as of lower authority."""

from collections.abc import Sequence

from corpus.model.document import Document
from pipelines.passages.excerpts import answering
from pipelines.passages.inquiry import Inquiry
from pipelines.passages.quotes import Entry, Quote, Remark
from pipelines.passages.ranking import Ranked
from pipelines.passages.scope import names_company
from pipelines.passages.windows import sentences_of, word_count

LOWER_AUTHORITY = Remark("News reports carry less authority than filings, and have not been checked against them.")
_ITEMS_SHOWN = 5
_LONGEST_SUMMARY = 60
_WORTH_SHOWING = 3.0


def news_items(inquiry: Inquiry, ranked: Sequence[Ranked]) -> list[Entry]:
    """The items on the question's subject. If it names none, the newest, and first those with the company's name."""
    items = list(inquiry.documents)
    if inquiry.keywords.subject and not inquiry.is_about("risks"):
        near = (each for each in answering(inquiry, ranked) if each.order >= ranked[0].order - _WORTH_SHOWING)
        items = list(dict.fromkeys(each.window.document for each in near))
    elif company := inquiry.company:
        items.sort(key=lambda item: not names_company(item.title, company))
    return [_headline(inquiry, item) for item in items[:_ITEMS_SHOWN]]


def _headline(inquiry: Inquiry, item: Document) -> Quote:
    """An item's headline, with the sentence of its summary that comes closest to the question."""
    passage = inquiry.passages[item.id][0]
    first, *summary = sentences_of(passage)
    short = [each for each in summary if word_count(each.text) <= _LONGEST_SUMMARY and each.text not in item.title]
    closest = max(short, key=lambda sentence: inquiry.keywords.coverage(sentence.stems), default=None)
    title = item.title if passage.text.startswith(item.title) else first.text
    return Quote(item, passage, f"{title}\n{closest.text}" if closest else title)
