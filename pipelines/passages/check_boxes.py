"""The check boxes of a filing's cover."""

import re
from collections.abc import Iterator

from corpus.model.answer import Style
from corpus.model.document import Document
from pipelines.passages.concordance import stemmed
from pipelines.passages.cover import cover
from pipelines.passages.inquiry import Inquiry
from pipelines.passages.quotes import Entry, Quote, Remark

_TICKS = "☒☑✓✔þý■⌧xX"
_BOX = r"(?:[☒☑✓✔þý■⌧☐□¨◻❑]|\[\s*[xX✓]?\s*\]|(?<![\w-])[xXo](?![\w-]))"
_GAP = r"[\s|:.]*"
_MARKS = re.compile(
    rf"\b(?i:yes){_GAP}(?P<after>{_BOX}){_GAP}(?i:no){_GAP}(?P<no_after>{_BOX})"
    rf"|(?P<before>{_BOX}){_GAP}(?i:yes){_GAP}(?P<no_before>{_BOX}){_GAP}(?i:no)\b|(?P<only>{_BOX})"
)
_FILER_KINDS = (
    "large accelerated filer", "non-accelerated filer", "accelerated filer", "smaller reporting company",
    "emerging growth company",
)  # fmt: skip
_FILER_BOX = re.compile(rf"({'|'.join(_FILER_KINDS)}){_GAP}(?:\(Do not check[^)]*\){_GAP})?({_BOX})", re.IGNORECASE)
_BOXES = {
    "seasoned": ("known seasoned issuer", "well-known seasoned issuer"),
    "shell": ("is a shell company", "shell company"),
    "attested": ("attestation to its management", "an auditor's attestation of internal control"),
    "corrected": ("reflect the correction of an error", "statements that correct an earlier error"),
}
"""By their place in cues.toml: the words that a cover prints, and what a reply calls the box."""


def check_box(inquiry: Inquiry) -> list[Entry] | None:
    """Yes or no, as the cover is marked. None when the question is not about a box, or its marks cannot be read."""
    box = next((box for place, box in _BOXES.items() if inquiry.is_about(place)), None)
    for document in inquiry.reports if box or inquiry.is_about("filer") else ():
        if entries := list(_statement(inquiry, document, *box) if box else _filer(inquiry, document)):
            return entries
    return None


def _statement(inquiry: Inquiry, document: Document, printed: str, subject: str) -> Iterator[Entry]:
    for passage in cover(inquiry, document):
        found = passage.text.lower().find(printed)
        if found >= 0 and (marks := _MARKS.search(passage.text, found + len(printed))):
            ticked = _is_ticked(marks["after"] or marks["before"] or marks["only"])
            if (no := marks["no_after"] or marks["no_before"]) and _is_ticked(no) == ticked:
                return
            verdict = "Yes" if ticked else "No"
            state = verdict if no else ("as applying" if ticked else "as not applying")
            yield Remark(f"{verdict}. The cover of the {document.title} marks “{subject}” {state}.", Style.LEAD)
            yield Quote(document, passage, passage.text[passage.text.rfind("\n", 0, found) + 1 : marks.end()])
            return


def _filer(inquiry: Inquiry, document: Document) -> Iterator[Entry]:
    boxes = [(passage, box) for passage in cover(inquiry, document) for box in _FILER_BOX.finditer(passage.text)]
    ticked = list(dict.fromkeys(box[1].lower() for _, box in boxes if _is_ticked(box[2])))
    if not ticked:
        return
    asked = next((kind for kind in _FILER_KINDS if stemmed(kind) in stemmed(inquiry.plan.topic)), None)
    verdict = "" if asked is None else "Yes. " if asked in ticked else "No. "
    yield Remark(f"{verdict}The cover of the {document.title} ticks {' and '.join(ticked)}.", Style.LEAD)
    for passage in dict.fromkeys(passage for passage, _ in boxes):
        spans = [box.span() for where, box in boxes if where is passage]
        yield Quote(document, passage, passage.text[spans[0][0] : spans[-1][1]])


def _is_ticked(mark: str) -> bool:
    return any(tick in mark for tick in _TICKS)
