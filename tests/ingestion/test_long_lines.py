"""A very long line takes time in proportion to its length, and costs the rest of the document nothing."""

import time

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


def cpu_seconds(numbers, size):
    line = numbers * (size // len(numbers))
    started = time.process_time()
    (reading,) = read(REPORT.format(line).encode(), Origin("a", PUBLIC), Hints())
    assert [fact.value for fact in reading.facts if fact.label == "Revenue"] == [120e6, 130e6]
    return time.process_time() - started


@pytest.mark.parametrize("numbers", ["1,234  ", "12.5\t", "1,234,", "1"])
def test_twenty_times_the_numbers_are_far_from_four_hundred_times_the_work(numbers):
    assert cpu_seconds(numbers, 200_000) < 80 * cpu_seconds(numbers, 10_000)
