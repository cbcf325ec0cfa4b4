"""Block Kit's pieces, each kept within Slack's limits. Their text arguments are mrkdwn, already escaped."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.views.markup import clip, escape, label

Block = dict[str, Any]

MAX_TEXT = 3900
"""`chat.update` takes 4,000 characters of a message's text."""
_MAX_SECTION = 2900
_MAX_LABEL = 75
_MAX_VALUE = 2000


class Action(StrEnum):
    """What a button does. Old messages keep their buttons, so a value is never changed."""

    SOURCE = "source"
    TREND = "trend"
    CSV = "csv"
    EXCEL = "excel"
    CHOOSE = "choose"
    FETCH = "fetch"
    RATE = "rate"
    WANTED = "wanted"
    EXAMPLE = "example"


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    """For notifications and screen readers, and all that is sent if Slack refuses every layout."""
    layouts: tuple[Sequence[Block], ...]
    """The richest first."""


def notice(*lines: str) -> Message:
    """A message of a few lines."""
    return Message(fit(lines, MAX_TEXT), (sections(lines),))


def apology(text: str) -> Message:
    """A message of plain text that says why something was not done."""
    return notice(escape(clip(text, _MAX_SECTION // 2)))


def fit(lines: Iterable[str], limit: int) -> str:
    """As many whole lines as there is room for, or else the start of the first."""
    text = "\n".join(lines)
    if len(text) <= limit:
        return text
    whole_lines = text[: limit - 2].rpartition("\n")[0]
    return f"{whole_lines}\n…" if whole_lines else clip(text, limit)


def sections(lines: Iterable[str]) -> list[Block]:
    return [{"type": "section", "text": _mrkdwn(text)} for text in _packed(lines)]


def small_print(lines: Iterable[str]) -> list[Block]:
    return [{"type": "context", "elements": [_mrkdwn(text)]} for text in _packed(lines)]


def monospaced(lines: Iterable[str]) -> list[Block]:
    return [{"type": "section", "text": _mrkdwn(f"```\n{text}\n```")} for text in _packed(lines)]


def header(text: str) -> Block:
    return {"type": "header", "text": _plain_text(text)}


def actions(elements: Sequence[Block]) -> list[Block]:
    return [{"type": "actions", "elements": list(elements)}] if elements else []


def button(text: str, action: Action, subject: str, option: int = 0, *, primary: bool = False) -> Block:
    """A button that acts on `subject`. Its `option` tells it from others of the same action."""
    element = {"type": "button", "text": _plain_text(text), "action_id": f"{action}:{option}"}
    return {**element, "value": subject[:_MAX_VALUE], **({"style": "primary"} if primary else {})}


def menu(placeholder: str, action: Action, subject: str, options: dict[int, str]) -> Block:
    """Like a button for each option, in the room of one."""
    entries = [{"text": _plain_text(text), "value": f"{option}:{subject}"} for option, text in options.items()]
    return {
        "type": "static_select",
        "placeholder": _plain_text(placeholder),
        "action_id": f"{action}:menu",
        "options": entries,
    }


def thumbs(subject: str) -> Block:
    """Slack's own pair of feedback buttons."""
    good, bad = (
        {"text": _plain_text(text), "value": f"{at}:{subject}"} for at, text in ((1, "Helpful"), (0, "Not helpful"))
    )
    element = {
        "type": "feedback_buttons",
        "action_id": f"{Action.RATE}:thumbs",
        "positive_button": good,
        "negative_button": bad,
    }
    return {"type": "context_actions", "elements": [element]}


def text_field(question: str, action: Action, subject: str) -> Block:
    """A line to type in, which is sent with Enter."""
    element = {
        "type": "plain_text_input",
        "action_id": f"{action}:typed:{subject}",
        "max_length": _MAX_VALUE,
        "dispatch_action_config": {"trigger_actions_on": ["on_enter_pressed"]},
    }
    return {"type": "input", "dispatch_action": True, "label": _plain_text(question), "element": element}


def pressed(element: Block) -> tuple[Action, str, int, str]:
    """The action, subject, option and typed text of any of those, as Slack reports its use."""
    action, _, option = element["action_id"].partition(":")
    subject = element.get("value") or ""
    if option.startswith("typed:"):
        return Action(action), option.removeprefix("typed:"), 0, subject
    if option in ("menu", "thumbs"):
        option, _, subject = element.get("selected_option", element)["value"].partition(":")
    return Action(action), subject, int(option), ""


def _mrkdwn(text: str) -> Block:
    # Without `verbatim`, Slack itself would turn a bare address into a link and '@here' into a ping.
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def _plain_text(text: str) -> Block:
    return {"type": "plain_text", "text": label(text, _MAX_LABEL), "emoji": True}


def _packed(lines: Iterable[str]) -> Iterator[str]:
    """Lines joined into as few texts as a section's limit allows."""
    text = ""
    for line in lines:
        pieces = [line] if len(line) <= _MAX_SECTION else textwrap.wrap(line, _MAX_SECTION, break_on_hyphens=False)
        for piece in pieces:
            if text and len(text) + len(piece) >= _MAX_SECTION:
                yield text
                text = ""
            text = f"{text}\n{piece}" if text else piece.lstrip("\n")
    if text.strip():
        yield text
