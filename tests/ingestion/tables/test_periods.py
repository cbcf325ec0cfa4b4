from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.model.document import Form, Identity
from corpus.model.fact import Basis
from corpus.model.period import FiscalCalendar, Period
from ingestion.tables.text.period_text import read_wording
from tests.support.tables import ANNUAL, QUARTERLY, facts_from, when

JUNE_YEARS = replace(ANNUAL, calendar=FiscalCalendar.ending(date(2024, 6, 30)))


@pytest.mark.parametrize(
    ("header", "period"),
    [
        ("Year Ended December 31, 2023", "2023-12-31/12"),
        ("Thirteen Weeks Ended Sept. 28, 2024", "2024-09-28/3"),
        ("39 weeks ended 28 September 2024", "2024-09-28/9"),
        ("Two fiscal quarters ended 6/30/24", "2024-06-30/6"),
        ("Fiscal 2023", "2023-06-30/12"),
        ("FY24", "2024-06-30/12"),
        ("Q3'24", "2024-03-31/3"),
        ("2Q23", "2022-12-31/3"),
        ("Q1 FY2025", "2024-09-30/3"),
        ("H1 2024", "2023-12-31/6"),
        ("Third Quarter 2024", "2024-03-31/3"),
        ("Year-to-date March 31, 2024", "2024-03-31/9"),
        ("As of 31.03.2024", "2024-03-31/0"),
    ],
)
def test_headers_name_periods_by_the_companys_calendar(header, period):
    (fact,) = facts_from(f"($ in millions) | {header}\nRevenue | 12", JUNE_YEARS)
    assert (when(fact), fact.column) == (period, "")


@given(
    st.dates(date(1995, 1, 1), date(2060, 12, 31)),
    st.sampled_from([("Three Months", 3), ("six months", 6), ("40 Weeks", 9), ("Fiscal Year", 12), ("Quarter", 3)]),
    st.sampled_from(["%B %d, %Y", "%b. %d, %Y", "%d %B %Y", "%m/%d/%Y"]),
)
def test_any_spelled_out_period_is_read_back(day, span, spelling):
    wording = read_wording(f"For the {span[0]} Ended {day:{spelling}} (Unaudited)")
    assert (wording.spans, wording.dates, wording.rest) == ((span[1],), (day,), "")


@pytest.mark.parametrize("words", ["Less than 12 Months", "12 months or greater", "2019 Equity Plan", "Notes due 2027"])
def test_terms_and_names_are_not_periods(words):
    assert not read_wording(words).names_time


def test_bare_years_take_their_length_from_the_introduction():
    facts = facts_from(
        """
        Warranty costs for the six months ended June 30, 2024 and 2023 were as follows (in millions):

               | 2024 | 2023
        Claims | $9   | $7
        """,
        QUARTERLY,
    )
    assert [when(fact) for fact in facts] == ["2024-06-30/6", "2023-06-30/6"]


def test_a_length_that_cannot_be_told_gives_no_fact():
    text = """
        Costs for the three and six months ended June 30 were as follows (in millions):

               | 2024 | 2023
        Claims | $9   | $7
        """
    assert facts_from(text, QUARTERLY) == []


def test_total_assets_is_a_balance_in_a_table_of_years():
    facts = facts_from("""
        ($ in millions) | Year ended December 31, 2024
        Net sales       | 90
        Total assets    | 410
        """)
    assert [when(fact) for fact in facts] == ["2024-12-31/12", "2024-12-31/0"]


def test_movements_run_from_one_balance_to_the_next():
    facts = facts_from(
        """
        ($ in millions)              | Retained Earnings
        Balance at January 1, 2024   | 100
        Net income                   | 8
        Balance at March 31, 2024    | 108
        Net income                   | 5
        Balance at June 30, 2024     | 113
        """,
        QUARTERLY,
    )
    assert [when(fact)[2:] for fact in facts] == ["23-12-31/0", "24-03-31/3", "24-03-31/0", "24-06-30/3", "24-06-30/0"]


def test_a_roll_forward_may_run_across_the_columns():
    facts = facts_from("""
        ($ in millions) | January 1, 2024 | Additions | December 31, 2024
        Goodwill        | 40              | 5         | 45
        """)
    assert [when(fact) for fact in facts] == ["2023-12-31/0", "2024-12-31/12", "2024-12-31/0"]


