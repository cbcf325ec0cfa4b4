from corpus.model.answer import Status
from corpus.model.passage import Section
from tests.support.passages import lines, text

CHANGES = "what changed in the risk factors?"
GAS = "Higher gas prices could raise the cost of firing our kilns."
CLAY = "We depend on a single quarry for our clay."
FROST = "A late frost may keep gardeners away from shops."
TARIFFS = "New tariffs could close our export markets."


def risk(headline, body):
    return text(f"{headline}\n{body}", Section.RISK_FACTORS, heading=headline)


BEFORE = (
    risk(GAS, "Gas is a third of what a pot costs to make."),
    risk(CLAY, "It lies in a valley that floods in most winters."),
    risk(FROST, "Half of a year's pots are sold in April."),
)
AFTER = (
    risk("Higher gas and power prices could raise the cost of firing our kilns.", "Energy is dear."),
    risk("Our supply of raw material could be interrupted.", "It lies in a valley that floods in most winters."),
    risk(TARIFFS, "A fifth of our pots go abroad."),
)


def test_risks_are_listed_by_their_headlines(shelf):
    shelf.report(text("You should carefully consider the following risks.", Section.RISK_FACTORS), *BEFORE)
    assert lines(shelf.ask("list the top risks Harrow Kiln discloses"))[1:] == [GAS, CLAY, FROST]


def test_in_plain_text_a_headline_is_told_by_its_shape(shelf):
    body = "This has happened before. It cost us a season of sales and several good customers."
    shelf.report(*(text(f"{headline}\n{body}", Section.RISK_FACTORS) for headline in (GAS, CLAY, FROST)))
    assert lines(shelf.ask("list the top risks Harrow Kiln discloses"))[1:] == [GAS, CLAY, FROST]


def test_reworded_and_retitled_risks_are_not_changes(shelf):
    older, newer = shelf.report(*BEFORE, year=2023), shelf.report(*AFTER)
    answer = shelf.ask(CHANGES)
    assert lines(answer)[0].endswith("1 added and 1 dropped.")
    assert lines(answer)[1:5] == ["Added", TARIFFS, "Dropped", FROST]
    assert [cited.document for cited in answer.citations] == [newer, older]


def test_a_quarterly_report_drops_nothing(shelf):
    shelf.report(*BEFORE)
    shelf.report(AFTER[2], year=2025, quarter=1)
    answer = shelf.ask(CHANGES)
    assert lines(answer)[1:3] == ["Added", TARIFFS]
    assert "Dropped" not in lines(answer)


def test_a_quarterly_report_that_only_says_nothing_changed_is_quoted(shelf):
    unchanged = "There have been no material changes to our risk factors."
    shelf.report(*BEFORE)
    shelf.report(text(unchanged, Section.RISK_FACTORS), year=2025, quarter=1)
    assert lines(shelf.ask(CHANGES))[1] == unchanged


def test_one_report_is_not_enough_to_compare(shelf):
    shelf.report(*BEFORE)
    answer = shelf.ask(CHANGES)
    assert answer.status is Status.NOT_FOUND
    assert "two" in lines(answer)[0]


def test_a_headline_may_run_into_its_paragraph(shelf):
    titles = ["Higher Gas Prices Could Hurt Margins", "Our Only Quarry May Flood Again"]
    shelf.report(*(text(f"{title}: It has happened before.", Section.RISK_FACTORS) for title in titles))
    assert lines(shelf.ask("what are the main risk factors?"))[1:] == titles
