"""The page that lists a filing's documents."""

import re
from dataclasses import dataclass
from datetime import date

import lxml.html

from corpus.model.dates import first_date
from ingestion.exhibits import may_be_needed

_READABLE = (".htm", ".html", ".txt")  # A PDF on EDGAR is only a courtesy copy.


@dataclass(frozen=True, slots=True)
class Entry:
    type: str
    file: str
    tagged: bool = False
    """Its link opens the viewer of inline XBRL."""

    @property
    def is_readable(self) -> bool:
        return self.file.lower().endswith(_READABLE)

    def goes_with(self, main: "Entry") -> bool:
        """The rest of a report that is in several files, and the release or deck that an 8-K carries."""
        has_figures = self.tagged and self.type != "EX-FILING FEES"
        return self.is_readable and (has_figures or may_be_needed(self.type, main.type))


@dataclass(frozen=True, slots=True)
class FilingIndex:
    entries: tuple[Entry, ...]
    """The main document first."""
    filed_on: date | None
    period_end: date | None

    @property
    def to_fetch(self) -> tuple[Entry, ...]:
        """The main document and the exhibits worth having; nothing when the main one has no file of its own."""
        main, *others = self.entries
        return (main, *(entry for entry in others if entry.goes_with(main))) if main.is_readable else ()


def read_index(page: bytes) -> FilingIndex:
    """Each row gives a number, a description, a link, a type and a size."""
    root = lxml.html.document_fromstring(page.strip() or b"<p>")
    entries = []
    for row in root.iter("tr"):
        cells = row.findall("td")
        link = cells[2].find(".//a") if len(cells) >= 4 else None
        address = "" if link is None else link.get("href", "")
        file = address.rpartition("/")[2]
        if link is not None and re.fullmatch(r"[\w.-]*", file) and (kind := cells[3].text_content().strip().upper()):
            entries.append(Entry(kind, file, tagged="?doc=" in address))
    text = " ".join(" ".join(root.itertext()).split())
    return FilingIndex(tuple(entries), _date_after("Filing Date", text), _date_after("Period of Report", text))


def _date_after(label: str, text: str) -> date | None:
    return first_date(text.partition(label)[2][:12])
