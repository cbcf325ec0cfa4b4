"""Finding the definitions that a question brings with it."""

import re
from collections.abc import Iterator

from corpus.text.periods import find_periods, without_periods
from pipelines.measures.phrases import read_item, split_list
from pipelines.measures.vocabulary import METRIC_WORDS
from pipelines.measures.words import NEUTRAL, content_words
from pipelines.questions.framing import cues
from pipelines.questions.framing.steps import STEP, steps_to_formula

Definition = tuple[str, str]
"""A name and its formula. An empty name defines whatever the question asks for."""

_SIGNS = re.compile(r"[+*/^]| - | x ")
_OPERATORS = re.compile(
    r"\b(?:plus|minus|less|over|divided by|times|multiplied by|(?:percent(?:age)?|share) of)\b|% of", re.I
)
_OF_SEVERAL = re.compile(r"\b(?:sum of|ratio of|difference between)\b", re.I)
_QUESTION = re.compile(r"\b(?:what(?:'s|s)?|how|which|who|why|calculate|compute|determine|give|show)\b", re.I)
_NAME = r"(?P<name>[\w&'/ -]{1,60}?)"
_WORKED = r"(?:defined|calculated|computed|measured|understood|taken|built|derived|worked out)"
_MEANS = (
    rf"(?:(?:(?:is|are|should be|will be) (?:here |to be )*)?{_WORKED} (?:here )?(?:as|by)|means|equals"
    rf"|(?:is )?equal to"
    r"|=|consists of|comprises|being|(?:is|are)(?: simply| just)?)"
)
_INTERJECTION = re.compile(r", (?:for|as|in) [^,]*,(?= (?:is|means|equals)\b)|\bhere (?=is|means|equals)", re.I)
_NAMED = (
    rf"\b(?:defin(?:es?|ing)|tak(?:e|ing)|treat(?:ing)?|let|calculate|compute|measure|determine) {_NAME}"
    r" (?:as(?! of| an? )|to be|to mean|=):? ",
    rf"(?:^|[,:] |\b(?:where|with|if|use|using|let|and|note that) )(?:(?:and|where|with|use|using|let|each) )*{_NAME} "
    rf"{_MEANS}:? ",
)
_UNNAMED = (
    rf"(?P<name>)[,(]?\s*(?:\b(?:which (?:[\w']+ ){{0,3}}(?:is|means|(?:defines?|calculates?) as)|that is,?) )?"
    rf"(?:\b{_WORKED} as:?|\bmeaning\b|\bi\.e\.,?|\bby that i mean|\b(?:the )?formula(?: is|:)|=)\s*",
    r"(?P<name>),? (?:which (?:[\w']+ ){0,3}(?:is|means|(?:defines?|calculates?) as)|that is,) ",
    r"(?P<name>), counting (?:only )?",
    r"(?P<name>)\((?:the simple (?:mean|average) of each \w+'s )?(?=[^()]*\)(?! ?[-+*/^]))(?<=\w \()",
    r"(?P<name>)(?:\bas (?!of|an? |per)|(?:^|, )(?:please )?us(?:e|ing) |(?<=[a-z]): (?!what|how))",
)
_FORMS = tuple(re.compile(pattern, re.I) for pattern in (*_NAMED, *_UNNAMED))
_FRACTION = re.compile(r",? (?:using|with) (.+?) (?:as|in) the numerator and (.+?) (?:as|in) the denominator", re.I)
_PRONOUN = re.compile(r"(?:it|this|that|each|(?:the )?formula|[a-z])?", re.I)
_PERSON = re.compile(r"i|we|you|they|he|she|there", re.I)
_BREAK = re.compile(
    r",\s+|,? and (?=[\w&' -]{2,40}? (?:is|means|equals|=) )|,? (?=(?:for|in) each (?:of|year|period)\b)"
    rf"|,? and (?=(?:then )?(?:{cues.FORMATTING}|take|give|report|average|weight"
    rf"|the (?:simple )?(?:mean|average)(?! of))\b)|\?"
    r"| (?=to (?:obtain|reach|get|arrive at)\b)",
    re.I,
)
_GOES_ON = re.compile(
    r"(?:all |then |and )?(?:plus|minus|less|over|divided|times|multiplied|as an? (?:%|percent\w*) of)\b"
)
_STOPS = re.compile(
    rf"(?:and |then )?(?:what|how|by how|with|where|both|each|but|so|which|to|in|for|from|as"
    rf"|(?:us|draw|tak|averag|leav|rely)ing"
    rf"|{cues.FORMATTING}|take|give|report|calculate|compute|[\w&' -]{{2,40}}? (?:is|means|equals|=))(?!\w)",
    re.I,
)
_DEFINING = re.compile(
    r"\b(?:defin\w+|means|numerator|denominator|divid(?:e|ed|ing)|subtract\w*|add(?:ing)?|plus|minus|count(?:ing)?"
    r"|comprises|(?:taking|treat(?:ing)?) .* as)\b|[=^]",
    re.I,
)


