"""Naming an amount in its sentence's own words: a short label for people, and a longer wording for the ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from corpus.model.display import currency_of
from pipelines.sentences.clauses import Clause
from pipelines.sentences.tokens import NOTHING, Token, Tokens, first, has, since, spell, until

_WORDING_WORDS = 28
_LABEL_WORDS = 12
_NEAR_LEAD, _NEAR_TAIL, _OPENING = 14, 9, 10


@dataclass(frozen=True, slots=True)
class Words:
    """What names one amount of a clause."""

    lead: Tokens
    amount: Token
    tail: Tokens
    resolved: bool = False
    """They have been told apart from the words of the other amounts in its list."""

    @property
    def own(self) -> list[Token]:
        """The words before and after it, as far as they are about it."""
        lead = since(self.lead, ";", "cause")
        return [*lead, *until(self.tail, "cause", "aside", "clause", "compare", ";", "part")]


def words_of(clause: Clause, index: int, *, by_subject: bool) -> Words:
    """The words of a clause's amount. `by_subject` says that its list runs over subjects, and not over periods."""
    lead, amount, tail, count = clause.lead, clause.amounts[index], clause.tail, len(clause.amounts)
    if not by_subject:
        return Words(lead, amount, tail)
    if not has(tail, "respectively") and has(clause.near_tail, "adjusted"):  # 'Up 16% and 15% in constant currency'.
        return Words(lead, amount, tail if index == count - 1 else (), resolved=True)
    listed = tail[2:] if has(tail[:2], "respectively") else until(tail, "respectively")
    in_tail = _item(listed, index, count) if has(tail, "respectively") else []
    in_lead = _item(lead, index, count)
    if in_tail and not (in_lead and has(tail[:2], "respectively")):
        return Words(lead, amount, in_tail, resolved=True)
    return Words(in_lead or lead, amount, tail, resolved=bool(in_lead))


def _item(tokens: Tokens, index: int, count: int) -> list[Token]:
    """The words with a list of `count` subjects cut down to one: 'GAAP and adjusted margins' to 'GAAP margins'."""
    ands = [at for at, token in enumerate(tokens) if token.is_a("and") and at]
    if not ands:
        return []
    before, rest = tokens[: ands[-1] - tokens[ands[-1] - 1].is_a(",")], tokens[ands[-1] + 1 :]
    items: list[Tokens] = []
    for _ in range(count - 1):
        items.insert(0, since(before, ","))
        before = before[: max(0, len(before) - len(items[0]) - 1)]
    if not all(items):
        return []
    opener = len(items[0]) - len(since(items[0], "past", "present", "introduces", "to"))
    opening, items[0] = [*before, *items[0][:opener]], items[0][opener:]
    last = until(rest, "past", "present", "of", "rise", "fall", ",", "forward")
    named = [token for token in last if token.is_content]
    noun = len(until(named, "measure")) if has(named, "measure") else 1
    is_whole = has(items[0], "measure", "per_share") or (len(items[0]) > 1 and not has(named, "measure"))
    shared = [] if is_whole else named[1 if has(named[:1], "adjusted") else noun :]
    own = last if index == count - 1 else [*items[index], *shared]
    return [*opening, *own, *rest[len(last) :]]


def subject_of(clause: Clause, words: Words) -> list[Token]:
    """The words that name an amount. One that has none of its own is named by the clause before."""
    lead = _trimmed(_trimmed(_main_part(words.lead))[-_LABEL_WORDS:])
    tail = _complement(words.tail, is_subject=not lead)
    joint, tail = [token for token in tail[:1] if token.is_a("introduces", "relation", "to")], _trimmed(tail)
    continues = first(words.lead, ",").is_a("to", "or", "rise", "fall", "compare", "from") or clause.bracketed
    if not lead and clause.before and (continues or not tail or clause.move):
        before = clause.before
        is_basis = before.move and has(before.tail, "adjusted")  # 'Up 5% in constant currency to $9 million'.
        lead = subject_of(before, Words(before.lead, before.amounts[0], () if is_basis else before.tail))
    if tail and len(lead) == 1 and lead[0].word.endswith("ed") and (not joint or has(joint, "of")):
        return [*tail[: _LABEL_WORDS - 1], *lead]  # 'We issued $2 billion of notes'.
    if tail and lead and has(joint, "of") and words.amount.text[-1] != "%":
        return tail  # 'Payables included $2 million of interest'.
    return [*lead, *joint, *tail] if lead and tail else lead or tail


