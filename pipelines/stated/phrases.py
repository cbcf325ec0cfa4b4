"""Cutting a sentence into the words that belong to each of its amounts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from corpus.text.quantities import Quantity

ROUGHLY = (
    r"(?:approximately|about|around|roughly|nearly|almost"
    r"|(?:just |well |slightly |a little |a bit )?(?:over|under|above|below)"
    r"|(?:more|less|greater|fewer) than|at least|up to|in excess of|close to|exceed(?:ed|s|ing)?|surpass(?:ed|ing))"
)
_LIST_JOINT = re.compile(rf"(?:, |,? and )(?:{ROUGHLY} )?", re.IGNORECASE)
# In order of preference: where the words of one amount end and those of the next begin.
_BOUNDARIES = (
    re.compile(r";|, (?:and|but|while|whereas|of which|leaving)\b| (?:while|whereas|but|of which)\b"),
    re.compile(r",? (?:as )?(?:compared|versus|vs\b|(?:up|down) from)|, (?=(?:an? )?(?:increase|decrease|up|down)\b)"),
    re.compile(rf"(?:,|\(| and| or| including| with| to| from| in| across| by)\s*(?:{ROUGHLY} |between )?$"),
    re.compile(r" and (?=(?:our|we|an?|the|its)\b)|, (?=(?:representing|reflecting|which|driven|primarily|due)\b)"),
    re.compile(r" and "),
    re.compile(r",(?!.*,)"),
    re.compile(r" (?:in|across|with|for|through|at|on|or|including|from) "),
)
# 'Cash, cash equivalents, and securities' goes on past its commas.
_LIST_ITEM = r"(?: and)?(?: (?!(?:up|down|an?|the|our|we|or|and|\w+(?:ly|ing|ed))\b)[\w-]+){1,3}(?:,| and|\.?\s*$)"
_ASIDE = re.compile(
    rf"[;:(]|,(?!{_LIST_ITEM})|(?<=\.)(?-i: [A-Z][a-z]+ )| [-–—]+ |\b(?:driven|due|primarily|mainly|mostly|largely"
    r"|reflecting|because|as(?! revenue)|despite|up|down|compared|versus|which|respectively|consistent|in line|given"
    r"|growing|increased|decreased|spanning|using cash|leaving|fueled|inception to date"
    r"|based|(?:on|with) (?:strong|strength|higher|lower|continued|growth|better)"
    r"|to (?:support|fund|drive|meet|reflect|bring|help|build|expand))\b"
    r"|\band (?:we|our|the|an?|is|are|was|were|has|have|will|in|also|grew|rose|fell|\w+ed)\b",
    re.IGNORECASE,
)
_PROVISO = re.compile(
    r"\b(?:(?:when|if) (?:we|you) )?(?P<kind>exclud(?:ing|es?)|exclusive of|ex|includ(?:ing|es?)|inclusive of)\b[\s-]"
    r"(?P<what>[^,;()]*?)(?=[,;()]|\s(?:was|were|is|are|will|to be|of\s*$)\b|\.?$)",
    re.IGNORECASE,
)
_PART = re.compile(r".+?(?:[,:](?=\s)|$)")
_FRAME = re.compile(r"\W*(?:in|for|within|at|on|across|among|under|if|assuming|turning|moving|looking at)\b|\W*$", re.I)
_PREAMBLE = re.compile(
    r"\W*(?:as|while|although|though|owing|subject|given|despite|because|today|finally|overall|however|additionally"
    r"|accordingly|again|so|now|next|lastly|importantly|similarly|therefore|further(?:more)?|based|consistent|with"
    r"|coupled with|driven by|thanks to|in (?:addition|total|summary|fact)"
    r"|looking (?:ahead|forward)|that said)\b(?!.*\b(?:was|were)\s*$)",
    re.IGNORECASE,
)
_RUN_UP = re.compile(r"\W*(?:this|that|which) means that\b", re.IGNORECASE)
_MAIN_CLAUSE = re.compile(r"\s*(?:and )?(?:we|our|the company)\b(?!.*\bof (?:our|the)\b\s*$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Phrase:
    """An amount, or a list of them, with the stretch of the sentence that belongs to it."""

    amounts: tuple[Quantity, ...]
    start: int
    end: int

    @property
    def opens(self) -> int:
        return self.amounts[0].start

    @property
    def closes(self) -> int:
        return self.amounts[-1].end


@dataclass(frozen=True, slots=True)
class Proviso:
    """What a figure is said to include or exclude."""

    excludes: bool
    what: str
    text: str


def phrases(text: str, amounts: Sequence[Quantity]) -> list[Phrase]:
    """The whole text shared out among its lists of amounts."""
    lists: list[list[Quantity]] = []
    for amount in amounts:
        if lists and _continues(lists[-1][-1], amount, text):
            lists[-1].append(amount)
        else:
            lists.append([amount])
    cuts = [_boundary(text, left[-1].end, right[0].start) for left, right in pairwise(lists)]
    return [Phrase(tuple(each), *span) for each, *span in zip(lists, [0, *cuts], [*cuts, len(text)], strict=False)]


def _continues(last: Quantity, amount: Quantity, text: str) -> bool:
    alike = last.unit.partition("/")[0] == amount.unit.partition("/")[0]
    return alike and bool(_LIST_JOINT.fullmatch(text, last.end, amount.start))


def _boundary(text: str, start: int, end: int) -> int:
    found = next(filter(None, (pattern.search(text[start:end]) for pattern in _BOUNDARIES)), None)
    return start + found.start() if found else end


def own_length(tail: str) -> int:
    """How much of what follows an amount says what it is, before reasons and comparisons begin."""
    aside = _ASIDE.search(tail)
    return aside.start() if aside else len(tail)


def split_provisos(text: str) -> tuple[str, tuple[Proviso, ...]]:
    """The text with its provisos blanked out, and the provisos."""
    found = (
        Proviso(match["kind"].lower().startswith("ex"), match["what"], match[0]) for match in _PROVISO.finditer(text)
    )
    return _PROVISO.sub(lambda match: " " * len(match[0]), text), tuple(found)


def remarks(head: str) -> list[tuple[int, int]]:
    """Where the opening of a sentence says nothing of its figures: 'As I said in March,'."""
    parts = list(_PART.finditer(head))
    main = max((at for at, part in enumerate(parts) if _MAIN_CLAUSE.match(part[0])), default=0)
    spans, rambling = [], False
    for at, part in enumerate(parts[:-1]):
        rambling = bool(_PREAMBLE.match(part[0])) or (rambling and at < main and not _FRAME.match(part[0]))
        if rambling:
            spans.append(part.span())
    run_up = _RUN_UP.match(head)
    return [*spans, run_up.span()] if run_up else spans


def split_frame(head: str) -> tuple[str, str]:
    """What opens a sentence, as its frame ('In Europe,') and its subject."""
    *leading, last = _PART.findall(head) or [""]
    frame = [part for part in leading if _FRAME.match(part)]
    return "".join(frame), "".join(part for part in leading if part not in frame) + last
