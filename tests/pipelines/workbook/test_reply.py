"""Any reply as a workbook."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from corpus.model.answer import Table
from pipelines.workbook.reply import reply_workbook
from pipelines.workbook.xlsx import xlsx_bytes


def cell_of(text):
    workbook = reply_workbook([text], Table(("", text), ((text, text),)), (), ())
    return load_workbook(BytesIO(xlsx_bytes(workbook)))["Table"]["B2"]


@pytest.mark.parametrize(
    ("text", "value", "pattern"),
    [
        ("$1,200 million", 1_200_000_000, '"$"#,##0,," million"'),
        ("-€0.56", -0.56, '"€"#,##0.00'),
        ("46.2%", 0.462, "#,##0.0%"),
        ("-1,234", -1234, "#,##0"),
        ("2026", 2026, "0"),
    ],
)
def test_a_figure_becomes_a_number_that_shows_as_it_did(text, value, pattern):
    cell = cell_of(text)
    assert (cell.value, cell.number_format) == (pytest.approx(value), pattern)


@pytest.mark.parametrize(
    "text",
    ["=1+1", "{=A1}", "+SUM(A1)", "@A1", "007", "1e5", "Up 2.8%", "$5 to $6 million", "http://a.example", "<r>a</r>"],
)
def test_text_stays_text(text):
    cell = cell_of(text)
    assert (cell.data_type, cell.value.strip(), cell.hyperlink) == ("s", text, None)


def test_a_follow_up_exports_the_last_reply_with_its_sources(analyst, thread):
    analyst.ask("Tarnwick revenue by segment in 2024", thread=thread)
    book = load_workbook(BytesIO(xlsx_bytes(analyst.ask("put that in excel", thread=thread).workbook)))
    label, figure = book["Table"][2][:2]
    assert (label.value, figure.value) == ("Power Tools", 5_000_000_000)
    assert "10-K" in figure.comment.text
    assert analyst.ask("and 2023?", thread=thread).workbook is None
