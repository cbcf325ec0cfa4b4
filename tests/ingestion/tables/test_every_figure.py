"""Every figure of a table is a fact, which says so where its period or scale is not printed."""

import pytest

from tests.support.tables import QUARTERLY, all_facts_from, facts_from, when


def test_a_table_with_no_period_takes_the_reports_own():
    facts = all_facts_from("""
        The assets acquired were as follows (in millions):

        Inventories | $28
        Goodwill    | 259
    """)
    assert [(fact.value, when(fact), fact.period_printed) for fact in facts] == [
        (28e6, "2024-12-31/0", False),
        (259e6, "2024-12-31/0", False),
    ]


def test_an_assumed_period_keeps_the_year_that_is_printed():
    text = """
        Costs for the three and six months ended June 30 were as follows (in millions):

               | 2024 | 2023
        Claims | $9   | $7
    """
    facts = all_facts_from(text, QUARTERLY)
    assert [(fact.period.end.year, fact.period_printed) for fact in facts] == [(2024, False), (2023, False)]


def test_a_table_with_no_scale_gives_its_figures_as_printed():
    facts = all_facts_from(" | 2024 | 2023\nWages and salaries | 191,459 | 158,371\nPension expense | 8,408 | 6,937")
    assert {(fact.unit, fact.scale_known, fact.period_printed) for fact in facts} == {("number", False, True)}
    assert facts[0].value == 191_459


def test_a_scale_is_taken_from_the_sentences_that_spell_its_figures_out():
    table = " | 2024 | 2023\nSelling costs | $24.9 | $33.5\n\n"
    facts = facts_from(f"{table}Selling costs fell to $24.9 million from $33.5 million, as we hired fewer people.")
    assert [fact.value for fact in facts] == [24.9e6, 33.5e6]
    assert not facts_from(f"{table}We bought a building for $25 million, and mean to let out most of it.")


def test_a_scale_may_be_declared_farther_down_the_page():
    facts = facts_from(" | 2024\nCreditors | $328\n\nNotes to Financial Statements (Dollars in thousands)")
    assert [fact.value for fact in facts] == [328_000]


def test_the_steps_of_a_bridge_belong_to_the_later_year():
    facts = facts_from("""
        (in millions)    | Amount
        2023 net revenue | $2,438
        Retail price     | 43
        Weather          | (12)
        2024 net revenue | $2,469
    """)
    assert [when(fact) for fact in facts] == ["2023-12-31/12"] + ["2024-12-31/12"] * 3


@pytest.mark.parametrize(
    ("label", "period"),
    [
        ("October 1 - 31", "2024-10-31/1"),
        ("Nov. 1 through Nov. 30", "2024-11-30/1"),
        ("September 29, 2024 - October 26, 2024", "2024-10-26/1"),
        ("1 July to 31 December 2024", "2024-12-31/6"),
    ],
)
def test_a_row_that_runs_between_two_days(label, period):
    (fact,) = facts_from(
        f"Purchases in the quarter ended December 31, 2024:\n\nPeriod | Shares purchased\n{label} | 13,566"
    )
    assert (fact.label, when(fact)) == (label, period)


@pytest.mark.parametrize(
    "table",
    [
        " | 12/23 | 12/24\nBrindle | 100.00 | 90.91\nPeers | 100.00 | 115.06",
        "Date | Brindle | Peers\nDecember 31, 2023 | $100.00 | $100.00\nDecember 31, 2024 | $90.91 | $115.06",
    ],
)
def test_series_that_start_from_100_need_no_scale(table):
    assert sorted((fact.period.end.year, float(fact.value)) for fact in facts_from(table))[2:] == [
        (2024, 90.91),
        (2024, 115.06),
    ]


def test_a_range_is_a_fact_for_each_end():
    facts = facts_from(" | 2024\nRisk-free rate | 3.6% - 4.4%")
    assert [(fact.column, float(fact.value)) for fact in facts] == [("Low", 3.6), ("High", 4.4)]


def test_a_change_heads_the_percentage_beside_it():
    facts = facts_from("(in millions) | 2023 | 2024 | Change |\nSales | $574 | $640 | $66 | 11%")
    assert [(fact.column, when(fact)) for fact in facts[2:]] == [
        ("Change", "2024-12-31/12"),
        ("Change %", "2024-12-31/12"),
    ]


def test_terms_that_read_as_figures_still_head_a_schedule():
    facts = facts_from("""
        (in millions) |        | Less than | More than
        Obligations   | Total  | 1 year    | 5 years
        Leases        | $1,717 | $1,331    | $386
    """)
    assert [fact.column for fact in facts] == ["Total", "Less than 1 year", "More than 5 years"]


def test_a_cover_and_an_index_of_exhibits_hold_no_figures():
    assert not all_facts_from("1 Mill Road, Dover | 19901\n(Address of principal executive offices) | (Zip Code)")
    assert not all_facts_from("Bylaws | 8-K | 001-35992 | 3.02 | 6/16/16")


def test_a_column_that_follows_each_year_is_of_that_year():
    facts = facts_from("(in millions) | 2024 | Share | 2023 | Share\nAudit | $41 | 95% | $45 | 96%")
    assert [(fact.column, fact.period.end.year) for fact in facts[1::2]] == [("Share", 2024), ("Share", 2023)]


def test_an_undated_opening_balance_is_of_the_year_before():
    facts = all_facts_from("(in millions) | Leave\nAt beginning of year | $18\nUsed | (3)\nAt end of year | $15")
    assert [when(fact) for fact in facts] == ["2023-12-31/0", "2024-12-31/12", "2024-12-31/0"]
