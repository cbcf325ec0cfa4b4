"""Telling a page that is a picture of print from one that is blank, or shows a photograph or a chart."""

from dataclasses import dataclass

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_LEAST_COVERS = ((100, 0.25), (200, 0.8))
"""With at most so many typed characters, as in a heading or a stamp, the share of the page that pictures must cover."""
_LEAST_OUTLINES = 300  # Text that was turned into drawings has a path to a letter or word.
_GLANCE = 600  # Pixels along the page's longer side.
_TONE = 24  # Of 255: greys this close are one.
_MOST_INK = 0.45
_LEAST_LINE = 0.03  # Of a row of pixels.
_FEWEST_LINES = 14  # On a page that has typed text too, fewer are a title or the labels of a chart.
_COLUMN_GAP = 30  # Pixels.


@dataclass(frozen=True, slots=True)
class Scan:
    page: int
    tabular: float
    """The share of its lines that have a wide gap in them, as the rows of a table do."""


def as_scan(page: pypdfium2.PdfPage, number: int, typed: int) -> Scan | None:
    """None unless the page shows print that its `typed` characters of text do not account for."""
    least_cover = next((cover for most, cover in _LEAST_COVERS if typed <= most), None)
    if least_cover is None or not _is_drawn(page, least_cover, typed):
        return None
    greys = page.render(_GLANCE / max(page.get_size()), grayscale=True).to_numpy().astype(np.int16)
    # Print leaves most of a page in one tone, unlike a photograph, and stands in lines, unlike a chart.
    ink = (np.abs(greys - np.median(greys)) > _TONE).reshape(len(greys), -1)
    inked = ink.mean(axis=1) > _LEAST_LINE
    lines = np.count_nonzero(inked[1:] & ~inked[:-1])
    if ink.mean() > _MOST_INK or lines < (_FEWEST_LINES if typed else 1):
        return None
    return Scan(number, float(np.mean([_has_gap(row) for row in ink[inked]])))


def _is_drawn(page: pypdfium2.PdfPage, least_cover: float, typed: int) -> bool:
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
    return covered >= least_cover * width * height or (outlines >= _LEAST_OUTLINES and not typed)


def _has_gap(row: NDArray[np.bool_]) -> bool:
    return bool(np.diff(np.flatnonzero(row)).max(initial=0) > _COLUMN_GAP)
