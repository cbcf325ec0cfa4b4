"""Score the table reader against inline XBRL.

    python benchmarks/table_oracle.py [--show wrong|missed] FILING.html...

Each filing is read with its tags ignored, and every tagged cell is then compared with what the reader made of it.
A cell is right if magnitude, unit and period all agree, missed if it gave no certain fact,
and otherwise wrong.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.model.dates import first_date
from corpus.model.document import Form, Identity
from corpus.model.fact import Fact, Statement
from corpus.model.period import FiscalPeriod, Period
from ingestion.blocks import Block, Content, Grid
from ingestion.readers.html import read_html
from ingestion.tables import parted, read_tables

DAYS_ADRIFT = 7
VERDICTS = ("right", "missed", "magnitude", "unit", "period", "length")


def identify(content: Content) -> Identity:
    """The identity that the cover's tags give, so that only the table reader is on trial."""
    focus = content.metadata.get("dei:DocumentFiscalPeriodFocus", "FY")
    end = first_date(content.metadata.get("dei:DocumentPeriodEndDate", ""))
    year = content.metadata.get("dei:DocumentFiscalYearFocus")
    quarter, months = (int(focus[1]), 3) if focus.startswith("Q") else (4, 12)
    return Identity(
        Form.ANNUAL if months == 12 else Form.QUARTERLY,
        period=Period(end, months) if end else None,
        fiscal=FiscalPeriod(int(year), quarter, months) if year else None,
    )


def without_tags(block: Block) -> Block:
    if not isinstance(block, Grid):
        return block
    rows = (replace(row, cells=tuple(replace(cell, tagged=None) for cell in row.cells)) for row in block.rows)
    return replace(block, rows=tuple(rows))


def judge(truth: Fact, read: Fact | None) -> str:
    """The first thing that differs. 'length' is a right end with a wrong length, or an instant for a duration."""
    if read is None or not read.is_certain:
        return "missed"
    if abs(read.value) != abs(truth.value):
        return "magnitude"
    if read.unit != truth.unit and truth.value and {read.unit, truth.unit} - {"count", "ratio"}:
        return "unit"
    if abs((read.period.end - truth.period.end).days) > DAYS_ADRIFT:
        return "period"
    return "right" if read.period.months == truth.period.months else "length"


def compare(blocks: Sequence[Block], identity: Identity) -> Iterator[tuple[Fact, Fact | None]]:
    """Each tagged cell, with the fact read from the same place without its tag."""
    blind = read_tables([without_tags(block) for block in blocks], identity)
    read = {(table.blocks.stop, fact.row, fact.cell): fact for table in blind for fact in table.facts}
    for table in read_tables(blocks, identity):
        for fact in table.facts:
            if fact.tag:
                yield fact, read.get((table.blocks.stop, fact.row, fact.cell))


def describe(fact: Fact | None) -> str:
    return f"{fact.value:f} {fact.unit} {fact.period.end}/{fact.period.months}" if fact else "nothing"


def summary(name: str, counts: Counter[str]) -> str:
    shares = "  ".join(f"{verdict} {counts[verdict]:>4}" for verdict in VERDICTS)
    return f"{name:<32} {counts['right'] / max(counts.total(), 1):6.1%} of {counts.total():>5}  {shares}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filings", nargs="+", type=Path)
    parser.add_argument("--show", choices=("wrong", "missed"), help="list these cells")
    arguments = parser.parse_args()
    everywhere: Counter[str] = Counter()
    in_statements: Counter[str] = Counter()
    for path in arguments.filings:
        content = read_html(path.read_text(errors="replace"))
        identity = identify(content)
        started = time.process_time()
        read_tables(content.blocks, identity)
        seconds = time.process_time() - started
        counts: Counter[str] = Counter()
        for truth, read in compare(parted(content.blocks), identity):
            verdict = judge(truth, read)
            counts[verdict] += 1
            in_statements[verdict] += truth.statement is not Statement.OTHER
            if arguments.show == (verdict if verdict in ("right", "missed") else "wrong"):
                place = f"table {truth.table}: {truth.label} / {truth.column}"
                print(f"  {verdict}: {place}: read {describe(read)}, tagged {describe(truth)}")
        print(f"{summary(path.name, counts)}  {seconds:.2f} CPU-s")
        everywhere += counts
    print(summary("primary statements", in_statements))
    print(summary("all tables", everywhere))


if __name__ == "__main__":
    main()
