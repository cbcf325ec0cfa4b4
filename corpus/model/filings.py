"""Which of one company's documents are renditions of the same filing."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import timedelta

from corpus.model.document import Document, Form

_FILING_DELAY = timedelta(days=6)  # An 8-K is due within four business days of the release that it carries.


def filing_keys(documents: Sequence[Document]) -> dict[str, Hashable]:
    """By id, what each document shares with the other renditions of its filing."""
    keys = {document.id: _key(document) for document in documents}
    quarters: dict[Hashable, list[list[Document]]] = defaultdict(list)
    releases = (document for document in documents if document.form is Form.RELEASE and document.identity.fiscal)
    for release in sorted(releases, key=_surety, reverse=True):
        known = quarters[keys[release.id]]
        copies = next((each for each in known if all(_is_same_release(release, other) for other in each)), [])
        if not copies:
            known.append(copies)
        copies.append(release)
        keys[release.id] = copies[0].id
    return keys


def _key(document: Document) -> Hashable:
    identity, form = document.identity, document.form
    if form is Form.NEWS:
        return form, document.origin.url or identity.headline
    if identity.amendment and identity.published_on:
        return form, "amended", identity.published_on
    if identity.fiscal and (form.is_annual or form in (Form.QUARTERLY, Form.CALL, Form.RELEASE)):
        # A report's main file and the exhibit with its statements are no copies of each other.
        return form, identity.amendment, identity.fiscal.year, identity.fiscal.quarter, document.lacks_statements
    if identity.accession:
        return form, identity.accession, document.part
    if form is Form.PROXY and identity.published_on:
        return form, identity.published_on
    return document.sha256, document.part


def _surety(release: Document) -> tuple[object, ...]:
    """An undated copy is taken for one of the quarter's last release, which is that of the full results."""
    return bool(release.identity.published_on), release.dated, bool(release.identity.accession), release.id


def _is_same_release(one: Document, other: Document) -> bool:
    """A quarter can have several: deliveries or preliminary figures, and then the results."""
    if (one.sha256, one.part) == (other.sha256, other.part):
        return True
    if one.identity.accession and other.identity.accession:
        return (one.identity.accession, one.part) == (other.identity.accession, other.part)
    first, second = one.identity.published_on, other.identity.published_on
    is_filed = one.identity.accession or other.identity.accession
    return not (first and second) or abs(first - second) <= (_FILING_DELAY if is_filed else timedelta())