def test_cash_at_either_end_of_a_cash_flow_statement_is_a_balance():
    facts = facts_from("""
        # Consolidated Statements of Cash Flows

        (in millions)                   | 2024
        Proceeds from 2031 term loan    | 4
        Cash at beginning of year       | 10
        Cash at end of year             | 14
        Restricted cash                 | 1
        Cash paid for interest          | 2
        """)
    assert [when(fact)[2:] for fact in facts] == [
        "24-12-31/12",
        "23-12-31/0",
        "24-12-31/0",
        "24-12-31/0",
        "24-12-31/12",
    ]


def test_a_period_among_the_rows_heads_the_rows_below():
    facts = facts_from(
        """
        ($ in millions)                     | Pumps | Valves
        Three months ended June 30, 2024
        Revenue                             | 5     | 6
        Three months ended June 30, 2023
        Revenue                             | 3     | 4
        """,
        QUARTERLY,
    )
    assert [(f.column, f.period.end.year, f.path) for f in facts[1:3]] == [("Valves", 2024, ()), ("Pumps", 2023, ())]


def test_a_header_repeated_in_mid_table_keeps_the_columns_names():
    facts = facts_from(
        """
        ($ in millions)               | Pumps | <    | Valves | <
        Three months ended June 30,   | 2024  | 2023 | 2024   | 2023
        Revenue                       | 1     | 2    | 3      | 4
        Six months ended June 30,     | 2024  | 2023 | 2024   | 2023
        Revenue                       | 5     | 6    | 7      | 8
        """,
        QUARTERLY,
    )
    assert (facts[-1].column, when(facts[-1])) == ("Valves", "2023-06-30/6")


def test_a_total_beside_four_quarters_is_the_year():
    facts = facts_from(
        """
        Quarter Ended ($ in millions) | September 30 | December 31 | March 31 | June 30 | Total
        Fiscal Year 2024
        Revenue                       | 1            | 2           | 3        | 4       | 10
        """,
        JUNE_YEARS,
    )
    assert [when(fact) for fact in facts[::4]] == ["2023-09-30/3", "2024-06-30/12"]


@pytest.mark.parametrize(
    "grid",
    [
        " | Leases\n2025 | $9\n2026 | 7\nThereafter | 4",
        " | 2025 | 2026 | Thereafter\nLeases | $9 | $7 | $4",
    ],
)
def test_a_maturity_schedule_stands_at_the_balance_sheet_date(grid):
    facts = facts_from(f"Future payments are as follows (in millions):\n\n{grid}")
    assert {when(fact) for fact in facts} == {"2024-12-31/0"}
    assert [{fact.label, fact.column} - {"Leases"} for fact in facts] == [{"2025"}, {"2026"}, {"Thereafter"}]


def test_a_change_belongs_to_the_later_period():
    facts = facts_from("""
        ($ in millions) | 2022 | 2023 | Change | 2024 | Change
        Revenue         | 50   | 60   | 20%    | 66   | 10%
        """)
    assert [(f.period.end.year, f.unit) for f in facts if f.column == "Change"] == [
        (2023, "percent"),
        (2024, "percent"),
    ]


def test_a_pay_table_takes_its_years_from_a_column():
    facts = facts_from(
        """
        Name and Principal Position | Year | Salary ($) | Total ($)
        Ada Quill                   | 2024 | 900,000    | 4,100,000
        Chief Executive Officer     | 2023 | 850,000    | 3,700,000
        Bo Marsh                    | 2024 | 500,000    | 1,900,000
                                    | 2023 | 480,000    | 1,600,000
        """,
        replace(ANNUAL, form=Form.PROXY),
    )
    assert [(f.label, f.period.end.year, f.value) for f in facts if f.column == "Salary ($)"][1::2] == [
        ("Ada Quill Chief Executive Officer", 2023, 850_000),
        ("Bo Marsh", 2023, 480_000),
    ]


def test_votes_are_dated_by_their_report():
    text = """
        The votes to elect directors to serve until 2026 were as follows:

        Nominee   | Votes For | Abstentions
        Ada Quill | 1,204,300 | 5,100
        """
    facts = facts_from(text, Identity(Form.CURRENT, published_on=date(2025, 5, 9)))
    assert {(fact.period, fact.unit) for fact in facts} == {(Period(date(2025, 5, 9)), "shares")}


def test_an_outlook_is_guidance_and_keeps_both_ends_of_its_range():
    facts = facts_from(
        """
        # Outlook

                    | Q3 2024
        Diluted EPS | $1.20 - $1.30
        """,
        replace(QUARTERLY, form=Form.RELEASE),
    )
    assert [(f.column, str(f.value), f.basis) for f in facts] == [
        ("Low", "1.20", Basis.GUIDANCE),
        ("High", "1.30", Basis.GUIDANCE),
    ]
