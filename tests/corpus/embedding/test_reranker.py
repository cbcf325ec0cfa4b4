import numpy as np
import pytest
from safetensors.numpy import save_file

from corpus.embedding import NO_MODEL, load_embedder, load_reranker
from corpus.model.errors import ServiceError

QUESTION = "How many people work there?"
TEXTS = ["The notes mature in 2031.", "About 9,000 people work there."]


@pytest.fixture(scope="module")
def plain():
    reranker = load_reranker(load_embedder())
    if not reranker.available:
        pytest.skip(reranker.fault)
    return reranker


def test_the_answer_scores_highest_whatever_its_neighbours(plain):
    other, answer = plain.scores(QUESTION, TEXTS)
    assert answer > 0 > other
    assert plain.scores(QUESTION, [TEXTS[1], "", "\ud800 word " * 900])[0] == answer
    assert plain.scores(QUESTION, []) == []


def test_an_adapter_is_merged_into_the_weights(plain, tmp_path):
    adapter = tmp_path / "adapter.safetensors"
    factors = {
        "classifier.weight.up": np.ones((1, 1), np.float16),
        "classifier.weight.down": np.ones((1, 384), np.float16),
    }
    save_file(factors, adapter)
    assert load_reranker(load_embedder(), adapter).scores(QUESTION, TEXTS) != plain.scores(QUESTION, TEXTS)


def test_it_is_off_when_the_embedder_is():
    reranker = load_reranker(load_embedder(NO_MODEL))
    assert (reranker.available, reranker.fault) == (False, None)
    with pytest.raises(ServiceError, match="turned off"):
        reranker.scores(QUESTION, TEXTS)
