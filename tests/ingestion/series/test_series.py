from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.model.audience import PUBLIC
from corpus.model.company import Issuer
from corpus.model.document import Form, Origin
from corpus.model.errors import InputError
from corpus.model.fact import Basis, Statement
from corpus.model.period import Period
from ingestion.item import Hints
from ingestion.series import is_series, read_series

PRICES = """Date,Open,High,Low,Close,Adj Close,Volume
2024-03-12,1210.50,1225.00,1201.25,1220.75,1218.10,1500300
2024-03-13,1220.00,1231.40,1215.00,1229.90,1227.23,980100
"""
CLOSES = [(date(2024, 3, 12), Decimal("1220.75")), (date(2024, 3, 13), Decimal("1229.90"))]


def read(text, file="GWKZ.csv"):
    (reading,) = read_series(text, Origin(file, PUBLIC))
    return reading


def values(reading, label="Close"):
    return [(fact.period.end, fact.value) for fact in reading.facts if fact.label == label]


def test_a_price_file_is_one_document_dated_by_its_last_row():
    reading = read(PRICES)
    document, volume = reading.document, reading.facts[-1]
    assert (document.form, document.identity.issuer.ticker, document.dated) == (Form.MARKET, "GWKZ", date(2024, 3, 13))
    assert [fact.label for fact in reading.facts[:6]] == ["Open", "High", "Low", "Close", "Adj Close", "Volume"]
    assert (volume.value, volume.unit, volume.period) == (980100, "shares", Period(date(2024, 3, 13)))
    assert (volume.statement, volume.quote) == (Statement.SERIES, PRICES.splitlines()[-1])
    assert (reading.facts[0].unit, reading.facts[0].decimals) == ("USD/share", 2)


