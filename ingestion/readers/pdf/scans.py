"""Telling a page that is a picture of print from one that is blank or shows a photograph."""

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

_MOST_TYPED = 200  # Characters. A scan may bear a typed stamp, header or page number.
_LEAST_COVER = 0.25  # Of the page, by pictures.
_LEAST_OUTLINES = 300  # Text that was turned into drawings has a path to a letter or word.
_GLANCE = 400  # Pixels along the page's longer side.
_TONE = 24  # Of 255: greys this close are one.
_LEAST_PAPER = 0.55
_LEAST_INK = 0.001


def is_scan(page: pypdfium2.PdfPage, typed: int) -> bool:
    """Whether a page that has `typed` characters of text shows print that they do not account for."""
    return typed <= _MOST_TYPED and _is_drawn(page, typed) and _is_ink_on_paper(page)


def _is_drawn(page: pypdfium2.PdfPage, typed: int) -> bool:
    width, height = page.get_size()
    covered, outlines = 0.0, 0
    for drawn in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]):
        if drawn.type == pdfium.FPDF_PAGEOBJ_PATH:
            outlines += 1
        else:
            # The bounds of a picture within a form are in the form's units.
            while drawn.container is not None:
                drawn = drawn.container
            left, bottom, right, top = drawn.get_bounds()
            covered += (right - left) * (top - bottom)
    return covered >= _LEAST_COVER * width * height or (outlines >= _LEAST_OUTLINES and not typed)


def _is_ink_on_paper(page: pypdfium2.PdfPage) -> bool:
    """Print leaves most of a page in one tone, as a photograph does not."""
    greys = page.render(_GLANCE / max(page.get_size()), grayscale=True).to_numpy().astype(np.int16)
    ink = float(np.mean(np.abs(greys - np.median(greys)) > _TONE))
    return _LEAST_INK <= ink <= 1 - _LEAST_PAPER
