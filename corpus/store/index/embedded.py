"""The passage index that needs no server."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, delete, select

from corpus.model.passage import Passage
from corpus.store.cache import Cache
from corpus.store.codec import UNREADABLE
from corpus.store.database import reading, upsert, writing
from corpus.store.index.keywords import Keywords, bm25
from corpus.store.index.protocol import Match, Query
from corpus.store.index.terms import TERMS_VERSION, terms
from corpus.store.register import Entry
from corpus.store.schema import keywords
from corpus.store.shelf import Shelf, hold
from corpus.store.vectors import PassageVectors, VectorStore

_CACHED_BYTES = 64 * 2**20
_FUSION_DEPTH = 100  # How many of each ranking are fused, and the constant that is added to a rank: as in Weaviate.
_FUSION_CONSTANT = 60


class EmbeddedIndex:
    """BM25 and exact vector search in this process, over only the documents asked for.

    The size of the library therefore has no bearing on a search, and neither have documents that its audience cannot
    see. `put` only saves work: terms that were never stored are made from the passages in SQL, which lets this index
    stand in for another at any moment.
    """

    def __init__(self, engine: Engine, shelf: Shelf, vectors: VectorStore) -> None:
        self._engine = engine
        self._shelf = shelf
        self._vectors = vectors
        self._cache = Cache[Keywords](_CACHED_BYTES, lambda held: held.size)

    def identify(self) -> str:
        return f"embedded:{TERMS_VERSION}"

    def put(self, entry: Entry, passages: Sequence[Passage], vectors: PassageVectors | None) -> None:
        if self._stored(entry) is None:
            row = {"document_id": entry.id, "edition": entry.edition, "data": Keywords.of(passages).to_bytes()}
            with writing(self._engine) as connection:
                hold(connection, entry)
                upsert(connection, keywords, [row])

    def remove(self, document_id: str) -> None:
        self._cache.forget(document_id)
        with writing(self._engine) as connection:
            connection.execute(delete(keywords).where(keywords.c.document_id == document_id))

    def search(self, query: Query) -> list[Match]:
        entries = [entry for entry in query.entries if query.audience.sees(entry.document.origin.scopes)]
        if not entries:
            return []
        documents = [self._keywords(entry) for entry in entries]
        starts = np.cumsum([0, *(len(document.ends) for document in documents)])
        allowed = np.ones(starts[-1], bool)
        if query.sections:
            allowed = np.isin(np.concatenate([document.sections for document in documents]), query.sections)
        relevance = bm25(terms(query.text), documents)
        similarity = self._similarities(query, entries, starts)
        depth = max(query.limit, _FUSION_DEPTH)
        rankings = [_best(relevance, allowed & (relevance > 0), depth)]
        if query.vector is not None and query.fuse:
            rankings.append(_best(similarity, allowed & ~np.isnan(similarity), depth))
        scores = _fused(rankings, starts[-1])

        def match(row: int) -> Match:
            owner = int(starts.searchsorted(row, side="right")) - 1
            cosine = None if np.isnan(similarity[row]) else float(similarity[row])
            return Match(
                entries[owner].id, entries[owner].edition, int(row - starts[owner]), float(scores[row]), cosine
            )

        return [match(row) for row in _best(scores, scores > 0, query.limit)]

    def clear(self) -> None:
        with writing(self._engine) as connection:
            connection.execute(delete(keywords))

    def probe(self) -> str:
        return "embedded"

    def close(self) -> None:
        """The engine is the library's to close."""

    def _keywords(self, entry: Entry) -> Keywords:
        key = (entry.id, entry.edition)
        return self._cache.get(key, lambda: self._stored(entry) or Keywords.of(self._shelf.passages(entry)))

    def _stored(self, entry: Entry) -> Keywords | None:
        query = select(keywords.c.data).where(keywords.c.document_id == entry.id, keywords.c.edition == entry.edition)
        with reading(self._engine) as connection:
            data = connection.scalar(query)
        try:
            return Keywords.from_bytes(data) if data else None
        except UNREADABLE:
            return None

    def _similarities(self, query: Query, entries: Sequence[Entry], starts: NDArray[np.intp]) -> NDArray[np.float64]:
        """The cosine of the query and each passage; NaN where either has no vector."""
        cosines = np.full(starts[-1], np.nan)
        if query.vector is not None:
            for start, entry in zip(starts, entries, strict=False):
                if held := self._vectors.of(entry):
                    # Unlike `@`, einsum starts no threads, which cost more than a product this small.
                    cosines[start + held.places] = np.einsum("pd,d->p", held.matrix, query.vector)
        return cosines


def _best(scores: NDArray[np.float64], eligible: NDArray[np.bool_], count: int) -> NDArray[np.intp]:
    """The rows with the highest scores, and among equals the earliest."""
    rows = eligible.nonzero()[0]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _fused(rankings: Sequence[NDArray[np.intp]], size: int) -> NDArray[np.float64]:
    scores = np.zeros(size)
    for rows in rankings:
        scores[rows] += 1 / len(rankings) / (_FUSION_CONSTANT + np.arange(len(rows)))
    return scores