def _complement(tail: Tokens, *, is_subject: bool) -> Tokens:
    """What follows an amount and names it. If the amount is its clause's subject, that takes in what is said of it."""
    skipped = (",", "respectively") if has(tail[:2], "respectively") else ("move_noun", "duration")
    tail = list(dropwhile(lambda token: token.is_a(*skipped), tail))
    tail = until(tail, "cause", "aside", "clause", "compare", "than", ";", ",", "we", "if", "rise", "fall")
    if has(tail[:1], "and"):
        return ()
    return tail if is_subject else until(tail, "was", "were", "is", "are", "or")


def _main_part(lead: Tokens) -> Tokens:
    """The words before an amount without the frames and asides that commas set off."""
    parts: list[list[Token]] = [[]]
    for token in since(lead, ";", ":", "–", "cause", "we", "the company"):
        if token.is_a(","):
            parts.append([])
        parts[-1].append(token)
    named = [part for part in parts if any(token.is_content for token in part)]
    asides = (
        "aside",
        "part",
        "excluding",
        "relation",
        "in",
        "for",
        "on",
        "as",
        "since",
        "under",
        "of",
        "if",
        "based on",
    )
    main = [part for part in named if not first(part, ",").is_a(*asides)] or named[-1:]
    words = [token for part in main for token in part]
    return words if len(words) <= 2 * _LABEL_WORDS else main[-1]


def _trimmed(tokens: Tokens) -> list[Token]:
    kept = [token for token in tokens if not token.periods and not token.is_a("rise", "fall", "approximately")]
    content = [at for at, token in enumerate(kept) if token.is_content]
    if not content:
        return []
    trimmed = kept[content[0] : content[-1] + 1]
    return [*trimmed, replace(NOTHING, text=")")] if has(since(trimmed, ")"), "(") else trimmed


def label_of(subject: Tokens, move: int) -> str:
    name = spell(_trimmed(subject[: _LABEL_WORDS + 2]))
    return f"{name} {'increase' if move > 0 else 'decrease'}".strip() if move else name


def frame_of(clauses: Sequence[Clause]) -> str:
    """Opening words that hold for the whole sentence: 'In Europe,'."""
    lead = clauses[0].lead
    opening = until(lead[1:] if lead and lead[0].periods and has(lead[1:2], ",") else lead, ",", ":")
    is_frame = len(opening) < len(lead) and first(opening).is_a("introduces", "within", "under", "excluding")
    return spell(_trimmed(opening)) if is_frame or has(lead, ":") else ""


def wording_of(words: Words, unit: str, others: Sequence[Clause]) -> str:
    """The sentence's subject and the words around the amount, without periods or figures.

    `others` are the clauses about other things, whose words fill what room is left.
    """
    mark = "[$]" if currency_of(unit) else "[%]" if unit in ("percent", "points", "basis points") else "[#]"
    shown = f"{mark} per share" if "/" in (words.amount.amount.unit if words.amount.amount else "") else mark
    amount = replace(words.amount, text=shown, amount=None)
    lead = _readable(words.lead)
    tail = _readable(words.tail)
    around = [token for each in others for token in _readable((*each.lead, each.amounts[0], *each.tail))]
    before = [token for token in around if token.start < amount.start]
    after = around[len(before) :]
    tokens = [*before, *lead, amount, *tail, *after]
    at = len(before) + len(lead)
    by_nearness = sorted(range(len(tokens)), key=lambda place: abs(place - at))
    own = [place for place in by_nearness if -min(len(lead), _NEAR_LEAD) <= place - at <= min(len(tail), _NEAR_TAIL)]
    chosen, room = [], _WORDING_WORDS
    for place in dict.fromkeys((*own, *range(min(_OPENING, at)), *by_nearness)):
        room -= len(tokens[place].text.split()) * (tokens[place].text not in ",;:()")
        if room < 0:
            break
        chosen.append(place)
    gaps = [place + 1 for place in chosen if place + 1 not in chosen and place < max(chosen)]
    kept = [tokens[place] if place in chosen else replace(NOTHING, text="…") for place in sorted(chosen + gaps)]
    tidy = [
        token for token, following in zip(kept, [*kept[1:], NOTHING], strict=True) if not _dangles(token, following)
    ]
    return spell(tidy).strip(" ,;:")


def _dangles(token: Token, following: Token) -> bool:
    """Whether it only led to something that has been left out."""
    return token.is_a(",", ":", "compare", "weak_compare", "and") and following.is_a(",", ";", " ")


def _readable(tokens: Tokens) -> list[Token]:
    """Without periods, but for one like 'from the previous quarter', which tells one change from another."""
    kept = (t for t in tokens if (not t.periods or _is_relative_base(t)) and not t.is_a("respectively", ".", "•"))
    return [replace(token, text="#") if token.amount else token for token in kept]


def _is_relative_base(token: Token) -> bool:
    return token.is_a("compared") and not token.periods[0].when.year
