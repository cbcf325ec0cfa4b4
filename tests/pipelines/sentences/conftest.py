import pytest

from corpus.model.passage import Passage
from pipelines.sentences import context_of, figures_in, sentences_with_amounts
from tests.support.larkfield import document


@pytest.fixture
def read():
    """The measures that some paragraphs state. Each is its text, or the fields of its passage."""

    def measures(*paragraphs, **identity):
        held = document(**identity)
        fields = ({"text": each} if isinstance(each, str) else each for each in paragraphs)
        passages = [Passage(number, **each) for number, each in enumerate(fields)]
        context = context_of(held, passages)
        return [measure for each in sentences_with_amounts(held, passages) for measure in figures_in(each, context)]

    return measures


@pytest.fixture
def facts(read):
    return lambda *paragraphs, **identity: [fact for measure in read(*paragraphs, **identity) for fact in measure]
