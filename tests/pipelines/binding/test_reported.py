from decimal import Decimal

import pytest

from corpus.model.answer import Style
from corpus.model.document import Form
from corpus.model.fact import Fact, Statement
from tests.support.larkfield import ORRERY, document

FY24, FY23, Q2 = "in 2024", "in 2023", "in Q2 2025"
YEAR_END = "on December 31, 2024"
STAFF = (
    "As of December 31, 2024 and 2023, we had approximately 6,970 and 7,910 employees, respectively, of which "
    "approximately 890 and 900, respectively, were located in the United States."
)


def test_the_reply_is_a_lead_the_period_and_the_sentence(desk):
    answer = desk.holds(STAFF).ask("headcount")
    assert [(line.style, line.text) for line in answer.lines[:3]] == [
        (Style.LEAD, "Larkfield Pumps employees: approximately 6,970"),
        (Style.DETAIL, "As of December 31, 2024 (end of FY2024)"),
        (Style.QUOTE, STAFF),
    ]


@pytest.mark.parametrize(
    ("sentence", "topic", "periods", "values"),
    [
        (STAFF, "how many people work", [FY23], [7910]),
        ("We grew our workforce from 2,880 in fiscal 2023 to 3,160 employees in fiscal 2024.", "staff", [FY23], [2880]),
        (
            "We had 3,600 employees in 8 countries; 2,710 were engaged in research and development.",
            "R&D staff", [], [2710],
        ),
        (
            "Backlog rose 5% to $9.1 billion at December 31, 2024 from $8.7 billion at December 31, 2023.",
            "backlog", [FY23], [8.7e9],
        ),
        ("About 580 employees, or 9% of the total, were union represented.", "unionized employees", [], [580]),
        ("Revenue was $5 million, compared with $4 million in 2023.", "revenue", [FY23], [4e6]),
        ("$17 million remained available for future share repurchases.", "buyback authorization left", [], [17e6]),
        ("The ratio of our CEO's pay to that of the median employee was 32:1.", "CEO pay ratio", [], [32]),
        ("As I said in Q2, revenue for the year was $5 million.", "revenue", [FY24], [5e6]),
        ("We operate 412 stores in 12 states.", "how many stores", [], [412]),
        ("Sales to one customer were 23% of total revenue.", "% of revenue from biggest customer", [FY24], [23]),
        ("We have leases that have not yet commenced of $310 million.", "leases not yet started", [], [310e6]),
        ("In 2024, we deployed 3.4 GWh of storage products.", "storage GWh deployed", [FY24], [3.4]),
        ("We had a net loss of $12 million in 2024.", "net income", [FY24], [-12e6]),
        ("Valve revenue and pump revenue were $5 million and $8 million, respectively.", "pump revenue", [], [8e6]),
        ("Comparable sales decreased 2.1% in 2024.", "same store sales growth", [FY24], [-2.1]),
    ],
)  # fmt: skip
def test_a_stated_figure_is_found(desk, sentence, topic, periods, values):
    assert [desk.holds(sentence).likeliest(topic, *periods)] == values


@pytest.mark.parametrize(
    ("sentence", "topic", "periods"),
    [
        (STAFF, "headcount", ["in 2022"]),
        (STAFF, "employees in Chile", []),
        ("Approximately 580 employees were covered by collective bargaining agreements.", "headcount", []),
        ("We had 210 part-time employees.", "headcount", []),
        ("We opened 14 stores in 2024.", "how many stores", [FY24]),
        ("Valve revenue was $5 million.", "revenue", []),
        ("In Chile, revenue was $5 million.", "revenue", []),
        ("Revenue was $5 million, driven by valves.", "valve revenue", []),
        ("Revenue increased $5 million.", "revenue", []),
        ("Revenue increased by $5 million in 2024.", "revenue", [FY24]),
        ("Deferred revenue was $5 million.", "revenue", []),
        ("Revenue in the fourth quarter of 2024 was $5 million.", "revenue", [FY24]),
        ("In December 2024, revenue was $5 million.", "revenue", [FY24]),
        ("Revenue since 2020 was $5 million.", "revenue", []),
        ("Adjusted operating income was $5 million.", "operating income", []),
        ("Excluding the settlement, net income was $5 million.", "net income", []),
        ("Cloud revenue was $9 million and operating income was $2 million.", "operating income", []),
        ("We expect revenue to be $5 million.", "revenue", []),
        ("We ended the year with $157 million in cash and marketable securities.", "cash", []),
        ("Valve revenue was 4.6 million, up 6%.", "how many valves sold", []),
        ("One customer accounted for 19% of accounts receivable.", "% of revenue from largest customer", []),
        ("In fiscal 2025, we estimate capital expenditures of $65 million.", "capex", []),
        ("That business generated revenue of $9 million.", "revenue", []),
        ("Revenue was $2 million above our guidance.", "revenue", []),
        ("About 580 employees, or 9% of the total, were union represented.", "headcount", []),
        ("We had 90 customers with annual sales of more than $100,000.", "how many customers", []),
        ("Two customers accounted for 14% and 11% of receivables.", "how many customers", []),
        ("We had $57 million in cash, cash equivalents, and marketable securities.", "cash", []),
        ("The estimated fair value of debt was $7.4 billion.", "debt", []),
        ("As of December 31, 2024, share repurchases totaled $50 million.", "buybacks", [FY24]),
        ("Revenue was $46 million, up 6% from Q3.", "revenue growth", []),
        ("Backlog was $5 million and $8 million.", "backlog", []),
    ],
)
def test_a_near_miss_is_declined(desk, sentence, topic, periods):
    assert desk.holds(sentence).values(topic, *periods) is None


