from decimal import Decimal

from corpus.model.answer import Answer, Citation, Figure, Line, Status, Style, WarningKind
from corpus.model.document import Form, Source
from corpus.model.fact import Basis
from corpus.model.passage import Section
from corpus.text.when import When
from pipelines.measures.expression import Item
from pipelines.plan import Intent
from pipelines.prose import terms_of_an_event
from tests.support.passages import FERRY, lines, text


def test_only_the_sentences_that_answer_are_quoted(shelf):
    shelf.report(
        text(
            """Seasons
            We were founded by two sisters.
            Our sales are seasonal, peaking in spring. This is when gardeners buy pots.
            Our logo is a heron.""",
            page=4,
        )
    )
    answer = shelf.ask("is the business seasonal?")
    assert lines(answer) == ["Our sales are seasonal, peaking in spring. This is when gardeners buy pots."]
    assert (answer.lines[0].style, answer.citations[0].page) == (Style.QUOTE, 4)
    assert not answer.warnings


def test_a_list_comes_with_the_sentence_that_opens_it(shelf):
    listed = "Our competitors are:\n• brick makers; and\n• importers of pots."
    shelf.report(text(f"{listed}\nWe have one office."))
    assert lines(shelf.ask("who are the competitors?")) == [listed]


def test_a_sentence_cut_by_a_page_is_finished_from_the_next(shelf):
    shelf.report(text("Our warranty on every pot that we sell lasts", page=1), text("for ten years.", page=2))
    answer = shelf.ask("warranty")
    assert [(cited.page, cited.quote[-6:]) for cited in answer.citations] == [(1, " lasts"), (2, "years.")]


def test_safe_harbour_wording_is_never_the_answer(shelf):
    shelf.report(text("Forward-looking statements include those about tariffs, and results may vary.", Section.MDA))
    assert shelf.ask("tariffs").status is Status.NOT_FOUND


def test_a_long_table_is_quoted_by_its_header_and_the_rows_that_match(shelf):
    rows = "\n".join(f"Region {letter} | 1{place}" for place, letter in enumerate("BCDEFGHJKLMNOPQRSTUV"))
    shelf.report(text(f"Shops open | 2024\n{rows}\nCornwall | 77", Section.MDA, table=0))
    (quote,) = lines(shelf.ask("how many shops in Cornwall?"))
    assert quote.startswith("Shops open | 2024\n")
    assert "Cornwall | 77" in quote
    assert "Region B" not in quote


def test_a_projection_is_marked(shelf):
    shelf.report(text("We expect to close the Leeds kiln in 2027.", Section.MDA))
    answer = shelf.ask("when will the Leeds kiln close?")
    assert [warning.kind for warning in answer.warnings] == [WarningKind.FORWARD_LOOKING]


def test_a_company_with_nothing_to_say_is_named_beside_one_that_has(shelf):
    shelf.report(text("Tariffs raised the cost of our glaze this year."))
    shelf.report(text("We sail daily."), issuer=FERRY)
    answer = shelf.ask("tariffs")
    assert lines(answer)[:3] == ["Harrow Kiln", "Tariffs raised the cost of our glaze this year.", "Marlow Ferry"]
    assert "nothing in Marlow Ferry's documents" in lines(answer)[3]


def margin_draft(report):
    figure = Figure("Gross margin", "HKLN", "FY2024", Decimal(40), "percent", "40%", citations=(0,))
    line = Line("Gross margin: 40%", Style.LEAD, (0,))
    return Answer(Status.ANSWERED, (line,), (figure,), (Citation(report, "Gross margin | 40%"),))


def test_reasons_follow_the_figure_and_are_those_of_its_line_and_year(shelf):
    right = "Gross margin decreased in 2024 compared to 2023 due to dearer gas."
    report = shelf.report(
        text("Gross margin increased in 2023 compared to 2022 due to cheap clay.", Section.MDA),
        text("Net income decreased in 2024 due to a lower gross margin.", Section.MDA),
        text("Gross margin may decrease because of competition.", Section.RISK_FACTORS),
        text(right, Section.MDA),
    )
    draft = margin_draft(report)
    answer = shelf.ask("why did gross margin fall?", intent=Intent.WHY, periods=(When(2024, 4, 12),), draft=draft)
    assert lines(answer)[:2] == ["Gross margin: 40%", right]
    assert (answer.figures, answer.citations[0], answer.lines[1].citations) == (draft.figures, draft.citations[0], (1,))
    assert "cheap clay" not in " ".join(lines(answer))


