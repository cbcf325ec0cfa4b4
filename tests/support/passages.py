"""A real library filled with passages written out in a test, and plans made by hand to ask it."""

import hashlib
from dataclasses import replace
from datetime import date
from inspect import cleandoc

from corpus.embedding import load_embedder
from corpus.model.audience import PUBLIC, Audience
from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Identity, Origin
from corpus.model.passage import Passage, Reading, Section
from corpus.model.period import FiscalCalendar, FiscalPeriod
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.plan import Intent, Plan, Request
from pipelines.prose import answer_in_prose
from pipelines.stages.retriever import HybridRetriever

TODAY = date(2025, 9, 15)
KILN = Issuer("Harrow Kiln Inc.", "HKLN")
FERRY = Issuer("Marlow Ferry Corp.", "MFRY")


def text(words, section=Section.BUSINESS, **fields):
    return Passage(0, cleandoc(words), section, **fields)


def said(speaker, words, **fields):
    return text(words, Section.QUESTIONS if "exchange" in fields else Section.REMARKS, speaker=speaker, **fields)


class Shelf:
    def __init__(self, home):
        self.library = Library.open(home, embedder=load_embedder("none"))

    def add(self, identity, *passages, scopes=PUBLIC):
        data = repr((identity, passages)).encode()
        digest = hashlib.sha256(data).hexdigest()
        document = Document(digest[:16], digest, "text/plain", identity, Origin(f"{digest[:6]}.txt", scopes))
        numbered = tuple(replace(passage, number=number) for number, passage in enumerate(passages))
        self.library.add([Reading(document, (), numbered, 1)], data)
        return document

    def report(self, *passages, year=2024, quarter=4, form=None, issuer=KILN, amendment=False, scopes=PUBLIC):
        fiscal, calendar = FiscalPeriod(year, quarter, 12 if quarter == 4 else 3), FiscalCalendar()
        period = replace(calendar.period(fiscal), exact=True)
        published_on = date.fromordinal(period.end.toordinal() + (90 if amendment else 40))
        form = form or (Form.ANNUAL if quarter == 4 else Form.QUARTERLY)
        return self.add(
            Identity(form, issuer, period, published_on, calendar, fiscal, amendment), *passages, scopes=scopes
        )

    def story(self, headline, summary="", day=TODAY):
        identity = Identity(Form.NEWS, published_on=day, headline=headline, publisher="Trade Wire")
        return self.add(identity, text(f"{headline}\n{summary}".strip(), Section.OTHER))

    def plan(self, question, topic=None, intent=Intent.PROSE, **fields):
        request = Request(question, Audience.terminal(), TODAY)
        catalog = self.library.catalog(request.audience, TODAY)
        fields.setdefault("companies", catalog.companies)
        return Plan(request, catalog, intent, question, question if topic is None else topic, **fields)

    def retrieve(self, plan, draft=None, news_search=None):
        return HybridRetriever(self.library, news_search).run(plan, Findings(draft))["findings"]

    def ask(self, *question, draft=None, news_search=None, **fields):
        plan = self.plan(*question, **fields)
        return answer_in_prose(plan, self.retrieve(plan, draft, news_search), self.library)[0].draft


def lines(answer):
    return [line.text for line in answer.lines]
