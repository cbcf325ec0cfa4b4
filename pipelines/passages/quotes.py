"""The pieces of an answer in words."""

from dataclasses import dataclass

from corpus.model.answer import Citation, Style
from corpus.model.dates import short_date
from corpus.model.document import Document, Form
from corpus.model.passage import Passage, Section
from pipelines.passages.cues import has_cue

_LONGEST_SECTION = 70
_UNHEADED = {
    Section.COVER: "Cover",
    Section.SIGNATURES: "Signatures",
    Section.AUDIT: "Auditor's report",
    Section.REMARKS: "Prepared remarks",
    Section.QUESTIONS: "Questions and answers",
}


@dataclass(frozen=True, slots=True)
class Quote:
    """Words that stand in a passage as they are given here."""

    document: Document
    passage: Passage
    text: str
    is_dated: bool = False
    """It is shown with its document's title, since the reader might take it for another period's."""

    @property
    def citation(self) -> Citation:
        return Citation(self.document, self.text, self.passage.page, place_of(self.passage))

    @property
    def attribution(self) -> str:
        """Who said it on a call, or who published it and when."""
        identity, passage = self.document.identity, self.passage
        if self.document.form is Form.NEWS:
            day = short_date(identity.published_on) if identity.published_on else "undated"
            return ", ".join(filter(None, (identity.publisher, day)))
        return ", ".join(filter(None, (self.document.title * self.is_dated, introduced(passage))))

    @property
    def is_projection(self) -> bool:
        """Risk factors hedge with the same verbs, and an analyst's guess is not the company's."""
        ours = not self.passage.asks and self.document.form is not Form.NEWS
        return ours and self.passage.section is not Section.RISK_FACTORS and has_cue(self.text, "projection")


@dataclass(frozen=True, slots=True)
class Remark:
    """A line in our own words, with the quotes that it rests on."""

    text: str
    style: Style = Style.DETAIL
    evidence: tuple[Quote, ...] = ()


Entry = Quote | Remark


def introduced(passage: Passage) -> str:
    """'Ann Lee (CFO)'."""
    role = passage.role.rstrip(".")
    if role == "Operator":  # What is worth quoting was said by someone whom the transcript does not label.
        return ""
    return f"{passage.speaker} ({role})" if passage.speaker and role not in ("", "Analyst") else passage.speaker


def place_of(passage: Passage) -> str:
    """Where in its document a passage stands, for a citation."""
    nearest = passage.heading.rpartition(" > ")[2]
    item = passage.item if len(passage.item) <= _LONGEST_SECTION else passage.item.partition(".")[0]
    if passage.section in _UNHEADED:
        return item or _UNHEADED[passage.section]
    return ", ".join(name for name in dict.fromkeys((item, nearest)) if 0 < len(name) <= _LONGEST_SECTION)
