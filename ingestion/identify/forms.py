"""The SEC's forms and our other kinds of document by name, and the form that a cover page declares."""

import re

from corpus.model.document import Form
from ingestion.identify.sample import Sample

_NAMES = {
    Form.ANNUAL: r"10K(?:T|405|SB)?|ANNUALREPORT|ARS",
    Form.QUARTERLY: r"10Q(?:T|SB)?|QUARTERLYREPORT",
    Form.FOREIGN_ANNUAL: r"[24]0F",
    Form.FOREIGN_INTERIM: r"6K|(?:INTERIM|HALFYEAR)REPORT",
    Form.CURRENT: r"8K(?:12B)?",
    Form.PROXY: r"(?:DEF|PRE|SCHEDULE)[ACMR]?14[AC]|PROXY(?:STATEMENT)?",
    Form.REGISTRATION: r"[SF](?:1|3|4|11)(?:ASR|MEF)?|424B\d|PROSPECTUS",
    Form.CALL: r"(?:EARNINGS)?(?:CALL|TRANSCRIPT|CALLTRANSCRIPT)",
    Form.RELEASE: r"(?:EARNINGS|PRESS)?RELEASE|EX99\d?",
    Form.DECK: r"(?:INVESTOR)?(?:DECK|SLIDES|PRESENTATION)",
    Form.ANALYST_REPORT: r"ANALYST(?:REPORT)?|RESEARCH",
    Form.TEAM: r"TEAM(?:DOCUMENT)?|MEMO|NOTES?",
    Form.NEWS: r"NEWS|ARTICLE",
}
_DASH = r"\s?[-‐‑–—]?\s?"
_CODE = rf"(?P<code>(?:10{_DASH}[KQ](?:SB|405|T\b)?|[24]0{_DASH}F|[68]{_DASH}K|[SF]{_DASH}(?:11|[134]))(?:\s?/\s?A\b)?)"
_COVER_FORMS = (
    re.compile(rf"EXCHANGE\s*COMMISSION\W{{0,6}}Washington[\s\S]{{0,160}}?F\s?ORM\s*{_CODE}", re.IGNORECASE),
    re.compile(r"(?P<code>SCHEDULE\s*14[AC])\b[\s\S]{0,200}?(?:Proxy|Information)\s+Statement", re.IGNORECASE),
    re.compile(rf"^\W*FORM\s*{_CODE}\W*(?:$|\(|for the|annual|quarterly|current|report|registration)", re.I | re.M),
    re.compile(r"(?P<code>(?:ANNUAL|QUARTERLY) REPORT) (?:PURSUANT TO|UNDER) SECTION 13", re.IGNORECASE),
    re.compile(r"Filed pursuant to Rule (?P<code>424\(b\)\s?\(\d\))", re.IGNORECASE),
)
_AMENDED = re.compile(r"^\W*Amendment No\.?\s*\d|\(Amendment No\.?\s*\d", re.IGNORECASE | re.MULTILINE)
_COVER_HEAD = 1500


def form_named(name: str) -> tuple[Form, bool] | None:
    """The form that EDGAR or a user calls so, and whether it is an amendment: '10-K/A', 'proxy', 'call'."""
    amendment = bool(re.search(r"/\s*A$", name.strip(), re.IGNORECASE))
    squashed = re.sub(r"^FORM|[^A-Z0-9]", "", name.strip().upper()).removesuffix("A" if amendment else "")
    return next(((form, amendment) for form, pattern in _NAMES.items() if re.fullmatch(pattern, squashed)), None)


def filed_form(sample: Sample) -> tuple[Form, bool] | None:
    """The SEC form that a document's tags or cover page declare."""
    if named := form_named(sample.dei("DocumentType")):
        return named[0], named[1] or sample.dei("AmendmentFlag").lower() == "true"
    covers = (pattern.search(sample.cover) for pattern in _COVER_FORMS)
    if (match := next(filter(None, covers), None)) and (named := form_named(match["code"])):
        return named[0], named[1] or bool(_AMENDED.search(sample.cover[:_COVER_HEAD]))
    return None
