from datetime import date

from corpus.model.answer import Status
from corpus.model.document import Form, Identity
from corpus.model.errors import ServiceError
from corpus.model.passage import Section
from pipelines.passages.scope import freshness
from tests.support.passages import KILN, TODAY, lines, said, text

CLAY = text("We buy our clay from two quarries in Devon.")
ABOUT_CLAY = "what does Harrow Kiln say about clay"


def cited(answer):
    return [citation.document for citation in answer.citations]


def event(shelf, day, words):
    shelf.add(Identity(Form.CURRENT, KILN, published_on=day), text(words, Section.EVENT))


def test_the_newest_report_is_quoted_unless_a_year_is_named(shelf):
    older, newer = shelf.report(CLAY, year=2023), shelf.report(CLAY, year=2024)
    assert cited(shelf.ask(ABOUT_CLAY)) == [newer]
    assert cited(shelf.ask(f"{ABOUT_CLAY} in 2023?")) == [older]


def test_a_report_of_another_year_counts_only_where_it_names_the_year_and_is_labelled(shelf):
    report = shelf.report(CLAY, text("In 2022 a flood closed our clay quarry."))
    (line,) = shelf.ask(f"{ABOUT_CLAY} in 2022?").lines
    assert (line.speaker, line.text) == (report.title, "In 2022 a flood closed our clay quarry.")


def test_a_quarter_whose_report_is_held_is_not_answered_from_next_year_s(shelf):
    own = shelf.report(CLAY, year=2024, quarter=1)
    shelf.report(text("Clay cost more than in 2024."), year=2025, quarter=2)
    assert cited(shelf.ask(f"{ABOUT_CLAY} in Q1 2024?")) == [own]


def test_a_call_that_is_not_held_is_not_answered_from_another(shelf):
    shelf.report(said("Ann Lee", "Clay is dear."), year=2025, quarter=1, form=Form.CALL)
    answer = shelf.ask(f"{ABOUT_CLAY} on the Q2 2025 call?")
    assert answer.status is Status.NOT_FOUND
    assert "no Harrow Kiln earnings call for Q2 FY2025" in lines(answer)[0]
    assert "Q1 FY2025" in lines(answer)[1]


def test_a_further_round_looks_for_what_is_missing_and_confidence_is_the_share_covered(shelf):
    shelf.report(*(text(f"We mention {word} here.") for word in ("glaze", "cobalt", "canals", "herons", "sand")))
    whole = shelf.ask("what does Harrow Kiln say about glaze?").route
    part = shelf.ask("what does Harrow Kiln say about glaze, cobalt, canals, herons and sand?").route
    assert (whole.rounds, whole.confidence) == (1, 1)
    assert (part.rounds, round(part.confidence, 1)) == (3, 0.6)


def test_a_private_document_is_neither_searched_nor_named(shelf):
    shelf.report(CLAY)
    shelf.report(text("A glaze recall looms."), year=2025, quarter=1, scopes=frozenset({"channel:T:private"}))
    answer = shelf.ask("what does Harrow Kiln say about a glaze recall?")
    assert answer.status is Status.NOT_FOUND
    assert "10-Q" not in " ".join((*lines(answer), *answer.explanation))


def test_a_month_names_the_filing_published_in_it(shelf):
    event(shelf, date(2024, 8, 12), "The board appointed Ida Marsh as treasurer.")
    event(shelf, date(2025, 2, 3), "The board appointed Tom Reed as treasurer.")
    assert lines(shelf.ask("who was appointed treasurer in August 2024?")) == [
        "The board appointed Ida Marsh as treasurer."
    ]
    assert shelf.ask("who was appointed treasurer in May 2024?").status is Status.NOT_FOUND


def test_a_later_report_may_look_back_on_the_month(shelf):
    told = "In August 2024, we closed the kiln at Stoke."
    shelf.report(text("In March 2024, we closed the kiln at Leek."), text(told))
    assert lines(shelf.ask("what did Harrow Kiln say about what it closed in August 2024?")) == [told]


def test_freshness_decays_faster_for_news_than_for_an_annual_report(shelf):
    report = shelf.report(CLAY)
    assert freshness(shelf.story("Kilns", day=report.dated), TODAY) < freshness(report, TODAY) < 1


def test_news_is_dated_marked_and_found_by_the_company_s_name(shelf):
    shelf.report(CLAY)
    assert "TAVILY_API_KEY" in lines(shelf.ask("any news on Harrow Kiln?"))[-1]
    shelf.story("Potteries merge", "Harrow is among them.")
    shelf.story("A harrow for every farm")
    answer = shelf.ask("any news on Harrow Kiln?")
    assert (answer.lines[0].speaker, lines(answer)[0]) == (
        "Trade Wire, Sep 15, 2025",
        "Potteries merge\nHarrow is among them.",
    )
    assert len(answer.citations) == 1
    assert "less authority" in lines(answer)[-1]


def test_news_is_chosen_by_its_date(either):
    either.story("Cobalt prices climb", day=date(2024, 8, 5))
    either.story("Cobalt prices ease", day=date(2025, 4, 1))
    assert lines(either.ask("any news on cobalt from August 2024?"))[:-1] == ["Cobalt prices climb"]
    assert either.ask("any news on cobalt this week?").status is Status.NOT_FOUND


def test_news_is_fetched_before_the_search(shelf):
    shelf.report(CLAY)
    queries = []

    def search(query, audience):
        queries.append(query)
        shelf.story("Harrow Kiln recalls a glaze")

    assert lines(shelf.ask("any news on Harrow Kiln's glaze?", search))[0] == "Harrow Kiln recalls a glaze"
    assert queries == ["Harrow Kiln news"]


def test_a_failed_news_search_leaves_the_news_already_held(shelf):
    shelf.story("A glaze is recalled", day=date(2025, 9, 1))

    def search(query, audience):
        raise ServiceError("The search service is down.")

    answer = shelf.ask("any news on glaze?", search)
    assert lines(answer)[0] == "A glaze is recalled"
    assert any("is down" in note for note in answer.explanation)
