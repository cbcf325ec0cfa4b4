from datetime import date
from decimal import Decimal

import pytest

from corpus.model.errors import InputError
from corpus.model.fact import Statement
from corpus.model.period import Period
from ingestion.blocks import Heading, Paragraph, block_text
from ingestion.readers.html import read_html
from ingestion.tables import read_tables, sentence_facts
from tests.support.tables import ANNUAL

RESOURCES = """<div style="display:none"><ix:header>
<ix:hidden><ix:nonNumeric name="dei:DocumentType" contextRef="year">10-K</ix:nonNumeric></ix:hidden><ix:resources>
<xbrli:context id="year"><xbrli:entity><xbrli:segment>
<xbrldi:explicitMember dimension="us-gaap:SegmentAxis">orr:PumpsMember</xbrldi:explicitMember></xbrli:segment>
</xbrli:entity><xbrli:period><xbrli:startDate>2024-01-01</xbrli:startDate><xbrli:endDate>2024-12-31</xbrli:endDate>
</xbrli:period></xbrli:context>
<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>
<xbrli:unit id="pure"><xbrli:measure>xbrli:pure</xbrli:measure></xbrli:unit>
<xbrli:unit id="each"><xbrli:divide><xbrli:unitNumerator><xbrli:measure>iso4217:EUR</xbrli:measure>
</xbrli:unitNumerator><xbrli:unitDenominator><xbrli:measure>xbrli:shares</xbrli:measure></xbrli:unitDenominator>
</xbrli:divide></xbrli:unit></ix:resources></ix:header></div>"""


def tag(text, attributes='unitRef="usd"', name="us-gaap:IncomeTaxExpenseBenefit"):
    return f'<ix:nonFraction name="{name}" contextRef="year" {attributes}>{text}</ix:nonFraction>'


def texts(html):
    return [block_text(block) for block in read_html(html).blocks]


@pytest.mark.parametrize(
    ("text", "attributes", "value", "unit"),
    [
        ("1,204.5", 'unitRef="usd" scale="6" sign="-"', "-1204500000", "USD"),
        ("—", 'unitRef="usd" format="ixt:fixed-zero"', "0", "USD"),
        ("twenty-one", 'unitRef="usd" scale="3" format="ixt-sec:numwordsen"', "21000", "USD"),
        ("1.002,41", 'unitRef="each" format="ixt:num-comma-decimal"', "1002.41", "EUR/share"),
        ("46.2", 'unitRef="pure" scale="-2"', "46.2", "percent"),
    ],
)
def test_tagged_figures_in_prose(text, attributes, value, unit):
    (paragraph,) = read_html(
        f"{RESOURCES}<p>We grew. It came to {tag(text, attributes)} in all. So it goes.</p>"
    ).blocks
    (fact,) = sentence_facts(paragraph)
    assert (fact.value, fact.unit, fact.quote) == (Decimal(value), unit, f"It came to {text} in all.")
    assert (fact.period, fact.tag.dimensions) == (
        Period(date(2024, 12, 31), 12),
        (("us-gaap:SegmentAxis", "orr:PumpsMember"),),
    )


def test_a_tagged_cell_keeps_the_printed_sign_and_its_tag_the_taxonomys():
    cell = tag("2,164", 'unitRef="usd" scale="3"')
    html = f"{RESOURCES}<table><tr><td>Sales</td><td>9</td></tr><tr><td>Tax</td><td>({cell})</td></tr></table>"
    _, fact = read_tables(read_html(html).blocks, ANNUAL)[0].facts
    assert (fact.value, fact.tag.value, fact.scale) == (-2_164_000, 2_164_000, 3)


def test_cover_tags_are_metadata_and_cover_facts():
    content = read_html(f"{RESOURCES}<p>Float: ${tag('5', name='dei:EntityPublicFloat')}</p>")
    assert content.metadata == {"dei:DocumentType": "10-K"}
    assert [(f.label, f.statement) for f in sentence_facts(content.blocks[0])] == [
        ("Entity public float", Statement.COVER)
    ]


def test_a_tag_with_no_context_is_ignored():
    assert read_html(f"<p>Tax was {tag('5')}.</p>").blocks == (Paragraph("Tax was 5."),)


