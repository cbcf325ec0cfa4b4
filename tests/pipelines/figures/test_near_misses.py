"""Rows that resemble what was asked for, and must not answer for it."""

import pytest

from corpus.model.answer import Status
from tests.support.filings import Desk

PRINTWORKS = """10-K; Ostler Printworks Inc.; OSTL; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF INCOME
(In millions)
Year Ended December 31,
                          |   2024 |   2023
Revenues:
Print                     |   $700 |   $650
Packaging                 |    300 |    250
Total revenues            |  1,000 |    900
Operating expenses:
Personnel                 |    420 |    400
Materials                 |    380 |    340
Total operating expenses  |    800 |    740
Operating income          |    200 |    160
Net income                |   $150 |   $120
# CONSOLIDATED BALANCE SHEETS
(In millions)
December 31,
                              |   2024 |   2023
Cash and cash equivalents     |   $100 |    $80
Property and equipment:
Land and buildings            |    500 |    480
Presses                       |    900 |    840
                              |  1,400 |  1,320
Less accumulated depreciation |  (600) |  (550)
Property and equipment, net   |    800 |    770
Total assets                  |   $900 |   $850
Accounts payable              |   $110 |   $100
Long-term debt                |    290 |    300
Total shareholders' equity    |    500 |    450
Total liabilities and equity  |   $900 |   $850
# CONSOLIDATED STATEMENTS OF SHAREHOLDERS' EQUITY
(In millions)
                             | Common Stock | Retained Earnings | Total
Balance at December 31, 2022 |         $100 |              $310 |  $410
Net income                   |            — |               120 |   120
Dividends                    |            — |              (80) |  (80)
Balance at December 31, 2023 |          100 |               350 |   450
Net income                   |            — |               150 |   150
Dividends                    |            — |             (100) | (100)
Balance at December 31, 2024 |         $100 |              $400 |  $500
"""


@pytest.fixture(scope="module")
def printworks(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("printworks"), {"ostler": PRINTWORKS}) as desk:
        yield desk


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("Ostler print revenue in 2024", 700),
        ("Print Ostler's revenue in 2024", 1000),
        ("Ostler personnel expense in 2024", 420),
        ("Ostler total liabilities in 2024", 400),
        ("Ostler shareholders' equity at the end of 2022", 410),
    ],
)
def test_the_very_row_is_found(printworks, question, millions):
    assert printworks.millions(question) == millions


def test_a_products_sales_are_not_its_costs(printworks):
    assert not printworks.ask("How much were Ostler's packaging costs in 2024?").figures


def test_an_average_of_years_apart_does_not_take_in_those_between(analyst):
    assert analyst.millions("Tarnwick average revenue in 2022 and 2024") == (6250 + 8000) / 2
    assert analyst.millions("Tarnwick average revenue in 2023 and 2024") == 7500


def test_a_segment_is_not_looked_for_in_a_region_and_answered_with_a_table(analyst):
    assert analyst.ask("Tarnwick Fasteners revenue in Europe in 2024").status is Status.NOT_FOUND


GROCER = """10-K; Marlpit Stores Inc.; MRLP; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF INCOME
(In millions)
Year Ended December 31,
                 |   2024 |   2023
Total revenues   | $1,000 |   $900
Operating income |    200 |    160
Net income       |   $150 |   $120
# Note 2. Revenue
Revenue by product was as follows:
(In millions)
Year Ended December 31,
                            |   2024 |   2023
Revenue:
Garden and hardware         |   $500 |   $450
Garden services             |    300 |    280
Overseas catering equipment |    200 |    170
Total revenue               | $1,000 |   $900
# CONSOLIDATED BALANCE SHEETS
(In millions)
December 31,
                                           |   2024 |   2023
Total assets                               |   $900 |   $850
Current liabilities:
Accounts payable                           |   $100 |    $90
Debt due within one year                   |     20 |     10
Total current liabilities                  |    120 |    100
Long-term debt, less debt issuance costs   |    280 |    290
Operating lease liabilities                |     60 |     50
Total liabilities                          |    460 |    440
Total shareholders' equity                 |    440 |    410
Total liabilities and equity               |   $900 |   $850
# Note 7. Income Taxes
Deferred tax assets were as follows:
(In millions)
December 31,
                          |   2024 |   2023
Deferred tax assets:
Warranty reserves         |    $12 |    $11
Pensions                  |      8 |      9
Total deferred tax assets |    $20 |    $20
# Non-GAAP measures
The following table reconciles net income to Adjusted EBITDA:
(In millions)
Year Ended December 31,
                 |   2024 |   2023
Net income       |   $150 |   $120
Interest and tax |     50 |     40
Depreciation     |     30 |     30
EBITDA           |    230 |    190
Restructuring    |     15 |      5
Adjusted EBITDA  |   $245 |   $195
"""


