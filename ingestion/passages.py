"""Making passages of a written document: each table whole, and prose within one page and one heading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.model.fact import Basis, Statement
from corpus.model.passage import Passage, Section
from ingestion.blocks import Block, Grid, Heading, block_text
from ingestion.chunks import cut, mend_break
from ingestion.forward import looks_forward
from ingestion.outline.places import Place
from ingestion.outline.titles import is_running_header
from ingestion.tables import ReadTable

_STATEMENTS = {
    Statement.INCOME: Section.INCOME,
    Statement.COMPREHENSIVE: Section.INCOME,
    Statement.BALANCE: Section.BALANCE,
    Statement.CASH_FLOW: Section.CASH_FLOW,
}
_FORWARD_SECTIONS = (Section.OUTLOOK, Section.SAFE_HARBOR)
_LONGEST_LABEL = 80


@dataclass(slots=True)
class _Run:
    """A table, or the headings and paragraphs that stand together on one page."""

    place: Place
    page: int | None
    lines: list[str] = field(default_factory=list)
    has_body: bool = False
    table: ReadTable | None = None


def written_passages(blocks: Sequence[Block], places: Sequence[Place], tables: Sequence[ReadTable]) -> list[Passage]:
    runs = list(_runs(blocks, places, tables))
    for run, following in pairwise(runs):
        _mend(run, following)
    passages: list[Passage] = []
    for run, after in zip(runs, (*runs[1:], None), strict=False):
        if run.table:
            passages.append(_table_passage(len(passages), run.place, run.table))
        elif not _only_labels(run, after):
            pieces = enumerate(cut(run.lines), len(passages))
            passages += [_prose_passage(number, run, text) for number, text in pieces]
    return passages


def _runs(blocks: Sequence[Block], places: Sequence[Place], tables: Sequence[ReadTable]) -> Iterator[_Run]:
    ending = {table.blocks[-1]: table for table in tables if table.blocks}
    consumed = {index for table in tables for index in table.blocks}
    run = None
    for index, (block, place) in enumerate(zip(blocks, places, strict=True)):
        if not (place.opens or isinstance(block, Grid) or index in consumed) and is_running_header(block_text(block)):
            continue
        heading = isinstance(block, Heading)
        if run and (index in consumed or _ends(run, block, place)):
            yield run
            run = None
        if table := ending.get(index):
            yield _Run(place, table.page, table=table)
        elif index not in consumed:
            run = run or _Run(place, block.page)
            run.place = run.place if run.has_body else place
            run.lines += filter(None, block_text(block).split("\n"))
            run.has_body = run.has_body or not heading
    if run:
        yield run


def _ends(run: _Run, block: Block, place: Place) -> bool:
    if block.page != run.page or (place.opens and (run.has_body or run.place.item)):
        return True
    if place.section is Section.COVER is run.place.section:
        return False  # Nearly every line of a cover looks like a heading.
    return run.has_body and (isinstance(block, Heading) or place.section is not run.place.section)


def _mend(run: _Run, following: _Run) -> None:
    """Make whole a sentence that runs on from one page to the next."""
    if run.page == following.page or following.place.opens or run.place.headings != following.place.headings:
        return
    if run.has_body and following.has_body:
        mend_break(run.lines, following.lines)


def _only_labels(run: _Run, following: _Run | None) -> bool:
    """Whether a run is only the headings of what follows, whose passage carries them."""
    if run.has_body or following is None or any(len(line) > _LONGEST_LABEL for line in run.lines):
        return False
    if following.page != run.page and any(map(str.isdigit, "".join(run.lines))) and not run.place.item:
        return False  # A slide may say all that it has to say in large type.
    return following.place.item == run.place.item and (len(run.lines) <= 3 or following.table is not None)


def _prose_passage(number: int, run: _Run, text: str) -> Passage:
    place = run.place
    forward = place.section in _FORWARD_SECTIONS or looks_forward(text)
    return Passage(number, text, place.section, place.item, " > ".join(place.headings), run.page, None, forward)


def _table_passage(number: int, place: Place, table: ReadTable) -> Passage:
    section = _STATEMENTS.get(table.statement, place.section)
    forward = section is Section.OUTLOOK or any(
        fact.basis is Basis.GUIDANCE and fact.is_certain for fact in table.facts
    )
    return Passage(
        number, table.text, section, place.item, " > ".join(place.headings), table.page, table.number, forward
    )
