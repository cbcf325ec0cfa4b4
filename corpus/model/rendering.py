"""An answer as plain text and as JSON."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from corpus.model.answer import Answer, Citation, Figure, Line, Route, Style, Table
from corpus.model.dates import short_date
from corpus.model.document import Document, Form, Standing

_FILED = (Form.CURRENT, Form.PROXY, Form.REGISTRATION)


def answer_text(answer: Answer) -> str:
    """The whole reply but for the disclaimer: lines, table, choices, warnings and sources."""
    return "\n".join(
        [
            *map(line_text, answer.lines[: answer.above_table]),
            *(table_lines(answer.table) if answer.table else ()),
            *map(line_text, answer.lines[answer.above_table :]),
            *(f"- {choice}" for choice in answer.choices[len(answer.candidates) :]),
            *(f"Note: {warning.text}" for warning in answer.warnings),
            *source_lines(answer.citations),
        ]
    )


def line_text(line: Line) -> str:
    """A line with its speaker and its citation marks."""
    text = f"“{line.text}”" if line.style is Style.QUOTE else line.text
    if line.speaker:
        text = f"{line.speaker}: {text}"
    return f"{text} {citation_marks(line.citations)}".rstrip()


def citation_marks(indexes: Iterable[int]) -> str:
    """'[1][3]'. Readers count from 1."""
    return "".join(f"[{index + 1}]" for index in dict.fromkeys(indexes))


def table_lines(table: Table) -> list[str]:
    """A table in aligned columns: labels to the left, figures to the right."""
    rows = [table.header, *table.rows]
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(max(map(len, rows)))]
    return [
        "  ".join(cell.rjust(widths[at]) if at else cell.ljust(widths[at]) for at, cell in enumerate(row)).rstrip()
        for row in rows
        if row
    ]


def source_lines(citations: Sequence[Citation]) -> list[str]:
    """One line for each place cited, led by the marks of all the citations that stand there."""
    places: dict[str, list[int]] = {}
    for index, citation in enumerate(citations):
        link = citation.document.origin.url if citation.document.form is Form.NEWS else None
        places.setdefault(" ".join(filter(None, (citation_text(citation), link))), []).append(index)
    return [f"{citation_marks(indexes)} {place}" for place, indexes in places.items()]


def citation_text(citation: Citation) -> str:
    """'Acme 10-Q, Q3 FY2025, filed Aug 1, 2025, Statements of Operations, p. 4'."""
    document = citation.document
    section = citation.section if citation.section != document.title else ""
    title = f"{document.title} ({added})" if (added := attribution(document)) else document.title
    return ", ".join(filter(None, (title, document.identity.publisher, _dated(document), section, _spot(citation))))


def _spot(citation: Citation) -> str:
    """'p. 4', 'p. 4 (read by OCR)', 'slide 4' or 'Income!B12'."""
    document, page = citation.document, citation.page
    if not page:
        return citation.fact.address if citation.fact else ""
    return f"slide {page}" if document.is_slides else f"p. {page}{' (read by OCR)' * (page in document.ocr_pages)}"


def attribution(document: Document) -> str:
    """Who added a document for which nobody has vouched. Empty for any other."""
    return f"added by {document.origin.added_by}, not vouched for" if document.standing is Standing.MEMBER else ""


def standing_json(document: Document) -> dict[str, object]:
    return {"standing": document.standing.name.lower(), "added_by": document.origin.added_by}


def _dated(document: Document) -> str:
    """The day of publication, unless the title already gives it."""
    published_on = document.identity.published_on
    if published_on is None or short_date(published_on) in document.title:
        return ""
    filed = document.form.is_periodic or document.form in _FILED
    return f"{'filed ' if filed else ''}{short_date(published_on)}"


def answer_json(answer: Answer) -> dict[str, object]:
    """The public JSON of an answer. Keys may be added to it, but none is renamed or removed."""
    return {
        "status": answer.status.value,
        "text": answer_text(answer),
        "figures": [_figure_json(figure) for figure in answer.figures],
        "candidates": [_figure_json(figure) for figure in answer.candidates],
        "citations": [_citation_json(citation) for citation in answer.citations],
        "warnings": [{"kind": warning.kind.value, "text": warning.text} for warning in answer.warnings],
        "route": _route_json(answer.route),
        "choices": list(answer.choices),
        "disclaimer": answer.disclaimer,
        **({"file": {"name": answer.workbook.file_name}} if answer.workbook else {}),
    }


def decimal_text(value: Decimal) -> str:
    """Every digit, with no exponent, no trailing zeros and no negative zero."""
    digits = f"{value if value else abs(value):f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _figure_json(figure: Figure) -> dict[str, object]:
    return {
        "label": figure.label,
        "company": figure.company,
        "period": figure.period,
        "value": decimal_text(figure.value),
        "unit": figure.unit,
        "kind": figure.kind.value,
        "citations": list(figure.citations),
    }


def _citation_json(citation: Citation) -> dict[str, object]:
    document = citation.document
    return {
        "file": document.origin.file,
        "title": document.title,
        "page": citation.page,
        "section": citation.section,
        "cell": citation.fact.address or None if citation.fact else None,
        "ocr": citation.page in document.ocr_pages,
        "url": document.origin.url,
        "quote": citation.quote,
        **standing_json(document),
    }


def _route_json(route: Route) -> dict[str, object]:
    return {
        "sources": [source.value for source in route.sources],
        "mode": route.mode.value,
        "companies": list(route.companies),
        "reasoning": route.reasoning,
        "used_model": route.used_model,
        "rounds": route.rounds,
        "confidence": route.confidence,
    }
