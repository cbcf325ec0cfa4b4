from datetime import date

from corpus.model.answer import Status
from corpus.model.document import Form, Identity, Source
from corpus.model.passage import Section
from corpus.text.when import When
from pipelines.plan import Intent
from tests.support.passages import KILN, lines, text

AUGUST = (When(2024, month=8),)


def event(shelf, day, words):
    shelf.add(Identity(Form.CURRENT, KILN, published_on=day), text(words, Section.EVENT))


def test_a_month_names_the_filing_published_in_it(shelf):
    event(shelf, date(2024, 8, 12), "The board appointed Ida Marsh as treasurer.")
    event(shelf, date(2025, 2, 3), "The board appointed Tom Reed as treasurer.")
    answer = shelf.ask("who was appointed treasurer?", periods=AUGUST)
    assert lines(answer) == ["The board appointed Ida Marsh as treasurer."]


def test_a_later_report_may_look_back_on_the_month(shelf):
    told = "In August 2024, we closed the kiln at Stoke."
    shelf.report(text("In March 2024, we closed the kiln at Leek."), text(told))
    assert lines(shelf.ask("which kiln was closed?", periods=AUGUST)) == [told]


def test_a_month_of_which_nothing_speaks_is_not_found(shelf):
    event(shelf, date(2024, 5, 2), "The board appointed Ida Marsh as treasurer.")
    answer = shelf.ask("who was appointed treasurer?", periods=AUGUST)
    assert answer.status is Status.NOT_FOUND
    assert "August 2024" in lines(answer)[0]


def test_news_is_chosen_by_its_month(shelf):
    shelf.story("Cobalt prices climb", day=date(2024, 8, 5))
    shelf.story("Cobalt prices ease", day=date(2025, 9, 1))
    asked = {"intent": Intent.NEWS, "sources": (Source.NEWS,), "periods": AUGUST}
    assert lines(shelf.ask("news on cobalt from aug 2024", **asked))[:-1] == ["Cobalt prices climb"]
