"""Reading a sentence into mentions: each amount with what it measures and when."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from corpus.text.quantities import Quantity, find_quantities
from pipelines.measures.words import words
from pipelines.stated.phrases import ROUGHLY, Phrase, Proviso, own_length, phrases, remarks, split_frame, split_provisos
from pipelines.stated.terms import metrics_of, terms
from pipelines.stated.timing import Clock, Stamp, Time, find_stamps

_UP = r"up|increas(?:e|ed|es|ing)|grew|grow(?:s|n|ing|th)?|rose|rise|higher|improve(?:d|ment)?|expand(?:ed)?|climbed"
_DOWN = r"down|decreas(?:e|ed|es|ing)|declin(?:e|ed|es|ing)|fell|fall|lower|dropped|contracted"
_MOVE = re.compile(rf"\b(?:{_UP}|(?P<down>{_DOWN}))\b", re.IGNORECASE)
_MOVE_BEFORE = re.compile(
    rf"\b(?:(?:{_UP}|{_DOWN})(?: \w+ly)?\s+(?:by |of |in the range of )?|by |growth\b(?:(?!\bto $).){{0,70}}"
    r"|(?:growth (?:\w+ )?)?(?:(?:ac|de)celerat|slow)(?:e|ed|es|s|ing)? to )"
    rf"(?:{ROUGHLY} |between )?$",
    re.IGNORECASE,
)
_MOVE_AFTER = re.compile(
    r"\s*(?:[\w-]+ )?(?:increase|decrease|growth|decline|higher|lower|more|less|fewer|above|below|ahead|short)\b", re.I
)
_MOVE_OF = re.compile(r"\b(?:higher|lower|increased|decreased)\b(?: [\w-]+){1,5} of (?:\w+ly )?$", re.IGNORECASE)
# 'Rose $2 million, or 5%' and 'was $2 million, or 5%, higher' each give one change in two ways.
_IN_OTHER_TERMS = re.compile(rf"(?:,? or|\s?\()\s?(?:{ROUGHLY} )?")
_MOVE_LATER = re.compile(r", or [$\d][^,]{1,20}, (?:increase|decrease|decline|higher|lower|more|less)\b")
_COMPARISON = re.compile(rf"\b(?:compared|versus|vs|from(?= (?:{ROUGHLY} )?$))", re.IGNORECASE)
_COMPARED_LATER = re.compile(r"\b(?:compared|versus|vs|from|than)\b|, we (?:feel|think|believe|expect)\b")
_ASIDE_ON_TIME = re.compile(r",\s*payable\b|,\s*(?:fuel+ed|driven) by\b.*\bsince\b")
"""When a sum is to be paid, or since when a cause has worked, is not the figure's own period."""
_PART = re.compile(r"\W*(?:of which|including|with)\b")
_FORWARD = re.compile(
    r"(?<!than )(?<!than-)(?<!as )(?<!we )\bexpected to\b|\b(?:expects?|expecting|anticipates?|anticipating|projects"
    r"|we (?:\w+ )?(?:project|forecast|see|target)|forecasts|(?:projected|anticipated|forecast(?:ed)?|estimated) to"
    r"|plans? to|intends? to|on track|guiding|targeting|forecasting|projecting|will|should)\b"
    r"|\b(?:outlook|guidance)\b(?!\s(?:range\s)?we\b)",
    re.IGNORECASE,
)
_PAST = re.compile(r"\b(?:was|were|had|totaled|reached|grew|rose|fell|came in|exceeded|(?:in|de)creased)\b(?!.*\bto\b)")
_PAST_VERB = re.compile(r"\b(?:was|were|totaled|grew|rose|fell|(?<!be )(?:in|de)creased)\b")
_LOOKS_AHEAD = re.compile(r"\b(?:and|but) we (?:\w+ )?(?:expect|estimate|anticipate|project|forecast)\b")
_ROUGHLY_BEFORE = re.compile(rf"\b({ROUGHLY})\s+$|\b(surpassed|exceeded) an? [^,]+ of $", re.IGNORECASE)
_BOTH_BASES = re.compile(r"\bGAAP and (?=non-GAAP|adjusted)", re.IGNORECASE)
_DURATION = re.compile(r"\s(?:day|week|month|year)s?\b")
_DESCRIPTION = re.compile(
    r"\bis an? [^,;]*? (?:that|which)\b|\([^()]*\)|\band its (?:affiliates|subsidiaries)"
    r"|, which (?:consists? of|(?:is|are|was|were) (?:included|recorded|expensed))\b[^,;]*,"
    r"|\b(?:is|are) expensed as incurred,? and|\b(?:Mr|Ms|Mrs|Dr)\. [A-Z][\w’'-]+(?= will)"
)
_NUMBER_WORD = re.compile(r"\b(?:two|three|four|five|six)\b(?=(?: \w+)? (?:customer|client)s)", re.IGNORECASE)
_RESPECTIVELY = re.compile(r",? respectively(?:,(?= (?:were|are|of|in|at|that)\b))?")
_WHOLE = re.compile(r"\b(?:our|the|its)\b", re.IGNORECASE)
_PREDICATE = re.compile(r"[,)] (?:were|are|was|is) ([^,;]+?)(?= {3}|[,;.]|$)")
_THRESHOLD = re.compile(r" (?:with|that|who|\w+ing) [^,;]*?[$€£][\d,.]+[^,;]*")  # '90 customers with sales over $1m'
_LAST_QUARTER = re.compile(
    r"(?<=% )(?:from|over|versus|compared (?:to|with)) (?:the )?"
    r"(?:Q[1-4]\b(?! ?(?:of|last|FY|\W?\d))|(?:previous|prior|last) quarter)"
)
_WITHIN = re.compile(rf"\s*(?:in|across|at|through|from) (?:{ROUGHLY} )?$")
_BRACKET = re.compile(
    r"(?<= )\((?![$€£]?[\d.,]+%?\))(?!ex|non-|adjusted)[^()]*\)(?=,? (?:on|for|in|at|related|from|[A-Z]))"
)
_OPENS_BRACKET = re.compile(rf"\((?:or )?(?:{ROUGHLY} )?$")
_SUMMED_UP = re.compile(r"^.*\b(?:resulting in|for|bringing us to)(?= a total \w+ count\b)")
_EXPLAINING = re.compile(r"\b(?:(?:driven|offset) by|due to|consist(?:ed|ing|s) of|reflect(?:s|ed|ing))\b")
_OF_THE = re.compile(r" (?:out )?of (?:the|our|its|this|that) (?:total |original )?")
_IS_LEFT = re.compile(r"[^,;$]*\b(?:remain\w*|available|left|unused|outstanding|drawn|used|utilized)\b")
_A_LABEL = re.compile(r"(?:['‘’]|\bNos?\. )$")
"""What makes a number a name: the '867 patent."""
_MOST_AMOUNTS = 24  # A longer 'sentence' is a table that was read as prose.


