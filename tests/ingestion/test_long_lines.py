"""A very long line costs the rest of the document nothing."""

import pytest

from corpus.model.audience import PUBLIC
from corpus.model.document import Origin
from ingestion.item import Hints
from ingestion.reading import read

REPORT = """FORM 10-K
For the fiscal year ended December 31, 2024
Marlowe Kettle Co.

CONSOLIDATED STATEMENTS OF INCOME
(In millions)
                 2024      2023
Revenue           120       130
Net income         12        13

The readings of our gauges follow, as they came from the meter at the works, with nothing left out.

                 2024      2023
Steam               5         6
Water {}
Gas                 7         8
"""


@pytest.mark.parametrize("numbers", ["1,234  ", "12.5\t", "1,234,", "1"])
def test_a_report_with_200_kilobytes_of_numbers_on_one_line_is_read(numbers):
    line = numbers * (200_000 // len(numbers))
    (reading,) = read(REPORT.format(line).encode(), Origin("a", PUBLIC), Hints())
    assert [fact.value for fact in reading.facts if fact.label == "Revenue"] == [120e6, 130e6]
