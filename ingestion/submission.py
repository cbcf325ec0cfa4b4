"""EDGAR's full-submission files: a header, then the filing's main document and its exhibits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from corpus.model.company import Issuer
from corpus.model.errors import InputError
from ingestion.identify.forms import form_named
from ingestion.item import Exhibit, Hints

_START, _END = b"<DOCUMENT>", b"</DOCUMENT>"
_UNTAGGED_START = re.compile(rb"^(EX-[\w.()]+|(?:\d{1,2}|[SF])-[\w/]+|DEF 14A)\r?\n\d{1,3}\r?\n", re.MULTILINE)
_WRAPPER = re.compile(rb"\A\s*(?:<XBRL>\s*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Submission:
    header: Hints
    main: Exhibit
    exhibits: tuple[Exhibit, ...]


def parse_submission(data: bytes) -> Submission:
    """Take a submission apart. Each document keeps its bytes, since each may have an encoding of its own."""
    header, *parts = (data if _START in data else _retagged(data)).split(_START)
    if not parts or any(_END not in part for part in parts):
        raise InputError("The EDGAR submission is cut off. Download it again.")
    main, *exhibits = (_document(part) for part in parts)
    return Submission(_header(header.decode("latin-1"), main.type), main, tuple(exhibits))


def _retagged(data: bytes) -> bytes:
    """A submission that was saved from a browser has lost its tags. Each document's type and number remain."""
    if b"<SEC-" in data or (b"BEGIN PRIVACY-ENHANCED" in data and b"END PRIVACY-ENHANCED" not in data):
        return data
    header, *parts = _UNTAGGED_START.split(data)
    documents = (Exhibit(kind.decode(), "", text) for kind, text in zip(parts[::2], parts[1::2], strict=True))
    return header + b"".join(map(_wrapped, documents))


def bundle(main: bytes, exhibits: Sequence[Exhibit]) -> bytes:
    """Join documents that were fetched one by one into a submission, so that one original holds them all."""
    return b"".join(map(_wrapped, (Exhibit("MAIN", "", main), *exhibits)))


def _wrapped(document: Exhibit) -> bytes:
    fields = f"\n<TYPE>{document.type}\n<FILENAME>{document.file}\n<URL>{document.url or ''}\n<TEXT>\n"
    body = document.data
    if body.lstrip().startswith(_START):  # EDGAR serves older documents still inside their wrapper.
        body = _document(body).data
    return _START + fields.encode() + body + b"\n</TEXT>\n" + _END + b"\n"


def _document(part: bytes) -> Exhibit:
    head, _, rest = part.partition(b"<TEXT>")
    fields = dict(re.findall(r"<(\w+)>([^\r\n<]*)", head.decode("utf-8", "replace")))
    body = _WRAPPER.sub(b"", rest.rpartition(b"</TEXT>")[0]).rstrip().removesuffix(b"</XBRL>")
    return Exhibit(fields.get("TYPE", "").strip().upper(), fields.get("FILENAME", ""), body, fields.get("URL") or None)


def _header(header: str, main_type: str) -> Hints:
    def field(name: str) -> str:
        match = re.search(rf"{name}:[ \t]*(.+)", header)
        return match[1].strip() if match else ""

    form, amendment = form_named(field("CONFORMED SUBMISSION TYPE") or main_type) or (None, False)
    name, cik = field("COMPANY CONFORMED NAME"), field("CENTRAL INDEX KEY")
    return Hints(
        issuer=Issuer(name, cik=int(cik) if cik.isdecimal() else None) if name else None,
        form=form,
        amendment=amendment,
        period_end=_day(field("CONFORMED PERIOD OF REPORT")),
        published_on=_day(field("FILED AS OF DATE")),
        accession=field("ACCESSION NUMBER") or None,
    )


def _day(digits: str) -> date | None:
    try:
        return date.fromisoformat(digits)
    except ValueError:
        return None
