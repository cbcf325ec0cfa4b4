"""What a question says of where to look and how to answer. Each function takes its words out of the text."""

import re
from typing import TypeVar

from corpus.model.document import Form
from corpus.model.fact import Basis, Statement
from corpus.text.periods import COUNT, count
from pipelines.plan import Vintage

T = TypeVar("T")

FORMS = {
    Form.ANNUAL: r"(?:form )?10[- ]?ks?(?:/a)?(?: report| filing)?|annual reports?(?: on form 10-k)?|annual filing",
    Form.QUARTERLY: r"(?:form )?10[- ]?qs?(?:/a)?(?: report| filing)?|quarterly (?:report|filing)(?: on form 10-q)?",
    Form.CURRENT: r"(?:earnings )?(?:form )?8[- ]?ks?(?: report| filing)?|current report|agm|(?<=\d\d )meeting"
    r"|annual (?:general |shareholders?'? |stockholders?'? )?meeting|(?:share|stock)holders?'? meeting",
    Form.FOREIGN_ANNUAL: r"(?:form )?[24]0-?f",
    Form.FOREIGN_INTERIM: r"(?:form )?6-?k|interim report",
    Form.PROXY: r"(?<!as a )proxy(?: statement)?|def ?14a",
    Form.REGISTRATION: r"(?:form )?[sf]-1(?:/a)?|s1|(?:ipo )?prospectus|registration statement",
    Form.CALL: r"(?:earnings|conference|analyst|results) calls?(?: transcript)?"
    r"|(?<!margin )(?<!capped )calls?(?! (?:option|cent|for\b(?! (?:the|q\d|fy|fiscal|\d))))|transcripts?",
    Form.RELEASE: r"(?:earnings|press|results) release|earnings report|(?<=the )release|(?<=\d\d )release"
    r"|shareholder letter",
    Form.DECK: r"(?:earnings|investor|slide) (?:deck|presentation|slides)|(?<=the )(?:deck|presentation)|slides"
    r"|(?<=\d\d )(?:deck|presentation)",
    Form.ANALYST_REPORT: r"(?:analyst|broker|research|sell-side) (?:report|note)s?",
    Form.TEAM: r"(?:our|team|internal) (?:memo|notes?|documents?)",
}
_STATEMENTS = {
    Statement.CASH_FLOW: r"cash[- ]?flows?(?: (?:statement|stmt)s?|(?= and (?:the )?\w+ statements))"
    r"|statements? of cash[- ]?flows?"
    r"|cf (?:statement|stmt)|cfs",
    Statement.COMPREHENSIVE: r"statements? of comprehensive (?:income|loss)|comprehensive income statement",
    Statement.INCOME: r"(?:income|earnings)(?: (?:statement|stmt)s?|(?= and cash flow statements))"
    r"|statements? of (?:consolidated )?(?:income|operations|earnings|profit (?:or|and) loss)"
    r"|(?:p ?& ?l|pnl|profit (?:and|&) loss)(?: statement| account)?",
    Statement.BALANCE: r"(?<!off[- ])balance[- ]sheets?|statements? of financial (?:position|condition)|b/s",
    Statement.EQUITY: r"statements? of (?:changes in )?(?:(?:share|stock)holders'? )?equity|equity statement",
    Statement.COVER: r"(?<!interest )(?<!dividend )cover(?: page)?(?=\W*$| of| page)|(?<=the )cover|front page",
}
_BASES = {
    Basis.ADJUSTED: r"non[- ]?gaap|non[- ]?ifrs|(?<!split[- ])(?<!as )adjusted(?! for)|adj\b\.?",
    Basis.REPORTED: r"(?:us |u\.s\. )?gaap|ifrs|unadjusted|as reported(?=\W*$)",
}
_VINTAGES = {
    Vintage.FIRST: r"(?:as )?(?:originally|first|initially|previously) (?:reported|report|filed|published|stated)"
    r"|originally"
    r"|pre-?[ ]?(?:split|restatement)|before (?:the )?(?:stock )?(?:split|restatement)",
    Vintage.LATEST: r"(?:as )?(?:restated|recast|revised)|as adjusted|split[- ]adjusted|post[- ]split"
    r"|(?:adjusted for|after) (?:the )?(?:stock )?(?:split|restatement)",
}
_PREPOSITION = (
    r"(?:(?:per|from|in|on|off(?: of)?|of|using|within|according to|based on|and)\s+)?(?:(?:the|its|their)\s+)?"
)
_SCALE = re.compile(
    r"\(?(?<!\w)(?:(?:in|as|(?:in)?to(?: the nearest)?|for) |(?=usd |\$ "
    r"|(?<!of )(?<!\d )\w+ions\b(?! of (?!us|u\.s|dol))))"
    r"(?:usd |us\$ ?|\$ ?|dollars? )?(thousand|million|billion|trillion|mm|mn|bn|m|b|k)s?(?![\w&'])"
    r"(?: (?:of )?(?:us |u\.s\. )?(?:dollars|usd))?\)?"
    r"|\(\$? ?(thousand|million|billion|mm|bn)s?\)",
    re.I,
)
_SCALES = {"th": 3, "k": 3, "mi": 6, "mm": 6, "mn": 6, "m": 6, "bi": 9, "bn": 9, "b": 9, "tr": 12}
_DECIMALS = re.compile(
    r"\b(?:and )?(?:round(?:ed)? |correct |carried )?(?:(?:your |the )?answer )?(?:to |with )?"
    rf"(?:({COUNT}|no|zero|a single)[- ]?(?:decimals?(?: places?| points?)?|places|dps?|d\.p\.)"
    r"|(?:the nearest|(?<=to )(?:a|one)?) ?(tenth|hundredth)s?(?: of a \w+)?"
    r"|the nearest (?:whole )?(?:number|percent|day|dollar))(?!\w)",
    re.I,
)
_PLACES = {"": 0, "no": 0, "zero": 0, "a single": 1, "tenth": 1, "hundredth": 2}
_PERCENT = re.compile(
    r"\(?\b(?:in (?:units of )?|as an? |on an? |a single )(?:percents?|percentages?|%)(?: terms"
    r"| basis)?(?! of)(?!\w)\)?|(?:%|\bpct) terms\b",
    re.I,
)
_CURRENCIES = {
    "USD": r"(?:us|u\.s\.|american) dollars|usd|us\$",
    "EUR": r"euros?|eur",
    "GBP": r"pounds sterling|sterling|gbp",
    "JPY": r"(?:japanese )?yen|jpy",
    "CNY": r"(?:chinese )?yuan|renminbi|rmb|cny",
    "CAD": r"canadian dollars|cad|c\$",
    "AUD": r"australian dollars|aud|a\$",
    "CHF": r"swiss francs|chf",
    "INR": r"(?:indian )?rupees|inr",
    "TWD": r"(?:new )?taiwan dollars|nt dollars|nt\$|twd",
}
_DEEP = re.compile(
    r"\bdeep[- ](?:dive|research|mode)\b(?: (?:on|into))?|^deep\b:?|\bin[- ]depth\b|\b(?:dig|go) deep(?:er)?\b", re.I
)