@pytest.fixture(scope="module")
def grocer(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("grocer"), {"marlpit": GROCER}) as desk:
        yield desk


def test_a_word_that_two_rows_share_picks_neither(grocer):
    assert grocer.ask("Marlpit garden revenue in 2024").status is Status.CLARIFY
    assert grocer.millions("Marlpit garden services revenue in 2024") == 300


def test_a_row_is_not_all_that_its_first_word_names(grocer):
    assert not grocer.ask("Marlpit overseas revenue in 2024").figures


def test_a_tax_effect_is_not_the_thing_that_it_is_named_after(grocer):
    assert not grocer.ask("How much were Marlpit's warranty reserves at the end of 2024?").figures
    assert grocer.millions("Marlpit deferred tax assets for warranty reserves at the end of 2024") == 12


def test_debt_net_of_its_issuance_costs_is_debt(grocer):
    assert grocer.millions("Marlpit total debt at the end of 2024") == 300


def test_a_noncurrent_part_is_called_so(grocer):
    assert "non-current" in grocer.ask("Marlpit operating lease liabilities at the end of 2024").figures[0].label


def test_adjusted_ebitda_is_not_the_row_that_leads_to_it(grocer):
    assert grocer.millions("Marlpit adjusted EBITDA in 2024") == 245


@pytest.mark.parametrize("question", ["How much cash did Tarnwick use", "How much debt did Tarnwick incur"])
def test_a_balance_does_not_answer_for_a_flow(analyst, question):
    assert not analyst.ask(f"{question} in 2024?").figures


FOUNDRY = """10-K; Quarle Foundries Inc.; QRLE; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF INCOME
(In millions)
Year Ended December 31,
                 |   2024 |   2023
Total revenues   | $1,000 |   $900
Operating income |    200 |    160
Net income       |   $150 |   $120
# Note 3. Receivables
Dealer receivables that we bought and sold were as follows:
(In millions)
          | Year Ended December 31, 2024 | <
          | Castings                     | Forgings
Purchases |                          $40 |      $25
Sales     |                           12 |        9
# Note 5. Income Taxes
The following is a reconciliation of tax at the statutory rate to our provision:
(In millions)
Year Ended December 31,
                       | 2024 | 2023
Tax at statutory rate  |  $42 |  $34
Valuation allowance    |    8 |    6
Provision for taxes    |  $50 |  $40
# Note 6. Retirement Plans
The benefit obligation changed as follows:
(In millions)
                          | Pension | <
Year Ended December 31,   |    2024 | 2023
Service cost              |      $7 |   $6
Participant contributions |       3 |    2

The plans' assets changed as follows:
(In millions)
                          | Pension | <
Year Ended December 31,   |    2024 | 2023
Employer contributions    |     $30 |  $20
Participant contributions |       3 |    2
# Note 7. Commitments
Our orders in hand were as follows:
(In millions)
December 31,
                      | 2024 | 2023
International tooling |  $14 |  $11
Scrap                 |    5 |    4
"""


@pytest.fixture(scope="module")
def foundry(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("foundry"), {"quarle": FOUNDRY}) as desk:
        yield desk


@pytest.mark.parametrize(
    ("near_miss", "exact", "millions"),
    [
        ("castings revenue", "castings purchases", 40),
        ("valuation allowance", "valuation allowance in the rate reconciliation", 8),
        ("pension expense", "pension service cost", 7),
        ("pension contributions", "employer pension contributions", 30),
        ("tooling", "international tooling", 14),
    ],
)
def test_a_row_of_a_note_answers_only_for_what_it_is(foundry, near_miss, exact, millions):
    assert not foundry.ask(f"What was Quarle's {near_miss} in 2024?").figures
    assert foundry.millions(f"What was Quarle's {exact} in 2024?") == millions
