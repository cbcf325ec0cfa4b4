"""The answer pipeline, assembled."""

from collections.abc import Callable
from itertools import cycle

from haystack import Pipeline
from haystack.components.joiners import BranchJoiner
from haystack.core.component import Component
from haystack.core.errors import PipelineRuntimeError

from corpus.model.answer import Answer
from corpus.model.audience import Audience
from corpus.model.company import Company
from corpus.model.errors import FootnoteError
from corpus.store.library import Library
from pipelines.checking.report import check_draft
from pipelines.evidence import Findings
from pipelines.generation.model import ModelConfig
from pipelines.plan import Request
from pipelines.question.memory import Memory
from pipelines.question.router import Router
from pipelines.stages.dispatcher import Dispatcher
from pipelines.stages.generator import Generator
from pipelines.stages.jobs import Jobs
from pipelines.stages.lookup import FactLookup
from pipelines.stages.market import MarketLookup
from pipelines.stages.quoter import Quoter
from pipelines.stages.reranker import PassageReranker
from pipelines.stages.retriever import HybridRetriever
from pipelines.stages.sections import SectionReader
from pipelines.stages.validator import Validator
from pipelines.standing import ask_by_standing, mentioning_set_aside

_EXAMPLES = (
    "What revenue did {} report for its latest fiscal year?",
    "How is {} doing?",
    "{} operating margin trend",
    "What are the main risk factors of {}?",
)


def _flow(*, with_model: bool) -> dict[str, list[str]]:
    """Each stage, with the outputs that its findings may come from."""
    summed_up = "generator.done" if with_model else "quoter.quoted"
    return {
        "jobs": ["dispatcher.job"],
        "market": ["dispatcher.series"],
        "lookup": ["dispatcher.figures"],
        "sections": ["dispatcher.passages", "jobs.passages", "lookup.passages"],
        "retriever": ["sections.search"],
        "reranker": ["retriever.findings"],
        "quoter": ["sections.read", "reranker.findings"],
        **({"generator": ["quoter.quoted"]} if with_model else {}),
        "validator": ["jobs.done", "market.done", "lookup.done", "quoter.done", summed_up],
    }


class Assistant:
    """Answers questions from a library. One instance serves any number of threads.

    answer = Assistant(library).ask(Request("Acme's revenue in 2024?", Audience.terminal()))
    """

    def __init__(
        self,
        library: Library,
        model: ModelConfig | None = None,
        news_search: Callable[[str, Audience], None] | None = None,
        fetch_prices: Callable[[Company], None] | None = None,
    ) -> None:
        self._library = library
        self._without_model: Assistant = Assistant(library) if model else self
        self._pipeline = Pipeline()
        self._pipeline.add_component("router", Router(library, model))
        stages: dict[str, Component] = {
            "dispatcher": Dispatcher(fetch_prices),
            "jobs": Jobs(library),
            "market": MarketLookup(library),
            "lookup": FactLookup(library),
            "sections": SectionReader(library, news_search),
            "retriever": HybridRetriever(library),
            "reranker": PassageReranker(library),
            "quoter": Quoter(library),
            **({"generator": Generator(model)} if model else {}),
            "validator": Validator(),
        }
        for name, stage in stages.items():
            self._pipeline.add_component(name, stage)
            self._pipeline.connect("router.plan", f"{name}.plan")
        for receiver, senders in _flow(with_model=model is not None).items():
            self._connect(senders, receiver)

    def _connect(self, senders: list[str], receiver: str) -> None:
        """Only one of several senders ever runs, and a joiner passes on its findings."""
        if len(senders) > 1:
            joiner = f"to_{receiver}"
            self._pipeline.add_component(joiner, BranchJoiner(Findings))
            for sender in senders:
                self._pipeline.connect(sender, joiner)
            senders = [joiner]
        self._pipeline.connect(senders[0], f"{receiver}.findings")

    def warm_up(self) -> None:
        self._pipeline.warm_up()

    def ask(self, request: Request) -> Answer:
        answer = ask_by_standing(request, self._library, self._run)
        Memory(self._library.threads).offer(request, answer)
        return answer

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