def test_under_a_segments_heading_a_bare_revenue_is_the_segments(desk):
    desk.holds(
        {"text": "Second-quarter revenue was $41 million, up 5%.", "heading": "Highlights > Marine"},
        form=Form.RELEASE,
        year=2025,
        quarter=2,
    )
    assert (desk.values("revenue", Q2), desk.values("marine revenue", Q2)) == (None, [41e6])


def test_a_speaker_who_has_turned_to_a_segment_speaks_of_it(desk):
    desk.holds("Next, the Marine segment. Operating income was $7 million.", form=Form.CALL, year=2025, quarter=2)
    assert desk.values("operating income", Q2) is None


def test_a_count_on_a_call_belongs_to_the_product_just_named(desk):
    desk.holds("Demand for Pump Watch is strong. We now have 1.8 million subscribers.", form=Form.CALL)
    assert desk.likeliest("how many Pump Watch subs") == 1.8e6


def test_under_the_heading_of_a_segment_that_the_tables_name_even_a_total_is_a_part(desk):
    row = Fact("Marine", Decimal(1), "USD", document().identity.period, "Marine 1", title="Sales by segment")
    desk.holds({"text": "Total backlog was $64 million.", "heading": "Marine > Backlog"}, facts=(row,))
    assert (desk.values("backlog"), desk.values("marine backlog")) == (None, [64e6])


def test_an_amount_without_its_scale_is_given_as_printed_with_no_currency(desk):
    row = Fact("Cash", Decimal("1e6"), "USD", document().identity.period, "Cash 1", 6, statement=Statement.BALANCE)
    figure = desk.holds("Our backlog was $618,538.", facts=(row,)).ask("backlog").figures[0]
    assert (figure.shown, figure.unit) == ("618,538", "number")


def test_a_prospectus_states_its_offering_in_a_table_of_paragraphs(desk):
    text = (
        "Use of proceeds | We estimate that the net proceeds from this offering will be approximately $22,500,000, "
        "or approximately $26,000,000 if the underwriters exercise their option in full."
    )
    assert desk.holds({"text": text, "table": 0}, form=Form.REGISTRATION).likeliest("net proceeds") == 22.5e6


def test_an_analysts_figure_is_not_the_companys(desk):
    desk.holds({"text": "Backlog was $9 million.", "asks": True}, form=Form.CALL)
    assert desk.values("backlog") is None


def test_figures_spoken_on_a_call(desk):
    desk.holds(
        "We are pleased to report revenue of 94.9 million, up 6% year over year. We took a one-time tax charge. "
        "When we exclude this one-time charge, net income was $25 million, and diluted earnings per share were $1.64.",
        "Capital expenditures, including finance leases, were $22.6 million, in line with expectations.",
        form=Form.CALL, year=2025, quarter=2,
    )  # fmt: skip
    assert (desk.likeliest("revenue", Q2), desk.likeliest("revenue growth", Q2)) == (94.9e6, 6)
    assert desk.likeliest("capex incl finance leases", Q2) == 22.6e6
    assert desk.likeliest("EPS ex the tax charge", Q2) == 1.64
    assert desk.values("EPS ex restructuring", Q2) is None


def test_each_basis_gets_its_own_figure(desk):
    desk.holds("GAAP and non-GAAP gross margins were 72.4% and 72.7%, respectively.", form=Form.RELEASE)
    assert desk.values("gross margin") == [72.4]
    assert desk.values("non-GAAP gross margin") == [72.7]


def test_with_no_period_the_newest_is_given_and_a_filing_outranks_a_call(desk):
    desk.holds("Backlog was $7 billion.", year=2023).holds("Backlog was $9.14 billion.")
    desk.holds("Backlog was $9 billion.", form=Form.CALL)
    assert desk.values("backlog") == [9.14e9]


def test_companies_are_ranked_on_figures_that_they_state(desk):
    desk.holds("We had 500 employees.").holds("We employed 800 people and operated 9 stores.", issuer=ORRERY)
    assert desk.values("rank it and Orrery by headcount") == [800, 500]


def test_a_pace_is_not_a_level(desk):
    desk.holds("In 2024, shipment volume slowed to 6%.")
    assert not desk.values("shipment volume", FY24)
