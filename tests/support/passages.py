"""A real library filled with passages written out in a test, and asked through the real router."""

import hashlib
from dataclasses import replace
from datetime import date
from decimal import Decimal
from inspect import cleandoc

from corpus.embedding import NO_MODEL, load_embedder
from corpus.model.audience import PUBLIC, Audience
from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Identity, Origin
from corpus.model.fact import Fact, Statement
from corpus.model.passage import Passage, Reading, Section
from corpus.model.period import FiscalCalendar, FiscalPeriod
from corpus.store.library import Library
from pipelines.assistant import Assistant
from pipelines.plan import Request

TODAY = date(2025, 9, 15)
KILN = Issuer("Harrow Kiln Inc.", "HKLN")
FERRY = Issuer("Marlow Ferry Corp.", "MFRY")


def text(words, section=Section.BUSINESS, **fields):
    return Passage(0, cleandoc(words), section, **fields)


def said(speaker, words, **fields):
    return text(words, Section.QUESTIONS if "exchange" in fields else Section.REMARKS, speaker=speaker, **fields)


class Shelf:
    def __init__(self, home, model=NO_MODEL):
        self.library = Library.open(home, embedder=load_embedder(model))

    def add(self, identity, *passages, scopes=PUBLIC, facts=()):
        data = repr((identity, passages)).encode()
        digest = hashlib.sha256(data).hexdigest()
        document = Document(digest[:16], digest, "text/plain", identity, Origin(f"{digest[:6]}.txt", scopes))
        numbered = tuple(replace(passage, number=number) for number, passage in enumerate(passages))
        self.library.add([Reading(document, facts, numbered, 1)], data)
        return document

    def report(
        self, *passages, year=2024, quarter=4, form=None, issuer=KILN, amendment=False, scopes=PUBLIC, sales=None
    ):
        fiscal, calendar = FiscalPeriod(year, quarter, 12 if quarter == 4 else 3), FiscalCalendar()
        period = replace(calendar.period(fiscal), exact=True)
        published_on = date.fromordinal(period.end.toordinal() + (90 if amendment else 40))
        form = form or (Form.ANNUAL if quarter == 4 else Form.QUARTERLY)
        row = " | ".join(("Net sales", *map(str, (sales or {}).values())))
        years = {
            replace(calendar.period(FiscalPeriod(year)), exact=True): Decimal(n) for year, n in (sales or {}).items()
        }
        facts = tuple(
            Fact("Net sales", n, "USD", year, row, statement=Statement.INCOME, table=0) for year, n in years.items()
        )
        identity = Identity(form, issuer, period, published_on, calendar, fiscal, amendment)
        return self.add(identity, *passages, scopes=scopes, facts=facts)

    def story(self, headline, summary="", day=TODAY):
        identity = Identity(Form.NEWS, published_on=day, headline=headline, publisher="Trade Wire")
        return self.add(identity, text(f"{headline}\n{summary}".strip(), Section.OTHER))

    def ask(self, question, news_search=None):
        return Assistant(self.library, news_search=news_search).ask(Request(question, Audience.terminal(), TODAY))


def lines(answer):
    return [line.text for line in answer.lines]
