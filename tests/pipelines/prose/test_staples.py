import pytest

from corpus.model.answer import Status
from corpus.model.document import Form
from corpus.model.passage import Section
from corpus.text.when import When
from pipelines.plan import Intent
from tests.support.passages import lines, text

FY24 = (When(2024, 4, 12),)


@pytest.mark.parametrize(
    ("question", "answer", "decoy"),
    [
        (
            "who is its biggest customer?",
            "Sales to Garden Barn represented 18% of net sales.",
            "We put the customer first, big or small.",
        ),
        (
            "describe its geographic footprint",
            "We operate shops in Ohio, Maine and Vermont.",
            "Geographic results are reviewed monthly, as is our carbon footprint.",
        ),
        (
            "which companies did it buy?",
            "In May 2024, we acquired Leek Tiles.",
            "In June 2021, we acquired Stoke Bricks.",
        ),
        (
            "did it get rid of any businesses?",
            "We completed the sale of our tile division.",
            "We completed the sale of $90 million of Notes.",
        ),
        (
            "how does it make money?",
            "We derive most of our revenue from firing pots for others.",
            "We make deposits in money market funds.",
        ),
        (
            "who were the underwriters?",
            "Hale & Co. and Birch Securities are acting as representatives.",
            "The underwriters may sell shares to other underwriters.",
        ),
        (
            "which brands does it sell?",
            "Our brands include Heron, Wren, Plover and Teal.",
            "Brands matter to those who sell pots.",
        ),
    ],
)
def test_an_answer_is_known_by_its_wording(shelf, question, answer, decoy):
    shelf.report(text(decoy), text(answer))
    assert lines(shelf.ask(question, periods=FY24))[0] == answer


def test_what_else_the_question_names_must_be_there(shelf):
    shelf.report(text("Sales to Garden Barn represented 18% of net sales."))
    assert shelf.ask("who is its biggest customer in Peru?").status is Status.NOT_FOUND


def test_main_products_are_those_that_the_business_lists(shelf):
    listed = "Our products include pots, tiles and bricks."
    shelf.report(text("We are a maker of ceramics."), text("Our main product laboratory is in Leek."), text(listed))
    assert lines(shelf.ask("what are its main products?")) == ["We are a maker of ceramics.", listed]


def test_listed_bonds_are_looked_for_on_the_cover(shelf):
    cover = "Title of each class | Symbol | Exchange\nCommon Stock | HKLN | New York Stock Exchange"
    shelf.report(text(cover, Section.COVER), text("Our notes are not traded in any foreign exchange."))
    assert "no debt securities" in lines(shelf.ask("are any of its bonds listed on an exchange?"))[0]


def test_a_number_left_blank_is_not_answered_with_its_sentence(shelf):
    blank = text("We expect the offering price to be between $ and $ per share.", Section.COVER)
    shelf.report(blank, text("The offering price may fall by 10 percent."), form=Form.REGISTRATION)
    answer = shelf.ask("what is the offering price?", intent=Intent.FIGURE)
    assert answer.status is Status.NOT_FOUND
    assert "blank" in lines(answer)[0]


def test_the_largest_holders_are_in_the_table_of_owners(shelf):
    owners = "Beneficial owner | Shares | Percent of class\nHeron Fund | 900,000 | 9%"
    shelf.report(text("Our largest shareholders may sell."), text(owners, Section.GOVERNANCE, table=0))
    assert lines(shelf.ask("who are its largest shareholders?"))[0] == owners
