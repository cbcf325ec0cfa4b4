"""The unit and scale of each cell."""

import re
from dataclasses import dataclass, replace

from corpus.model.fact import NUMBER, Statement
from ingestion.tables.natures import Nature, Said, column_says, row_says, title_says
from ingestion.tables.numbers import Figure
from ingestion.tables.scales import Scale

MOST_SHARES = 6 * 10**10
_LARGEST_RATE = 1000
_LONGEST_LIFE = 100  # Years.
_IN_YEARS = re.compile(r"(?:\bin |\()years\)?$", re.IGNORECASE)
_DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN", "TWD"})
_UNSCALED_UNITS = frozenset({"years", "days", "months", "bps", "basis points"})
_SHARE_ROW = re.compile(r"(?:\w+ )*shares (?:issued and )?outstanding$|.*\(?in shares\)?$", re.IGNORECASE)
_ENDS_PER_SHARE = re.compile(
    r"per (?:\w+ )?share\)?(?:\W+(?:basic|diluted|and|in \w+))*\W*$|^(?:\w+ )?eps\b"
    r"|^weighted[- ]average grant[- ]date fair value",
    re.IGNORECASE,
)
_AVERAGE_SHARES = re.compile(r"weighted[- ]average (?:\w+ ){0,3}shares\b", re.IGNORECASE)
_HEADS_COUNTS = re.compile(r"\bshares\b.{0,25}\b(?:computing|calculating|used (?:in|for|to \w+)|computation of)$", re.I)
_CENTS = re.compile(r"(?<!per )\b(?:cents|pence)\b|\(p\)", re.IGNORECASE)
_SURELY_COUNTED = re.compile(r"\bnumber\b|#|counts?\b|\bunits?\b|\b(?:open|clos|sold|active|average|end)", re.I)
_RATE = re.compile(r"\b(?:rates?|margins?|yields?|returns? on|volatility|growth)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Measure:
    unit: str
    """Empty when nothing shows whether the figure is money or a count."""
    scale: int | None
    """-2 for cents. None when the table gives no scale for it."""


@dataclass(frozen=True, slots=True)
class Ground:
    """What holds for all the cells of a panel."""

    scale: Scale
    statement: Statement
    title: str
    currency: str
    """The currency that its signs or its scale line show; empty if they show none."""
    home_currency: str
    decimals: int
    """The usual number of decimals of its amounts."""


@dataclass(frozen=True, slots=True)
class Clues:
    """What stands around one cell."""

    label: str
    path: tuple[str, ...]
    column: tuple[str, ...]
    """Its headings, from the top down."""
    scale: Scale
    """Given by its own row or column."""
    among_percents: bool
    """A percent sign printed once, above it or beside it, stands for it too."""
    among_money: bool
    """Its row carries a currency sign."""
    below_shares: bool
    """The figure above it is a count of shares, and money would have started again with a sign."""
    under_sign: bool
    """Its column carries a currency sign."""


_AS_PRINTED = Measure(NUMBER, 0)
"""For a figure that could as well be one thing as another."""


def measure(figure: Figure, clues: Clues, ground: Ground) -> Measure:
    if figure.unit:
        return Measure(figure.unit, 0)
    said = _nature(figure, clues, ground)
    signs = [sign for sign in (figure.currency, clues.scale.currency, ground.currency) if sign]
    named = next((sign for sign in signs if sign in _DOLLARS), "$") if signs[:1] == ["$"] else next(iter(signs), "")
    currency = _currency(named, ground.home_currency)
    own = figure.scale if figure.scale is not None else clues.scale.amounts
    match said.nature:
        case Nature.PERCENT | Nature.RATIO:
            return Measure(said.nature.name.lower(), 0)
        case Nature.PER_SHARE:
            in_cents = _CENTS.search(" ".join((clues.label, *clues.path, *clues.column)))
            return Measure(f"{currency}/share", -2 if in_cents else 0)
        case Nature.PER_OTHER:
            signed = figure.currency or clues.among_money or (clues.under_sign and column_says(clues.column) == said)
            return Measure(f"{currency}/{said.unit}", own or 0) if signed else _AS_PRINTED
        case Nature.SHARES:
            return Measure("shares", figure.scale or _share_scale(figure, clues.scale, ground.scale))
        case Nature.COUNT | Nature.PRINTED:
            return _counted(figure, said.unit or "count", own if own is not None else clues.scale.shares, ground)
    return Measure(currency, own) if own is not None else _amount(figure, currency, clues, ground)


def _currency(sign: str, home: str) -> str:
    return (home if home in _DOLLARS - {"TWD"} else "USD") if sign == "$" else sign or home


def _nature(figure: Figure, clues: Clues, ground: Ground) -> Said:
    """The column speaks first, then the label, its headings from the inside out, and the title."""
    if clues.among_percents and not figure.currency and not _IN_YEARS.search(clues.label):
        return Said(Nature.PERCENT)
    if (said := column_says(clues.column)) and _fits_column(said.nature, figure):
        return said
    if said and said.nature is Nature.MONEY and re.search(r"(?i)(?:amount|cost)$|\(\$\)", clues.column[-1]):
        clues = replace(clues, among_money=True)
    if clues.path and _HEADS_COUNTS.search(clues.path[-1]) and not (figure.currency or clues.among_money):
        return Said(Nature.SHARES)  # 'Shares used in computing:' over 'Basic earnings per share'.
    for text in (clues.label, *reversed(clues.path)):
        if (said := row_says(text)) and _fits_row(said.nature, text, figure, clues, ground):
            return said
    if clues.below_shares and not clues.among_money:
        return Said(Nature.SHARES)
    unsigned = ground.statement is Statement.OTHER and not ground.currency
    said = Said(Nature.COUNT) if ground.scale.of_things else title_says(ground.title)
    applies = said and (
        unsigned or (said.nature is Nature.PER_SHARE and figure.decimals >= 2 and not ground.scale.amounts)
    )
    return said if said and applies else Said(Nature.MONEY)


def _fits_column(nature: Nature, figure: Figure) -> bool:
    if nature is Nature.MONEY:
        return False
    if nature is Nature.PER_SHARE:
        return figure.decimals > 0 or abs(figure.number) < _LARGEST_RATE
    if nature is Nature.PERCENT and abs(figure.number) >= _LARGEST_RATE:
        return False
    return nature is Nature.PER_OTHER or not figure.currency


def _fits_row(nature: Nature, text: str, figure: Figure, clues: Clues, ground: Ground) -> bool:
    """Whether the way a figure is printed bears out what a label or heading suggests."""
    if nature is Nature.PER_SHARE:
        beside_income = column_says(clues.column) == Said(Nature.MONEY) or ground.statement is Statement.EQUITY
        whole = text is clues.label and _ENDS_PER_SHARE.search(text) and not beside_income
        in_cents = figure.decimals > 0 and _CENTS.search(text)
        return (
            figure.decimals >= 2
            or (figure.dash and ground.statement is not Statement.EQUITY)
            or bool(whole or in_cents)
        )
    if nature is Nature.MONEY:
        return figure.decimals < 2 or ground.decimals >= 2
    if nature is Nature.PER_OTHER:
        return True
    if nature is Nature.PRINTED and _IN_YEARS.search(text) and abs(figure.number) > _LONGEST_LIFE:
        return False
    if figure.currency or clues.among_money:
        return text is clues.label and bool(_AVERAGE_SHARES.match(text))  # Some filers sign these too.
    if nature is Nature.COUNT and text is clues.label and _is_line_of_business(clues, ground):
        return False
    if nature is Nature.PERCENT and text is not clues.label and ground.currency:
        return False
    if nature in (Nature.PERCENT, Nature.RATIO):
        return abs(figure.number) < _LARGEST_RATE and (nature is Nature.PERCENT or figure.decimals > 0)
    if nature is Nature.SHARES and ground.statement in (Statement.BALANCE, Statement.CASH_FLOW, Statement.EQUITY):
        heads_counts = ground.statement is Statement.EQUITY and text is not clues.label
        return heads_counts or bool(_SHARE_ROW.match(text))
    return True


def _is_line_of_business(clues: Clues, ground: Ground) -> bool:
    """'Admissions' or 'Stores' is what they brought in or cost, when it stands under a heading such as 'Revenues'."""
    if not ground.currency or _SURELY_COUNTED.search(clues.label):
        return False
    return row_says(clues.path[-1]) == Said(Nature.MONEY) if clues.path else ground.statement is Statement.INCOME


def _amount(figure: Figure, currency: str, clues: Clues, ground: Ground) -> Measure:
    """A figure with more decimals than the table's amounts is something else that its label did not give away."""
    if not (figure.currency or ground.currency or ground.scale.amounts or ground.statement is not Statement.OTHER):
        return Measure("", None)
    if figure.decimals > ground.decimals and ground.scale.amounts != 0:
        rate = not clues.among_money and _RATE.search(" ".join((clues.label, *clues.column[-1:])))
        if rate or (figure.decimals >= 2 and ground.decimals < 2):
            return _AS_PRINTED
    return Measure(currency, ground.scale.amounts)


def _share_scale(figure: Figure, own: Scale, table: Scale) -> int | None:
    """A scale line that does not mention shares covers them, unless no company could have so many."""
    stated = next((power for power in (own.shares, own.amounts, table.shares) if power is not None), None)
    if stated is not None:
        return stated
    return 0 if abs(figure.number).scaleb(table.amounts or 0) > MOST_SHARES else table.amounts


def _counted(figure: Figure, unit: str, own: int | None, ground: Ground) -> Measure:
    """A table's scale covers its counts only if it holds no money. There, a count with decimals has an unknown one."""
    if own is not None or unit.lower() in _UNSCALED_UNITS:
        return Measure(unit, own or 0)
    if not ground.currency:
        return Measure(unit, ground.scale.amounts or ground.scale.shares or 0)
    return _AS_PRINTED if unit == "count" and figure.decimals else Measure(unit, 0)
