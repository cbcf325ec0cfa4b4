"""What the rest of a slide says of a table on it."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.model.document import Identity
from ingestion.blocks import Block, Heading, block_text
from ingestion.tables.document.assembly import Table
from ingestion.tables.document.captions import Setting
from ingestion.tables.text.period_text import Wording, read_wording
from ingestion.tables.text.scale_notes import UNSTATED, Scale, read_scale

_LONGEST_NOTE = 100


def on_slide(setting: Setting, table: Table, blocks: Sequence[Block], identity: Identity) -> Setting:
    """A slide gives one scale for all its tables, often at its foot, and its title may name the deck's quarter."""
    slide = [block for block in blocks if block.page == table.page] if table.page else []
    if not setting.scale.is_stated:
        setting = replace(setting, scale=_only_scale(slide))
    title = read_wording(slide[0].text) if slide and isinstance(slide[0], Heading) else Wording()
    said = setting.wording.over(title)
    fiscal = identity.fiscal
    if fiscal and said.quarters == (fiscal.quarter,) and said.years in ((), (fiscal.year,)) and said.spans == (3,):
        return replace(setting, wording=replace(said, years=(fiscal.year,)))
    return setting


def _only_scale(slide: Sequence[Block]) -> Scale:
    lines = (line for block in slide for line in block_text(block).split("\n") if line.count(" | ") < 2)
    notes = (read_scale(line) for line in lines if len(line) <= _LONGEST_NOTE and " in " in f" {line.lower()}")
    scales = {scale for scale in notes if scale.amounts is not None}
    return scales.pop() if len(scales) == 1 else UNSTATED