def test_a_quarter_is_not_explained_by_the_half_year(shelf):
    quarter = "Sales rose in the three months ended June 30, 2025 due to new shops."
    half = "Sales rose in the six months ended June 30, 2025 due to a price list."
    shelf.report(text(half, Section.MDA), text(quarter, Section.MDA), year=2025, quarter=2)
    assert lines(shelf.ask("why did sales rise?", intent=Intent.WHY, periods=(When(2025, 2, 3),)))[0] == quarter
    assert lines(shelf.ask("why did sales rise?", intent=Intent.WHY, periods=(When(2025, 2, 6),)))[0] == half


def test_a_figure_without_a_stated_reason_says_so(shelf):
    draft = margin_draft(shelf.report(text("We make pots.")))
    answer = shelf.ask("why did gross margin fall?", intent=Intent.WHY, draft=draft)
    assert answer.figures == draft.figures
    assert "no explanation" in lines(answer)[-1]


def test_a_brief_groups_its_sentences_under_headings(shelf):
    note, risk = "Our debt is $9 million of senior notes due 2030.", "A breach of covenants could accelerate our debt."
    shelf.report(text(risk, Section.RISK_FACTORS), text(note, Section.NOTES))
    assert lines(shelf.ask("debt", intent=Intent.BRIEF)) == ["In the accounts", note, "Risks", risk]


def test_news_is_dated_marked_and_found_by_the_company_s_name(shelf):
    shelf.report(text("We make pots."))
    shelf.story("Potteries merge", "Harrow is among them.")
    shelf.story("A harrow for every farm")
    answer = shelf.ask("any news?", intent=Intent.NEWS, sources=(Source.NEWS,))
    assert lines(answer)[0] == "Potteries merge\nHarrow is among them."
    assert answer.lines[0].speaker == "Trade Wire, Sep 15, 2025"
    assert len(answer.citations) == 1
    assert "less authority" in lines(answer)[-1]


def test_with_no_news_the_reply_says_how_to_add_some(shelf):
    shelf.report(text("We make pots."))
    answer = shelf.ask("any news?", intent=Intent.NEWS, sources=(Source.NEWS,))
    assert answer.status is Status.NOT_FOUND
    assert "TAVILY_API_KEY" in lines(answer)[-1]


def test_a_line_that_only_contains_the_figure_s_name_does_not_explain_it(shelf):
    own = "Net sales decreased 4% due to a wet spring."
    shelf.report(
        text("Cost of sales decreased 9% due to cheap clay.", Section.MDA),
        text("Sales and marketing expenses decreased 2% due to fewer fairs.", Section.MDA),
        text(own, Section.MDA),
    )
    quoted = [
        line.text for line in shelf.ask("why did sales fall?", intent=Intent.WHY).lines if line.style is Style.QUOTE
    ]
    assert quoted == [own]


def test_casual_wording_does_not_hide_the_subject(shelf):
    sentence = "Tariffs raised the cost of our glaze this year."
    shelf.report(text(sentence))
    assert lines(shelf.ask("are they badly spooked or worried by tariffs?"))[0] == sentence


def test_a_part_of_the_question_that_the_documents_lack_is_pointed_out(shelf):
    shelf.report(text("Tariffs raised the cost of our glaze, clay and gas this year."))
    assert lines(shelf.ask("tariffs on glaze, clay, gas and pallets"))[-1].endswith("do not mention “pallets”.")


def test_what_a_release_guides_is_its_whole_outlook(shelf):
    outlook = text("• Kiln sales up by a tenth\n• Glaze margin near 20%", Section.OUTLOOK, heading="Outlook")
    shelf.report(text("Sales rose."), outlook, form=Form.RELEASE)
    answer = shelf.ask("what is the guidance?", forward=True)
    assert lines(answer) == [outlook.text]
    assert [warning.kind for warning in answer.warnings] == [WarningKind.FORWARD_LOOKING]


