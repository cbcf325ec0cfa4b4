"""Whatever a table holds, reading it neither fails nor makes a figure up."""

from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.model.display import show_amount
from corpus.model.document import Form, Identity
from ingestion.blocks import Cell, Grid, Paragraph, Row
from ingestion.tables import parted, read_tables
from ingestion.tables.text.numbers import read_figure
from ingestion.tables.text.period_text import read_wording
from ingestion.tables.text.scale_notes import read_label, read_scale
from tests.support.tables import ANNUAL, QUARTERLY

PIECES = (
    "2024", "2023", "1950", "2099", "0", "1", "2", "12", "29", "30", "31", "99", "000", "1,000", "1.234,5", "(12)",
    "-", "–", "/", ".", ",", "(", ")", "%", "$", "€", "'", "’", ":", "*", "?", "¤", "¶", " ", " ", " ", "to",
    "through", "Feb", "December", "Q1", "H2", "FY", "months", "weeks", "Year", "ended", "As of", "EUR", "RM", "R",
    "m", "T", "k", "p", "cents", "in", "millions", "crore", "Total", "Note", "Change", "Balance at", "per share",
    "shares", "Revenue", "Thereafter", "outlook", "Consolidated balance sheet", "٣", "²", "İ", "ß",
)  # fmt: skip
CELLS = (
    "2024", "2023", "2030", "Q1 2024", "31.12.2024", "Apr-Jun", "1.1.-31.12.2023", "February 29",
    "Balance at 1 January", "Total", "Revenue", "Employees", "£m", "Cents", "Note", "Group", "Company", "Change",
    "%", "$", "100", "1,204", "(7.5)", "—", "31.4p", "5%", "3 months", "1 - 2%", "Consolidated income statement",
)  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).map(str.strip).filter(bool)
ROWS = st.lists(st.sampled_from(CELLS) | st.just("") | TEXTS, min_size=1, max_size=6)
IDENTITIES = (ANNUAL, QUARTERLY, Identity(Form.TEAM, currency=""), Identity(Form.DECK, published_on=date(2024, 2, 29)))
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def grid_of(rows, spans):
    width = 1 if spans else 60
    cells = ([Cell(text, at * width, (at + 1) * width) for at, text in enumerate(row) if text] for row in rows)
    return Grid(tuple(Row(tuple(row)) for row in cells if row), spans=spans)


@QUICK
@given(TEXTS)
def test_any_text_has_a_reading(text):
    assert all(0 < months <= 300 for months in read_wording(text).spans)
    assert read_scale(text).amounts in (None, 0, 3, 5, 6, 7, 9, 12)
    assert len(read_label(text)[0]) <= 12 * len(text)
    figure = read_figure(text)
    assert figure is None or figure.number.is_finite()


@QUICK
@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from([",.", ".,", "’.", "\N{NARROW NO-BREAK SPACE},"]))
def test_a_number_reads_the_same_however_it_is_grouped(number, marks):
    printed = f"{number:,}".translate(str.maketrans(",.", marks))
    assert read_figure(printed, decimal_comma=marks[1] == ",").number == number


@QUICK
@given(TEXTS, st.lists(ROWS, min_size=1, max_size=7), st.booleans(), st.sampled_from(IDENTITIES))
def test_every_fact_of_any_grid_is_printed_in_its_row(caption, rows, spans, identity):
    for table in read_tables(parted([Paragraph(caption), grid_of(rows, spans)]), identity):
        for fact in table.facts:
            digits = "".join(map(str, fact.value.normalize().as_tuple().digits))
            printed = "".join(str(int(letter)) for letter in fact.quote if letter.isdecimal())
            assert fact.value == Decimal(0) or digits in printed
            assert show_amount(fact.value, fact.unit, fact.scale, fact.decimals)
            assert fact.scale_known or not fact.scale
