"""Dividing a sentence's words among its figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from corpus.text.periods import Mention
from corpus.text.quantities import Quantity
from pipelines.checking.sentence import Sentence
from pipelines.checking.wording import ABOVE_OR_BELOW, COMPARATOR, MOVES, QUALIFIER
from pipelines.language.companies import Named
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS
from pipelines.measures.words import read_vocabulary, words

_JOINT = re.compile(r"[,;(]|\b(?:and|while|whereas|with|but|or|including|of which)\b", re.I)
_LEAD_IN = re.compile(
    rf"\b(?:{COMPARATOR}|to)\s*(?:about|roughly|an?(?: \w+){{1,2}} of)?\s*$|\b(?:on|against)(?= [\w&, -]+ of\s*$)", re.I
)
_LISTING = re.compile(r"\s*(?:,\s*and\b|,|\band\b)\s*")
_NAMES = (
    name for file in ("metrics", "formulas") for entry in read_vocabulary(file).values() for name in entry["asked"]
)
_PAIRS_IN_NAMES = frozenset(pair for name in _NAMES if " and " in name for pair in pairwise(words(name)))


@dataclass(frozen=True, slots=True)
class Clause:
    """A figure with the words that are its own, less companies and periods."""

    figure: Quantity
    before: str
    after: str
    companies: tuple[Named, ...]
    periods: tuple[Mention, ...]
    clear: bool = True
    """False for one of a list of figures that could not be paired with what they measure."""


def split_clauses(sentence: Sentence) -> list[Clause]:
    """One clause for each figure, in order."""
    cuts = [0, *(_cut(sentence, *pair) for pair in pairwise(sentence.figures)), len(sentence.text)]
    clauses = [
        _clause(sentence, figure, range(start, stop))
        for figure, (start, stop) in zip(sentence.figures, pairwise(cuts), strict=False)
    ]
    return [clause for run in _runs(sentence, clauses) for clause in _dealt_out(sentence, run)]


def _clause(sentence: Sentence, figure: Quantity, span: range) -> Clause:
    return Clause(
        figure,
        sentence.bare[span.start : figure.start],
        sentence.bare[figure.end : span.stop],
        tuple(named for named in sentence.companies if named.start in span),
        tuple(period for period in sentence.periods if period.start in span),
    )


def _cut(sentence: Sentence, first: Quantity, second: Quantity) -> int:
    """Where the words that trail one figure end, and those that lead up to the next begin."""
    between = sentence.bare[first.end : second.start]
    if (relation := ABOVE_OR_BELOW.match(between)) and not _JOINT.search(between):
        return first.end + relation.end()
    joints = (joint for joint in _joints(between, _JOINT) if not QUALIFIER.match(between, joint.end()))
    found = next(joints, None) or _LEAD_IN.search(between) or MOVES.search(between)
    if found is None:
        return first.end
    comparison = re.search(r"\b(?:compared?|in line) $", between[: found.start()])
    return first.end + (comparison or found).start()


def _joints(text: str, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Leaves out those inside a name, such as 'selling, general and administrative'."""
    for joint in pattern.finditer(text):
        if (*words(text[: joint.start()])[-1:], *words(text[joint.end() :])[:1]) not in _PAIRS_IN_NAMES:
            yield joint


def _runs(sentence: Sentence, clauses: Sequence[Clause]) -> list[list[Clause]]:
    """Groups figures that are listed together: '$5 million, $4 million and $3 million'."""
    runs: list[list[Clause]] = []
    for clause in clauses:
        if runs and _LISTING.fullmatch(sentence.text, runs[-1][-1].figure.end, clause.figure.start):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return runs


def _dealt_out(sentence: Sentence, run: Sequence[Clause]) -> Sequence[Clause]:
    """Listed figures share their words, and take one each from a list of as many periods, companies or lines."""
    if len(run) == 1:
        return run
    first, last = run[0], run[-1]
    shared = Clause(
        first.figure, first.before, last.after, first.companies + last.companies, first.periods + last.periods
    )
    placed = [period for period in shared.periods if not period.is_loose]
    if len(placed) == len(run):
        each = [replace(shared, periods=(period,)) for period in _completed(placed)]
    elif len(shared.companies) == len(run):
        each = [replace(shared, companies=(named,)) for named in shared.companies]
    elif "respectively" not in sentence.text[last.figure.end :]:
        return run
    elif len(lines := _listed_lines(shared.before)) == len(run):
        each = [replace(shared, before=line) for line in lines]
    elif len(lines := _listed_lines(shared.after.partition("respectively")[0])) == len(run):
        each = [replace(shared, after=line) for line in lines]
    else:
        return [replace(clause, clear=False) for clause in run]
    return [replace(clause, figure=own.figure) for clause, own in zip(each, run, strict=True)]


def _completed(periods: Sequence[Mention]) -> list[Mention]:
    """'The three months ended June 30, 2025 and 2024' and 'Q1 and Q2 2025' say once what both have in common."""
    first, last = periods[0].fields, periods[-1].fields
    year = {"year": last["year"]} if "year" in last else {}
    return [
        replace(period, fields=(first if period.fields.keys() == {"year"} else year) | period.fields)
        for period in periods
    ]


def _listed_lines(text: str) -> list[str]:
    """'Tools and Fasteners revenue rose' gives 'Tools revenue rose' and 'Fasteners revenue rose'."""
    edges = [0, *(edge for joint in _joints(text, _LISTING) for edge in joint.span()), len(text)]
    parts = [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    lines = [(part, item) for part in parts if (item := read_item(part)).said]
    metric = next((METRICS[item.metric].name for _, item in lines if item.metric), "")
    verb = text[move.start() :] if (move := MOVES.search(text)) else ""
    return [f"{'' if item.metric else metric} {part} {verb}" for part, item in lines]