@dataclass(frozen=True, slots=True)
class Mention:
    """One amount of a sentence, and the words that say what it is."""

    amount: Quantity
    subject: str
    """Its own words before the amount, or those of the amount whose subject it shares."""
    tail: str
    """Its own words after the amount."""
    frame: str = ""
    """Opening words that hold for the whole sentence: 'In Europe,'."""
    governor: str = ""
    """The subject of the sentence's first amount, whose segment a later clause may share."""
    provisos: tuple[Proviso, ...] = ()
    times: tuple[Time, ...] | None = None
    """None if the sentence names no period for it; empty if it names one that cannot be placed."""
    move: int = 0
    """1 or -1 for a rise or a fall; 0 for a level."""
    forward: bool = False
    roughly: str = ""
    """'approximately', 'more than'."""
    explains: bool = False
    """It is given as a cause or a component of something else."""


@lru_cache(maxsize=20_000)
def read_sentence(sentence: str, clock: Clock, dollar: str) -> tuple[Mention, ...]:
    """The mentions of a sentence. `clock.forward` says that it stands in an outlook."""
    sentence = _LAST_QUARTER.sub(lambda match: "qoq".ljust(len(match[0])), sentence)
    forward = clock.forward or bool(_FORWARD.search(sentence))
    stamps = _stamps(sentence, replace(clock, forward=forward))
    amounts = [q for q in find_quantities(sentence, dollar) if not any(s.start <= q.start < s.end for s in stamps)]
    if not amounts or len(amounts) > _MOST_AMOUNTS:
        return ()
    text = _blanked(sentence, ((stamp.start, stamp.end) for stamp in stamps))
    text, amounts = _without_wholes(text, [q for q in amounts if not _A_LABEL.search(sentence, 0, q.start)])
    if not amounts:
        return ()
    # 'One' in 'sales to one customer were 23%' is part of another amount's subject, and must not cut it.
    major = [amount for amount in amounts if not _is_minor(amount, text)]
    idle = remarks(text[: (major or amounts)[0].start])
    text = _blanked(text, idle)
    stamps = tuple(stamp for stamp in stamps if not any(start <= stamp.start < end for start, end in idle))
    mentions = _around_brackets(text, major or amounts, stamps, outlook=clock.forward)
    if not forward and _PAST_VERB.search(sentence):
        return tuple(mentions)  # A prospectus reports on months that follow its last full year.
    return tuple(replace(each, forward=True) if _lies_ahead(each, clock) else each for each in mentions)


