"""Slack's limits on messages and views, as its documentation and type definitions state them."""

import re

from slack_sdk.models.blocks import Block

_TOKEN = re.compile(r"<([^<>]*)>")


def faults(blocks, most=50):
    """Why Slack would refuse these blocks; empty if it would take them."""
    found = [f"more than {most} blocks"] if len(blocks) > most else []
    kinds = [block.get("type") for block in blocks]
    found += ["more than one table"] * (kinds.count("table") > 1)
    found += ["more than two charts"] * (kinds.count("data_visualization") > 2)
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    found += ["a block_id is repeated or too long"] * (len(set(ids)) < len(ids) or any(len(i) > 255 for i in ids))
    for block in blocks:
        if (check := _CHECKS.get(block.get("type"))) is None:
            found.append(f"unknown block {block.get('type')}")
            continue
        found += [f"{block['type']}: {fault}" for fault, is_present in check(block) if is_present]
        try:
            Block.parse(block).to_dict()  # A second opinion, from Slack's own SDK.
        except Exception as error:
            found.append(f"{block['type']}: {error}")
    return found


def live_tokens(message):
    """What Slack would turn into a ping or a link: '!channel', '@U1', 'https://example.com|label'."""
    tokens = _TOKEN.findall(message.get("text") or "")
    if message.get("parse") != "none" and not message.get("blocks"):
        tokens += re.findall(r"https?://\S+", _TOKEN.sub("", message.get("text") or ""))
    for part in parts(message.get("blocks") or []):
        if part.get("type") == "mrkdwn":
            tokens += _TOKEN.findall(part["text"])
            if not part.get("verbatim"):
                tokens += re.findall(r"https?://\S+|@\w+", _TOKEN.sub("", part["text"]))
        elif part.get("type") in ("link", "user", "broadcast", "usergroup"):
            tokens.append(str(part))
    return set(tokens)


def parts(value):
    """Every object within a payload."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from parts(inner)


def shown(blocks):
    """All the text that a reader sees in some blocks."""
    return "\n".join(part["text"] for part in parts(blocks) if isinstance(part.get("text"), str))


def _within(text, most):
    return isinstance(text, str) and 1 <= len(text) <= most


def _section(block):
    yield "text is empty or over 3,000", not _within(block["text"]["text"], 3000)


def _context(block):
    yield "needs 1 to 10 elements", not 1 <= len(block["elements"]) <= 10
    yield "text is empty or over 3,000", not all(_within(element["text"], 3000) for element in block["elements"])


def _header(block):
    yield "text is empty or over 150", not _within(block["text"]["text"], 150)


def _actions(block):
    elements = block["elements"]
    yield "needs 1 to 25 elements", not 1 <= len(elements) <= 25
    yield "an action_id is repeated", len({element["action_id"] for element in elements}) < len(elements)
    for element in elements:
        options = element.get("options", [])
        labels = [each["text"]["text"] for each in options or [element]]
        yield "a label is empty or over 75", not all(_within(label, 75) for label in labels)
        yield (
            "a value is too long",
            not all(_within(o["value"], 150 if options else 2000) for o in options or [element]),
        )
        yield "over 100 options", len(options) > 100


def _table(block):
    rows = block["rows"]
    texts = [shown(cell) for row in rows for cell in row]
    yield "needs 1 to 100 rows", not 1 <= len(rows) <= 100
    yield "rows differ in length or are over 20 cells", len({len(row) for row in rows}) != 1 or len(rows[0]) > 20
    yield "a cell is empty", not all(texts)
    yield "over 10,000 characters", sum(map(len, texts)) > 10_000


def _data_table(block):
    rows = block["rows"]
    yield "needs 2 to 201 rows", not 2 <= len(rows) <= 201
    yield "rows differ in length or are over 20 cells", len({len(row) for row in rows}) != 1 or len(rows[0]) > 20
    yield "a cell or the caption is empty", not (block["caption"] and all(shown(cell) for row in rows for cell in row))
    yield "a heading is not raw text", any(cell["type"] != "raw_text" for cell in rows[0])
    yield "a page needs 1 to 100 rows", not 1 <= block["page_size"] <= 100


def _context_actions(block):
    buttons = [element[name] for element in block["elements"] for name in ("positive_button", "negative_button")]
    yield (
        "a label or a value is too long",
        not all(_within(shown(b), 75) and _within(b["value"], 2000) for b in buttons),
    )


def _chart(block):
    series, categories = block["chart"]["series"], block["chart"]["axis_config"]["categories"]
    names = [each["name"] for each in series]
    yield "title is empty or over 50", not _within(block["title"], 50)
    yield "needs 1 to 12 series of distinct names", not 1 <= len(set(names)) == len(names) <= 12
    yield "needs 1 to 20 distinct categories", not 1 <= len(set(categories)) == len(categories) <= 20
    yield "a label is empty or over 20", not all(_within(label, 20) for label in (*names, *categories))
    yield "a category has no value", any([point["label"] for point in each["data"]] != categories for each in series)


_CHECKS = {
    "section": _section,
    "context": _context,
    "header": _header,
    "actions": _actions,
    "table": _table,
    "data_visualization": _chart,
    "data_table": _data_table,
    "context_actions": _context_actions,
    "input": lambda block: [("no label", not _within(block["label"]["text"], 2000))],
    "divider": lambda block: (),
}
