"""The company that a person speaks for."""

from collections.abc import Sequence

from corpus.model.audience import Audience
from corpus.model.catalog import Catalog
from corpus.model.company import Company
from corpus.model.document import Form
from corpus.model.passage import Section
from corpus.store.library import Library
from pipelines.measures.words import words

_TITLES = frozenset({"chief", "president", "chair", "chairman", "founder"})
_SHORTEST_NICKNAME = 4
_TIMES_ADDRESSED = 2  # A transcript may label a speaker by a formal name, while everyone calls them by another.


def employers(names: Sequence[str], library: Library, catalog: Catalog, audience: Audience) -> list[Company]:
    """The companies on whose calls or in whose releases a person speaks, or in whose pay tables they stand."""
    wanted = [name.lower().removesuffix("'s") for name in names if _TITLES.isdisjoint(words(name))]
    if not wanted:
        return []
    found = []
    for company in catalog.companies:
        documents = catalog.of(company)
        calls = [document for document in documents if document.form is Form.CALL][:2]
        pay = [d for d in documents if d.form is Form.PROXY or (d.form.is_annual and d.identity.amendment)][:1]
        speakers = {p.speaker.lower() for call in calls for p in library.passages(call.id, audience) if not p.asks}
        rows = [
            row.lower()
            for document in pay
            for passage in library.passages(document.id, audience)
            if passage.section is Section.COMPENSATION and passage.table is not None
            for row in passage.text.split("\n")
        ]
        said = " ".join(p.text for call in calls for p in library.passages(call.id, audience)).lower()
        addressed = any(said.count(f" {name},") >= _TIMES_ADDRESSED for name in wanted if " " not in name)
        releases = [document for document in documents if document.form is Form.RELEASE][:1]
        text = " ".join(p.text for d in releases for p in library.passages(d.id, audience) if "said" in p.text).lower()
        quoted = any(f" {name.split()[-1]}, chief" in text or f" {name.split()[-1]}, chair" in text for name in wanted)
        if (
            addressed
            or quoted
            or any(_is_named(name, speaker) for name in wanted for speaker in speakers)
            or any(row.startswith(name) for name in wanted if " " in name for row in rows)
        ):
            found.append(company)
    return found


def _is_named(typed: str, speaker: str) -> bool:
    parts = speaker.split()
    return all(
        any(part == word or (len(word) >= _SHORTEST_NICKNAME and part.startswith(word)) for part in parts)
        for word in typed.split()
    )
