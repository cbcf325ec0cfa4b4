import pytest

from corpus.model.document import Form

FY24, MAY = "in 2024", "in May 2024"
APPROVED = "In May 2024, our board approved a $40 million share repurchase program."
CHARGE = "In 2024 we recorded an impairment charge of $9 million ($7 million after tax) on the Heron trademark."


@pytest.mark.parametrize(
    ("text", "topic", "periods", "value"),
    [
        (APPROVED, "how big a buyback did the board authorize", [MAY], 40e6),
        ("We entered into a five-year $75 million unsecured revolving credit facility.", "revolver size", [], 75e6),
        ("In May 2024, we acquired Valvo at a purchase price of $12 million.", "Valvo deal cost", [], 12e6),
        ("In 2024, we paid Valvo a termination fee of $3 million.", "breakup fee paid to Valvo", [FY24], 3e6),
        ("About $3 million of the $9 million repurchase authorization remained.", "buyback left", [], 3e6),
        ("U.S. comparable sales were up 6.6%, or 7.9% excluding fuel.", "US comps", [FY24], 6.6),
        ("In terms of our income taxes, our tax rate was 26.2%.", "tax rate", [FY24], 26.2),
        (CHARGE, "Heron write-down, pre-tax", [FY24], 9e6),
        ("Marine ARR exiting 2024 was $8 million, growing over 30%.", "Marine ARR", [FY24], 8e6),
        ("The Marine segment earned a stellar 13% operating margin.", "Marine operating margin", [FY24], 13),
    ],
)
def test_terms_and_events_are_read(desk, text, topic, periods, value):
    assert desk.holds(text).likeliest(topic, *periods) == value


@pytest.mark.parametrize(
    ("text", "topic", "periods"),
    [
        (APPROVED, "how big a buyback did the board authorize", ["in August 2024"]),
        (APPROVED, "how much of the authorized buyback is left", []),
        ("We have a $75 million revolving credit facility.", "amount drawn on the revolver", []),
        (CHARGE, "impairment", [FY24]),
        (APPROVED.replace("2024", "2019"), "how big a buyback did the board authorize", []),
        ("We have a $75 million revolving facility. We also have a $9 million revolving facility.", "revolver", []),
        ("No single customer accounted for more than 10% of revenue.", "% of revenue from largest customer", []),
        ("In 2024, 5 suppliers represented about 53% of our purchases.", "how many suppliers", []),
        ("We increased our quarterly dividend to $0.20 per share in May 2020.", "quarterly dividend", []),
        ("Dividends declared totaled $0.50 per share for each quarter in 2024.", "dividends declared", [FY24]),
        ("They allege that we infringe the ’774 patent.", "how many patents", []),
        ("She has published widely and holds 14 patents.", "how many patents", []),
        ("Marine profit fell, driven by $2 million of write-offs and $1 million of severance.", "severance", []),
        ("We made a $5 million pension contribution in the first half of last year.", "pension contribution", []),
        ("A total of 30 of our stores, or 9% of our store count, were in Canada.", "how many stores", []),
        ("We have 90 stores in the U.S. (including Guam), Canada, and Mexico.", "how many US stores", []),
    ],
)
def test_their_near_misses_are_not(desk, text, topic, periods):
    assert desk.holds(text).values(topic, *periods) is None


def test_an_offering_tells_the_company_from_its_selling_holders(desk):
    desk.holds(
        "We are selling 1,000,000 shares, and the selling stockholders are selling 4,500,000 shares.",
        form=Form.REGISTRATION,
    )
    assert desk.likeliest("how many shares are the selling stockholders offering") == 4.5e6


def test_pay_agreed_in_an_8k_is_dated_by_the_filing(desk):
    desk.holds("Ms. Marsh will receive a signing bonus of $50,000.", form=Form.CURRENT, quarter=1)
    assert desk.likeliest("sign-on bonus", "in April 2024") == 50e3
    assert desk.values("sign-on bonus", "in September 2024") is None


def test_the_worldwide_figure_is_not_that_of_the_region_before_it(desk):
    desk.holds("Our Canada renewal rate was 92%, and the worldwide rate was 90%.")
    assert desk.likeliest("Canada renewal rate") == 92


def test_months_reported_after_the_last_full_year_are_not_guidance(desk):
    desk.holds("Revenue for the six months ended June 30, 2025 increased 22%.", form=Form.REGISTRATION)
    assert desk.values("revenue growth guidance") is None
