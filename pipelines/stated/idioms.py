"""Figures that filings state in a set form of words, which shares few words with the way they are asked for."""

import re
from dataclasses import dataclass
from decimal import Decimal

from corpus.model.display import currency_of
from corpus.text.quantities import find_quantities
from pipelines.stated.phrases import ROUGHLY
from pipelines.stated.reading import Statement
from pipelines.stated.terms import Terms, proper_terms, terms


@dataclass(frozen=True, slots=True)
class Idiom:
    name: str
    asked: re.Pattern[str]
    lead: re.Pattern[str]
    """The words that run up to the amount."""
    own: Terms
    """The question's terms that the idiom itself accounts for. Any other must stand in the lead."""
    cue: Terms = frozenset()
    """What every such sentence spells out."""
    tail: re.Pattern[str] | None = None
    """The words that must follow it, where those before do not say enough."""
    per_share: bool = False
    counts: bool = False
    needs_name: bool = False
    is_event: bool = False
    """It happens on a day, so it is no quarter's or year's total."""
    lapses: bool = False
    """A later one takes its place, so an old one answers only when its date is asked for."""
    single: bool = False
    """Where there are several, none is 'the' one."""

    def states(self, statement: Statement, asked: Terms) -> bool:
        sentence, amount = statement.sentence, statement.mention.amount
        right_unit = amount.unit == "count" if self.counts else currency_of(amount.unit)
        if not right_unit or ("/" in amount.unit) != self.per_share:
            return False
        if self.tail is None and _ONLY_A_PART.match(sentence, amount.end):
            return False
        lead = self.lead.search(sentence[: amount.start])
        if lead is None or (self.tail and not self.tail.match(sentence, amount.end)):
            return False
        if self.single and len(self._amounts(statement.passage.text)) > 1:
            return False
        rest = asked - self.own
        return rest <= terms(lead[0]) and (not self.needs_name or bool(rest & proper_terms(lead[0])))

    def _amounts(self, text: str) -> set[Decimal]:
        """Those of a passage that are of this kind, and are not said to have been replaced."""
        alike = (amount for amount in find_quantities(text) if self.tail and self.tail.match(text, amount.end))
        return {amount.value for amount in alike if not _REPLACED.search(text, 0, amount.start)}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _lead(text: str) -> re.Pattern[str]:
    return _pattern(rf"(?:{text}) (?:{ROUGHLY} )?$")


def _each(listed: str) -> Terms:
    return frozenset().union(*map(terms, listed.split(",")))


