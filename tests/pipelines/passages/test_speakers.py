import pytest

from pipelines.passages.speakers import speakers_meant
from tests.support.passages import said

CALL = [
    said("William Zabrowski", "Hello.", role="Chief Executive Officer"),
    said("Priya Nair", "With me is Sam Zabrowski.", role="CFO"),
    said("Priya Holt", "Why?", role="Stanmore Securities", exchange=1, asks=True),
]


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("Bill", {"William Zabrowski"}),
        ("Zab", {"William Zabrowski"}),
        ("Sam", {"William Zabrowski"}),
        ("Mr. Zabrowsky", {"William Zabrowski"}),
        ("the CEO", {"William Zabrowski"}),
        ("the chief financial officer", {"Priya Nair"}),
        ("Priya", {"Priya Nair"}),
        ("Priya Holt", {"Priya Holt"}),
        ("Stanmore", {"Priya Holt"}),
        ("management", {"William Zabrowski", "Priya Nair"}),
        ("analysts", {"Priya Holt"}),
        ("William Ortiz", set()),
    ],
)
def test_who_is_meant(asked, meant):
    assert speakers_meant([asked], CALL) == meant