def take_definitions(sentence: str, *, alone: bool) -> tuple[list[Definition], str]:
    """A sentence's definitions, and what is left of it. `alone` means that it is the only one, and so must ask too."""
    sentence = re.sub(r"(?i)^take each year's ", "Use ", sentence)
    sentence = re.sub(rf"^take (?=.*(?:,| and) {STEP.pattern})", "Start with ", sentence, flags=re.I)
    sentence = _INTERJECTION.sub("", _FRACTION.sub(r", defined as (\1) / (\2)", sentence))
    for start, name, after in sorted(_openings(sentence), key=lambda opening: opening[0]):
        body, rest = _body(sentence[after:], bracketed="(" in sentence[start:after])
        explicit = "defin" in sentence[start:after].lower()
        if STEP.match(body):
            body = steps_to_formula(body)
        asked = start or not alone or _QUESTION.search(rest)
        if asked and not (_QUESTION.search(name) or _PERSON.fullmatch(name)) and (explicit or _is_formula(body)):
            more, rest = take_definitions(rest, alone=False) if rest else ([], "")
            name = re.sub(r"(?i).*\b(?:definition|formula) (?:of|for) ", "", name)
            name = "" if _PRONOUN.fullmatch(name) else name
            return [(name, _grouped(body)), *more], f"{sentence[:start].rstrip(' ,')}, {rest}".strip(" ,")
    return [], sentence


def looks_like_definition(sentence: str) -> bool:
    """One that could not be read must not be passed over, or the standard formula would answer in its place."""
    return bool(_DEFINING.search(sentence)) and cues.count_measures(sentence) > 1


def _openings(sentence: str) -> Iterator[tuple[int, str, int]]:
    """Where a definition may start, its name, and where its formula would begin."""
    for form in _FORMS:
        for match in form.finditer(sentence):
            if not (find_periods(match["name"]) and "=" in match[0]):  # 'Acme 2024 spare cash = ...' also asks.
                yield match.start(), match["name"].strip(), match.end()
    if step := re.search(rf"(?:^|, |\bby )(?={STEP.pattern})", sentence, re.I):
        yield step.start(), "", step.end()


def _body(text: str, *, bracketed: bool) -> tuple[str, str]:
    """The formula with which a text opens, and what follows it."""
    if bracketed and (close := next((at for at in range(len(text)) if _depth(text[: at + 1]) < 0), None)) is not None:
        return text[:close], text[close + 1 :]
    for found in _BREAK.finditer(text):
        following = text[found.end() :]
        if _depth(text[: found.start()]) > 0 or _GOES_ON.match(following) or STEP.match(following.removeprefix("and ")):
            continue
        if found[0] != ", " or _STOPS.match(following) or not _continues_label(following):
            return text[: found.start()], text[found.start() :].lstrip(", ")
    return text.rstrip(".?! "), ""


def _continues_label(text: str) -> bool:
    """As 'plant and equipment' does after 'property', and the year after 'December 31'."""
    piece = re.split(rf"[,()]|{_SIGNS.pattern}|{_OPERATORS.pattern}", without_periods(text), maxsplit=1)[0]
    said = set(content_words(piece)) - NEUTRAL
    if re.search(r"\b(?:comes?|is|are|taken)\b", piece):
        return False
    return text[:1].isdigit() or text.startswith("Inc") or said <= METRIC_WORDS


def _depth(text: str) -> int:
    return text.count("(") - text.count(")")


def _is_formula(body: str) -> bool:
    """Words such as 'over' and 'less' are arithmetic only between things that can be measured."""
    terms = [term for term in _OPERATORS.split(body) if cues.has_measure(term) or re.match(r"\s*(?:\d|one\b)", term)]
    arithmetic = _SIGNS.search(body) or len(terms) > 1 or _OF_SEVERAL.search(body)
    return bool(arithmetic) and cues.has_measure(body) and not _QUESTION.search(body)


def _summed(term: str) -> str:
    """Within a formula, 'cash and receivables' is their sum."""
    parts = split_list(term)
    listed = len(parts) > 1 and not read_item(term).is_whole and all(read_item(part).is_whole for part in parts)
    return f" ({' + '.join(part.strip() for part in parts)}) " if listed and not _OF_SEVERAL.search(term) else term


def _grouped(body: str) -> str:
    """'A minus B, divided by C' divides both, even without the comma, as a ratio cannot be taken from an amount."""
    body = "".join(map(_summed, re.split(rf"([()]|{_SIGNS.pattern}|{_OPERATORS.pattern})", body)))
    body = re.sub(r"^(.+), (?:all |then )?(?=divided by|over\b|multiplied by|times\b)", r"(\1) ", body, flags=re.I)
    words_alone = re.fullmatch(r"((?!1 |one )[^()*/]+ (?:plus|minus|less) [^()*/]+) (divided by [^()*/]+)", body, re.I)
    return f"({words_alone[1]}) {words_alone[2]}" if words_alone and " times " not in body else body
