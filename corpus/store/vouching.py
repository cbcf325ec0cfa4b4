"""Raising documents: in standing, or in who may read them."""

from collections.abc import Iterable
from dataclasses import replace

from corpus.model.audience import PUBLIC
from corpus.model.document import Document, Origin, Standing
from corpus.store.channels import Channels
from corpus.store.library import Library


def vouch(library: Library, documents: Iterable[Document], by: str) -> None:
    """Give members' uploads the operator's standing. They may then call for an announcement or a correction."""
    documents = list(documents)

    def vouched(origin: Origin) -> Origin:
        return replace(origin, vouched_by=by) if origin.standing is Standing.MEMBER else origin

    library.amend(documents, vouched)
    Channels(library.engine).review_again([document.id for document in documents])


def publish(library: Library, documents: Iterable[Document], *, public: bool = True) -> None:
    """Open documents to guests and other organisations, or close them again. What came from a public source stays."""

    def changed(origin: Origin) -> Origin:
        return replace(origin, scopes=origin.scopes | PUBLIC if public else origin.scopes - PUBLIC or PUBLIC)

    library.amend(documents, changed)
