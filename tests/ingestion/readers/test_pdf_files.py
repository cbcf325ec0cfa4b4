"""What the PDF reader takes, refuses and reports."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpus.model.errors import InputError
from ingestion.blocks import Paragraph
from ingestion.limits import MAX_PAGES
from ingestion.readers.pdf import read_pdf
from tests.support.pdfs import Text, build_pdf, pdf_from_text, scanned_pdf


def test_pages_are_counted_and_progress_is_reported():
    progress = []
    pdf = build_pdf([Text("Sales rose.", 40, 60)], [], [Text("Costs fell.", 40, 60)], title="Annual report")
    content = read_pdf(pdf, lambda done, total: progress.append((done, total)))
    assert content.blocks == (Paragraph("Sales rose.", 1), Paragraph("Costs fell.", 3))
    assert (content.pages, progress) == (3, [(1, 3), (2, 3), (3, 3)])
    assert content.metadata == {"title": "Annual report", "created": "2000-01-01"}


def test_encryption_with_an_empty_password_is_no_obstacle():
    assert read_pdf(pdf_from_text("Sales rose.", password="")).blocks == (Paragraph("Sales rose.", 1),)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf_from_text("Sales rose.", password="secret"), "password"),
        (lambda: pdf_from_text("Sales rose.", "Costs fell.")[:900], "cut short"),
        (lambda: b"", "damaged"),
        (scanned_pdf, "no text"),
        (lambda: build_pdf(*[[]] * (MAX_PAGES + 1)), "limit"),
    ],
    ids=["locked", "truncated", "empty", "scanned", "too long"],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_pdf(make())


def test_a_file_that_lost_only_its_end_is_refused_too():
    pdf = pdf_from_text("Sales rose.", "Costs fell.")
    with pytest.raises(InputError, match="cut short"):
        read_pdf(pdf[: pdf.rindex(b"startxref")])


def test_threads_may_read_at_once():
    pdfs = [pdf_from_text(f"We sold {count} boats.") for count in range(2, 42)]
    with ThreadPoolExecutor(8) as pool:
        read = [content.blocks[0].text for content in pool.map(read_pdf, pdfs)]
    assert read == [f"We sold {count} boats." for count in range(2, 42)]


@pytest.mark.parametrize("seed", range(40))
def test_any_scatter_of_text_is_read_without_losing_a_word(seed):
    chance = random.Random(seed)
    words = ["$", "(12)", "1,200", "2024", "%", "—", "•", "Total sales", "and other things that we sell to our dealers"]
    places = chance.sample([(x, y) for x in (40, 220, 400) for y in range(60, 300, 11)], 40)
    page = [Text(chance.choice(words), x, y, size=chance.choice([7, 8])) for x, y in places]
    read = " ".join(str(block) for block in read_pdf(build_pdf(page)).blocks)
    assert read.count("1,200") == sum(run.text == "1,200" for run in page)
    assert read.count("dealers") == sum("dealers" in run.text for run in page)
