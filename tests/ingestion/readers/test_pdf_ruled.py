"""Ruled tables with a column of commentary."""

import pdfplumber

from tests.ingestion.readers.test_pdf_prose import texts
from tests.ingestion.readers.test_scans import COVER, INCOME, reading_of
from tests.support.pdfs import Rule, Text, build_pdf, typeset

ROWS = [
    (["$ million"], "2024", "2023", ["Comment"]),
    (["Revenue from", "Kettles"], "412.5", "380.1", ["Prices rose in the", "north, and volumes", "held up."]),
    (["Operating profit"], "61.0", "55.4", ["Copper cost less than", "in the year before."]),
    (["Net debt"], "90.2", "120.7", ["Cash from the sale of", "land repaid a loan."]),
]


def table():
    """Each row's figures stand level with the middle of its commentary."""
    page, top = [Text("Results for the year ended December 31", 40, 40)], 60
    for label, this_year, last_year, comment in ROWS:
        middle = top + 11 + 5.5 * (len(comment) - 1)
        page += [Rule(top), *(Text(line, 40, top + 11 * n) for n, line in enumerate(label, 1))]
        page += [Text(this_year, 240, middle, "right"), Text(last_year, 300, middle, "right")]
        page += [Text(line, 330, top + 11 * n) for n, line in enumerate(comment, 1)]
        top += 11 * len(comment) + 5
    return [*page, Rule(top)]


def test_rules_make_one_row_of_wrapped_cells():
    assert texts(build_pdf(table()))[1].split("\n") == [
        " | ".join((" ".join(label), this_year, last_year, " ".join(comment)))
        for label, this_year, last_year, comment in ROWS
    ]
    facts = reading_of(build_pdf(typeset(COVER), table())).facts
    assert {fact.label: fact.value for fact in facts if fact.period.end.year == 2023} == {
        "Revenue from Kettles": 380_100_000,
        "Operating profit": 55_400_000,
        "Net debt": 120_700_000,
    }


def test_plain_ruled_table_does_not_go_to_pdfplumber(monkeypatch):
    monkeypatch.delattr(pdfplumber, "open")
    assert "Gross profit | 84,450 | 71,480" in texts(build_pdf([*typeset(INCOME), *map(Rule, (85, 96, 107, 118))]))[-1]
