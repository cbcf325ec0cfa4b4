"""'Who mentions tariffs?': each company that does, how often, and one of its sentences; and those that do not."""

from collections.abc import Iterator

from corpus.model.answer import Answer, Status, Style, Table
from corpus.model.company import Company
from corpus.model.document import Document, Form
from corpus.store.library import Library
from corpus.text.quantities import find_quantities
from pipelines.jobs.sentences import Phrases, Said, as_phrases, sentences_saying
from pipelines.jobs.showing import some_of
from pipelines.measures.phrases import split_list
from pipelines.placing import documents_of_period
from pipelines.plan import Plan
from pipelines.reply.builder import Reply, plain

_MOST_QUOTED = 25
_GOOD_LENGTH = range(60, 360)
_OTHERS_WORDS = (Form.ANALYST_REPORT, Form.TEAM, Form.NEWS, Form.MARKET)


def who_mentions(plan: Plan, library: Library) -> Answer:
    phrases = as_phrases(split_list(plan.subject))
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
    for company in mentioning[:_MOST_QUOTED]:
        best = max(found[company], key=_merit)
        speaker = ", ".join(filter(None, (best.document.title, best.passage.speaker)))
        reply.say(best.sentence, Style.QUOTE, [best.citation], speaker)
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


def _mentions(plan: Plan, library: Library, document: Document, phrases: Phrases) -> Iterator[Said]:
    found = sentences_saying(phrases, document, library, plan.request.audience)
    return (said for said in found if not plan.sections or said.passage.section in plan.sections)


def _merit(said: Said) -> tuple[object, ...]:
    """A whole sentence, from the newest document that has one outside its stock wording, and with a figure."""
    is_prose = said.passage.table is None and len(said.sentence) in _GOOD_LENGTH and said.sentence.endswith(".")
    return is_prose, not said.is_stock_wording, said.document.dated, bool(find_quantities(said.sentence))
