"""Asking the model, once, to settle what the tagger could not. Nothing that it says is used unchecked."""

from dataclasses import replace

from corpus.model.document import Source
from corpus.store.library import Library
from pipelines.generation.model import ModelConfig, client_for
from pipelines.measures.expression import Item
from pipelines.measures.vocabulary import METRICS, Metric
from pipelines.plan import Intent, Plan
from pipelines.question.ask import Ask

_NONE = "none"
_BY_NAME = {metric.name: metric for metric in METRICS.values()}
_SEARCHABLE = (Source.FILINGS, Source.TRANSCRIPTS, Source.NEWS)
_SCHEMA = {
    "type": "object",
    "properties": {
        "measure": {"enum": [_NONE, *_BY_NAME]},
        "sources": {"type": "array", "items": {"enum": list(_SEARCHABLE)}, "maxItems": len(_SEARCHABLE)},
    },
    "required": ["measure", "sources"],
}
_INSTRUCTIONS = (
    "You route an analyst's question about a company. Do not answer it. Give as measure the standard financial measure "
    f"that it asks for in other words, or {_NONE} if it asks for anything else or for only a part of one. Give as "
    "sources "
    "where the answer would be: filings (figures, risks, pay, debt), transcripts (management's views), news (events)."
)
_SAME_MEANING = 0.7  # The cosine that the asker's words must have with the measure's name for the model to be believed.


class ModelPlanner:
    """Companies, periods and qualifiers stay the tagger's, since a slip there would be a near-miss."""

    def __init__(self, library: Library, model: ModelConfig) -> None:
        self._embedder, self._client = library.embedder, client_for(model)

    def improve(self, plan: Plan, previous: Ask | None) -> Plan:
        earlier = f"Earlier in the thread: {previous.question}\n" if previous else ""
        reply = self._client.complete(_INSTRUCTIONS, f"{earlier}Question: {plan.question}", _SCHEMA)
        if reply is None:
            return plan
        if plan.intent is Intent.FIGURE:
            return self._with_measure(plan, _BY_NAME.get(str(reply.get("measure"))))
        named = reply.get("sources")
        held = {document.form.source for company in plan.companies for document in plan.catalog.of(company)}
        added = [
            s for s in _SEARCHABLE if isinstance(named, list) and s in named and s in held and s not in plan.sources
        ]
        reasoning = f"{plan.reasoning} The model added {' and '.join(added)}."
        return replace(plan, sources=(*plan.sources, *added), reasoning=reasoning, used_model=True) if added else plan

    def _with_measure(self, plan: Plan, metric: Metric | None) -> Plan:
        item = plan.measures[0]
        if metric is None or not isinstance(item, Item) or not self._embedder.available:
            return plan
        wording = " ".join(item.words)
        names = self._embedder.embed([metric.name, *map(" ".join, metric.asked)])
        whole, *each = (float((names @ said).max()) for said in self._embedder.embed([wording, *item.words]))
        narrowed = len(each) > 1 and max(each) >= whole  # One word says it all, so the others are qualifiers.
        if whole < _SAME_MEANING or narrowed:
            return plan
        reasoning = f"{plan.reasoning} The model read “{wording}” as {metric.name}."
        return replace(plan, measures=(Item(metric.key),), reasoning=reasoning, used_model=True)
