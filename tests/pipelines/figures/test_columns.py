"""Statements whose columns are not simply years."""

from decimal import Decimal

import pytest

from tests.support.filings import Desk

CHANGED_YEAR_END = """10-K; Marlin Seeds Inc.; MRLS; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF OPERATIONS
(In millions)
           | Six Months Ended December 31, 2024 | Year Ended June 30, 2024 | Year Ended June 30, 2023
Net sales  | $148 | $402 | $377
Net income | $5   | $38  | $32"""

REORGANIZED = """10-K; Kilbran Drilling Inc.; KLBR; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF OPERATIONS
(In millions)
           | Successor May 1, 2024 to December 31, 2024 | Predecessor Year Ended December 31, 2023
Revenues   | $611 | $842
Net income | $41  | $(188)"""

UNDERLYING = """10-K; Dalget Pumps Inc.; DLGT; December 31, 2024; February 20, 2025
# CONSOLIDATED STATEMENTS OF OPERATIONS
(In millions)
Year Ended December 31, 2024
                 | Underlying | Adjusting items | Statutory
Revenue          | $540       | $0              | $540
Operating profit | $74        | $(20)           | $54
# Reconciliation of GAAP to Non-GAAP Measures
(In millions)
Year Ended December 31, 2024
                  | Gross profit | Net income
GAAP              | $210         | $31
Acquisition costs | 5            | 4
Non-GAAP          | $215         | $35"""

BRITISH = """20-F; Cobb Castings Ltd.; COBB; December 31, 2024; February 20, 2025
# BALANCE SHEET
(In millions)
December 31,
                                               | 2024
Tangible assets                                | $35
Stocks                                         | 44
Creditors: amounts falling due within one year | (48)
Total assets less current liabilities          | 31
Net assets                                     | $31"""

BARE_TOTALS = """20-F; Hafen Bank AG; HAFN; December 31, 2024; February 20, 2025
# BALANCE SHEET
(In millions)
Assets                 | 2024
Financial assets       | $470
Other assets           | 7
Total                  | 477
Liabilities and equity | 2024
Financial liabilities  | 446
Equity                 | 31
Total                  | $477"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    filings = {"mrls": CHANGED_YEAR_END, "klbr": REORGANIZED, "dlgt": UNDERLYING, "cobb": BRITISH, "hafn": BARE_TOTALS}
    with Desk(tmp_path_factory.mktemp("columns"), filings) as desk:
        yield desk


@pytest.mark.parametrize(
    ("question", "millions"),
    [
        ("Marlin Seeds net income in fiscal 2023", "32"),
        ("Marlin Seeds net sales for the year ended June 30, 2024", "402"),
        ("Marlin Seeds net sales for the six months ended December 31, 2024", "148"),
        ("Kilbran Drilling revenue 2023", "842"),
        ("Dalget Pumps operating profit 2024", "54"),
        ("Dalget Pumps adjusted operating profit 2024", "74"),
        ("Dalget Pumps non-GAAP net income 2024", "35"),
        ("Cobb Castings total assets at the end of 2024", "79"),
        ("Hafen Bank total assets at the end of 2024", "477"),
    ],
)
def test_the_column_that_is_meant(desk, question, millions):
    assert desk.millions(question) == Decimal(millions)


def test_a_successors_months_are_not_its_year(desk):
    assert not desk.ask("Kilbran Drilling revenue 2024").figures
