"""Score the sentence reader against the figures that inline XBRL tags in the same sentences.

    python benchmarks/sentence_oracle.py [--show OUTCOME] FILING.html...

The reader never sees the tags. A tag does not say whether its sentence speaks of a day or of the period that ends
on it, so either is right. Filers often tag an event with the report's period, which counts against the reader here.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from corpus.model.audience import PUBLIC
from corpus.model.display import currency_of
from corpus.model.document import Origin
from corpus.model.fact import Basis, Fact, Statement
from corpus.model.passage import Reading
from ingestion.item import Hints
from ingestion.reading import read
from pipelines.sentences import StatedFact, context_of, figures_in, sentences_with_amounts

DRIFT = timedelta(days=10)  # A 52-week year that is named, and not dated, ends within some days of its true end.


def outcome(tagged: Fact, found: Sequence[StatedFact]) -> str:
    size = abs(tagged.value)
    same = [fact for fact in found if size in (abs(fact.value), abs(fact.high or 0))]
    if not same:
        scaled = [fact for fact in found for power in (-9, -6, -3, 3, 6, 9) if abs(fact.value).scaleb(power) == size]
        return "no fact" if not scaled else "other scale" if scaled[0].scale_known else "scale unknown"
    timely = [fact for fact in same if is_same_period(fact, tagged)]
    if timely:
        is_money = currency_of(tagged.unit) or currency_of(timely[0].unit)
        return "other unit" if is_money and timely[0].unit != tagged.unit else "right"
    if same[0].basis is Basis.GUIDANCE:
        return "other period, guidance"
    return "other period, printed" if same[0].period_printed else "other period, inherited"


def is_same_period(fact: Fact, tagged: Fact) -> bool:
    lengths = {fact.period.months, tagged.period.months}
    return abs(fact.period.end - tagged.period.end) <= DRIFT and len(lengths - {0}) <= 1


def outcomes(reading: Reading) -> Iterator[tuple[str, Fact]]:
    context = context_of(reading.document, reading.passages)
    sentences = sentences_with_amounts(reading.document, reading.passages)
    for tagged in reading.facts:
        if tagged.tag and tagged.table is None and tagged.statement is not Statement.COVER and tagged.value:
            # The reader leaves out the mark of a footnote.
            own = [
                each
                for each in sentences
                if tagged.quote.endswith(each.text) and len(tagged.quote) < len(each.text) + 6
            ]
            found = [fact for each in own[:1] for measure in figures_in(each, context) for fact in measure]
            yield outcome(tagged, found), tagged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filings", nargs="+", type=Path)
    parser.add_argument("--show", metavar="OUTCOME", help="list the figures with this outcome")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for path in arguments.filings:
        for reading in read(path.read_bytes(), Origin(path.name, PUBLIC), Hints()):
            for name, tagged in outcomes(reading):
                counts[name] += 1
                if name == arguments.show:
                    print(f"{path.name}: {tagged.value:f} {tagged.unit}, {tagged.period}\n    {tagged.quote}")
    if not counts:
        parser.error("none of these files has a figure tagged in a sentence")
    for name, count in counts.most_common():
        print(f"{name:<26}{count:>6}{count / counts.total():>8.1%}")
    print(f"{'all':<26}{counts.total():>6}")


if __name__ == "__main__":
    main()
