"""PowerPoint decks."""

import io

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from corpus.model.answer import Citation
from corpus.model.errors import InputError
from corpus.model.rendering import citation_text
from tests.ingestion.readers.test_scans import reading_of
from tests.support.office import archive

PLACE = (500_000, 1_500_000, 8_000_000, 3_000_000)


def deck():
    slides = pptx.Presentation()

    def slide(title):
        added = slides.slides.add_slide(slides.slide_layouts[5])
        added.shapes.title.text = title
        return added

    slide("Marlowe Kettle Co. (NYSE: MKTL) Q2 2025 Results").notes_slide.notes_text_frame.text = "Hide the recall."
    table = slide("Income statement").shapes.add_table(4, 3, *PLACE).table
    rows = [("", "Three months ended June 30,", ""), ("$ in millions", "2025", "2024"), ("Revenue", "412", "380")]
    for row, texts in enumerate([*rows, ("Net income", "(12)", "31")]):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    table.cell(0, 1).merge(table.cell(0, 2))
    mark = table.cell(2, 1).text_frame.paragraphs[0].add_run()
    mark.text = "1"
    mark.font._element.set("baseline", "30000")
    data = CategoryChartData(number_format="#,##0.0")
    data.categories = ["Q1 2025", "Q2 2025"]
    data.add_series("Series 1", [51.24, 60.5])
    chart = slide("Cash").shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *PLACE, data).chart
    chart.chart_title.text_frame.text = "Free cash flow ($ in millions)"
    slide("Hidden: the recall")._element.set("show", "0")
    saved = io.BytesIO()
    slides.save(saved)
    return saved.getvalue()


def test_tables_and_charts_give_facts_that_are_cited_by_slide():
    reading = reading_of(deck())
    assert reading.document.title == "Marlowe Kettle investor deck, Q2 FY2025"
    assert {(fact.page, fact.label, str(fact.period.end), fact.value / 10**5) for fact in reading.facts} == {
        (2, "Revenue", "2025-06-30", 4120),
        (2, "Revenue", "2024-06-30", 3800),
        (2, "Net income", "2025-06-30", -120),
        (2, "Net income", "2024-06-30", 310),
        (3, "Free cash flow", "2025-03-31", 512),
        (3, "Free cash flow", "2025-06-30", 605),
    }
    assert citation_text(Citation(reading.document, "", 2)).endswith("slide 2")
    assert not any("recall" in passage.text for passage in reading.passages)


def test_damaged_deck_is_refused():
    with pytest.raises(InputError, match="PowerPoint file is damaged"):
        reading_of(archive({"[Content_Types].xml": "<", "ppt/presentation.xml": "<"}))
