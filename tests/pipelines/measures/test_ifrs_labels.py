"""The labels that statements under IFRS and other national standards give the usual lines."""

import pytest

from pipelines.figures.matching import key_rank
from pipelines.figures.sheet import label_words

LABELS = {
    "revenue": [
        "Group revenue", "Sales revenue", "Revenue from operations", "Total turnover", "Group turnover", "Net turnover",
        "Revenue from continuing operations", "Revenue from ordinary activities",
        "Rental revenue", "Revenue from contracts with customers",
    ],
    "cost_of_revenue": ["Cost of sales", "Costs of goods sold", "Cost of sales and services"],
    "operating_income": [
        "Operating result", "Operating result (EBIT)", "Results from operating activities", "Operating profit (EBIT)",
        "Group operating profit", "Operating (loss)/profit", "Profit from operations", "Operating profit or loss",
        "Result from operations", "Net return before finance costs and taxation",
    ],
    "interest_expense": [
        "Finance costs", "Financial expenses",
        "Interest payable and similar charges", "Finance charges",
    ],
    "net_interest_expense": ["Net finance costs", "Net financial expenses", "Finance costs, net"],
    "interest_income": ["Finance income", "Financial income", "Interest receivable and similar income"],
    "pretax_income": [
        "Profit before taxation", "Result before tax", "Profit on ordinary activities before taxation",
        "Earnings before taxes (EBT)", "Profit after financial items", "(Loss) for the year before income tax",
        "Net return before taxation", "Pre-tax profit or loss", "Profit before income tax expense",
    ],
    "income_tax": [
        "Taxation", "Tax on profit",
        "Tax on profit on ordinary activities", "Taxes on income", "Tax charge",
    ],
    "net_income": [
        "Profit for the year", "Net result for the year", "Result for the period", "Profit for the financial year",
        "Profit after income tax", "Profit after taxation", "Net return after taxation", "Net profit/loss for the year",
        "Profit for the half-year", "Group profit for the year", "Consolidated profit or loss", "Net result",
        "Profit for the financial year attributable to owners of the parent", "Net result attributable to shareholders",
        "Net increase in net assets resulting from operations", "Profit after income tax expense for the year",
    ],
    "eps": ["Earnings per share", "Result per share", "Return per Ordinary share", "Earnings per share after dilution"],
    "basic_eps": ["Earnings per share before dilution", "Undiluted earnings per share", "Return per Ordinary share"],
    "dividends_per_share": ["Dividend per ordinary share", "Total dividend per share"],
    "cash": ["Cash at bank and in hand", "Cash and bank balances", "Cash and short-term deposits", "Liquid funds"],
    "receivables": ["Trade debtors", "Debtors", "Trade and other receivables"],
    "inventory": ["Stocks", "Stock-in-trade"],
    "ppe": ["Tangible assets", "Tangible fixed assets", "Property, plant and equipment"],
    "assets": ["Total assets", "Balance sheet total"],
    "payables": ["Trade creditors", "Trade and other payables", "Trade accounts payable"],
    "retained_earnings": ["Retained profits", "Profit and loss account", "Accumulated losses"],
    "equity": [
        "Shareholders' funds", "Equity shareholders' funds", "Total shareholders' funds",
        "Equity attributable to owners of the parent",
    ],
    "total_equity": ["Total equity", "Net assets", "Total net assets"],
    "operating_cash_flow": [
        "Net cash generated from operating activities", "Cash flow from operating activities",
        "Net cash inflow from operating activities", "Net cash flows from/(used in) operating activities",
    ],
    "investing_cash_flow": ["Net cash outflow from investing activities"],
    "capex": [
        "Purchase of tangible fixed assets",
        "Payments for property, plant and equipment", "Investments in tangible assets",
    ],
    "dividends": ["Equity dividends paid", "Dividends paid to owners of the parent"],
    "employees": ["Number of employees", "Full-time equivalent employees"],
}  # fmt: skip
OTHER_THINGS = {
    "revenue": ["Other revenue", "Total income", "Finance income"],
    "operating_income": ["Financial result", "Operating profit before exceptional items", "Other operating result"],
    "net_income": [
        "Financial result", "Risk result",
        "Result before tax", "Profit for the year from discontinued operations",
    ],
    "eps": ["Earnings per share before dilution", "Net asset value per share"],
    "inventory": ["Common stock", "Treasury stock"],
    "total_equity": ["Net current assets", "Net assets acquired"],
}  # fmt: skip


def is_label_of(label, metric):
    return key_rank(" ".join(label_words(label)), metric) is not None


@pytest.mark.parametrize("metric", LABELS)
def test_labels(metric):
    assert [label for label in LABELS[metric] if not is_label_of(label, metric)] == []


@pytest.mark.parametrize("metric", OTHER_THINGS)
def test_labels_of_other_things(metric):
    assert [label for label in OTHER_THINGS[metric] if is_label_of(label, metric)] == []
