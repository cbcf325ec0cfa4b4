"""Scale lines: '(in millions, except shares, which are in thousands)', '£000', '$ in M'."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ingestion.tables.numbers import CURRENCY, CURRENCY_SIGNS
from ingestion.tables.wording import read_wording

_POWERS = {"t": 3, "k": 3, "0": 3, "m": 6, "b": 9}
_CURRENCY_NAMES = {
    "canadian dollar": "CAD", "australian dollar": "AUD", "hong kong dollar": "HKD", "taiwan dollar": "TWD",
    "singapore dollar": "SGD", "u.s. dollar": "USD", "us dollar": "USD", "dollar": "$", "euro": "EUR",
    "sterling": "GBP", "yen": "JPY", "renminbi": "CNY", "yuan": "CNY", "rupee": "INR", "swiss franc": "CHF",
    "reais": "BRL", "korean won": "KRW", "mexican peso": "MXN", "swedish kron": "SEK", "danish krone": "DKK",
    "norwegian krone": "NOK", "shekel": "ILS",
}  # fmt: skip
_NAME = "|".join(re.escape(name) for name in _CURRENCY_NAMES)
_CURRENCY = re.compile(rf"(?<![A-Za-z])(?:({CURRENCY})(?![A-Z]{{3}})|(?i:({_NAME})(?:s|r|or)?\b))")
_SCALE = re.compile(
    r"(?<!\d )(?<!s of )\b(?P<word>(?i:thousand|million|billion))(?i:s\b|(?<=[Ii]n .{7})\b|(?<=[Ii]n .{8})\b|(?=\)))"
    rf"|(?:{CURRENCY}|\b[Ii]n)[\s'’]?(?:in\s)?(?P<short>(?i:thousand|million|billion|mm|mn|mil|bn|m|b|k))s?\b(?!-)"
    r"|(?:(?<![\d,.])|(?<=\(1,))(?P<zeros>000)(?:['’]?s)?\b(?![,.-]\d)"
)
_HINT = re.compile(r"housand|illion|HOUSAND|ILLION|000|[$€£¥]|[A-Z]{3}|\b[Ii]n [MBKmb]")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)?")
_SHARES = re.compile(r"(?<!per )(?<!per-)(?<!per common )\b(?:shares?|units|rsus|options|awards)\b(?! price)", re.I)
_MONEY = re.compile(rf"{CURRENCY}|{_NAME}|\b(?:amounts|currency|income|value|earnings)\b", re.IGNORECASE)
_THINGS = re.compile(
    r"\(?(?:vehicles|subscribers|customers|users|members|accounts|passengers|transactions) in \w+\)?$", re.IGNORECASE
)
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|unless)\b", re.IGNORECASE)
_WHOLE = re.compile(r"\bin (?:whole |actual )?(?:u\.s\. )?(?:dollars|euros|ones|actuals?)\b|whole dollars", re.I)
_PHRASE = re.compile(
    rf"(?:(?:all |tabular )?(?:u\.s\. )?(?:dollars?|amounts|shares|figures|and|expressed|stated|{CURRENCY})[ ,]*)*"
    rf"(?:\bin )?(?:(?:{CURRENCY}) ?)?['‘’]?(?:\b(?:thousand|million|billion)s?\b|000s?\b|(?<=[$€£ '’])(?:mm?|bn?|k)\b)"
    r"(?: of [\w. ]*?(?:dollars|euros|shares))?(?: omitted)?(?:[,;–— -]*(?:except|unless|shares in)\b[^)]*)?",
    re.IGNORECASE,
)
_LONGEST_SCALE_LINE = 160


@dataclass(frozen=True, slots=True)
class Scale:
    """What a scale line says, in powers of ten. None is for what it leaves unsaid."""

    amounts: int | None = None
    shares: int | None = None
    currency: str = ""
    excepts: bool = False
    """It allows that some figures are not in its scale."""
    of_things: bool = False
    """It scales a count, as '(vehicles in thousands)' does."""

    def over(self, farther: "Scale") -> "Scale":
        return Scale(
            farther.amounts if self.amounts is None else self.amounts,
            farther.shares if self.shares is None else self.shares,
            self.currency or farther.currency,
            self.excepts or farther.excepts,
            farther.of_things if self.amounts is None else self.of_things,
        )

    @property
    def is_stated(self) -> bool:
        return self.amounts is not None or self.shares is not None


UNSTATED = Scale()


@lru_cache(maxsize=8192)
def read_scale(text: str) -> Scale:
    """The scale that a caption, header or label gives. In a sentence, only words in brackets or of tables count."""
    if not _HINT.search(text) and "in " not in text.lower():
        return UNSTATED
    asides = [aside for aside in _BRACKETS.findall(text) if _SCALE.search(aside) or _WHOLE.search(aside)]
    if asides:
        return _read_note(" ".join(asides))
    if not _is_prose(text):
        return _read_note(text)
    phrase = next((match for match in _PHRASE.finditer(text) if "in " in match[0].lower()), None)
    about_tables = text.endswith(":") or re.search(r"\b(?:tab(?:les?|ular)|amounts|figures)\b", text, re.IGNORECASE)
    return _read_note(phrase[0]) if phrase and about_tables else UNSTATED


@lru_cache(maxsize=8192)
def without_scale(text: str) -> str:
    """What is left of a header or label when its scale is taken out."""
    if not read_scale(text).is_stated:
        return text
    text = _BRACKETS.sub(lambda aside: _period_in(aside[0]) if _read_note(aside[0]).is_stated else aside[0], text)
    return " ".join((_PHRASE.sub("", text) if _SCALE.search(text) else text).split()).strip(" ,;")


def currency_in(text: str) -> str:
    match = _CURRENCY.search(text)
    if not match:
        return ""
    return CURRENCY_SIGNS[match[1]] if match[1] else _CURRENCY_NAMES[match[2].lower()]


def _period_in(aside: str) -> str:
    """A period that shares its brackets with the scale, as in '(at June 30, 2024, in millions)'."""
    rest = _PHRASE.sub("", aside).strip("() ,;")
    return rest if read_wording(rest).is_only_time else ""


def _is_prose(text: str) -> bool:
    return len(text) > _LONGEST_SCALE_LINE or (text.endswith(".") and text.count(" ") > 12)


def _read_note(note: str) -> Scale:
    """Each scale word speaks for what is named between it and the one before."""
    amounts = shares = None
    start = 0
    for match in _SCALE.finditer(note):
        power = _POWERS[(match["word"] or match["short"] or match["zeros"])[0].lower()]
        following = re.match(r" of [\w. ]*", note[match.end() :])
        subject = note[start : match.end()] + (following[0] if following else "")
        start = match.end() + (following.end() if following else 0)
        of_shares = bool(_SHARES.search(subject))
        if of_shares and shares is None:
            shares = power
        if amounts is None and (not of_shares or _MONEY.search(re.sub(r"(?i)share amounts", "", subject))):
            amounts = power
    exception = _EXCEPT.search(note)
    if shares is None and amounts is not None and exception and _SHARES.search(note, max(start, exception.end())):
        shares = 0
    whole = _WHOLE.search(note[: exception.start()] if exception else note)
    if amounts is None and whole and not re.search(r"(?i)per[- ]share", note[: whole.start()]):
        amounts = 0
    stated = amounts is not None or shares is not None
    return Scale(amounts, shares, currency_in(note), bool(exception), bool(_THINGS.match(note))) if stated else UNSTATED
