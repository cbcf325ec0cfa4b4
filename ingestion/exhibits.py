"""A filing in several files: which exhibits are part of the report itself, and the XBRL contexts that they share."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpus.model.document import Form
from ingestion.item import Exhibit

_ANNUAL_REPORT = re.compile(r"EX-13\b")
_ADDITIONAL = re.compile(r"EX-99\b")
_CANADIAN_PARTS = re.compile(r"EX-[123](?:\.\d+)*")  # The information form, the statements and the discussion.
_USUAL_FOREIGN_PARTS = ("EX-99.1", "EX-99.2", "EX-99.3")
_TAGGED_FIGURE = b"<ix:nonFraction"
_RESOURCES = re.compile(rb"<ix:resources\b.*?</ix:resources>", re.DOTALL)
_BODY = re.compile(rb"<body\b[^>]*>", re.IGNORECASE)


def is_text(exhibit: Exhibit) -> bool:
    return bool(exhibit.data.strip()) and not exhibit.data.lstrip().startswith((b"<PDF>", b"begin 6"))


def is_tagged(exhibit: Exhibit) -> bool:
    return _TAGGED_FIGURE in exhibit.data


def is_additional(exhibit_type: str) -> bool:
    """An EX-99, which can be anything: a release, a deck, the filer's statements or an investee's."""
    return bool(_ADDITIONAL.match(exhibit_type))


def may_be_needed(exhibit_type: str, main_type: str) -> bool:
    """Whether a file is worth fetching with a filing's main one, as far as its type tells."""
    is_canadian_part = main_type.startswith("40-F") and _CANADIAN_PARTS.fullmatch(exhibit_type)
    is_usual = _ANNUAL_REPORT.match(exhibit_type) or is_additional(exhibit_type)
    return bool(is_usual or is_canadian_part or exhibit_type == main_type)


def is_part_of_report(exhibit: Exhibit, form: Form | None, *, canadian: bool) -> bool:
    """Whether a file holds what the main one would otherwise: the statements, or the discussion of them.

    Only the filer's own figures are tagged. `canadian` tells a 40-F from a 20-F, whose EX-1 is its articles.
    """
    if form is None or not form.is_periodic:
        return False
    is_second_main_file = bool(re.match(r"\d+-[A-Z]", exhibit.type))
    if is_second_main_file or is_tagged(exhibit):
        return True
    if form is Form.FOREIGN_INTERIM:
        return is_additional(exhibit.type)
    if form is Form.FOREIGN_ANNUAL:
        return may_be_needed(exhibit.type, "40-F") if canadian else exhibit.type in _USUAL_FOREIGN_PARTS
    return form is Form.ANNUAL and bool(_ANNUAL_REPORT.match(exhibit.type))


def sharing_contexts(files: Sequence[Exhibit]) -> list[Exhibit]:
    """Each file with the others' XBRL contexts and units too, since a filing declares each only once."""
    if sum(b"<ix:" in file.data for file in files) < 2:
        return list(files)
    declared = [b"".join(_RESOURCES.findall(file.data)) for file in files]
    return [_declaring(file, b"".join(declared[:at] + declared[at + 1 :])) for at, file in enumerate(files)]


def _declaring(file: Exhibit, resources: bytes) -> Exhibit:
    """They go first, so that the file's own stand where two have one id."""
    if not (resources and is_tagged(file)):
        return file
    start = body.end() if (body := _BODY.search(file.data)) else 0
    hidden = b'<div style="display:none"><ix:header>' + resources + b"</ix:header></div>"
    return replace(file, data=file.data[:start] + hidden + file.data[start:])
