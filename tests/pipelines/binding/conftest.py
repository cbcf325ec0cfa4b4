import pytest

from corpus.embedding import load_embedder
from corpus.model.audience import Audience
from corpus.model.passage import Passage, Reading
from corpus.store.library import Library
from pipelines.assistant import Assistant
from pipelines.figures.binding.ranking import trained_reranker
from pipelines.plan import Request
from tests.support.holdings import TopicModel
from tests.support.larkfield import TODAY, document


class Desk:
    """A real library, to which a test adds paragraphs and then puts questions to the real assistant."""

    def __init__(self, library):
        self.library = library

    def holds(self, *paragraphs, facts=(), **identity):
        """Each paragraph is its text, or the fields of its passage."""
        held = document(**identity)
        fields = ({"text": each} if isinstance(each, str) else each for each in paragraphs)
        passages = tuple(Passage(number, **each) for number, each in enumerate(fields))
        self.library.add([Reading(held, facts, passages, reader_version=1)], held.id.encode())
        return self

    def ask(self, *words, **request):
        question = f"Larkfield: {' '.join(filter(None, words))}"
        return Assistant(self.library).ask(Request(question, Audience.terminal(), TODAY, **request))

    def values(self, *words):
        """The figures asserted for the period asked, without those that only give context."""
        figures = self.ask(*words).figures
        return [float(figure.value) for figure in figures if figure.period == figures[0].period] or None

    def likeliest(self, *words):
        """The figure that is given, or else the first on offer. Which of the two turns on the gate's threshold."""
        answer = self.ask(*words)
        return next((float(figure.value) for figure in (*answer.figures, *answer.candidates)), None)


@pytest.fixture(scope="session", autouse=True)
def ranker():
    reranker = trained_reranker(load_embedder())
    if not reranker.available:
        pytest.skip(reranker.fault)


@pytest.fixture
def desk(tmp_path):
    library = Library.open(tmp_path, embedder=TopicModel().embedder)
    yield Desk(library)
    library.close()
