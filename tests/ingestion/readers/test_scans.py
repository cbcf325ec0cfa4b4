"""Pages that are pictures."""

from PIL import Image

from corpus.model.audience import PUBLIC
from corpus.model.document import Origin
from ingestion.item import Hints
from ingestion.readers.pdf.engine import Pdf
from ingestion.readers.pdf.scans import is_scan
from ingestion.reading import read
from ingestion.reports import describe
from tests.support.pdfs import pdf_from_text, pdf_of_pictures, scanned, scanned_pdf

COVER = """
    FORM 10-K

    For the fiscal year ended December 31, 2024

    Marlowe Kettle Co.

    (Exact name of registrant as specified in its charter)
"""
INCOME = """
    # STATEMENTS OF INCOME
    (In thousands of dollars)            2024          2023
    Net sales                         274,600       251,900
    Cost of sales                     190,150       180,420
    Gross profit                       84,450        71,480
"""


def test_scanned_pages_that_are_not_read_are_named():
    pdf = scanned(pdf_from_text(COVER, INCOME, "Sales rose.", INCOME, INCOME), 2, 4, 5)
    (reading,) = read(pdf, Origin("upload", PUBLIC), Hints())
    assert "pages 2, 4-5 were scanned and not read" in describe([reading.document])


def test_neither_blank_paper_nor_a_photograph_is_a_scan():
    for pdf in (scanned_pdf(1), pdf_of_pictures(Image.radial_gradient("L"))):
        with Pdf(pdf).page(1) as page:
            assert not is_scan(page, 0)