def _take(table: dict[T, str], text: str, prefix: str = "") -> tuple[tuple[T, ...], str]:
    found = {}
    for value, pattern in table.items():
        compiled = re.compile(rf"(?<!\w){prefix}(?:{pattern})(?!\w)", re.I)
        if match := compiled.search(text):
            found[value] = match.start()
            text = compiled.sub(lambda taken: " " * len(taken[0]), text)
    return tuple(sorted(found, key=found.__getitem__)), text


def take_statements(text: str) -> tuple[tuple[Statement, ...], str]:
    return _take(_STATEMENTS, text, _PREPOSITION + "(?:(?:condensed|consolidated|interim|unaudited|audited) )*")


def take_bases(text: str) -> tuple[tuple[Basis, ...], str]:
    return _take(_BASES, text)


def take_vintage(text: str) -> tuple[Vintage, str]:
    vintages, text = _take(_VINTAGES, text)
    return next(iter(vintages), Vintage.STANDARD), text


def take_scale(text: str) -> tuple[int | None, str]:
    scales = [_SCALES[(match[1] or match[2]).lower()[:2]] for match in _SCALE.finditer(text)]
    return scales[-1] if scales else None, _SCALE.sub(" ", text)


def take_decimals(text: str) -> tuple[int | None, str]:
    if not (match := _DECIMALS.search(text)):
        return None, text
    said = (match[1] or match[2] or "").lower()
    return _PLACES[said] if said in _PLACES else min(count(said), 10), _DECIMALS.sub(" ", text)


def take_percent(text: str) -> tuple[bool, str]:
    return bool(_PERCENT.search(text)), _PERCENT.sub(" ", text)


def take_currency(text: str) -> tuple[str | None, str]:
    """'In euros'. Debt that is denominated in euros is another matter."""
    currencies, text = _take(_CURRENCIES, text, r"(?<!denominated )(?:in|(?:converted |translated )(?:in)?to) ")
    return next(iter(currencies), None), text


def take_depth(text: str) -> tuple[bool, str]:
    return bool(_DEEP.search(text)), _DEEP.sub(" ", text)


def without_format(text: str) -> str:
    """The text less what it says of statements, vintage, scale, rounding, currency and depth."""
    for take in (take_statements, take_vintage, take_scale, take_decimals, take_percent, take_currency, take_depth):
        text = take(text)[1]
    return text


def without_directives(text: str) -> str:
    """The text less its instructions on format and the documents that it names."""
    return _take(FORMS, without_format(text))[1]
