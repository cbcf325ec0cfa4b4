import pytest

from ingestion.tables.text.cues import CUES, cue


@pytest.mark.parametrize("name", CUES)
def test_a_cue_finds_its_examples_and_not_their_look_alikes(name):
    examples, look_alikes = CUES[name]["examples"], CUES[name]["not"]
    assert examples and look_alikes
    assert [text for text in (*examples, *look_alikes) if cue(name).search(text)] == examples
