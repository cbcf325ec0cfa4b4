"""Count the operands of people's questions that the table reader stores as facts.

    python benchmarks/operand_recall.py [--show] CASES.jsonl DOCUMENTS

A case tagged `table` gives its annotator's working in `evidence`, as in '(21,956-33,045)/33,045 = -33.56 percent'. Each
number there that a table of the document prints is an operand. It is recalled if a fact holds it, in the scale of the
answer where that has one, and for a year that the question names where it names any.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from corpus.model.document import Origin
from corpus.model.fact import Fact
from corpus.model.passage import Reading
from ingestion.blocks import Grid
from ingestion.item import Hints
from ingestion.reading import read, read_content

NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?|\.\d+")
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
SCALES = {"thousand": 3, "million": 6, "billion": 9}
VERDICTS = ("recalled", "no fact", "scale", "year")


def numbers(text: str) -> set[Decimal]:
    return {Decimal(digits.replace(",", "")) for digits in NUMBER.findall(text)}


def printed_numbers(data: bytes) -> set[Decimal]:
    """The numbers that are all of a cell, signs and units aside. Years are left out."""
    grids = (block for block in read_content(data).blocks if isinstance(block, Grid))
    cells = (cell.text for grid in grids for row in grid.rows for cell in row.cells)
    figures = (text for text in cells if sum(map(str.isalpha, text)) < 8 and not YEAR.search(text))
    return {number for text in figures for number in numbers(text)}


def operands(evidence: str, printed: set[Decimal]) -> Iterator[Decimal]:
    working, _, answer = evidence.partition(": ")[2].rpartition(" = ")
    constants = {1, 2, 3, 4, 5, 100, 1000} if working != "printed" else set()
    yield from (numbers(answer if working == "printed" else working) & printed) - constants


def names_year(fact: Fact, years: set[int], reading: Reading) -> bool:
    """A change in a year takes the year before as well, and a schedule keeps the year due in its words."""
    calendar = reading.document.identity.calendar
    own = {fact.period.end.year, *([calendar.locate(fact.period).year] if calendar else [])}
    own |= {int(year) for year in YEAR.findall(" ".join((fact.label, fact.column, *fact.path)))}
    return any(min(years) - (len(years) == 1) <= year <= max(years) for year in own)


def judge(operand: Decimal, question: str, evidence: str, reading: Reading) -> str:
    held = [fact for fact in reading.facts if fact.table is not None]
    facts = [
        f for f in held if operand in (abs(f.value).scaleb(-f.scale), abs(f.value) * 100 if "/" in f.unit else None)
    ]
    if not facts:
        return "no fact"
    if scale := SCALES.get(evidence.split()[-1]):
        facts = [fact for fact in facts if (fact.scale_known and fact.scale == scale) or "/" in fact.unit]
        if not facts:
            return "scale"
    years = {int(year) for year in YEAR.findall(question)}
    return "recalled" if not years or any(names_year(fact, years, reading) for fact in facts) else "year"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--show", action="store_true", help="list the operands that are lost")
    arguments = parser.parse_args()
    opened: dict[str, tuple[Reading, set[Decimal]]] = {}
    counts: Counter[str] = Counter()
    for case in map(json.loads, arguments.cases.read_text().splitlines()):
        if "table" not in case["tags"] or "file" not in case["expect"]:
            continue
        name = case["expect"]["file"][0]
        if name not in opened:
            data = (arguments.documents / name).read_bytes()
            opened[name] = read(data, Origin(name, frozenset()), Hints())[0], printed_numbers(data)
        reading, printed = opened[name]
        question = "" if "follow-up" in case["tags"] else case["question"]
        for operand in operands(case["evidence"], printed):
            verdict = judge(operand, question, case["evidence"], reading)
            counts[verdict] += 1
            if arguments.show and verdict != "recalled":
                print(f"{verdict}: {name}: {operand} [{case['evidence'].split()[-1]}] {case['question']}")
    shares = "  ".join(f"{verdict} {counts[verdict]}" for verdict in VERDICTS)
    print(f"{arguments.cases.stem}: {counts['recalled'] / max(counts.total(), 1):.1%} of {counts.total()}  {shares}")


if __name__ == "__main__":
    main()
