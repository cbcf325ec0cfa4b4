"""Small real PDFs for tests.

    pdf_from_text('''
        # STATEMENTS OF INCOME
        (In millions)        2024      2023
        Revenue             1,200     1,100
    ''', "The second page.")

`build_pdf` places each run of text exactly, for tests of layout.
"""

import io
import re
import textwrap
from dataclasses import dataclass

from PIL import Image
from pypdfium2 import PdfDocument
from reportlab.lib.pagesizes import letter
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = letter
MARGIN = 40
LEADING = 11
CHARACTER = 4.6
"""The width that `typeset` gives to a column of its input."""


@dataclass(frozen=True)
class Text:
    """A run of text. `y` is its baseline's distance from the top; `align` says which part of it stands at `x`."""

    text: str
    x: float
    y: float
    align: str = "left"
    font: str = "Helvetica"
    size: float = 8
    slant: float = 0
    """In degrees, as a producer fakes italics."""


@dataclass(frozen=True)
class Rule:
    """A line across the page, `y` from its top."""

    y: float


def typeset(text, *, left=MARGIN, top=60):
    """Set fixed-width text in a proportional font, row by row. A line that starts with '# ' is bold.

    Two spaces part cells. A cell that starts in the first eight columns keeps its left edge, any other its right.
    """
    runs = []
    for number, line in enumerate(textwrap.dedent(text).strip("\n").split("\n")):
        font = "Helvetica-Bold" if line.startswith("# ") else "Helvetica"
        y = top + number * LEADING
        for cell in re.finditer(r"\S+(?: \S+)*", line):
            if cell.start() < 8:
                runs.append(Text(cell.group().removeprefix("# "), left + cell.start() * CHARACTER, y, font=font))
            else:
                runs.append(Text(cell.group(), left + cell.end() * CHARACTER, y, "right", font))
    return runs


def build_pdf(*pages, password=None, title="", turned=0):
    """A PDF with a page for each list of `Text`, drawn in order and `turned` that many degrees anticlockwise.

    An empty `password` encrypts the file yet lets anyone open it.
    """
    data = io.BytesIO()
    encryption = None if password is None else StandardEncryption(password, ownerPassword="owner", strength=128)
    canvas = Canvas(data, pagesize=(HEIGHT, WIDTH) if turned % 180 else letter, encrypt=encryption, invariant=True)
    canvas.setTitle(title)
    draw = {"left": canvas.drawString, "right": canvas.drawRightString, "centre": canvas.drawCentredString}
    for page in pages:
        canvas.translate(*{0: (0, 0), 90: (HEIGHT, 0), 180: (WIDTH, HEIGHT), 270: (0, WIDTH)}[turned])
        canvas.rotate(turned)
        for run in page:
            if isinstance(run, Rule):
                canvas.line(MARGIN, HEIGHT - run.y, WIDTH - MARGIN, HEIGHT - run.y)
                continue
            canvas.saveState()
            canvas.translate(run.x, HEIGHT - run.y)
            canvas.skew(0, run.slant)
            canvas.setFont(run.font, run.size)
            draw[run.align](0, 0, run.text)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def pdf_from_text(*pages, **options):
    """A PDF with a page for each text, set by `typeset`."""
    return build_pdf(*map(typeset, pages), **options)


def scanned_pdf(pages=2):
    """A PDF whose pages are pictures of blank paper."""
    return pdf_of_pictures(*[Image.new("L", (85, 110), 230)] * pages)


def pdf_of_pictures(*pictures):
    data = io.BytesIO()
    canvas = Canvas(data, invariant=True)
    for picture in pictures:
        size = (HEIGHT, WIDTH) if picture.width > picture.height else letter
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(picture), 0, 0, *size)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def scanned(pdf, *numbers, askew=0):
    """The PDF with a picture in place of each of those pages, turned by `askew` degrees."""
    source, result, data = PdfDocument(pdf), PdfDocument.new(), io.BytesIO()
    for index, page in enumerate(source):
        if index + 1 in numbers:
            picture = page.render(3, grayscale=True).to_pil().rotate(askew, Image.BICUBIC, fillcolor=255)
            result.import_pages(PdfDocument(pdf_of_pictures(picture)))
        else:
            result.import_pages(source, [index])
    result.save(data)
    return data.getvalue()
