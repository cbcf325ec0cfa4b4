from datetime import date

import pytest

from corpus.model.answer import FigureKind, WarningKind
from corpus.model.document import Form
from corpus.model.period import FiscalCalendar

Q3, FY25 = "for Q3 2025", "for 2025"
Q2_CALL = {"form": Form.CALL, "year": 2025, "quarter": 2}


def cautions(answer):
    return {warning.kind: warning.text for warning in answer.warnings}


@pytest.mark.parametrize(
    ("text", "topic", "when", "values"),
    [
        ("We expect third quarter revenue to be in the range of $45-48 million.", "revenue guide", Q3, [45e6, 48e6]),
        ("For the full year, we expect capex of about $2.2 billion.", "expected capex", FY25, [2.2e9]),
        ("Next quarter, revenue is expected to be $54 million, plus or minus 2%.", "revenue outlook", Q3, [54e6]),
        (
            "Now our Q3 outlook. We expect OPEX to be between 15.3 and $15.5 million.",
            "opex guidance",
            Q3,
            [15.3e6, 15.5e6],
        ),
        (
            "We expect 2025 capex of $38-40 million, versus our prior $37-40 million.",
            "capex guidance",
            FY25,
            [38e6, 40e6],
        ),
        ("We are raising our 2025 revenue guidance from $90 million to $95 million.", "revenue guide", FY25, [95e6]),
        (
            "In Marine, we expect Q3 revenue growth of 31% to 32% in constant currency.",
            "Marine revenue growth guidance",
            Q3,
            [31, 32],
        ),
        ("We expect to deliver revenue growth of more than 5% for 2025.", "revenue growth guidance", FY25, [5]),
        ("This means that for the full year 2025, we expect $45M in revenue.", "revenue guidance", FY25, [45e6]),
        (
            "We expect a 2025 operating margin of 29%, vs. our prior 30% (29.5% at par).",
            "operating margin guidance",
            FY25,
            [29],
        ),
        ("We expect Q3 revenue growth of 17% (16% on an F/X neutral basis).", "revenue growth guidance", Q3, [17]),
        ("In fiscal 2025, we estimate capital expenditures of $65 million.", "capex guidance", FY25, [65e6]),
        ("We expect Q3 other income of $2 million and our tax rate to be around 16%.", "tax rate guidance", Q3, [16]),
    ],
)
def test_guidance_is_found(desk, text, topic, when, values):
    assert desk.holds(text, **Q2_CALL).values(topic, when) == values


@pytest.mark.parametrize(
    ("text", "topic", "when"),
    [
        ("We expect third quarter revenue of $45 million.", "revenue guidance", FY25),
        ("We expect revenue of $45 million.", "revenue guidance", Q3),
        ("In Marine, we expect Q3 revenue of $9 million.", "revenue guidance", Q3),
        ("We expect Q3 revenue to grow 5% to 7%.", "gross margin guidance", Q3),
        ("Gross margin was 46.2%, near the high end of our guidance range.", "gross margin guidance", None),
        ("We expect to invest $5 billion in capex through 2027.", "capex guidance", "for 2027"),
    ],
)
def test_other_guidance_is_declined(desk, text, topic, when):
    assert desk.holds(text, **Q2_CALL).values(topic, when) is None


def test_a_months_quarter_is_placed_in_the_fiscal_calendar(desk):
    september_year = FiscalCalendar(date(2024, 9, 28), 2024)
    text = "As we move ahead into the December quarter, here is our outlook. We expect gross margin of 46 to 47%."
    desk.holds(text, form=Form.CALL, calendar=september_year)
    answer = desk.ask("gross margin guide", "for the December quarter")
    assert answer.lines[0].text == "Larkfield Pumps gross margin guidance: 46% to 47%"
    assert {(figure.period, figure.kind) for figure in answer.figures} == {("Q1 FY2025", FigureKind.PROJECTED)}
    assert "has since ended" in cautions(answer)[WarningKind.FORWARD_LOOKING]


def test_the_newest_guidance_supersedes_the_older(desk):
    desk.holds("We expect capital expenditures to exceed $11 billion in 2025.")
    desk.holds(
        "We expect capital expenditures to exceed $9 billion in 2025.", form=Form.QUARTERLY, year=2025, quarter=2
    )
    newest, older = desk.ask("capex guidance", FY25), desk.ask("capex guidance", FY25, "in the 10-K")
    assert (newest.figures[0].shown, list(cautions(newest))) == ("more than $9 billion", [WarningKind.FORWARD_LOOKING])
    assert "has since ended" not in cautions(newest)[WarningKind.FORWARD_LOOKING]
    assert older.figures[0].shown == "more than $11 billion"
    assert "more than $9 billion" in cautions(older)[WarningKind.SUPERSEDED]


def test_guidance_that_results_have_overtaken_is_given_only_when_asked_for_by_name(desk):
    desk.holds("We expect second quarter revenue of $40 million.", form=Form.CALL, year=2025, quarter=1)
    desk.holds("It was a good quarter.", **Q2_CALL)
    assert desk.values("revenue guidance") is None
    assert desk.values("revenue guidance", "for Q2 2025") == [40e6]


def test_guidance_given_only_as_adjusted_is_labelled_so(desk):
    answer = desk.holds("We expect full-year adjusted EPS of $2.10 to $2.30.", **Q2_CALL).ask("EPS guidance", FY25)
    assert "adjusted" in answer.lines[0].text
    assert WarningKind.NON_GAAP in cautions(answer)


def test_what_a_forecast_is_compared_with_is_not_the_forecast(desk):
    desk.holds("We expect Q3 capex of $16 million, compared with $13 million in the third quarter of 2024.", **Q2_CALL)
    assert desk.values("capex guidance") == [16e6]
    assert not desk.values("capex guidance", "for Q3 2024")