def _without_wholes(text: str, amounts: list[Quantity]) -> tuple[str, list[Quantity]]:
    """In '$3 million of the $9 million authorization remained', it is the first that remained."""
    wholes = [
        whole
        for part, whole in pairwise(amounts)
        if _OF_THE.fullmatch(text, part.end, whole.start) and _IS_LEFT.match(text, whole.end)
    ]
    return _blanked(text, ((q.start, q.end) for q in wholes)), [q for q in amounts if q not in wholes]


def _stamps(sentence: str, clock: Clock) -> tuple[Stamp, ...]:
    """A sentence may report and then look ahead: 'It was $1 billion, and we expect $5 billion for the full year.'"""
    past = [*_PAST.finditer(sentence)]
    if not past:
        return find_stamps(sentence, clock)
    turn = _LOOKS_AHEAD.search(sentence, past[-1].end())
    behind = find_stamps(sentence, replace(clock, forward=False))
    if turn is None:
        return behind
    ahead = find_stamps(sentence, replace(clock, forward=True))
    return (*(s for s in behind if s.start < turn.start()), *(s for s in ahead if s.start >= turn.start()))


def _lies_ahead(mention: Mention, clock: Clock) -> bool:
    """With no verb to say otherwise, a figure for a period that has not been reported on is no result."""
    periods = (time.fiscal for time in mention.times or () if time.fiscal.months > 1)
    return any(period > clock.reported.lasting(12) for period in periods)


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _is_minor(amount: Quantity, text: str) -> bool:
    spelled = text[amount.start].isalpha() and not amount.scale
    ordinal = bool(re.search(r"\b(?:month|top|largest) $", text[: amount.start]))
    return amount.unit == "count" and (spelled or ordinal or bool(_DURATION.match(text, amount.end)))


def _around_brackets(
    text: str, amounts: Sequence[Quantity], stamps: Sequence[Stamp], *, outlook: bool
) -> list[Mention]:
    """An amount's words go on past a bracket: 'a charge of $5 million ($4 million after tax) on the kilns'."""
    mentions = list(_mentions(text, amounts, stamps, outlook=outlook))
    mentions = [each for at, each in enumerate(mentions) if not (at and _is_a_variant(each, mentions[at - 1], text))]
    spans = [bracket.span() for bracket in _BRACKET.finditer(text, amounts[0].end)]
    outer = [amount for amount in amounts if not any(start < amount.end and amount.start < end for start, end in spans)]
    if not (spans and outer):
        return mentions
    stamps = [stamp for stamp in stamps if not any(start <= stamp.start < end for start, end in spans)]
    inner = [mention for mention in mentions if mention.amount not in outer]
    return [*_mentions(_blanked(text, spans), outer, stamps, outlook=outlook), *inner]


def _is_a_variant(mention: Mention, before: Mention, text: str) -> bool:
    """A like amount in a bracket is the same thing on some other basis, which it may not name: '29% (30% at par)'."""
    alike = mention.amount.unit == before.amount.unit and mention.amount != before.amount
    unnamed = terms(f"{mention.subject} {mention.tail}") <= terms(f"{before.subject} {before.tail}")
    opens = bool(_OPENS_BRACKET.search(text, 0, mention.amount.start))
    return alike and opens and (before.times == () or (unnamed and mention.times == before.times))


