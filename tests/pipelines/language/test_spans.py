import pytest

from pipelines.language.cues import find_cues
from pipelines.language.spans import find_spans, plain_message


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("*Acme* _net sales_ 2024 :eyes: 👀", "Acme net sales 2024"),
        ("```\nAcme SG&A 2024\n```", "Acme SG&A 2024"),
        ("Acme, 2024:\n1. net sales\n2. net income", "Acme, 2024: net sales, net income"),
        ("> Acme\n• capex\n• FCF", "Acme, capex, FCF"),
        ("365 * payables / COGS * 2", "365 * payables / COGS * 2"),
        ("at 9:30:15 Acme’s P/E", "at 9:30:15 Acme's PE"),
    ],
)
def test_markup_goes_and_arithmetic_stays(typed, plain):
    assert plain_message(typed) == plain


def test_periods_and_amounts_are_one_span_each_and_sentences_are_counted():
    spans = find_spans("U.S. sales vs. $4.5 billion in the first half of 2025? Round it.", None)
    assert [(span.word, span.sentence) for span in spans if span.value or span.word in ("u.s", "round")] == [
        ("u.s", 0),
        ("<amount>", 0),
        ("<period>", 0),
        ("round", 1),
    ]


def test_the_longest_cue_of_a_group_wins():
    cues = find_cues(["non", "gaap", "eps"])
    assert [(cue.value, cue.start, cue.end) for cue in cues if cue.group == "basis"] == [("adjusted", 0, 2)]
