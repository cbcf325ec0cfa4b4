"""Word documents."""

import io

import docx
import pytest

from corpus.model.errors import InputError
from ingestion.blocks import Heading, Paragraph
from ingestion.readers.docx import read_docx


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def with_table(rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document, table


def test_headings_speakers_and_words_are_separate_blocks():
    document = docx.Document()
    document.core_properties.title = "Third quarter call"
    document.add_heading("Prepared remarks", 1)
    paragraph = document.add_paragraph()
    paragraph.add_run("Ana Ruiz").bold = True
    paragraph.add_run("\nSales were $12")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" million.")
    content = read_docx(saved(document))
    assert content.blocks == (
        Heading("Prepared remarks", level=1),
        Heading("Ana Ruiz", level=2),
        Paragraph("Sales were $12 million."),
    )
    assert content.metadata["title"] == "Third quarter call"


def test_a_merged_header_spans_its_columns_and_a_blank_keeps_its_place():
    document, table = with_table([["", "", ""], ["", "2024", "2023"], ["Impairment", "", "(55)"]])
    table.cell(0, 1).merge(table.cell(0, 2)).text = "Year ended June 30,"
    (grid,) = read_docx(saved(document)).blocks
    assert grid.spans
    assert [[(cell.text, cell.left, cell.right) for cell in row.cells] for row in grid.rows] == [
        [("Year ended June 30,", 1, 3)],
        [("2024", 1, 2), ("2023", 2, 3)],
        [("Impairment", 0, 1), ("(55)", 2, 3)],
    ]


def test_a_table_that_only_lays_out_prose_is_prose():
    remarks = " ".join(["Demand for our boats was strong."] * 20)
    document, _ = with_table([["Ana Ruiz", remarks]])
    assert read_docx(saved(document)).blocks == (Paragraph("Ana Ruiz"), Paragraph(remarks))


@pytest.mark.parametrize("length", [0, 2000])
def test_a_file_cut_short_is_refused(length):
    with pytest.raises(InputError, match="damaged"):
        read_docx(saved(docx.Document())[:length])
