"""Slack's markup, in both directions. No text of a user, a filing or the model leaves as a ping or a link."""

import re
from urllib.parse import quote, urlsplit

_MAX_URL = 1500
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# mrkdwn cannot escape its own marks, so those in the text give way to characters that look the same.
_ESCAPES = str.maketrans({**_ENTITIES, "*": "∗", "~": "∼", "`": "ˋ"})
_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_WOULD_BE_TOKEN = re.compile(r"<(?=[!@#]|\w+:)")
_EMPHASIS = re.compile(r"(?<![\w*_`])([*_`])(?=\S)([^\n]+?)(?<=\S)\1(?![\w*_`])")
_PERSON = re.compile(r"<(?:@|!subteam\^)(\w+)|<!(here|channel|everyone)\b")


def escape(text: str) -> str:
    """Text as mrkdwn that shows it and does nothing else."""
    return text.translate(_ESCAPES)


def label(text: str, limit: int) -> str:
    """Text for a cell, a button or a title, where entities would show as typed, and which may not be empty."""
    return clip(_WOULD_BE_TOKEN.sub("‹", text), limit) or " "


def link(url: str | None) -> str:
    """A link labelled with its own host, so that it cannot pass for another. Empty unless it is a web address."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return ""
    address = quote(parts.geturl(), safe="%/:?#=&@+,;~!$'()")
    if parts.scheme not in ("http", "https") or not parts.hostname or len(address) > _MAX_URL:
        return ""
    return f"<{address.replace('&', '&amp;')}|{escape(parts.hostname.removeprefix('www.'))}>"


def clip(text: str, limit: int) -> str:
    """At most `limit` characters. A cut takes any figure that it touches with it, lest a wrong one be left."""
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    if " " not in head:
        return re.sub(r"&\w*$|[\d.,]{1,40}$", "", head) + "…"
    return re.sub(r"(?:^|\s)\S{0,20}\d\S{0,20}$", "", head.rpartition(" ")[0]).rstrip() + "…"


def mentions(markup: str) -> set[str]:
    """The ids of the people and groups that a message calls on."""
    return {person or group for person, group in _PERSON.findall(markup)}


def plain(markup: str, *, addresses: bool = False) -> str:
    """What a person typed, from the markup in which Slack delivers it. Mentions are dropped.

    A link gives its label, since Slack links any name that looks like a host, or with `addresses` where it leads.
    """

    def typed(token: re.Match[str]) -> str:
        target, words = token.groups()
        if target.startswith(("@", "!", "#")):
            return ""
        is_number = target.startswith("tel:")  # Some clients take 2022-2024 for a telephone number.
        return target.removeprefix("tel:") if not words or (addresses and not is_number) else words

    text = _TOKEN.sub(typed, markup)
    text = text if addresses else _EMPHASIS.sub(r"\2", text)
    for character, entity in reversed(_ENTITIES.items()):
        text = text.replace(entity, character)
    return re.sub(r"[^\S\n]+", " ", text).lstrip(" \n,:").rstrip()
