from datetime import date

import pytest

from corpus.model.answer import Status
from corpus.model.document import Form, Identity
from corpus.model.passage import Section
from tests.support.passages import KILN, lines, text

REPORT = (
    text(
        """For the fiscal year ended December 31, 2024
        New Jersey | 12-3456789
        (State or other jurisdiction of incorporation) | (I.R.S. Employer Identification No.)
        Common Stock | HKLN | New York Stock Exchange
        Indicate by check mark if the registrant is a well-known seasoned issuer. Yes ☐ No ☒
        Indicate by check mark whether the registrant is a shell company. x Yes o No
        Large accelerated filer | ☐ | Accelerated filer | ☒""",
        Section.COVER,
    ),
    text("Overview\nHarrow Kiln was named in 1901. We are a leading maker of garden pots.", item="Item 1. Business"),
    text("Item 1B. Unresolved Staff Comments\nNone.", Section.OTHER, item="Item 1B. Unresolved Staff Comments"),
    text("/s/ Tally & Tick LLP\nWe have served as the Company's auditor since 2011.", Section.AUDIT),
    text(
        """Date: February 9, 2025
        /s/ ANN LEE | Chief Executive Officer
        /s/ Raj Patel
        Chief Financial Officer""",
        Section.SIGNATURES,
    ),
)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("is it a well-known seasoned issuer?", "No."),
        ("is Harrow Kiln a shell company per the cover?", "Yes."),
        ("is it a large accelerated filer?", "No."),
        ("is it an accelerated filer?", "Yes."),
        ("where is it incorporated?", "Incorporated in New Jersey"),
        ("which exchange is it on?", "Listed on New York Stock Exchange"),
        ("when did the fiscal year end?", "FY2024 ended on December 31, 2024"),
        ("when was the 10-K signed?", "February 9, 2025"),
        ("who audits it?", "Tally & Tick LLP"),
        ("who is the CEO?", "Ann Lee was chief executive officer"),
        ("who is the CFO?", "Raj Patel was chief financial officer"),
        ("are there any unresolved staff comments?", "No. The Harrow Kiln 10-K, FY2024 says “None.” under Item 1B"),
        ("what industry is it in?", "We are a leading maker of garden pots."),
    ],
)
def test_the_answer_leads(shelf, question, opening):
    shelf.report(*REPORT)
    answer = shelf.ask(question)
    assert lines(answer)[0].startswith(opening)
    assert answer.citations
    assert all(any(cited.quote in passage.text for passage in REPORT) for cited in answer.citations)


def test_boxes_that_cannot_be_told_apart_give_no_verdict(shelf):
    shelf.report(text("Indicate by check mark whether the registrant is a shell company. Yes ☐ No ☐", Section.COVER))
    assert not lines(shelf.ask("is Harrow Kiln a shell company per the cover?"))[0].startswith(("Yes", "No"))


def test_an_old_signature_does_not_say_who_holds_an_office_later(shelf):
    shelf.report(*REPORT, year=2023)
    assert shelf.ask("who is the CFO in 2025?").status is Status.NOT_FOUND


def test_an_8k_is_told_by_its_items_without_the_exhibits(shelf):
    shelf.add(
        Identity(Form.CURRENT, KILN, published_on=date(2025, 5, 2)),
        text("Item 8.01 Other Events\nA fire closed our kiln.", Section.EVENT, item="Item 8.01. Other Events"),
        text("A press release is attached.", Section.EVENT, item="Item 9.01. Exhibits"),
    )
    answer = shelf.ask("what was the 8-K about?")
    assert lines(answer) == ["Item 8.01. Other Events", "A fire closed our kiln."]


def test_an_amendment_gives_its_reason(shelf):
    reason = "The purpose of this Amendment is to add Part III."
    shelf.report(text(f"We refer to our earlier report. {reason}", heading="Explanatory Note"), amendment=True)
    assert lines(shelf.ask("why was the 10-K/A filed?")) == [reason]
