"""Reports in several files, fetched from EDGAR or added a file at a time."""

import pytest

from corpus.model.audience import Audience
from corpus.model.document import Origin
from ingestion.item import Item

TERMINAL = Audience.terminal()
CONTEXTS = """<div style="display:none"><ix:header><ix:resources>
<xbrli:context id="year"><xbrli:period><xbrli:startDate>2024-07-01</xbrli:startDate>
<xbrli:endDate>2025-06-30</xbrli:endDate></xbrli:period></xbrli:context>
<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit></ix:resources></ix:header></div>"""


def main(form="10-K", more=""):
    return f"""<html><body>{more}<p>FORM {form}</p><p>For the fiscal year ended June 30, 2025</p>
<p>Gullwhistle Kiteworks, Inc.</p><p>(Exact name of registrant as specified in its charter)</p>
<p>We make kites. Our financial statements are filed as an exhibit to this report.</p></body></html>"""


def statements(revenue=484, *, tagged=False, more=""):
    tag = '<ix:nonFraction name="us-gaap:Revenues" contextRef="year" unitRef="usd" scale="6">{}</ix:nonFraction>'
    rows = [("", 2025, 2024), ("Revenue", tag.format(revenue) if tagged else revenue, 431), ("Net income", 54, 47)]
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"""<html><body>{more}<p><b>CONSOLIDATED STATEMENTS OF INCOME</b></p><p>(In millions of U.S. dollars)</p>
<p>Years ended June 30,</p><table>{table}</table></body></html>"""


@pytest.fixture
def fetch(sources, edgar, ingest, library):
    """Files a report and ingests it. Gives what the user is told, and the revenues of 2025 with their tags."""

    def run(form, page, exhibits):
        edgar.file(form, "2025-08-22", "2025-06-30", page, exhibits=exhibits)
        (outcome,) = ingest(sources.items("GWKZ", TERMINAL, years=[2025]))
        facts = library.facts(outcome.documents[0].id, TERMINAL)
        revenues = [fact for fact in facts if fact.label == "Revenue" and fact.period.end.year == 2025]
        return outcome.message, [(fact.value / 10**6, fact.tag and fact.tag.concept) for fact in revenues]

    return run


@pytest.mark.parametrize("kind", ["EX-13", "EX-99.1", "10-K", "EX-15.2"])
def test_tagged_statements_in_any_file_are_read_by_the_contexts_of_the_main_one(fetch, kind):
    exhibits = {kind: statements(tagged=True), "EX-99.2": statements(999)}
    assert fetch("10-K", main(more=CONTEXTS), exhibits) == (
        "Gullwhistle Kiteworks 10-K, FY2025",
        [(484, "us-gaap:Revenues")],
    )


def test_the_main_file_is_read_by_the_contexts_of_an_exhibit(fetch):
    page = statements(tagged=True, more="<p>FORM 10-K</p>")
    assert fetch("10-K", page, {"EX-13": main(more=CONTEXTS)})[1] == [(484, "us-gaap:Revenues")]


@pytest.mark.parametrize(
    ("form", "kind"), [("40-F", "EX-1"), ("40-F", "EX-2"), ("40-F", "EX-99.6"), ("10-K", "EX-99.1"), ("10-K", "10-K")]
)
def test_untagged_statements_are_found_where_each_form_keeps_them(fetch, form, kind):
    assert fetch(form, main(form), {kind: statements()})[1] == [(484, None)]


@pytest.mark.parametrize(
    ("form", "page", "kind", "revenues"),
    [
        ("10-K", statements(more="<p>FORM 10-K</p>"), "EX-99.1", [(484, None)]),
        ("10-K/A", main("10-K/A"), "EX-99.1", []),
        ("20-F", main("20-F"), "EX-1", []),
    ],
    ids=["beside its own", "in an amendment", "in the articles of a 20-F"],
)
def test_another_companys_statements_are_not_taken_for_the_filers(fetch, form, page, kind, revenues):
    assert fetch(form, page, {kind: statements(999)})[1] == revenues


def test_a_report_without_its_statements_says_so_and_does_not_hide_the_file_that_has_them(ingest, library):
    def add(name, page):
        (outcome,) = ingest([Item(page.encode(), Origin(name, TERMINAL.upload_scopes))])
        return outcome.message

    assert "no financial statements" in add("main.htm", main())
    whole = main().replace("</body></html>", statements().removeprefix("<html><body>"))
    assert add("ex13.htm", whole) == "Gullwhistle Kiteworks 10-K, FY2025"
    assert {document.origin.file for document in library.catalog(TERMINAL).documents} == {"main.htm", "ex13.htm"}
