import pytest

from corpus.model.answer import Status
from corpus.model.rendering import answer_text
from pipelines.question.formula import MOST_DEPTH, MOST_TERMS
from pipelines.question.router import LONGEST_QUESTION


@pytest.mark.parametrize(
    "question",
    [
        "Should I buy Tarnwick?",
        "Is Thrifty Buy a good investment?",
        "What's your price target for TRNW?",
        "Will Tarnwick stock go up next year?",
        "Is Quillmere undervalued?",
    ],
)
def test_advice_and_prediction_are_refused(analyst, question):
    answer = analyst.ask(question)
    assert (answer.status, answer.citations) == (Status.REFUSED, ())
    assert "investment advice" in answer.lines[0].text


@pytest.mark.parametrize("question", ["hello there", "", "asdf qwer zxcv", "What is a good recipe for soup?"])
def test_off_topic_is_told_what_can_be_asked(analyst, question):
    answer = analyst.ask(question)
    assert answer.status is Status.REFUSED
    assert "Name a company" in answer.lines[0].text


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("Can you get me Thrifty Buy revenue for fiscal 2024?", 9600),
        ("How much stock did Tarnwick buy back in 2024?", 340),
        ("What capex does Tarnwick expect for 2025?", 640),
    ],
)
def test_question_that_only_sounds_like_advice_is_answered(analyst, question, millions):
    assert analyst.millions(question) == millions


def test_no_company_is_asked_for_with_choices(analyst):
    answer = analyst.ask("What was revenue in 2024?")
    assert answer.status is Status.CLARIFY
    assert "Tarnwick Tools" in answer.choices


def test_default_company_gives_way_to_a_named_one(analyst):
    assert analyst.millions("What was revenue in 2024?", default_company="TRNW") == 8000
    assert analyst.millions("What was Veldmark's revenue in 2024?", default_company="TRNW") == 3450


def test_listed_company_that_is_not_held_can_be_fetched(analyst):
    answer = analyst.ask("Caterpillar revenue in 2024", default_company="TRNW")
    assert (answer.status, answer.fetch_ticker, answer.figures) == (Status.NOT_FOUND, "CAT", ())


@pytest.mark.parametrize(
    "question",
    [
        "Tarnwick revenue in Japan in 2024",
        "Tarnwick organic revenue in 2024",
        "Tarnwick adjusted net income in 2024",
        "Tarnwick revenue in 2019",
        "Tarnwick revenue in Q3 2025",
        "Tarnwick Fasteners revenue in Q2 2025",
        "Tarnwick Fasteners net income in 2024",
        "What was Tarnwick's Fasteners Europe revenue in 2024?",
        "Tarnwick Fasteners gross margin in 2024",
        "Tarnwick return on assets in 2023",
        "Thrifty Buy revenue in calendar 2024",
    ],
)
def test_a_near_miss_is_never_asserted(analyst, question):
    answer = analyst.ask(question)
    assert answer.figures == (), answer_text(answer)
    assert answer.status is (Status.CLARIFY if answer.candidates else Status.NOT_FOUND)


def test_not_found_says_what_is_held(analyst):
    assert "FY2024" in analyst.text("Tarnwick revenue in 2019")


def test_explanation_shows_the_line_that_won(analyst):
    assert "Total net sales" in "\n".join(analyst.ask("Tarnwick revenue in 2024").explanation)


def test_question_length_is_limited(analyst):
    longest = "Tarnwick revenue in 2024".ljust(LONGEST_QUESTION)
    assert analyst.millions(longest) == 8000
    answer = analyst.ask(f"{longest}?")
    assert answer.status is Status.REFUSED
    assert f"{LONGEST_QUESTION:,} characters" in answer.lines[0].text


@pytest.mark.parametrize(
    "formula",
    [
        "(1 + " * (MOST_DEPTH + 1) + "revenue" + ")" * (MOST_DEPTH + 1),
        "(" * 1500 + "revenue + capex" + ")" * 1500,
        " + ".join(["capex"] * (MOST_TERMS + 1)),
    ],
    ids=["deep", "very deep", "long"],
)
def test_formula_size_is_limited(analyst, formula):
    answer = analyst.ask(f"What is Tarnwick's FY2024 score? Define score as {formula}.")
    assert answer.status is Status.REFUSED
    assert "formula" in answer.lines[0].text


def test_a_bare_price_target_is_refused(analyst):
    assert analyst.ask("Tarnwick price target").status is Status.REFUSED
