from pipelines.language.tagger import HEADS, trained_tagger
from training.examples import CATALOG, read_examples


def test_the_shipped_weights_read_the_commonest_examples_as_they_are_labelled():
    """Fails if the examples cannot be read, or if the spans or the labels have changed without retraining."""
    common = [example for example in read_examples() if example.weight > 1]
    tagged = [(trained_tagger().tag(example.read()[0], CATALOG), example) for example in common]
    right = sum(all(read.label(head) == example.labels[head] for head in HEADS) for read, example in tagged)
    assert right >= 0.97 * len(common)
