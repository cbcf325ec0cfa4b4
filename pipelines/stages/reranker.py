"""The stage in which a cross-encoder reads the question together with each likely sentence."""

from dataclasses import replace

from haystack import component

from corpus.embedding import load_reranker
from corpus.store.library import Library
from pipelines.evidence import Findings
from pipelines.passages.ranking import reranked
from pipelines.plan import Plan

_LEAST_SHARE = 0.5


@component
class PassageReranker:
    """Reranks passages, then the best ones' sentences. Without the model, the order by keywords stands."""

    def __init__(self, library: Library) -> None:
        self._reranker = load_reranker(library.embedder)

    @component.output_types(findings=Findings)
    def run(self, plan: Plan, findings: Findings) -> dict[str, Findings]:
        share = max(_LEAST_SHARE, 1 / len(findings.parts))
        parts = (
            replace(part, ranked=reranked(part.inquiry, part.ranked, self._reranker, findings.figures_of(part), share))
            if part.ranked and self._reranker.available
            else part
            for part in findings.parts
        )
        return {"findings": replace(findings, parts=tuple(parts))}
