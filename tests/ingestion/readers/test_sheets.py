"""Workbooks and CSV tables."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from corpus.model.answer import Citation
from corpus.model.document import Form
from corpus.model.errors import InputError
from corpus.model.rendering import citation_text
from ingestion.formats import Format, text_format
from ingestion.readers.sheets.shown import shown_date, shown_number
from tests.ingestion.readers.test_scans import reading_of
from tests.support.office import workbook

MONEY = '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)'
TITLES = [["Marlowe Kettle Co."], ["Statements of Income"], ["(In millions of dollars, except per share amounts)"], []]
SUPPLEMENT = [
    *TITLES,
    [None, "Three Months Ended June 30,", None, "Six Months Ended June 30,"],
    [None, 2025, 2024, 2025, 2024],
    ["Revenue", (1200.4, MONEY), (1100, MONEY), (2350, MONEY), 2015],
    ["Net income", (-55, MONEY), "#DIV/0!", (20, MONEY), (90, MONEY)],
    [],
    ["Diluted earnings per share", (-0.5512, "0.00"), (0.4, "0.00"), (0.2, "0.00"), (0.9, "0.00")],
]


def cells(reading):
    return {fact.address: (fact.label, fact.period.end.year, fact.period.months, fact.value) for fact in reading.facts}


@pytest.mark.parametrize("merged", [("B5:C5", "D5:E5"), ()])
def test_supplement_is_read_as_it_shows_and_cited_by_sheet_and_cell(merged):
    reading = reading_of(workbook(merged, hidden=["Draft"], Income=SUPPLEMENT, Draft=SUPPLEMENT))
    found = cells(reading)
    assert reading.document.title == "Marlowe Kettle workbook, Q2 FY2025"
    assert found["Income!B7"] == ("Revenue", 2025, 3, 1_200_000_000)
    assert found["Income!E7"] == ("Revenue", 2024, 6, 2_015_000_000)
    assert found["Income!B8"] == ("Net income", 2025, 3, -55_000_000)
    assert found["Income!B10"] == ("Diluted earnings per share", 2025, 3, Decimal("-0.55"))
    assert len(found) == 11
    fact = reading.facts[0]
    assert citation_text(Citation(reading.document, fact.quote, fact=fact)).endswith("Q2 FY2025, Income!B7")


def test_tables_beside_and_below_each_other_keep_their_own_headers():
    sheet = [
        ["Marlowe Kettle Co. model"],
        ["$ in millions", "FY2023", "FY2024", None, "$ in thousands", "FY2021", "FY2022"],
        ["Revenue", 410, 455, None, "Capital expenditures", 71, 72],
        ["Gross profit", 120, 131, None, "Dividends paid", 81, 82],
        [],
        ["$ in millions", "FY2019", "FY2020"],
        ["Total debt", 300, 280],
    ]
    reading = reading_of(workbook(Sheet1=sheet))
    found = cells(reading)
    assert reading.document.form is Form.TEAM
    assert found["Sheet1!C3"] == ("Revenue", 2024, 12, 455_000_000)
    assert found["Sheet1!G4"] == ("Dividends paid", 2022, 12, 82_000)
    assert found["Sheet1!B7"][:2] == ("Total debt", 2019)


def test_edgars_workbook_is_its_filing_and_keeps_a_segments_rows_under_it():
    cover = [
        ["Cover", "12 Months Ended"],
        ["Document Type", "10-K"],
        ["Document Period End Date", "Dec. 31,  2024"],
        ["Entity Registrant Name", "Marlowe Kettle Co."],
        ["Trading Symbol", "MKTL"],
    ]
    income = [
        ["Consolidated Statements of Income - USD ($) shares in Thousands, $ in Millions", "12 Months Ended"],
        [None, "Dec. 31, 2024", "Dec. 31, 2023"],
        ["Income Statement [Abstract]"],
        ["Total revenues", (900, MONEY), (800, MONEY)],
        ["Net income", 90, 80],
        ["Diluted (in dollars per share)", (1.5, '"$ "0.00'), (1.25, '"$ "0.00')],
        ["Diluted (in shares)", 60000, 64000],
        ["Kettles [Member]"],
        ["Income Statement [Abstract]"],
        ["Total revenues", (600, MONEY), (500, MONEY)],
        ["Net income", 60, 50],
    ]
    reading = reading_of(workbook(Cover=cover, Income=income))
    found = {fact.address: (fact.value, fact.path[:1]) for fact in reading.facts}
    assert (reading.document.title, reading.document.identity.issuer.ticker) == ("Marlowe Kettle 10-K, FY2024", "MKTL")
    assert [found[f"Income!B{row}"][0] for row in (4, 6, 7)] == [900_000_000, Decimal("1.5"), 60_000_000]
    assert (found["Income!B5"], found["Income!B11"]) == ((90_000_000, ()), (60_000_000, ("Kettles",)))


def test_formulas_without_results_are_not_read_as_blanks():
    with pytest.raises(InputError, match="no saved results, as in cell B6"):
        reading_of(workbook(Income=[*TITLES, ["Revenue", 5], ["Total", "=B5"]]))


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (1234.5, MONEY, "$1,235"),
        (-1234.5, MONEY, "($1,235)"),
        (-1234.5, "#,##0.0;[Red]#,##0.0", "-1,234.5"),
        (-7, "[$€-407]#,##0", "-€7"),
        (7, '#,##0.00\\ "€"', "7.00 €"),
        (0.4615, "0.0%", "46.2%"),
        (-0.05, "0.0%_);(0.0%)", "(5.0%)"),
        (1234567, "#,##0,", "1,235"),
        (1234567, '0.0,,"m"', "1.2m"),
        (2.5, '0.0"x"', "2.5x"),
        (2025, '0"E"', "2025E"),
        (2024, '"FY"General', "FY2024"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012345, "General", "123456789012345"),
        (1.5e9, "0.00E+00", "1500000000"),
        (1500, '[>999999]0.0,,"M";0.0,"K"', "1500"),
        (-0.001, "0.0", "0.0"),
        (1.005, "0.00", "1.01"),
    ],
)
def test_number_formats(number, number_format, shown):
    assert shown_number(number, number_format) == shown


def test_dates_are_shown_in_words_and_no_more_exactly_than_the_sheet_does():
    formats = ("dd/mm/yyyy", "mmm-yy", '"FY"yy')
    assert [shown_date(datetime(2024, 3, 10), each) for each in formats] == ["Mar 10, 2024", "Mar 2024", "FY2024"]


CSV = """Marlowe Kettle Co.
Statements of Income (in millions of dollars)

