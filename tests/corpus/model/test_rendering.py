import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from corpus.model.answer import Answer, Caution, Citation, Figure, Line, Route, Status, Style, Table, WarningKind
from corpus.model.audience import PUBLIC
from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Identity, Origin, Source
from corpus.model.period import FiscalPeriod
from corpus.model.rendering import answer_json, answer_text, citation_text, decimal_text

IDENTITY = Identity(
    Form.QUARTERLY, Issuer("Acme Corp."), published_on=date(2025, 8, 1), fiscal=FiscalPeriod(2025, 3, 3)
)
REPORT = Document("1", "ab", "application/pdf", IDENTITY, Origin("acme.pdf", PUBLIC))
ROW = Citation(REPORT, "Net sales 1,200 1,000", 4, "Statements of Operations")
ANSWER = Answer(
    Status.ANSWERED,
    (
        Line("Acme net sales: $1,200 million", Style.LEAD, (0,)),
        Line("Demand was strong.", Style.QUOTE, (1,), "The CFO"),
    ),
    (Figure("Net sales", "ACME", "Q3 FY2025", Decimal("1.2e9"), "USD", "$1,200 million", citations=(0,)),),
    (ROW, replace(ROW, quote="Demand was strong.")),
    (Caution(WarningKind.UNAUDITED, "Interim figures are unaudited."),),
    Route((Source.FILINGS,), companies=("ACME",)),
    Table(("", "FY2025"), (("Kites", "1,150"), ("Sails and line", "50"))),
)


def test_the_text_holds_lines_table_warnings_and_each_source_once():
    assert answer_text(ANSWER).splitlines() == [
        "Acme net sales: $1,200 million [1]",
        "The CFO: “Demand was strong.” [2]",
        "                FY2025",
        "Kites            1,150",
        "Sails and line      50",
        "Note: Interim figures are unaudited.",
        "[1][2] Acme 10-Q, Q3 FY2025, filed Aug 1, 2025, Statements of Operations, p. 4",
    ]


def test_a_story_is_cited_with_its_publisher_date_and_link():
    identity = Identity(Form.NEWS, published_on=date(2025, 3, 4), headline="Kites fly", publisher="The Daily")
    story = Citation(Document("2", "cd", "", identity, Origin("f", PUBLIC, "https://daily.example/1")), "Kites fly")
    assert citation_text(story) == "Kites fly, The Daily, Mar 4, 2025"
    assert answer_text(Answer(Status.ANSWERED, (), citations=(story,))).endswith("2025 https://daily.example/1")


def test_the_json_has_the_public_keys():
    reply = json.loads(json.dumps(answer_json(ANSWER)))
    assert reply["figures"] == [
        {"label": "Net sales", "company": "ACME", "period": "Q3 FY2025", "value": "1200000000", "unit": "USD",
         "kind": "reported", "citations": [0]},
    ]  # fmt: skip
    assert reply["citations"][0] == {
        "standing": "operator",
        "added_by": None,
        "file": "acme.pdf", "title": "Acme 10-Q, Q3 FY2025", "page": 4, "section": "Statements of Operations",
        "cell": None, "ocr": False,
        "url": None, "quote": "Net sales 1,200 1,000",
    }  # fmt: skip
    assert reply["warnings"] == [{"kind": "unaudited", "text": "Interim figures are unaudited."}]
    assert (reply["status"], reply["route"]["sources"], reply["route"]["mode"]) == ("answered", ["filings"], "direct")
    assert reply["disclaimer"] not in reply["text"]


@pytest.mark.parametrize(
    ("value", "text"), [("1.50e3", "1500"), ("-0.00", "0"), ("1e-9", "0.000000001"), ("46.20", "46.2"), ("100", "100")]
)
def test_a_value_is_a_plain_decimal(value, text):
    assert decimal_text(Decimal(value)) == text
