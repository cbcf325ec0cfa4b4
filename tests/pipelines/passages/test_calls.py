import pytest

from corpus.model.answer import Status
from corpus.model.document import Form
from tests.support.passages import lines, said

GAS = "How much of your gas is hedged for the coming winter?"
HEDGED = "We have hedged about half of our gas until March."
CALL = (
    said("Ann Lee", "Sales grew 9% on strong demand for our garden pots.", role="CEO"),
    said("Raj Patel", "Demand for tiles was weak in the north all summer.", role="CFO"),
    said("Joe Marsh", f"Thanks for taking my question. {GAS}", role="Stanmore", exchange=1, asks=True),
    said("Raj Patel", f"Thanks, Joe. {HEDGED}", role="CFO", exchange=1),
    said("Mia Cole", "Will you open any more shops in the south next year?", role="Analyst", exchange=2, asks=True),
    said("Ann Lee", "We plan to open four of them, all by the coast.", role="CEO", exchange=2),
)


@pytest.fixture
def ask(shelf):
    shelf.report(*CALL, year=2025, quarter=2, form=Form.CALL)
    return shelf.ask


def test_a_speaker_is_quoted_in_their_own_words_only(ask):
    answer = ask("what did Raj say about demand?")
    assert [(line.speaker, line.text) for line in answer.lines] == [("Raj Patel (CFO)", CALL[1].text)]


def test_someone_who_did_not_speak_is_not_found(ask):
    answer = ask("what did Zoe say about demand?")
    assert answer.status is Status.NOT_FOUND
    assert "no speaker by the name of Zoe" in lines(answer)[0]


def test_an_analyst_s_words_are_not_passed_off_as_the_company_s(ask):
    assert ask("what did Harrow Kiln say about the winter?").status is Status.NOT_FOUND


@pytest.mark.parametrize(
    ("question", "analyst"),
    [
        ("who asked the first question?", "Joe Marsh (Stanmore)"),
        ("who asked the last question?", "Mia Cole"),
        ("which analyst asked about shops on the call?", "Mia Cole"),
    ],
)
def test_who_asked(ask, question, analyst):
    assert lines(ask(question))[0].startswith(f"Asked by {analyst}, on the")


def test_a_question_comes_with_its_answer_and_without_pleasantries(ask):
    assert lines(ask("how did Raj answer Joe Marsh?")) == [HEDGED, GAS]


def test_what_analysts_asked_is_grouped_by_topic_with_the_gist_of_each_answer(shelf):
    again = said("Sam Roe", "Can I come back to Cornwall and ask how it is ramping?", exchange=3, asks=True)
    shelf.report(
        said("Joe Marsh", "How soon will the kiln in Cornwall be firing pots?", exchange=1, asks=True),
        said(
            "Ann Lee",
            "That is a good thing to ask, Joe, as ever. Cornwall starts firing pots in May of next year.",
            exchange=1,
        ),
        said("Mia Cole", "What should we think about the dividend for next year?", exchange=2, asks=True),
        said("Ann Lee", "The dividend stays where it is for the time being.", exchange=2),
        again,
        said("Ann Lee", "Cornwall is ramping a little faster than we had planned.", exchange=3),
        said("Ann Lee", "Thank you all."),
        form=Form.CALL,
    )
    answer = shelf.ask("what did analysts press on in the last call?")
    assert lines(answer)[0].endswith("analysts asked about Cornwall, dividend.")
    assert lines(answer)[1:4] == [
        "Cornwall: Joe Marsh, Sam Roe",
        "How soon will the kiln in Cornwall be firing pots?",
        "Cornwall starts firing pots in May of next year.",
    ]


def test_an_unlabelled_transcript_is_quoted_without_vouching_for_the_speaker(shelf):
    shelf.report(said("", "Over to Raj."), said("", "Demand for tiles was weak in the north."), form=Form.CALL)
    answer = shelf.ask("what did Raj say about demand?")
    assert answer.lines[0].speaker == ""
    assert "cannot confirm who said this" in lines(answer)[1]
    unknown = shelf.ask("what did Zoe say about demand?")
    assert unknown.status is Status.NOT_FOUND
