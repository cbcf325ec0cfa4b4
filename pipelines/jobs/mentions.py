"""'Who mentions tariffs?': each company that does, how often, and one of its sentences; and those that do not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corpus.model.answer import Answer, Citation, Status, Style, Table
from corpus.model.company import Company
from corpus.model.document import Document, Form
from corpus.model.passage import Passage, Section
from corpus.model.sentences import split_sentences
from corpus.store.index.terms import terms
from corpus.store.library import Library
from corpus.text.quantities import find_quantities
from pipelines.jobs.columns import some_of
from pipelines.measures.phrases import split_list
from pipelines.placing import documents_of_period
from pipelines.plan import Plan
from pipelines.reply.builder import Reply, plain

_MOST_QUOTED = 25
_GOOD_LENGTH = range(60, 360)
_STOCK_WORDING = (Section.SAFE_HARBOR, Section.RISK_FACTORS, Section.EXHIBITS)
_OTHERS_WORDS = (Form.ANALYST_REPORT, Form.TEAM, Form.NEWS, Form.MARKET)
_UNSTEMMED = 2
"""A stem may differ from its word in this many last letters."""


@dataclass(frozen=True, slots=True)
class _Mention:
    document: Document
    passage: Passage
    sentence: str

    @property
    def merit(self) -> tuple[object, ...]:
        """A whole sentence of the company's own, from the newest document that has one outside its stock wording."""
        is_prose = self.passage.table is None and len(self.sentence) in _GOOD_LENGTH and self.sentence.endswith(".")
        is_stock = self.passage.section in _STOCK_WORDING or "forward-looking" in self.sentence.lower()
        return is_prose, not is_stock, self.document.dated, bool(find_quantities(self.sentence))


def who_mentions(plan: Plan, library: Library) -> Answer:
    phrases = [stems for phrase in split_list(plan.subject) if (stems := terms(phrase))]
    if not phrases:
        return plain(Status.CLARIFY, "What should I look for?", "Name it: “who mentions tariffs?”")
    searched = {company: _documents(plan, company) for company in plan.companies}
    found = {
        company: [each for document in documents for each in _mentions(plan, library, document, phrases)]
        for company, documents in searched.items()
        if documents
    }
    mentioning = sorted((company for company in found if found[company]), key=lambda company: -len(found[company]))
    reply, topic = Reply(), f"“{plan.subject}”"
    names = some_of([company.name for company in mentioning])
    verb = "mentions" if len(mentioning) < 2 else "mention"
    reply.say(f"{len(mentioning) or 'None'} of {len(found)} companies {verb} {topic}: {names}".rstrip(": "), Style.LEAD)
    for at, company in enumerate(mentioning):
        best = max(found[company], key=lambda each: each.merit)
        cited = [Citation(best.document, best.sentence, best.passage.page, best.passage.item)]
        if at < _MOST_QUOTED:
            speaker = ", ".join(filter(None, (best.document.title, best.passage.speaker)))
            reply.say(best.sentence, Style.QUOTE, cited, speaker)
    count = sum(map(len, searched.values()))
    reply.say(f"I read {count} documents for those words and their inflections. Other wordings are not counted.")
    if mentioning and (silent := [company.name for company in found if not found[company]]):
        reply.say(f"No mention: {some_of(silent)}.")
    if unsearched := [company.name for company in searched if company not in found]:
        reply.say(f"Not judged (no such document is held): {some_of(unsearched)}.")
    if unread := [document.title for held in searched.values() for document in held if document.unread_pages]:
        reply.say(f"Some scanned pages could not be read in: {some_of(unread)}.")
    if not mentioning:
        return plain(Status.NOT_FOUND, *(line.text for line in reply.answer().lines))
    spread = {company: len({each.document for each in found[company]}) for company in mentioning}
    rows = ((each.name, str(len(found[each])), f"{spread[each]} of {len(searched[each])}") for each in mentioning)
    return reply.answer(Table(("Company", "Sentences", "Documents"), tuple(rows), after=1))


def _documents(plan: Plan, company: Company) -> list[Document]:
    """Its own filings and calls, of the periods asked about."""
    held = [document for document in plan.documents(company) if plan.forms or document.form not in _OTHERS_WORDS]
    dated = (each for when in plan.periods for each in documents_of_period(held, when, plan.catalog, company))
    return list(dict.fromkeys(dated)) if plan.periods else held


def _mentions(plan: Plan, library: Library, document: Document, phrases: Sequence[list[str]]) -> Iterator[_Mention]:
    """An analyst's question is not the company's mention."""
    for passage in library.passages(document.id, plan.request.audience):
        is_own = not passage.asks and passage.section is not Section.CONTENTS
        if is_own and (not plan.sections or passage.section in plan.sections) and _says(passage.text, phrases):
            sentences = (each for each in split_sentences(passage.text) if _says(each, phrases))
            yield from (_Mention(document, passage, sentence) for sentence in sentences)


def _says(text: str, phrases: Sequence[list[str]]) -> bool:
    """Stemming is slow, so it is kept for a text that has the first letters of every word."""
    lowered = text.lower()
    likely = (stems for stems in phrases if all(_opening(stem) in lowered for stem in stems))
    return any(f" {' '.join(stems)} " in f" {' '.join(terms(text))} " for stems in likely)


def _opening(stem: str) -> str:
    return stem[:-_UNSTEMMED] if stem.isalpha() else ""
