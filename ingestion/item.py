"""What goes into ingestion, and what comes out."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from datetime import date
from enum import StrEnum

from corpus.model.company import Issuer
from corpus.model.document import Document, Form, Origin
from corpus.model.period import FiscalPeriod


@dataclass(frozen=True, slots=True)
class Hints:
    """What EDGAR or the uploader says of a file. It outranks what the content shows."""

    issuer: Issuer | None = None
    """A name or a ticker is enough."""
    form: Form | None = None
    amendment: bool = False
    period_end: date | None = None
    """EDGAR's 'period of report'. It is used for periodic reports only, since an 8-K gives its event's date there."""
    fiscal: FiscalPeriod | None = None
    published_on: date | None = None
    accession: str | None = None
    headline: str = ""
    publisher: str = ""

    def over(self, weaker: "Hints") -> "Hints":
        """These hints, with their gaps filled from others."""
        given = {field.name: value for field in fields(self) if (value := getattr(self, field.name))}
        return replace(weaker, **given)

    def to_json(self) -> str:
        """The form in which hints are stored with a document; empty when there are none."""
        given = {name: value for name, value in asdict(self).items() if value}
        return json.dumps(given, default=str) if given else ""

    @classmethod
    def from_json(cls, text: str) -> "Hints":
        given = json.loads(text or "{}")
        return cls(
            issuer=Issuer(**given["issuer"]) if "issuer" in given else None,
            form=Form(given["form"]) if "form" in given else None,
            amendment=given.get("amendment", False),
            period_end=date.fromisoformat(given["period_end"]) if "period_end" in given else None,
            fiscal=FiscalPeriod(**given["fiscal"]) if "fiscal" in given else None,
            published_on=date.fromisoformat(given["published_on"]) if "published_on" in given else None,
            accession=given.get("accession"),
            headline=given.get("headline", ""),
            publisher=given.get("publisher", ""),
        )


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One document of an EDGAR filing."""

    type: str
    """As EDGAR's index gives it: 'EX-13', 'EX-99.1'."""
    file: str
    data: bytes
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Item:
    """A file to ingest. `origin.scopes` says who may see it."""

    data: bytes
    origin: Origin
    hints: Hints = Hints()
    exhibits: tuple[Exhibit, ...] = ()
    """Fetched with `data`, the filing's main document. They are stored with it as one original."""
    from_archive: bool = False


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or is one that Windows, macOS or Office leaves behind."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


class Status(StrEnum):
    ADDED = "added"
    HELD = "held"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one item."""

    name: str
    status: Status
    documents: tuple[Document, ...] = ()
    message: str = ""
    """For the user: what was added or is held ('Acme 10-K, FY2024'), or why it failed. It does not repeat `name`."""


class Stage(StrEnum):
    READING = "reading"
    STORING = "storing"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a batch has come."""

    name: str
    """The file that this is about."""
    stage: Stage
    finished: int = 0
    """How many of the batch's files are done with."""
    page: int = 0
    pages: int = 0
    """0 but for a PDF."""

    @property
    def text(self) -> str:
        """'Reading acme.pdf, page 40 of 120'."""
        if self.stage is Stage.DONE:
            return f"Finished {self.name}"
        place = f", page {self.page} of {self.pages}" if self.pages else ""
        return f"{self.stage.capitalize()} {self.name}{place}"


OnProgress = Callable[[Progress], None]
"""Called on the thread that iterates over the outcomes, a few times a second at most for each file."""
