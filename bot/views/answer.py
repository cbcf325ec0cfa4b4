"""An answer as a Slack message: the figure first, then what to beware of, the sources and the buttons."""

from collections.abc import Iterator, Sequence

from bot.views.blocks import (
    MAX_TEXT,
    Action,
    Block,
    Message,
    actions,
    button,
    fit,
    menu,
    sections,
    small_print,
    text_field,
    thumbs,
)
from bot.views.citations import place_numbers, place_text
from bot.views.markup import clip, escape, link
from bot.views.tables import chart_blocks, fitted, sortable_block, table_block, text_table
from corpus.model.answer import Answer, Citation, Line, Status, Style, Table, WarningKind
from corpus.model.rendering import citation_marks, line_text, table_lines

_MAX_BODY = 9000
_MAX_LINE = 2400
_MAX_SMALL_PRINT = 5000
_PHONE_SCREEN = 900
_MAX_BOLD = 220
_MAX_CHOICES = 10
_MAX_SOURCES = 25
_OUT_OF_DATE = (WarningKind.RESTATED, WarningKind.SUPERSEDED, WarningKind.STALE, WarningKind.SET_ASIDE)


def answer_message(answer: Answer, answer_id: str | None, *, can_fetch: bool = False) -> Message:
    """The reply. It has buttons if it has an `answer_id`, by which they find it in the log."""
    table = fitted(answer.table) if answer.table and answer.table.header else None
    body = _body(answer)
    above, below = body[: answer.above_table], body[answer.above_table :]
    choices = [f"• {escape(choice)}" for choice in answer.choices[:_MAX_CHOICES]]
    warnings = [f"{'⚠️ ' * (warning.kind in _OUT_OF_DATE)}{escape(warning.text)}" for warning in answer.warnings]
    sources = _source_lines(answer.citations)
    closing = [f"_{escape(answer.disclaimer)}_"] if answer.status is not Status.CLARIFY else []

    top = [*sections(summary), {"type": "divider"}] if (summary := _summary(answer, body)) else []
    top += sections(above[1:] if summary and summary[:1] == above[:1] else above)
    bottom = [
        *sections(below if answer_id else [*below, *choices]),
        *small_print([*_cuts(answer, table, len(body)), *fit(warnings, _MAX_SMALL_PRINT).splitlines()]),
        *small_print(fit(sources, _MAX_SMALL_PRINT).splitlines()),
    ]
    buttons = _buttons(answer, answer_id, can_fetch) if answer_id else []
    rated = answer_id if answer.status in (Status.ANSWERED, Status.NOT_FOUND) else None
    votes = [button("👍", Action.RATE, rated, 1), button("👎", Action.RATE, rated, 0)] if rated else []
    native_end = [*bottom, *actions(buttons), *([thumbs(rated)] if rated else ()), *small_print(closing)]
    plain_end = [*bottom, *actions([*buttons, *votes]), *small_print(closing)]
    chart = chart_blocks(answer.chart) if answer.chart else []
    grid = [table_block(table)] if table else []
    sortable = table and sortable_block(table, answer.lines[0].text if answer.lines else "Figures")
    richest_first = (
        [*top, *chart, *([sortable] if sortable else grid), *native_end],
        [*top, *chart, *grid, *plain_end],
        [*top, *(text_table(table) if table else ()), *plain_end],
    )
    layouts = [layout for at, layout in enumerate(richest_first) if layout not in richest_first[:at]]

    rows = [escape(row) for row in table_lines(table)] if table else []
    notes = "\n".join(filter(None, (fit([*warnings, *sources], MAX_TEXT // 3), *closing)))
    text = fit([*above, *rows, *below, *choices], MAX_TEXT - len(notes) - 1)
    return Message(f"{text}\n{notes}".strip(), tuple(layouts))


def _summary(answer: Answer, body: Sequence[str]) -> list[str]:
    """For a reply that a phone's screen cannot hold: its lead, and what follows it."""
    if sum(map(len, body)) <= _PHONE_SCREEN:
        return []
    lead = [body[0]] if answer.lines[0].style is Style.LEAD and len(body[0]) <= _PHONE_SCREEN // 2 else []
    headings = [line.text for line in answer.lines[: len(body)] if line.style is Style.HEADING]
    titles = list(dict.fromkeys(citation.document.title for citation in answer.citations))
    contents = f"Below: {' · '.join(headings)}" if headings else f"From {'; '.join(titles)}" if titles else ""
    return [*lead, *([escape(clip(contents, _MAX_BOLD))] if contents else ())]


def _body(answer: Answer) -> list[str]:
    """The first of the lines, as many as a message has room for."""
    numbers = place_numbers(answer.citations)
    body: list[str] = []
    room = _MAX_BODY
    for line in answer.lines:
        words = clip(" ".join(line.text.split()), _MAX_LINE)
        style = Style.DETAIL if answer.status is Status.REFUSED else line.style
        text = _line(Line(words, style, tuple(numbers[at] for at in line.citations), line.speaker))
        room -= len(text)
        if room < 0 and body:
            break
        body.append(f"\n{text}" if body and style is Style.HEADING else text)
    return body


def _line(line: Line) -> str:
    if line.style is Style.QUOTE:
        return f"> {escape(line_text(line))}"
    if line.style in (Style.LEAD, Style.HEADING) and 0 < len(line.text) <= _MAX_BOLD and not line.speaker:
        return f"*{escape(line.text)}* {citation_marks(line.citations)}".rstrip()
    return escape(line_text(line))


def _cuts(answer: Answer, shown: Table | None, lines_shown: int) -> Iterator[str]:
    """What did not fit, so that a part never passes for the whole."""
    if left_out := len(answer.lines) - lines_shown:
        yield f"Lines left out for length: {left_out}. Ask about one part to see them."
    if shown and answer.table:
        if len(shown.rows) < len(answer.table.rows):
            yield f"The first {len(shown.rows)} of {len(answer.table.rows)} rows. The CSV has them all."
        if len(shown.header) < len(answer.table.header):
            yield f"The first {len(shown.header)} of {len(answer.table.header)} columns. The CSV has them all."


def _source_lines(citations: Sequence[Citation]) -> list[str]:
    lines = []
    for number, citation in dict(zip(place_numbers(citations), citations, strict=True)).items():
        cited = f"{citation_marks([number])} {escape(clip(place_text(citation), _MAX_BOLD))}"
        lines.append(" · ".join(filter(None, (cited, link(citation.document.origin.url)))))
    return lines


def _buttons(answer: Answer, answer_id: str, can_fetch: bool) -> list[Block]:
    choices = enumerate(answer.choices[:_MAX_CHOICES])
    buttons = [button(choice, Action.CHOOSE, answer_id, at) for at, choice in choices]
    if answer.fetch_ticker and can_fetch:
        buttons.append(button(f"Fetch {answer.fetch_ticker} from EDGAR", Action.FETCH, answer_id, primary=True))
    if answer.citations:
        buttons.append(button("Show source", Action.SOURCE, answer_id))
    if others := _other_sources(answer.citations):
        buttons.append(menu("Other sources", Action.SOURCE, answer_id, others))
    if answer.trend_question:
        buttons.append(button("Trend", Action.TREND, answer_id))
    if answer.figures or answer.table:
        buttons += [button("CSV", Action.CSV, answer_id), button("Excel", Action.EXCEL, answer_id)]
    return buttons


def _other_sources(citations: Sequence[Citation]) -> dict[int, str]:
    """A label for each citation but the first, by its index, less those that would look the same."""
    indexes: dict[str, int] = {}
    for index, (number, citation) in enumerate(zip(place_numbers(citations), citations, strict=True)):
        what = citation.fact.label if citation.fact and citation.fact.label else f"“{citation.quote}”"
        indexes.setdefault(f"{citation_marks([number])} {' '.join(what.split())}", index)
    return {index: text for text, index in list(indexes.items())[1:_MAX_SOURCES]}


def asking_what_was_wanted(answer_id: str) -> Message:
    thanks = "Thanks. It is marked for review, with its evidence."
    field = text_field("What did you want instead? Press Enter to send.", Action.WANTED, answer_id)
    return Message(thanks, ([*sections([thanks]), field],))