_REPLACED = _pattern(r"\b(?:replac|previous|prior|terminat)[^.$]{0,60}$")
_ONLY_A_PART = _pattern(r"(?: in cash| of \w+(?: \w+)?)?,? (?:and|plus)\b(?! (?:we|the|expect|recorded|recognized)\b)")
_OFFERING = "shares, offer, offering, ipo, offered, sell, selling, sold, follow, secondary, common, stock, prospectus"
_IDIOMS = (
    Idiom(
        "dividend declared per share",
        _pattern(r"^(?=.*\bdividend\b)(?=.*\b(?:declared?|announced?|quarterly)\b)(?!.*\b(?:total|annual|yield))"),
        _lead(
            r"\b(?:declared|announced|approved) an? (?:regular |quarterly |cash )*dividend of"
            r"|\bincrease\w* (?:in )?(?:our|its|the) (?:regular )?quarterly (?:cash )?dividend (?:from \S+ )?to"
        ),
        _each("dividend, dividends per share, per share, declare, quarterly, board, cash, common, latest"),
        cue=terms("dividend"),
        per_share=True,
        is_event=True,
        lapses=True,
    ),
    Idiom(
        "median employee’s annual total compensation",
        _pattern(r"^(?!.*\b(?:ratio|salary|bonus|age|tenure)\b).*\bmedian (?:\w+ )?(?:employee|worker|pay|comp)"),
        _lead(
            r"(?:total compensation (?:of|for) (?:our|the) median|median of the annual total compensation)"
            r"[^$;]{0,90}? was"
        ),
        _each("median employee, median, employee, worker, earn, earned, make, made, pay, paid, compensation"),
        cue=terms("median"),
    ),
    Idiom(
        "deal price",
        _pattern(
            r"\b(?:pa(?:y|id|ying)|buy(?:ing)?|bought|acquired?|sell(?:ing)?|sold)\b.*\bfor\b"
            r"|\b(?:purchase price|price tag)\b"
            r"|\b(?:deal|acquisition|takeover)\b.*\b(?:cost|price|value|size|worth)\W*$"
            r"|\b(?:how (?:big|large|much) (?:was|is)|(?:price|size|value) of)\b.*\b(?:deal|acquisition|takeover)\W*$"
        ),
        _lead(
            r"(?:\bagreement with [^$;,]+)?\b(?:acquired|sold|acquisition of|sale of"
            r"|to (?:acquire|sell))\b[^$;]+ (?:for|at)"
            r"(?: an?)?(?: total| aggregate| cash| purchase(?= cons))*(?: (?:purchase price|consideration) of)?"
            r"|\b(?:purchase price|consideration(?: transferred| paid)?) for [^$;,]+ was"
        ),
        _each(
            "pay, paid, paying, buy, bought, acquire, acquisition, sell, sold, purchase, price, deal, agree,"
            " tag, cost, takeover"
        ),
        needs_name=True,
        is_event=True,
    ),
    Idiom(
        "share repurchases authorized",
        _pattern(
            r"^(?!.*\b(?:left|remain\w*|available|unused|spen[dt]|used|total|under)\b)(?=.*\b(?:buy ?backs?"
            r"|repurchases?)\b)"
            r".*\b(?:authori[sz]ed?|approved?|announced?|add(?:ed)?|new)\b"
        ),
        _lead(
            r"\b(?:authorized|approved|announced) (?:[\w’']+ ){0,4}?(?:to repurchase|(?:the )?repurchases? of"
            r"|program to repurchase)(?: up to)?(?: an additional)?"
            r"|\b(?:authorized|approved|announced) an?(?: new| additional)?"
        ),
        _each(
            "buyback, repurchase, authorize, authorization, approve, announce, add, new, board, program, share, stock"
        ),
        cue=terms("repurchase"),
        tail=_pattern(
            r"(?: in| of| for)?(?: (?:its|our|the|company['’]s|outstanding|common|class \w|and))*"
            r" (?:shares?|stock|repurchase|buyback)\b"
        ),
        is_event=True,
        lapses=True,
    ),
    Idiom(
        "revolving credit facility",
        _pattern(
            r"^(?!.*\b(?:draw\w*|outstanding|borrow\w*|availab\w+|unused|left|rate|fees?)\b).*\b(?:revolver|revolving"
            r"|credit facility)\b"
        ),
        _lead(r"\b(?:provid\w+(?: for)?|entered into|ha(?:s|ve|d)|maintains?) an?(?: new)?(?: [\w-]+-(?:year|day),?)?"),
        _each("revolver, revolving, credit, facility, new, capacity, commitment"),
        cue=terms("revolving"),
        tail=_pattern(
            r"(?: (?:senior|unsecured|secured|[\w-]+-year"
            r"|multi-?currency),?)* revolving\b"
        ),
        is_event=True,
        lapses=True,
        single=True,
    ),
    Idiom(
        "shares offered by the selling stockholders",
        _pattern(r"\bselling (?:stock|share)holders?\b.*\b(?:offer|sell|sold)|\b(?:offered|sold) by (?:the )?selling"),
        _lead(
            r"\bselling (?:stock|share)holders?(?: (?:identified|named) in this prospectus)?"
            r" (?:are|is) (?:offering"
            r"|selling)(?: an additional)?"
        ),
        _each(f"{_OFFERING}, stockholders"),
        cue=terms("selling"),
        tail=_pattern(r" shares\b"),
        counts=True,
        is_event=True,
    ),
    Idiom(
        "shares offered by the company",
        _pattern(
            r"^(?!.*\b(?:\w+holders?|total|underwriters?)\b).*\bshares\b.*\b(?:is|was|did|itself)\b.*\b(?:offer|sell)"
        ),
        _lead(r"^We are (?:offering|selling)"),
        _each(_OFFERING),
        cue=terms("shares"),
        tail=_pattern(r" shares\b"),
        counts=True,
        is_event=True,
    ),
)


def idiom_asked(topic: str, *, counts: bool) -> Idiom | None:
    return next((idiom for idiom in _IDIOMS if idiom.counts == counts and idiom.asked.search(topic)), None)