,Year ended December 31,
,2024,2023
Revenue,"1,200.5","1,100.0"
"Selling, general and administrative",300.5,280.0
Net income,(55.0),20.0
"""


@pytest.mark.parametrize(
    "saved",
    [
        CSV.replace("Year ended December 31,", '"Year ended December 31",').encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        "Marlowe Kettle Co.;;\nStatements of Income (in millions of dollars);;\n;;\n;Year ended December 31;\n"
        ";2024;2023\nRevenue;1.200,5;1.100,0\nSelling, general and administrative;300,5;280,0\n"
        "Net income;-55,0;20,0".encode("utf-16"),
    ],
    ids=["commas", "windows", "semicolons"],
)
def test_csv_table_reads_the_same_however_it_was_saved(saved):
    reading = reading_of(saved)
    assert cells(reading)["B6"] == ("Revenue", 2024, 12, 1_200_500_000)
    assert cells(reading)["B8"] == ("Net income", 2024, 12, -55_000_000)
    assert {fact.period.end for fact in reading.facts} == {date(2024, 12, 31), date(2023, 12, 31)}


def test_csv_row_whose_numbers_hold_the_separator_is_refused():
    with pytest.raises(InputError, match="Row 6 has more cells than the header"):
        reading_of(CSV.replace('"1,200.5"', "1,200.5").encode())


@pytest.mark.parametrize(
    "text",
    [
        "Sales rose to 1,200\nCosts fell to 1,100",
        "             2024    2023\nSales       1,200   1,100\nCosts       1,050   1,010",
        "We met on March 3, 2024.\nWe meet again on May 5, 2024.",
        "BMW sold more cars.",
    ],
)
def test_commas_in_text_make_no_csv(text):
    assert text_format(text) is Format.TEXT


def exported(*rows):
    return ("Marlowe Kettle Co. ($ in millions),FY2024,FY2023\n" + "".join(f"{row}\n" for row in rows)).encode()


@pytest.mark.parametrize("written", ["-700.5", "700.5-", "(700.5)", "−700.5", "-7.005E+02", "-700.5¹"])
def test_exported_numbers_among_unrounded_ones(written):
    found = cells(reading_of(exported(",-,-", "Revenue,1200,1100.25", f"Net income,{written},#DIV/0!")))
    assert {address: value / 10**4 for address, (*_, value) in found.items()} == {
        "B3": 120000,
        "C3": 110025,
        "B4": -70050,
    }


def test_numbers_typed_as_text_settle_their_own_decimal_mark():
    rows = [
        ["Marlowe Kettle Co. (€ in millions)", "FY2024", "FY2023"],
        ["Revenue", "1.200,5", "2.015"],
        ["Costs", 7.5, 8],
    ]
    found = cells(reading_of(workbook(A=rows)))
    assert [found[f"A!{cell}"][3] / 10**5 for cell in ("B2", "C2", "B3")] == [12005, 20150, 75]


def test_a_sheets_dates_settle_each_other_or_are_asked_about():
    sheet = "Marlowe Kettle Co. ($ in millions),03/06/2024,{}\nTotal assets,700,650\nCash,70,65\n"
    ends = {str(fact.period.end) for fact in reading_of(sheet.format("31/12/2023").encode()).facts}
    assert ends == {"2024-06-03", "2023-12-31"}
    with pytest.raises(InputError, match="03/06/2024"):
        reading_of(sheet.format("04/12/2023").encode())