@pytest.mark.parametrize(
    "text",
    [
        "Date;Close\n12.03.2024;1.220,75\n13.03.2024;1.229,90",
        "sep=;\r\nDatum;Close\r\n12/03/2024;1 220,75\r\n13/03/2024;1 229,9\r\n;\r\n",
        'Date,Close/Last\n3/13/24,"$1,229.90"\n3/12/24,"$1,220.75"',
        "Date\tClose*\nMar 13, 2024\t1,229.90\nMar 13, 2024\t0.25 Dividend\nMar 12, 2024\t1,220.75\n*Adjusted",
        "Prices, daily\nExported 2024-03-14\n\n,date,close\n,12-Mar-24,1220.75\n,13-Mar-24,1229.9\n,Average,1225.3",
        "Date,Close\n45363,1220.75\n45364,1229.9\n45365,null",
        "<TICKER>,<PER>,<DATE>,<CLOSE>\nGWKZ.US,D,20240312,1220.75\nGWKZ.US,D,20240313,1229.9",
        "Data,Zamkniecie\n2024-03-12,1220.75\n2024-03-13,1229.9\n2024-03-13,1229.90",
        "Price,Close\nTicker,GWKZ\nDate,\n2024-03-12 00:00:00-04:00,1220.75\n2024-03-13 00:00:00-04:00,1229.9",
    ],
)
def test_however_it_was_saved_the_prices_are_the_same(text):
    assert is_series(text)
    assert values(read(text)) == CLOSES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Close\n01/02/2024,5.5\n01/03/2024,5.6", "Line 2: 01/02/2024 could be day first or month first"),
        ("Date,Close\n13/02/2024,5.5\n02/14/2024,5.6", "not written like the others"),
        ("Date,Close\nJan-02,5.5\nJan-03,5.6", "cannot be told"),
        ("Date,Close\n2024-02-30,5.5", "Line 2: '2024-02-30' is not a date"),
        ("Date;Close\n2024-03-12;1.234\n2024-03-13;1.240", "Line 2: 1.234 could have a decimal mark"),
        ("Date;Close\n2024-03-12;12,5\n2024-03-13;12.75", "disagree"),
        ("Date,Close\n2024-03-12,12,5", "Line 2 has 3 cells"),
        (PRICES[:-30], "cut off"),
        ("Date,Close\n2024-03-12,#REF!", "Line 2: '#REF!' is not a number"),
        ("Date,Close\n2024-03-12,5.5\n2024-03-12,5.6", "Lines 2 and 3 give different values"),
        ("Date,Close\n2024-03-04,5\n2024-03-11,6\n2024-03-18,7\n2024-03-25,8", "weekly"),
        ("Date,Close\n", "no dated values"),
        ("observation_date,UNRATE\n2024-01-01,.", "Every value in the file is missing"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_place(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_volume_that_a_spreadsheet_rounded_is_left_out():
    assert values(read("Date,Close,Volume\n2024-03-12,5.5,1.23E+09"), "Volume") == []


def test_a_monthly_bar_is_not_the_price_on_the_first():
    reading = read("Date,Close\n2024-01-01,5\n2024-02-01,6\n2024-03-01,7\n2024-04-01,8")
    assert reading.facts[1].period == Period(date(2024, 2, 29), 1)


@pytest.mark.parametrize(
    ("title", "file", "ticker"),
    [
        ("", "gwkz_us_d.csv", "GWKZ"),
        ("", "GWKZ-B (1).csv", "GWKZ.B"),
        ("", "GWKZ_2024.csv", "GWKZ"),
        ("Gullwhistle Kiteworks (USD) (GWKZ)\n", "export.csv", "GWKZ"),
        ("Symbol:,GWKZ\n", "DATA.csv", "GWKZ"),
    ],
)
def test_the_ticker_comes_from_the_title_or_the_name(title, file, ticker):
    assert read(title + PRICES, file).document.identity.issuer.ticker == ticker


@pytest.mark.parametrize("file", ["data.csv", "Q3_prices.csv", "FY2024.csv", "prices_up.csv"])
def test_prices_of_no_known_company_need_a_hint(file):
    with pytest.raises(InputError, match="--company"):
        read(PRICES, file)
    (reading,) = read_series(PRICES, Origin(file, PUBLIC), Hints(Issuer("", "GWKZ")))
    assert reading.document.identity.issuer.ticker == "GWKZ"


@pytest.mark.parametrize(
    ("file", "unit"), [("GWKZ.L.csv", "in the listing's currency"), ("^spx_d.csv", "index points")]
)
def test_dollars_are_not_assumed_for_other_symbols(file, unit):
    assert read(PRICES, file).facts[0].unit == unit


def test_each_ticker_in_a_file_is_a_document():
    readings = read_series("Symbol,Date,Close\nAAAA,2024-03-12,5.5\nBBBB,2024-03-12,7.5", Origin("all.csv", PUBLIC))
    found = {reading.document.identity.issuer.ticker: reading.facts[0].value for reading in readings}
    assert found == {"AAAA": Decimal("5.5"), "BBBB": Decimal("7.5")}
    assert len({reading.document.part for reading in readings}) == 2


@pytest.mark.parametrize(
    ("text", "period", "value", "unit"),
    [
        ("observation_date,UNRATE\n2024-01-01,3.7\n2024-02-01,3.9", Period(date(2024, 2, 29), 1), "3.9", "percent"),
        ("DATE,UNRATE\n12/1/1968,3.4\n1/1/1969,3.5", Period(date(1969, 1, 31), 1), "3.5", "percent"),
        ("DATE,UNRATE\nDec-59,5.3\nJan-60,5.2", Period(date(1960, 1, 31), 1), "5.2", "percent"),
        ("DATE,GDP\n2024-01-01,100.125\n2024-04-01,101.250", Period(date(2024, 6, 30), 3), "101.25e9", "USD"),
        ("DATE,GDP_PC1\n2022-01-01,9.5\n2023-01-01,-0.5", Period(date(2023, 12, 31), 12), "-0.5", "percent"),
        ("DATE,DGS10\n2024-07-01,4.48\n2024-07-04,.", Period(date(2024, 7, 1)), "4.48", "percent"),
        ("observation_date,KITESOLD\n2024-01-06,17\n2024-01-13,19", Period(date(2024, 1, 13)), "19", "count"),
    ],
)
def test_an_economic_series_has_its_period_and_unit(text, period, value, unit):
    reading = read(text, "fredgraph.csv")
    last = reading.facts[-1]
    assert (last.period, last.value, last.unit, reading.document.identity.issuer) == (
        period,
        Decimal(value),
        unit,
        None,
    )


def test_series_side_by_side_keep_their_own_frequencies():
    text = "observation_date,UNRATE,GDP\n2024-01-01,3.7,100.5\n2024-02-01,3.9,\n2024-03-01,3.9,\n2024-04-01,3.9,101.5"
    readings = read_series(text, Origin("fredgraph.csv", PUBLIC))
    assert [(reading.facts[0].label, reading.facts[0].period.months) for reading in readings] == [
        ("UNRATE", 1),
        ("GDP", 3),
    ]


def test_a_memo_with_a_table_of_prices_is_not_a_series():
    assert not is_series("Our view\n| Date | Close |\n| 2024-03-12 | 5.5 |\n" + "We think that kites will sell.\n" * 9)


@settings(max_examples=80)
@given(
    st.dates(date(1990, 1, 1), date(2024, 1, 1)),
    st.lists(st.decimals("0.001", "99999", places=3), min_size=1, max_size=20),
    st.sampled_from(["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%y", "%d-%b-%y", "%B %d, %Y"]),
    st.sampled_from([",.", ".,", " ,"]),
)
def test_a_file_is_read_rightly_or_refused_but_never_misread(start, prices, spelling, marks):
    rows = [(start + timedelta(days=offset), price) for offset, price in enumerate(prices)]
    lines = [f"{day:{spelling}};{f'{price:,}'.translate(str.maketrans(',.', marks))}" for day, price in rows]
    try:
        assert values(read("\n".join(["Date;Close", *lines, ""]))) == rows
    except InputError as error:
        assert "settles it" in str(error)


RATES = "observation_date,FEDFUNDS\n2024-01-01,5.33\n2024-02-01,5.33\n2024-03-01,5.31\n"
QUOTED = 'Date,Close\n2024-03-12,"1,220.75"\n2024-03-13,"1,229.90"\n'


@pytest.mark.parametrize(
    "text",
    [
        *(PRICES[:-lost] for lost in range(2, 7)),
        *(RATES[:-lost] for lost in (2, 3, 4, 8)),
        *(QUOTED[:-lost] for lost in (2, 3, 6)),
        "Date;Close\n12.03.2024;1.220,75\n13.03.2024;1.229,90\n14.03.2024;1.231,4",
    ],
)
def test_a_file_cut_off_in_its_last_cell_is_refused(text):
    with pytest.raises(InputError, match="cut off in line"):
        read(text)


@pytest.mark.parametrize("text", [PRICES, RATES, QUOTED])
def test_a_whole_file_needs_no_last_line_break(text):
    assert read(text.rstrip()).facts == read(text).facts


def test_a_line_break_vouches_for_a_short_last_number():
    assert read(RATES.replace("5.31", "5.3")).facts[-1].value == Decimal("5.3")


@pytest.mark.parametrize(
    ("header", "file", "adjusted"),
    [
        ("Date,Close,Volume,Open", "gwkz_us_d.csv", ["Close", "Open"]),
        ("Data,Zamkniecie,Wolumen,Otwarcie", "GWKZ.csv", ["Close", "Open"]),
        ("Price,Close,Volume,Open\nTicker,GWKZ,GWKZ,GWKZ\nDate,,,", "export.csv", ["Close", "Open"]),
        ("Date,Close,Dividends,Stock Splits", "GWKZ.csv", ["Close"]),
        ("Price,Close,Volume,Adj Close\nTicker,GWKZ,GWKZ,GWKZ\nDate,,,", "export.csv", ["Adj Close"]),
        ("Date,Close,Volume,Open", "GWKZ.csv", []),
        ("Date,Close,Volume,Open", "^spx_d.csv", []),
    ],
)
def test_prices_that_their_vendor_adjusts_for_dividends_are_recorded_so(header, file, adjusted):
    facts = read(f"{header}\n2024-03-12,5.5,100,5.4\n", file).facts
    assert [fact.label for fact in facts if fact.basis is Basis.ADJUSTED] == adjusted


@pytest.mark.parametrize(
    "text",
    [
        "Ticker,GWKZ,GWKZ,LKFP,LKFP\nPrice,Open,Close,Open,Close\nDate,,,,\n2024-03-12,1,5.5,2,7.5\n",
        ",Open,Open,Close,Close\n,GWKZ,LKFP,GWKZ,LKFP\nDate,,,,\n2024-03-12,1,2,5.5,7.5\n",
        "Date,GWKZ,LKFP\n2024-03-11,5.4,7.4\n2024-03-12,5.5,7.5\n",
    ],
)
def test_tickers_side_by_side_each_get_their_own_closes(text):
    readings = read_series(text, Origin("export.csv", PUBLIC))
    closes = {reading.document.identity.issuer.ticker: values(reading)[-1][1] for reading in readings}
    assert closes == {"GWKZ": Decimal("5.5"), "LKFP": Decimal("7.5")}


@pytest.mark.parametrize("cells", [("1200300", "980100"), ("0.012", "-0.004")])
def test_volumes_and_returns_under_a_ticker_are_not_taken_for_its_closes(cells):
    with pytest.raises(InputError, match="does not look like closing prices"):
        read("Date,GWKZ\n2024-03-11,{}\n2024-03-12,{}\n".format(*cells))


@pytest.mark.parametrize("spelling", ["2024Q1", "2024-01", "Jan 2024", "1st January 2024", "Mon, 1. 1. 2024"])
def test_a_quarter_of_a_series_is_dated_in_many_ways(spelling):
    assert read(f'DATE,GDP\n"{spelling}",100.5\n').facts[0].period == Period(date(2024, 3, 31), 3)


def test_dates_may_stand_last_and_are_then_what_gets_cut():
    text = "Close,Date\n1220.75,2024-03-12\n1229.90,2024-03-13"
    assert values(read(text)) == CLOSES
    with pytest.raises(InputError, match="cut off in line 3"):
        read(text[:-1])


@pytest.mark.parametrize("heading", ["observation_date", "DATE"])
def test_a_column_of_remarks_is_no_series(heading):
    reading = read(f"{heading},UNRATE,Notes\n2024-01-01,3.7,checked\n2024-02-01,3.9,\n")
    assert [fact.value for fact in reading.facts] == [Decimal("3.7"), Decimal("3.9")]
