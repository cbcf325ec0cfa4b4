"""The pieces of an answer in words, and their assembly into an `Answer`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from corpus.model.answer import Answer, Caution, Citation, Status, Style, WarningKind
from corpus.model.dates import short_date
from corpus.model.document import Document, Form
from corpus.model.passage import Passage, Section
from pipelines.reply.builder import Reply

PROJECTION = re.compile(
    r"\b(?:expects?|expecting|(?:is|are) (?:\w+ly )?(?:expected|projected|forecast|scheduled)|anticipates?|forecasting"
    r"|we (?:\w+ly |still |now |also )?(?:plan|intend|project|forecast|aim)|on track to"
    r"|(?:guidance|outlook) (?:is|of|for|to|assumes|includes|reflects)|in (?:the|our) (?:guidance|outlook))\b",
    re.IGNORECASE,
)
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
        return introduced(passage)

    @property
    def is_projection(self) -> bool:
        """Risk factors hedge with the same verbs, and an analyst's guess is not the company's."""
        ours = not self.passage.asks and self.document.form is not Form.NEWS
        return ours and self.passage.section is not Section.RISK_FACTORS and bool(PROJECTION.search(self.text))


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
    return f"{passage.speaker} ({role})" if passage.speaker and role not in ("", "Analyst") else passage.speaker


def place_of(passage: Passage) -> str:
    """Where in its document a passage stands, for a citation."""
    nearest = passage.heading.rpartition(" > ")[2]
    item = passage.item if len(passage.item) <= _LONGEST_SECTION else passage.item.partition(".")[0]
    if passage.section in _UNHEADED:
        return item or _UNHEADED[passage.section]
    return ", ".join(name for name in dict.fromkeys((item, nearest)) if 0 < len(name) <= _LONGEST_SECTION)


def compose(entries: Iterable[Entry], draft: Answer | None = None) -> Answer:
    """An answer of these entries. An answered draft keeps its lines, figures and citations, and they come first."""
    reply = Reply(draft if draft and draft.status is Status.ANSWERED else None)
    introduced_already = set()
    for entry in entries:
        if isinstance(entry, Quote):
            known = entry.passage.speaker and entry.attribution in introduced_already  # A role is given once.
            reply.say(entry.text, Style.QUOTE, [entry.citation], entry.passage.speaker if known else entry.attribution)
            introduced_already.add(entry.attribution)
        else:
            reply.say(entry.text, entry.style, [quote.citation for quote in entry.evidence])
    return reply.answer()


def with_projection_caution(answer: Answer, projection: Quote) -> Answer:
    if any(caution.kind is WarningKind.FORWARD_LOOKING for caution in answer.warnings):
        return answer
    published_on = projection.document.identity.published_on
    made = f"as of {short_date(published_on)}" if published_on else f"in the {projection.document.title}"
    caution = Caution(WarningKind.FORWARD_LOOKING, f"This is what was expected {made}, not a reported result.")
    return replace(answer, warnings=(*answer.warnings, caution))