def _mentions(text: str, amounts: Sequence[Quantity], stamps: Sequence[Stamp], *, outlook: bool) -> Iterator[Mention]:
    first: Mention | None = None
    earlier: list[Mention] = []
    for phrase in phrases(text, amounts):
        mention = _read_phrase(text, phrase, first, outlook=outlook)
        compared = bool(_COMPARISON.search(text[phrase.start : phrase.opens]))
        mention = _with_shared_subject(mention, earlier, text[phrase.start : phrase.opens])
        mention = replace(mention, times=_times(text, phrase, stamps, earlier, compared=compared))
        if compared and first and mention.forward:
            continue  # What a forecast is compared with is no forecast.
        first = first or mention
        listed = list(_each_of_list(mention, phrase, respectively="respectively" in text[phrase.closes :]))
        yield from listed
        if not compared or not earlier:
            earlier.append(replace(mention, times=() if compared else mention.times))


def _read_phrase(text: str, phrase: Phrase, first: Mention | None, *, outlook: bool) -> Mention:
    before, after = text[phrase.start : phrase.opens], text[phrase.closes : phrase.end]
    head, provisos = (before, ()) if first and _PART.match(before) else split_provisos(before)
    frame, subject = (first.frame, head) if first else split_frame(head)
    after, trailing = split_provisos(_blanked(after, (m.span() for m in _RESPECTIVELY.finditer(after))))
    tail = after[: own_length(after)]
    if not first and not words(_ROUGHLY_BEFORE.sub("", subject)) and not _WHOLE.search(subject):
        predicate = _PREDICATE.search(text, phrase.closes + len(tail))  # '580 staff, or 9%, were unionised'
        tail = f"{tail} {predicate[1]}" if predicate else tail
    if phrase.amounts[0].unit == "count" and (threshold := _THRESHOLD.search(text, phrase.closes)):
        tail = text[phrase.closes : threshold.end()] if threshold.start() <= phrase.closes + len(tail) else tail
    moved = _MOVE_BEFORE.search(subject) or _MOVE_AFTER.match(tail) or _MOVE_OF.search(subject)
    moved = moved or _MOVE_LATER.match(text, phrase.closes)
    word = [*_MOVE.finditer(moved[0])] if moved else []
    roughly = _ROUGHLY_BEFORE.search(before)
    ahead = outlook or bool(_FORWARD.search(before) or _FORWARD.search(tail)) or bool(first and first.forward)
    # A proviso that opens the sentence holds for all of it.
    shared = first.provisos if first and first.provisos and text.lstrip("•").startswith(first.provisos[0].text) else ()
    return Mention(
        phrase.amounts[0],
        _MOVE.sub(" ", _DESCRIPTION.sub(" ", _SUMMED_UP.sub("", subject))),
        _MOVE.sub(" ", tail) if moved else tail,
        frame,
        governor=f"{first.subject} {first.tail}" if first else "",
        provisos=(*shared, *provisos, *(proviso for proviso in trailing if proviso.excludes)),
        move=(-1 if word and word[-1]["down"] else 1) if moved else 0,
        forward=ahead and not _PAST.search(subject),
        roughly=(roughly[1] or roughly[2]).lower() if roughly else "",
        explains=bool(_EXPLAINING.search(text, 0, phrase.opens)),
    )


def _with_shared_subject(mention: Mention, earlier: Sequence[Mention], before: str) -> Mention:
    """'Revenue rose 5% to $3 billion, of which $1 billion was in Asia' has one subject for three amounts."""
    if not earlier:
        return mention
    last, own = earlier[-1], terms(f"{mention.subject} {mention.tail}")
    if last.move and _IN_OTHER_TERMS.fullmatch(before):
        if mention.amount.unit == last.amount.unit:  # 'Up 6%, or 8% excluding fuel' is on another basis.
            return replace(mention, subject=last.subject, move=last.move)
        return replace(last, amount=mention.amount, roughly=mention.roughly)
    whole = next((each for each in earlier if each.amount.unit == mention.amount.unit), last)
    is_count, is_share = mention.amount.unit == "count", mention.amount.unit == "percent"
    counts_same = is_count and whole.amount.unit == "count" and _names_no_thing(mention)
    if is_count and not last.move and _WITHIN.match(before):  # Of '135 offices in 83 countries', 83 is about offices.
        return replace(mention, subject=f"{last.subject} {last.tail}" if own else "")
    if is_count and not counts_same and words(mention.tail) and not re.search(r"\bto\b", before):
        return mention
    if counts_same or _PART.match(before):
        subject = f"{whole.subject} {whole.tail}" if counts_same or is_share or not metrics_of(own) else ""
        return replace(mention, subject=f"{subject} {mention.subject}" if own else "")
    if not terms(mention.subject) and (mention.move or not terms(mention.tail)) and not last.move * mention.move:
        tail = last.tail if not last.move and not terms(mention.tail) else ""
        return replace(mention, subject=f"{last.subject} {tail}", provisos=(*last.provisos, *mention.provisos))
    if not terms(mention.subject) and not last.tail.strip() and re.search(r"\bto\b", before):
        return replace(mention, subject=last.subject, provisos=last.provisos)
    return mention


