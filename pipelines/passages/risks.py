"""A filing's risk factors, each known by the sentence that heads it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, zip_longest

from corpus.model.answer import Style
from corpus.model.document import Document
from corpus.model.passage import Passage, Section
from corpus.model.sentences import split_sentences
from pipelines.passages.concordance import stemmed
from pipelines.passages.cues import has_cue, opens_with
from pipelines.passages.inquiry import Inquiry
from pipelines.passages.quotes import Entry, Quote, Remark
from pipelines.passages.windows import BULLET, is_finished, word_count

_OF_A_SENTENCE = frozenset({"could", "may", "might", "can", "would", "we", "are", "is"})
_SHORTEST_HEADLINE, _LONGEST_RUN_IN = 5, 45
_MOST_PARAGRAPHS_TO_A_RISK = 25
_LONGEST_GROUP = 16
_UNHEADED_PARAGRAPHS = 8
_RISKS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class RiskFactor:
    headline: Quote
    group: str
    """The heading over it and its neighbours: 'Legal and Regulatory Risks'."""
    body: str


def risk_factors(document: Document, passages: Sequence[Passage]) -> list[RiskFactor]:
    """In the filing's order. In a section too short to have headlines, each sentence that states a risk is one."""
    section = [passage for passage in passages if passage.section is Section.RISK_FACTORS and passage.table is None]
    paragraphs = [Quote(document, passage, line) for passage in section for line in passage.text.split("\n")]
    headlines = _headlines(paragraphs)
    if not headlines and len(paragraphs) <= _UNHEADED_PARAGRAPHS:
        sentences = (replace(each, text=sentence) for each in paragraphs for sentence in split_sentences(each.text))
        return [RiskFactor(quote, "", quote.text) for quote in sentences if _states_risk(quote.text)]
    factors, group = [], ""
    for start, end in pairwise((*headlines, len(paragraphs))):
        headings = [*paragraphs[start].passage.heading.split(" > "), paragraphs[start - 1].text]
        group = next((heading for heading in reversed(headings) if _is_group(heading)), group)
        body = " ".join(each.text for each in paragraphs[start:end]).removeprefix(headlines[start])
        factors.append(RiskFactor(replace(paragraphs[start], text=headlines[start]), group, body))
    return factors


def risk_list(inquiry: Inquiry) -> list[Entry] | None:
    return (leading_risks(inquiry, _RISKS_SHOWN) or None) if inquiry.is_about("risks") else None


def leading_risks(inquiry: Inquiry, limit: int) -> list[Entry]:
    """The first of each group, then the second of each, since a filing puts its weightiest risks first."""
    for document in inquiry.reports:
        if factors := risk_factors(document, inquiry.passages[document.id]):
            groups = [list(found) for _, found in groupby(factors, lambda factor: factor.group)]
            shown = [factor for rank in zip_longest(*groups) for factor in rank if factor][:limit]
            part = "These lead its groups of risks:" if len(groups) > 1 else "These come first:"
            lead = f"Risk factors in the {document.title}. {part if len(shown) < len(factors) else ''}".strip()
            return [Remark(lead, Style.LEAD), *(factor.headline for factor in factors if factor in shown)]
    return []


def _headlines(paragraphs: Sequence[Quote]) -> dict[int, str]:
    """Headlines by their paragraph's place. A filing sets them all in one way, so the surest way that fits is taken."""
    for read in (_set_in_type, _before_a_colon, _standing_alone, _opening_sentence):
        found = ((place, read(paragraphs, place)) for place in range(len(paragraphs)))
        headlines = {place: text for place, text in found if _could_head(text)}
        if len(headlines) * _MOST_PARAGRAPHS_TO_A_RISK >= len(paragraphs):
            return headlines if read is not _opening_sentence or len(paragraphs) > _UNHEADED_PARAGRAPHS else {}
    return {}


def _set_in_type(paragraphs: Sequence[Quote], place: int) -> str:
    paragraph = paragraphs[place]
    return paragraph.text if paragraph.passage.heading.endswith(paragraph.text) else ""


def _before_a_colon(paragraphs: Sequence[Quote], place: int) -> str:
    """'Higher Gas Prices Could Hurt Us: Gas is…'."""
    title, colon, _ = paragraphs[place].text.partition(": ")
    long_words = [word for word in title.split() if len(word) > len("with")]
    return title if colon and long_words and not any(word[0].islower() for word in long_words) else ""


def _standing_alone(paragraphs: Sequence[Quote], place: int) -> str:
    """A paragraph of one sentence, with a longer one after it."""
    text, following = paragraphs[place].text, "".join(each.text for each in paragraphs[place + 1 : place + 2])
    opens_topic = following[:1].isupper() and not opens_with(following, "goes_on") and len(following) > len(text) / 2
    return text if opens_topic and _states_risk(text) and len(split_sentences(text)) == 1 else ""


def _opening_sentence(paragraphs: Sequence[Quote], place: int) -> str:
    first, *rest = split_sentences(paragraphs[place].text) or [""]
    return first if rest and _states_risk(first) and word_count(first) <= _LONGEST_RUN_IN else ""


def _could_head(text: str) -> bool:
    return word_count(text) >= _SHORTEST_HEADLINE and not (
        _is_group(text) or BULLET.match(text) or opens_with(text, "goes_on") or _is_framing(text)
    )


def _is_group(heading: str) -> bool:
    titles = word_count(heading) <= _LONGEST_GROUP and _OF_A_SENTENCE.isdisjoint(heading.lower().split())
    return titles and not is_finished(heading) and " risk " in stemmed(heading)


def _states_risk(sentence: str) -> bool:
    return has_cue(sentence, "harm") and sentence[0].isupper() and is_finished(sentence) and not _is_framing(sentence)


def _is_framing(sentence: str) -> bool:
    return has_cue(sentence, "preamble", "pointer", "boilerplate")
