"""The pipeline's stage that finds passages."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean

from haystack import component

from corpus.model.audience import Audience
from corpus.model.document import Source
from corpus.model.errors import FootnoteError
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.plan import Plan
from pipelines.retrieval.absence import not_found, titles
from pipelines.retrieval.inquiry import Inquiry, inquiries
from pipelines.retrieval.news_query import news_query
from pipelines.retrieval.rounds import Retrieved, retrieve

_SEARCHES_AT_ONCE = 4
_CANDIDATES_EXPLAINED = 5


@component
class HybridRetriever:
    """Searches each company's documents by keyword and by meaning, and keeps what passes the relevance gate.

        findings = HybridRetriever(library).run(plan, Findings())["findings"]

    When nothing passes and no earlier stage has a draft, the draft becomes a `not_found` that says what is held.
    `news_search`, given a query, adds fresh news to the library for one audience.
    """

    def __init__(self, library: Library, news_search: Callable[[str, Audience], None] | None = None) -> None:
        self._library = library
        self._news_search = news_search

    @component.output_types(findings=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        notes = self._fetch_news(plan)
        asked = inquiries(plan, self._library)
        results = self._retrieve_each(asked)
        excerpts = sorted((excerpt for result in results for excerpt in result.excerpts), key=lambda e: -e.score)
        notes += [note for pair in zip(asked, results, strict=True) for note in _explain(*pair)]
        found = replace(
            findings,
            draft=findings.draft or (None if excerpts else not_found(asked)),
            excerpts=tuple(excerpts),
            rounds=max(result.rounds for result in results),
            confidence=mean(result.confidence for result in results),
            notes=(*findings.notes, *notes),
        )
        return {"findings": found}

    def _fetch_news(self, plan: Plan) -> list[str]:
        """Returns a note if the search failed: the news already held can still answer."""
        if self._news_search is None or Source.NEWS not in plan.sources or not (query := news_query(plan)):
            return []
        try:
            self._news_search(query, plan.request.audience)
        except FootnoteError as error:
            return [f"The news search failed: {error}"]
        return []

    def _retrieve_each(self, asked: Sequence[Inquiry]) -> list[Retrieved]:
        search = partial(retrieve, library=self._library)
        if len(asked) == 1:
            return [search(asked[0])]
        with ThreadPoolExecutor(_SEARCHES_AT_ONCE) as pool:
            return list(pool.map(search, asked))


def _explain(inquiry: Inquiry, result: Retrieved) -> Iterator[str]:
    sought = ", ".join(concept.label for concept in inquiry.query.essentials) or "no particular subject"
    missing = f"; missing: {', '.join(result.missing)}" if result.missing else ""
    yield f"Searched {titles(inquiry.documents) or 'nothing'} for {sought}."
    yield f"{result.rounds} round(s) covered {result.confidence:.0%} of the question{missing}."
    for excerpt in result.excerpts[:_CANDIDATES_EXPLAINED]:
        passage = excerpt.passage
        page = f", p. {passage.page}" if passage.page else ""
        yield f"  {excerpt.score:.2f} {excerpt.document.title}{page}, {passage.heading or passage.section}"