def _names_no_thing(mention: Mention) -> bool:
    """'27,100 were engaged in research' counts whatever was counted before."""
    return bool(re.match(r"\s*(?:were|are|in|outside|\w+ly)\b", mention.tail)) and bool(terms(mention.tail))


def _times(
    text: str, phrase: Phrase, stamps: Sequence[Stamp], earlier: Sequence[Mention], *, compared: bool
) -> tuple[Time, ...] | None:
    """The period named beside the amount, else that of the amount before it, else the only one in the sentence."""
    tail_end = phrase.closes + own_length(text[phrase.closes : phrase.end])
    after = [s for s in stamps if phrase.closes <= s.start < tail_end and not s.compared]
    before = [
        s for s in stamps if phrase.start <= s.start < phrase.opens and s.compared == (compared and bool(earlier))
    ]
    if compared:
        return after[0].times if after else before[-1].times if before and earlier else ()
    if own := after[:1] or before:
        # 'For 2024, fourth-quarter sales' must agree on more than the year.
        return min((stamp.times for stamp in own), key=lambda times: times[0].fiscal.months if times else -1)
    if earlier and earlier[-1].times:
        return earlier[-1].times
    opening = [stamp for stamp in stamps if earlier and stamp.start < earlier[0].amount.start]
    comparison = _ASIDE_ON_TIME.match(text, phrase.closes) or _COMPARED_LATER.search(text, phrase.closes)
    closing = [s for s in stamps if phrase.closes <= s.start < (comparison.start() if comparison else len(text))]
    others = {stamp.times for stamp in opening or closing if not stamp.compared}
    return None if not others else others.pop() if len(others) == 1 else ()


def _each_of_list(mention: Mention, phrase: Phrase, *, respectively: bool) -> Iterator[Mention]:
    """Pair a list's amounts with as many periods or subjects. Unpaired, they all claim the same, and so disagree."""
    amounts, times = phrase.amounts, mention.times
    if len(amounts) == 1:
        subjects = _coordinated(mention.subject, 2) if _BOTH_BASES.search(mention.subject) else [mention.subject]
        # '21% in 2024 and 2023' holds for each year, whereas a sum of money may be that of both together.
        several = [(time,) for time in times or ()] if amounts[0].unit == "percent" and not mention.move else [()]
        periods = several if times and times[1:] else [times]
        yield from (replace(mention, subject=each, times=period) for each in subjects for period in periods)
        return
    if times and len(times) == len(amounts):
        yield from (replace(mention, amount=amount, times=(time,)) for amount, time in zip(amounts, times, strict=True))
        return
    subjects = _coordinated(mention.subject, len(amounts)) if respectively else []
    for at, amount in enumerate(amounts):
        yield replace(
            mention,
            amount=amount,
            subject=subjects[at] if subjects else _NUMBER_WORD.sub("one", mention.subject),
            tail="" if mention.move and at < len(amounts) - 1 else mention.tail,
            times=() if times and times[1:] else times,
        )


def _coordinated(subject: str, count: int) -> list[str]:
    """'GAAP and adjusted margins' gives 'GAAP margins' and 'adjusted margins'; nothing unless there are `count`."""
    parts = (
        _BOTH_BASES.sub("GAAP|", subject).split("|") if _BOTH_BASES.search(subject) else re.split(",? and |, ", subject)
    )
    parts = [part for part in parts if part.strip()]
    if len(parts) != count:
        return []
    shared = parts[-1].strip().partition(" ")[2]
    return [part if metrics_of(terms(part)) else f"{part} {shared}" for part in parts[:-1]] + parts[-1:]
