"""The model may settle wording and sources that the grammar could not, and nothing else."""

import re

import numpy as np
import pytest

from corpus.embedding import Embedder
from corpus.model.answer import Status
from corpus.model.audience import Audience
from pipelines.assistant import Assistant
from pipelines.plan import Request
from tests.support.filings import FILINGS, MILLION, TODAY, Desk

MEANINGS = ({"taking", "revenue"}, {"goodwill"})
UNKNOWN_WORDING = "How much were Tarnwick's takings in 2023?"


def encode(texts):
    said = [set(re.findall(r"\w+", text.lower())) for text in texts]
    return np.array([[len(meaning & words) for meaning in MEANINGS] + [0.1] for words in said], np.float32)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    filings = {"tarnwick": FILINGS["tarnwick-2024"]}
    with Desk(tmp_path_factory.mktemp("library"), filings, Embedder("meanings", lambda: encode)) as desk:
        yield desk


@pytest.fixture
def ask(desk, ollama):
    assistant = Assistant(desk.library, ollama.config())
    return lambda question, thread=None: assistant.ask(Request(question, Audience.terminal(), TODAY, thread))


def planning(ollama):
    return [request for request in ollama.requests if "measure" in request["format"]["properties"]]


def test_one_call_maps_unknown_wording_to_a_measure(ask, ollama):
    ollama.reply = {"measure": "revenue", "sources": ["filings"]}
    answer = ask(UNKNOWN_WORDING)
    assert (answer.figures[0].value, answer.route.used_model) == (7000 * MILLION, True)
    assert len(planning(ollama)) == 1


def test_model_is_not_asked_what_the_grammar_understood(ask, ollama):
    assert ask("Tarnwick revenue in 2023").figures[0].value == 7000 * MILLION
    assert ollama.requests == []


def test_model_is_told_of_the_thread(ask, ollama, thread):
    ask("Tarnwick goodwill in 2024", thread)
    ask(UNKNOWN_WORDING, thread)
    assert "goodwill in 2024" in planning(ollama)[0]["messages"][-1]["content"]


@pytest.mark.parametrize("measure", ["goodwill", "none", "vibes", 7, None, ["revenue"]])
def test_unlike_or_invented_measure_is_not_believed(ask, ollama, measure):
    ollama.reply = {"measure": measure, "sources": "everywhere"}
    answer = ask(UNKNOWN_WORDING)
    assert (answer.status, answer.figures) == (Status.NOT_FOUND, ())


@pytest.mark.parametrize(
    "question", ["How much was Tarnwick's revenue in Japan in 2023?", "How much were Tarnwick's Japan takings in 2023?"]
)
def test_model_cannot_drop_a_qualifier(ask, ollama, question):
    ollama.reply = {"measure": "revenue", "sources": ["filings"]}
    assert ask(question).figures == ()


def test_source_that_is_not_held_is_not_added(ask, ollama):
    ollama.reply = {"measure": "none", "sources": ["news"]}
    assert "news" not in ask("Tell me about Tarnwick's packaging").route.sources
    assert len(planning(ollama)) == 1


@pytest.mark.parametrize("fault", ["missing", "busy", "garbage", "cut off"])
def test_failing_model_leaves_the_grammars_plan(ask, ollama, fault):
    ollama.reply, ollama.fault = {"measure": "revenue", "sources": []}, fault
    answer = ask(UNKNOWN_WORDING)
    assert (answer.status, answer.route.used_model) == (Status.NOT_FOUND, False)