def test_words_with_no_amount_do_not_answer_for_a_figure(shelf):
    shelf.report(text("Glaze revenue depends on the demand from potters."))
    asked = {"intent": Intent.FIGURE, "measures": (Item("revenue"),)}
    assert shelf.ask("glaze revenue", **asked).status is Status.NOT_FOUND


def test_a_reason_is_quoted_with_the_sentence_that_says_whose_it_is(shelf):
    told = "The glaze unit earned $3 million this year. The decrease in earnings was due to dearer cobalt."
    shelf.report(text(told, Section.MDA))
    assert lines(shelf.ask("why did earnings decrease?", intent=Intent.WHY)) == [told]


def test_what_charges_consisted_of_is_their_reason(shelf):
    told = "These charges consisted of $4 million for closing a kiln."
    shelf.report(text("Charges were higher this year.", Section.MDA), text(told, Section.MDA))
    assert lines(shelf.ask("why were charges higher?", intent=Intent.WHY))[0] == told


def test_a_reason_belongs_to_the_name_that_leads_in_its_list(shelf):
    told = "•Revenues decreased 9% due to cheap imports."
    listing = f"Wren — a small pot.\n•Revenues decreased 2% due to rain.\nHeron — a tall pot.\n{told}"
    draft = margin_draft(shelf.report(text(listing, Section.MDA)))
    assert lines(shelf.ask("why did Heron fall?", intent=Intent.WHY, draft=draft))[1] == told


def test_blame_asks_for_a_reason_and_shorthand_is_written_out(shelf):
    told = "General and administrative expenses increased, largely the result of a fine."
    shelf.report(text("General and administrative expenses are mostly wages.", Section.MDA), text(told, Section.MDA))
    assert lines(shelf.ask("G&A rose. What does management blame?"))[0] == told


def test_a_question_of_fact_is_not_answered_with_what_might_happen(shelf):
    told = "Firings declined 3% during the year."
    shelf.report(text("If growth in firings slows, we may suffer.", Section.MDA), text(told, Section.MDA))
    assert lines(shelf.ask("did firings show growth?"))[0] == told


def test_guidance_is_not_answered_with_what_was_reported(shelf):
    shelf.report(text("Gross margin was 40%. We expect to hire more potters.", Section.MDA))
    assert shelf.ask("gross margin guidance", intent=Intent.FIGURE, forward=True).status is Status.NOT_FOUND


def test_only_an_8k_is_quoted_where_a_figure_is_wanted(shelf):
    terms = "We may sell up to $50 million of stock to Hale Capital."

    def ask():
        plan = shelf.plan("how much stock can it sell to Hale?", intent=Intent.FIGURE, numeric=True)
        return terms_of_an_event(plan, shelf.retrieve(plan), shelf.library).draft

    shelf.report(text(terms, Section.MDA))
    assert ask() is None
    shelf.report(text(terms, Section.EVENT), form=Form.CURRENT)
    assert lines(ask()) == [terms]


def test_the_year_compared_with_is_not_the_year_explained(shelf):
    told = "Gross margin rose to 52% (2023: 51%) due to cheaper freight."
    shelf.report(text("Gross margin rose compared with 2022 due to clay.", Section.MDA), text(told, Section.MDA))
    assert lines(shelf.ask("why did gross margin rise?", intent=Intent.WHY, periods=(When(2024, 4, 12),)))[0] == told


def test_segments_are_compared_by_their_table(shelf):
    table = "Segment profit | 2024\nPots | 9\nTiles | (2)"
    shelf.report(text("Pots segment profit per unit was $3.", Section.MDA), text(table, Section.SEGMENTS, table=0))
    assert lines(shelf.ask("which segment had the worst profit?"))[0] == table


def test_the_basis_asked_for_is_preferred(shelf):
    told = "Adjusted earnings exclude the cost of closing a kiln."
    shelf.report(text("Diluted earnings exclude options.", Section.MDA), text(told, Section.MDA))
    assert lines(shelf.ask("what do earnings exclude?", bases=(Basis.ADJUSTED,)))[0] == told
