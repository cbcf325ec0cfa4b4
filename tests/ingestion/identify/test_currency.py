import pytest

from corpus.model.audience import PUBLIC
from corpus.model.document import Origin
from ingestion.blocks import Content
from ingestion.identify.currency import reporting_currency
from ingestion.identify.sample import Sample
from ingestion.item import Hints
from ingestion.reading import read
from tests.support.reports import Report
from tests.support.tables import blocks_from


def currency_of(html):
    (reading,) = read(html, Origin("report.html", PUBLIC), Hints())
    return reading.document.identity.currency


@pytest.mark.parametrize("ticker", ["QRMB", "NOK", "CHFX"])
def test_a_currency_code_in_a_ticker_is_not_the_currency(ticker):
    assert currency_of(Report("Quorra Marine", ticker).html()) == "USD"


def test_a_currency_code_before_figures_is():
    html = (
        Report("Quorra Marine", "QRRA").html().replace(b"Prices were", b"Orders reached CHF 410 million. Prices were")
    )
    assert currency_of(html) == "CHF"


@pytest.mark.parametrize(
    ("words", "head", "currency"),
    [
        ("", "TCHF", "CHF"),
        ("", "RM'000", "MYR"),
        ("", "in millions", ""),
        ("Its shares are listed on the ASX.", "$'000", "AUD"),
        ("The financial statements are presented in Singapore dollars.", "$'000", "SGD"),
        ("Its shares are listed on the ASX. Amounts are in US dollars.", "$'000", "USD"),
    ],
)
def test_the_currency_of_a_report_from_outside_the_united_states(words, head, currency):
    blocks = blocks_from(f"Quorra Marine makes boats. {words}\n\n{head} | 2024\nRevenue | 386")
    assert reporting_currency(Sample(Content(tuple(blocks)))) == currency
