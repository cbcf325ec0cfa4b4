"""Telling the user what went into the library."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import groupby

from corpus.model.catalog import Catalog
from corpus.model.company import name_key
from corpus.model.document import Document, Form
from ingestion.item import Outcome, Status

_MOST_TITLES = 3
_NO_STATEMENTS = (
    " (I found no financial statements in it. If they are in an exhibit, add the filing by its ticker or by its link "
    "on EDGAR, which brings all its files)"
)


def describe(documents: Sequence[Document]) -> str:
    """'Acme 8-K, Feb 1, 2024; Acme earnings release, Q1 FY2024', or '25 news items'."""
    if len(documents) <= _MOST_TITLES:
        return "; ".join(document.title + _scanned_pages(document) for document in documents)
    if all(document.form is Form.NEWS for document in documents):
        return f"{len(documents)} news items"
    return f"{documents[0].title} and {len(documents) - 1} more"


class Reporter:
    """Words the outcomes of one batch. It loads the catalog once, so that a long batch takes linear time."""

    def __init__(self, load_catalog: Callable[[], Catalog]) -> None:
        self._load_catalog = load_catalog

    def added(self, name: str, documents: Sequence[Document]) -> Outcome:
        """The outcome for a file's documents, which says so if they are another rendition of a held filing."""
        message = describe(documents)
        if other := self._other_rendition(documents[0]):
            message += f" (another copy of {other.origin.file}; the two count as one)"
        if documents[0].lacks_statements:
            message += _NO_STATEMENTS
        for document in documents:
            for key in _keys(document):
                self._known[key].append(document)
        return Outcome(name, Status.ADDED, tuple(documents), message)

    @cached_property
    def catalog(self) -> Catalog:
        return self._load_catalog()

    @cached_property
    def _known(self) -> defaultdict[Hashable, list[Document]]:
        known = defaultdict(list)
        for document in self.catalog.renditions:
            for key in _keys(document):
                known[key].append(document)
        return known

    def _other_rendition(self, document: Document) -> Document | None:
        kin = {other.id: other for key in _keys(document) for other in self._known[key]} | {document.id: document}
        copies = Catalog(kin.values(), self.catalog.directory).copies(document)
        return next((copy for copy in copies if copy.sha256 != document.sha256), None)


def _scanned_pages(document: Document) -> str:
    notes = (
        (document.ocr_pages, "read by OCR"),
        (document.unread_pages, "scanned and not read, so that no answer draws on what is there"),
    )
    return "".join(f" ({_page_ranges(pages)} {note})" for pages, note in notes if pages)


def _page_ranges(pages: Sequence[int]) -> str:
    """'page 4 was', 'pages 2, 7-9 were'."""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"pages {ranges} were" if len(pages) > 1 else f"page {ranges} was"


def _keys(document: Document) -> list[Hashable]:
    """What a document shares with any that may be a rendition of the same filing."""
    issuer = document.identity.issuer
    if issuer is None or document.form is Form.NEWS:
        return []
    return [(document.form, key) for key in (issuer.cik, issuer.ticker, name_key(issuer.name)) if key]