def test_raised_marks_are_left_out_except_where_they_start_a_footnote():
    html = """<p>Costs of 512<span style="position:relative;top:-4pt">2</span> on the 4<sup>th</sup><sup>(a)</sup><br>
    <sup>2</sup>Includes rent.</p>"""
    assert texts(html) == ["Costs of 512 on the 4th", "2 Includes rent."]


def test_headings():
    html = """<div><b>ITEM&#160;1A. RIS</b><b>K FACTORS</b></div><p style="font-style:italic">Weather</p>
    <p><b>Note 6. Goodwill.</b> None was impaired.</p>
    <p><b>A drought in the one valley where we grow our seed could leave us with too little of it to sell.</b></p>"""
    *blocks, risk = read_html(html).blocks
    assert blocks == [
        Heading("ITEM 1A. RISK FACTORS", level=1),
        Heading("Weather", level=3),
        Heading("Note 6. Goodwill."),
        Paragraph("None was impaired."),
    ]
    assert risk.emphatic


def test_spans_and_indents():
    html = """<table><tr><td rowspan="2">Name</td><td colspan="2">Year</td></tr><tr><td>2024</td><td>2023</td></tr>
    <tr><td style="padding:0 0 0 12pt"><b>Rent</b></td><td></td><td>5</td></tr></table>"""
    (grid,) = read_html(html).blocks
    assert [[(cell.left, cell.right) for cell in row.cells] for row in grid.rows] == [
        [(0, 1), (1, 3)],
        [(1, 2), (2, 3)],
        [(0, 1), (2, 3)],
    ]
    assert (grid.rows[2].indent, grid.rows[2].bold) == (12, True)


def test_tables_that_only_lay_out_prose():
    html = """<table><tr><td><b>Item 2.</b></td><td><b>Properties</b></td></tr></table>
    <table><tr><td>•</td><td>Two farms</td></tr><tr><td>(1)</td><td>Leased</td></tr></table>"""
    assert read_html(html).blocks == (Heading("Item 2. Properties"), Paragraph("• Two farms"), Paragraph("(1) Leased"))


def test_page_furniture_is_dropped_and_broken_paragraphs_joined():
    bodies = ["We breed seed for growers in many countries, and sell most of it", "through dealers.", "One.", "Two."]
    pages = [f"<p>Table of Contents</p><p>{body}</p><p>Orrery | 10-K | {n}</p>" for n, body in enumerate(bodies)]
    assert texts("<hr>".join(pages)) == [f"{bodies[0]} {bodies[1]}", "One.", "Two."]


def test_a_web_page_loses_its_site_and_keeps_its_date():
    content = read_html("""<html><head><title>Orrery reports</title>
    <meta property="article:published_time" content="2025-07-29T16:20:00Z"></head><body><nav>Home</nav>
    <script>track()</script><h1>Results</h1><p hidden>Subscribe</p><footer>Legal</footer></body></html>""")
    assert content.blocks == (Heading("Results", level=1),)
    assert content.metadata == {"title": "Orrery reports", "created": "2025-07-29"}


def test_a_preformatted_table_is_read():
    html = """<pre>
(in millions)             2024      2023
Revenue                $   900   $   800
Net income                 200       150
</pre>"""
    assert [fact.value for fact in read_tables(read_html(html).blocks, ANNUAL)[0].facts][-1] == 150_000_000


def test_absolutely_positioned_text_is_set_into_rows():
    rows = [("(in millions)", "2024", "2023"), ("Revenue", "$900", "$800"), ("Net income", "200", "150")]
    cells = [
        f'<div style="position:absolute;top:{20 * row}px;left:{left}px;font-size:10pt">{text}</div>'
        for row, texts_of_row in enumerate(rows)
        for left, text in zip((0, 400, 500), texts_of_row, strict=True)
    ]
    facts = read_tables(read_html("".join(reversed(cells))).blocks, ANNUAL)[0].facts
    assert (facts[-1].label, facts[-1].period.end.year, facts[-1].value) == ("Net income", 2023, 150_000_000)


@pytest.mark.parametrize("depth", [300, 5000])
def test_nesting_has_a_limit(depth):
    with pytest.raises(InputError, match="nested"):
        read_html("<div>" * depth + "deep")


def test_an_empty_page_has_no_blocks():
    assert read_html(" \n").blocks == ()
