"""Whether a figure is reported, adjusted or forecast."""

from functools import lru_cache

from corpus.model.fact import Basis
from ingestion.tables.text.cues import cue

_ADJUSTED = cue("adjusted")
_REPORTED = cue("reported")
_UNDERLYING_COLUMN = cue("underlying_column")
_RECONCILES = cue("reconciles")
_RECAST = cue("recast")
_EARLIER_VERSION = cue("earlier_version")
_GUIDANCE = cue("guidance")
_OUTLOOK = cue("outlook")


def speaks_of_outlook(text: str) -> bool:
    return bool(_OUTLOOK.search(text))


def is_guidance(text: str) -> bool:
    """Whether a table that names no period is about one to come."""
    return bool(_GUIDANCE.search(text))


def table_basis(title: str, labels: list[str], headings: list[str]) -> Basis | None:
    """The basis of the rows that do not say their own; None where 'as adjusted' only means restated."""
    if any(_RECAST.search(heading) for heading in headings) or any(map(_EARLIER_VERSION.fullmatch, labels)):
        return None
    tells_apart = _RECONCILES.search(title) or _REPORTED.search(title) or any(map(_stated, [*labels, *headings]))
    return Basis.ADJUSTED if _ADJUSTED.search(title) and not tells_apart else Basis.REPORTED


@lru_cache(maxsize=256)
def cell_basis(label: str, path: tuple[str, ...], column: str, default: Basis | None) -> Basis:
    """The nearest words that say so decide, except that an adjusted column is adjusted in every row."""
    if default is None:
        return Basis.REPORTED
    if _stated(column) is Basis.ADJUSTED or _UNDERLYING_COLUMN.search(column):
        return Basis.ADJUSTED
    headings = (heading for heading in reversed(path) if not _RECONCILES.search(heading))
    return next((basis for text in (label, column, *headings) if (basis := _stated(text))), default)


@lru_cache(maxsize=4096)
def _stated(text: str) -> Basis | None:
    if _ADJUSTED.search(text):
        return Basis.ADJUSTED
    return Basis.REPORTED if _REPORTED.search(text) else None
