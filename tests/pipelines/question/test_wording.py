"""However a question is put, it gets the same figure."""

from datetime import date

import pytest

from corpus.model.answer import Status
from corpus.model.catalog import Catalog, Directory
from corpus.model.company import Company, Issuer
from pipelines.language.companies import find_companies
from tests.support.larkfield import document


@pytest.mark.parametrize(
    "question",
    [
        "What was Tarnwick Tools' revenue in fiscal 2024?",
        "TRNW rev FY24",
        "$TRNW sales 2024",
        "trnw top line fy2024",
        "whats tarnwicks revenue for 2024",
        "Tarnwik revenue 2024",
        "Tarnwick reveune in 2024?",
        "How much revenue did Tarnwick bring in last year?",
        "For the year ended December 31, 2024, what were the total net sales of Tarnwick Tools Inc.?",
        "hey, quick one: can you pull Tarnwick's FY'24 net sales for me please? thanks!",
        "Tarnwick revenue per the 10-K",
    ],
)
def test_rewording_leaves_the_figure(analyst, question):
    assert analyst.millions(question) == 8000


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("TRNW SBC FY24", 95),
        ("TRNW PP&E YE24", 2700),
        ("TRNW opex 2Q25", 425),
        ("TRNW rev 1H25", 4290),
        ("TRNW COGS FY23", 4380),
        ("TRNW capex FY24", 550),
        ("TRNW R&D FY22", 450),
        ("TRNW SG&A FY24", 1040),
        ("TRNW D&A FY24", 420),
    ],
)
def test_shorthand(analyst, question, millions):
    assert analyst.millions(question) == millions


def test_gm_is_a_margin_beside_a_company(analyst):
    assert analyst.value("TRNW GM FY24") == 40


@pytest.mark.parametrize(
    "question",
    [
        "Assume that you are a public equities analyst. Answer the following question by primarily using information "
        "that is shown in the balance sheet: what is the FY2024 year end PP&E for Tarnwick? Answer in USD millions.",
        "You are a banker and your one source is the statement of financial position. How much (in USD "
        "millions) did Tarnwick Tools have in net property, plant and equipment at the end of FY2024?",
        "I am preparing a credit memo for our committee. What was Tarnwick's FY2024 PP&E? Please be precise.",
    ],
)
def test_role_play_is_set_aside(analyst, question):
    assert analyst.millions(question) == 2700


@pytest.mark.parametrize(
    "question",
    [
        "Considering only its business in Brazil, what was Tarnwick's revenue in 2024?",
        "What was Tarnwick's revenue in 2024? Only count sales to the government.",
        "What was Tarnwick's revenue in 2024, excluding acquisitions?",
        "Assume that you are an analyst. For the Lawn Care segment, what was Tarnwick's revenue in 2024?",
    ],
)
def test_clause_that_narrows_is_never_dropped_as_framing(analyst, question):
    answer = analyst.ask(question)
    assert (answer.status, answer.figures) == (Status.CLARIFY if answer.candidates else Status.NOT_FOUND, ())


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("Tarnwick FY2024 revenue", "$8,000 million"),
        ("Tarnwick FY2024 net income in billions", "$1.17 billion"),
        ("Tarnwick FY2024 current ratio, two decimals", "1.89"),
        ("Tarnwick FY2024 net margin. Round to one decimal place.", "14.6%"),
    ],
)
def test_format_is_obeyed(analyst, question, shown):
    assert shown in analyst.ask(question).lines[0].text


def test_named_statement_is_the_one_cited(analyst):
    answer = analyst.ask("Tarnwick FY2024 net income from the cash flow statement")
    assert "cash flows" in answer.citations[0].section.lower()


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("LKFP revenue", ["LKFP"]),
        ("What did Brackish Valves earn?", ["LKFP"]),
        ("How are AquaSurge sales?", ["LKFP"]),
        ("ON revenue in 2024", ["ON"]),
        ("$on revenue", ["ON"]),
        ("What did Larkfield spend on IT?", ["LKFP"]),
        ("Larkfield vs ON", ["LKFP", "ON"]),
        ("what was spent on research", []),
    ],
)
def test_former_names_brands_and_tickers_that_are_words(text, keys):
    listed = Company("Larkfield Pumps", "LKFP", aliases=("Brackish Valves",), brands=("AquaSurge",))
    held = [document(), document(issuer=Issuer("Onyxline Corp", "ON")), document(issuer=Issuer("Itterby Inc", "IT"))]
    assert [named.company.key for named in find_companies(text, Catalog(held, Directory([listed])))] == keys


def test_question_without_a_period_means_the_newest_published(analyst):
    assert analyst.ask("Tarnwick revenue").figures[0].period == "Q2 FY2025"
    assert analyst.ask("Tarnwick revenue", as_of=date(2025, 3, 1)).figures[0].period == "FY2024"


def test_a_product_that_one_company_sells_tells_the_company(analyst):
    assert analyst.millions("fasteners revenue in 2024") == 3000


def test_six_months_of_a_year_are_its_first(analyst):
    assert analyst.millions("Tarnwick revenue, 6 months 2025") == 4290


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("TRNW A/R at YE24", 1100),
        ("TRNW cfo FY24", 1520),
        ("TRNW op inc FY24", 1600),
        ("morning all, it is pouring. what did tarnwick owe suppliers at the end of 2024", 820),
        ("tarnwick 2024 revenue - the full year, not the quarter", 8000),
        ("tarnwick 2024 capex (you may need the cash flow statement)", 550),
        ("what was tarnwick's revenue? fy23", 7000),
    ],
)
def test_chatty_wording(analyst, question, millions):
    assert analyst.millions(question) == millions


def test_a_currency_is_no_region_and_is_never_converted(analyst):
    assert analyst.millions("Tarnwick 2024 revenue in US dollars") == 8000
    assert "don't convert" in analyst.text("Tarnwick 2024 revenue in euros")
