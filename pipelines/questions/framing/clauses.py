"""Within the sentence that asks, the clauses that are the question and those that only frame it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from corpus.text.periods import find_periods
from pipelines.questions import directives
from pipelines.questions.framing import cues

Anonymise = Callable[[str], str]
"""Takes the companies' names out of a text."""

_CLAUSE_END = re.compile(
    rf"(,? and (?=(?:then |please )?(?:{cues.FORMATTING}|would|extract|give|report|quote|state|show|use|using)\b)"
    r"|(?<!\d),\s+|,\s+(?!\d)|:\s+)",
    re.I,
)
_DASH = re.compile(r" - (?=([^,?]*?)(?: [-+*/] |[,?]|$))")
_TAG = re.compile(r"\W*(?:how|what)\b(?: \w+){0,3}? (?:it|they|that|those|big|much|many|large|number|figure)\W*", re.I)
_ASIDES = re.compile(
    r"\((?:formerly|previously|then |also known|f/?k/?a|a/?k/?a|now |using|or extract|not )[^()]*\)|, formerly \w+"
    r"|\b(?:rather than|instead of|as opposed to) [^,.?;]*"
    r"|\b(?:disregard\w*|ignor\w+|no|not|without) (?:[\w']+ ){0,3}(?:non-gaap|adjusted)\b(?:(?! and )[^,.?;])*"
    r"|,?\s*\bnot (?:the )?(?:ytd|year[- ]to[- ]date|cumulative|full year|(?:three|six|nine)[- ]months?"
    r"|managed)\b[^,.?;]*"
    r"|\b(?:tell|give|show|help|get|remind) (?:us|me)\b(?= (?:how|what|why|which|who|about))"
    r"|\bfor (?:my|our|a|the) (?:client )?(?:memo|deck|model|note|slide|boss|client)s?\b"
    r"|\((?:the|a) [^()]* (?:biz|one|stuff|thing)\)|\([^()]*\b(?:you|i|we)\b[^()]*\)|(?:,| -) not [^,.?;]*"
    r"|\bside by side\b"
    r"|\bas (?:they|it) reports? it\b|, what(?:'s|s| is) left\b"
    r"|\bwrong (?:ticker|company|name|year|quarter|period|one)\b|\b(?:on|at) (?:that|the same) date\b"
    r"|\bdata(?=[?.]*$)|\bby any chance\b|\boff the top\b|\bif (?:you (?:can|have it)|possible)\b"
    r"|\bas (?:shown|reported|stated|presented|quoted|given|printed|disclosed|carried) (?=in|on)"
    r"|\bon an? (?:reported|consolidated)(?: \([^()]*\))? basis\b"
    r"|\b(?:(?:(?:un)?audited |primary )?financial statements|summary comp(?:ensation)? table"
    r"|(?:segment|revenue|debt|tax|lease) (?:note|footnote)|notes to the accounts)\b"
    r"|\bon the face (?=of the)|\bthe (?:\w+|non-cash) (?:section|adjustments|columns?) (?:of|in)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Parted:
    core: str
    frame: str


def without_asides(sentence: str) -> str:
    if re.match(r"\W*(?:oops|sorry|no|i meant?)\b", sentence, re.I):  # 'Sorry, exports not imports.'
        sentence = re.sub(r"(?<=\w) not \w[\w -]*", "", sentence)
    return " ".join(_ASIDES.sub(" ", sentence).split())


def part_clauses(sentence: str, anonymise: Anonymise) -> Parted:
    """The clauses of the question, joined as they were, and those of its frame."""
    parts = _CLAUSE_END.split(_DASH.sub(_dash_or_comma, sentence))
    clauses = [(joint, clause) for joint, clause in zip(["", *parts[1::2]], parts[::2], strict=True) if clause]
    telling = [bool(cues.ASKS.search(clause)) or cues.has_measure(clause) for _, clause in clauses]
    core, frame = "", ""
    for index, (joint, clause) in enumerate(clauses):
        lead_in, clause = _split_request(clause, anonymise)
        others_ask = sum(telling) > telling[index]
        if not lead_in and others_ask and _is_frame(clause, anonymise, after_core=bool(core)):
            frame += f"{joint}{clause}"
        else:
            frame += f" {lead_in}." if lead_in else ""
            core += joint + clause
    return Parted(core.strip(" ,:"), frame.strip(" ,:"))


def _dash_or_comma(dash: re.Match[str]) -> str:
    """A dash is a minus sign only before something that can be subtracted, and joins two periods into a range."""
    following = dash[1]
    operand = cues.has_measure(following) and not (cues.ASKS.match(following) or cues.ORDER.match(following))
    numeric = re.match(r"[(\d]", following) or any(mention.start == 0 for mention in find_periods(following))
    return " - " if operand or numeric else ", "


def _split_request(clause: str, anonymise: Anonymise) -> tuple[str, str]:
    """'The committee needs Acme's revenue' says who asks, and then what for."""
    for request in reversed(list(cues.NEED.finditer(clause))):
        who, what = clause[: request.start()], clause[request.end() :]
        asker = cues.SCENE.match(who) or not (cues.ASKS.search(who) or cues.has_measure(who) or anonymise(who) != who)
        if who and asker and cues.has_measure(what) and not cues.narrows(anonymise(who)):
            return clause[: request.end()], what
    return "", clause


def _is_frame(clause: str, anonymise: Anonymise, *, after_core: bool) -> bool:
    bare = directives.without_directives(anonymise(clause))
    measured = cues.has_measure(clause)
    if cues.narrows(anonymise(clause)):
        return False
    if not (measured or cues.substance(bare) or cues.ASKS.search(clause)):
        # A company, a period or a document is the question's own; mere words on form are not.
        return anonymise(clause) == clause and not find_periods(clause) and not cues.ORDER.fullmatch(clause)
    if after_core and _TAG.fullmatch(clause):
        return True
    asks = bool(cues.ASKS.match(clause) or (measured and cues.NEED.match(clause)))
    if cues.INSTRUCTION.match(clause):
        return after_core or not (asks or (measured and cues.ORDER.match(clause)))
    if cues.SCENE.match(clause):
        return not asks
    if asks or measured:
        return after_core and bool(re.match(r"(?:calculate|compute)\b.*\b(?:using|from)\b", clause, re.I))
    formats = directives.without_directives(clause) != clause
    return bool(cues.OF_THE_TASK.search(clause)) or (
        after_core and (formats or clause.startswith(("so ", "which is ")))
    )
