"""The answer pipeline, assembled."""

from collections.abc import Callable
from itertools import cycle

from haystack import Pipeline
from haystack.core.component import Component
from haystack.core.errors import PipelineRuntimeError

from corpus.model.answer import Answer
from corpus.model.audience import Audience
from corpus.model.errors import FootnoteError
from corpus.store.library import Library
from pipelines.checking.report import check_draft
from pipelines.extractor import PatternExtractor
from pipelines.figures.lookup import FactLookup
from pipelines.generation.generator import Generator
from pipelines.generation.model import ModelConfig
from pipelines.plan import Request
from pipelines.questions.router import Router
from pipelines.retrieval.retriever import HybridRetriever
from pipelines.standing import ask_by_standing, mentioning_set_aside
from pipelines.validation.validator import Validator

_EXAMPLES = (
    "What revenue did {} report for its latest fiscal year?",
    "How is {} doing?",
    "{} operating margin trend",
    "What are the main risk factors of {}?",
)


class Assistant:
    """Answers questions from a library. One instance serves any number of threads.

    answer = Assistant(library).ask(Request("Acme's revenue in 2024?", Audience.terminal()))
    """

    def __init__(
        self,
        library: Library,
        model: ModelConfig | None = None,
        news_search: Callable[[str, Audience], None] | None = None,
    ) -> None:
        self._library = library
        self._without_model: Assistant = Assistant(library) if model else self
        self._pipeline = Pipeline()
        self._pipeline.add_component("router", Router(library, model))
        stages: dict[str, Component] = {
            "lookup": FactLookup(library),
            "retriever": HybridRetriever(library, news_search),
            "extractor": PatternExtractor(library),
            "generator": Generator(model),
            "validator": Validator(),
        }
        previous = None
        for name, stage in stages.items():
            self._pipeline.add_component(name, stage)
            self._pipeline.connect("router.plan", f"{name}.plan")
            if previous:
                self._pipeline.connect(f"{previous}.findings", f"{name}.findings")
            previous = name

    def warm_up(self) -> None:
        self._pipeline.warm_up()

    def ask(self, request: Request) -> Answer:
        return ask_by_standing(request, self._library, self._run)

    def _run(self, request: Request) -> Answer:
        try:
            outputs = self._pipeline.run({"router": {"request": request}})
        except PipelineRuntimeError as error:
            if isinstance(error.__cause__, FootnoteError):  # Callers show it, or try again, according to its kind.
                raise error.__cause__ from None
            raise
        answer: Answer = outputs["validator"]["answer"] if "validator" in outputs else outputs["router"]["declined"]
        return answer

    def check(self, request: Request) -> Answer:
        """Mark each figure in a draft as confirmed, contradicted or not in the library."""
        catalog = self._library.catalog(request.audience, request.as_of)
        return mentioning_set_aside(check_draft(request, catalog, self._run), catalog)

    def examples(self, audience: Audience) -> list[str]:
        """Questions that the audience's library can answer. Each is tried, without the model."""
        companies = self._library.catalog(audience).companies
        questions = (wording.format(company.name) for wording, company in zip(_EXAMPLES, cycle(companies)))
        return [question for question in questions if self._without_model.ask(Request(question, audience)).citations]
