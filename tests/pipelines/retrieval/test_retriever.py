from datetime import date

from corpus.model.answer import Mode, Status
from corpus.model.document import Form, Source
from corpus.model.errors import ServiceError
from corpus.model.passage import Section
from corpus.text.when import When
from pipelines.plan import Intent
from pipelines.retrieval.scope import freshness
from tests.support.passages import FERRY, TODAY, lines, said, text

CLAY = text("We buy our clay from two quarries.")
NEWS = {"intent": Intent.NEWS, "sources": (Source.NEWS,)}


def test_the_newest_report_comes_first_unless_a_year_is_named(shelf):
    older, newer = shelf.report(CLAY, year=2023), shelf.report(CLAY, year=2024)
    assert [excerpt.document for excerpt in shelf.retrieve(shelf.plan("clay")).excerpts] == [newer, older]
    named = shelf.retrieve(shelf.plan("clay", periods=(When(2023, 4, 12),)))
    assert [excerpt.document for excerpt in named.excerpts] == [older]


def test_a_report_of_another_year_counts_only_where_it_names_the_year(shelf):
    shelf.report(CLAY, text("In 2022 a flood closed our clay quarry."))
    found = shelf.retrieve(shelf.plan("clay", periods=(When(2022, 4, 12),)))
    assert [excerpt.passage.number for excerpt in found.excerpts] == [1]


def test_a_call_that_is_not_held_is_not_answered_from_another(shelf):
    shelf.report(said("Ann Lee", "Clay is dear."), year=2025, quarter=1, form=Form.CALL)
    found = shelf.retrieve(shelf.plan("clay", forms=(Form.CALL,), document_period=When(2025, 2, 3)))
    assert found.draft.status is Status.NOT_FOUND
    assert "no Harrow Kiln earnings call for Q2 FY2025" in lines(found.draft)[0]
    assert "Q1 FY2025" in lines(found.draft)[1]


def test_the_gate_refuses_a_passage_that_has_only_part_of_the_subject(shelf):
    shelf.report(text("Our headquarters are in Leeds.", Section.PROPERTIES), CLAY)
    found = shelf.retrieve(shelf.plan("what colour are the headquarters painted?"))
    assert not found.excerpts
    assert 'never mention "colour"' in lines(found.draft)[0]


def test_a_name_that_the_documents_lack_is_never_glossed_over(shelf):
    shelf.report(text("We plan to acquire a glaze factory and a clay quarry."))
    assert not shelf.retrieve(shelf.plan("acquire a glaze factory and clay quarry in Peru")).excerpts


def test_a_further_round_looks_for_what_is_missing_and_confidence_is_the_share_covered(shelf):
    shelf.report(text("Glaze and clay cost more."), text("Nothing else."), text("The canal is late.", Section.OTHER))
    whole = shelf.retrieve(shelf.plan("glaze clay", mode=Mode.DEEP))
    part = shelf.retrieve(shelf.plan("glaze clay canal", mode=Mode.DEEP))
    assert (whole.rounds, whole.confidence) == (1, 1)
    assert part.rounds == 2
    assert 0.6 < part.confidence < 0.7


def test_each_company_is_searched(shelf):
    both = {shelf.report(CLAY), shelf.report(text("Our ferries carry clay."), issuer=FERRY)}
    assert {excerpt.document for excerpt in shelf.retrieve(shelf.plan("clay")).excerpts} == both


def test_a_private_document_is_neither_searched_nor_named(shelf):
    shelf.report(CLAY)
    shelf.report(text("A glaze recall looms."), year=2025, quarter=1, scopes=frozenset({"channel:T:private"}))
    found = shelf.retrieve(shelf.plan("glaze recall"))
    assert not found.excerpts
    assert "10-Q" not in " ".join((*lines(found.draft), *found.notes))


def test_freshness_decays_faster_for_news_than_for_an_annual_report(shelf):
    report = shelf.report(CLAY)
    assert freshness(shelf.story("Kilns", day=report.dated), TODAY) < freshness(report, TODAY) < 1


def test_news_is_fetched_before_the_search(shelf):
    shelf.report(CLAY)
    queries = []

    def search(query, audience):
        queries.append(query)
        shelf.story("Harrow Kiln recalls a glaze")

    found = shelf.retrieve(shelf.plan("glaze", **NEWS), news_search=search)
    assert queries == ["Harrow Kiln news"]
    assert [excerpt.document.title for excerpt in found.excerpts] == ["Harrow Kiln recalls a glaze"]


def test_a_failed_news_search_leaves_the_news_already_held(shelf):
    shelf.story("A glaze is recalled", day=date(2025, 9, 1))

    def search(query, audience):
        raise ServiceError("The search service is down.")

    found = shelf.retrieve(shelf.plan("glaze", **NEWS), news_search=search)
    assert found.excerpts
    assert "down" in found.notes[0]


def test_a_quarter_whose_report_is_held_is_not_answered_from_next_year_s(shelf):
    own = shelf.report(CLAY, year=2024, quarter=1)
    shelf.report(text("Clay cost more than in 2024."), year=2025, quarter=2)
    found = shelf.retrieve(shelf.plan("clay", periods=(When(2024, 1, 3),)))
    assert [excerpt.document for excerpt in found.excerpts] == [own]


def test_this_week_s_news_is_not_last_spring_s(shelf):
    shelf.story("A glaze is recalled", day=date(2025, 4, 1))
    assert shelf.retrieve(shelf.plan("any news on glaze?", **NEWS)).excerpts
    assert not shelf.retrieve(shelf.plan("any news on glaze this week?", **NEWS)).excerpts
