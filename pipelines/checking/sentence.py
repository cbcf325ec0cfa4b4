"""A sentence of a draft, with its figures, companies and periods picked out."""

import re
from dataclasses import dataclass

from corpus.model.catalog import Catalog
from corpus.text.periods import Mention, find_periods
from corpus.text.quantities import Quantity, find_quantities
from pipelines.language.companies import How, Named, find_companies, is_everyday
from pipelines.language.spans import plain_message

_MARKUP = re.compile(r"^\s*(?:[#>]+|[-•◦▪‣*–]\s|\d{1,2}[.)](?:\s|$))|[*_`|]")
_POSSESSIVE = re.compile(r"'s?(?!\w)")
_LARGEST_NARRATED_COUNT = 12  # 'Three reasons' and 'two segments' are not claims.


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    bare: str
    """The text with companies and periods blanked out, and everything else where it was."""
    figures: tuple[Quantity, ...]
    companies: tuple[Named, ...]
    periods: tuple[Mention, ...]

    def wording(self, part: Quantity | Named | Mention) -> str:
        return self.text[part.start : part.end]


def read_sentence(written: str, catalog: Catalog) -> Sentence:
    text = plain_message(_MARKUP.sub(" ", written))
    amounts = find_quantities(text)
    measured = [amount for amount in amounts if amount.unit != "count" or amount.scale]
    unmeasured = _blanked(text, [range(amount.start, amount.end) for amount in measured], "§")
    periods = [period for found in find_periods(unmeasured) for period in _with_quarter(found)]
    companies = [named for named in find_companies(unmeasured, catalog) if _is_meant(named, text)]
    spans = [*(range(period.start, period.end) for period in periods), *(_span(named, text) for named in companies)]
    figures = (
        amount
        for amount in amounts
        if amount in measured or not (_is_narration(amount) or any(amount.start in span for span in spans))
    )
    return Sentence(text, _blanked(text, spans, " "), tuple(figures), tuple(companies), tuple(periods))


def _with_quarter(period: Mention) -> list[Mention]:
    """'The three and six months ended June 30' names two periods."""
    lengths = period.fields.get("lengths", ())
    return [Mention(period.start, period.end, period.fields | {"months": months}) for months in lengths] or [period]


def _is_meant(named: Named, text: str) -> bool:
    """A brand is a line of its company's figures. A doubtful word must not take the draft away from its company."""
    everyday = is_everyday(text[named.start : named.end]) and not named.held
    return named.how is not How.BRAND and (named.sure or named.held) and not everyday


def _is_narration(amount: Quantity) -> bool:
    return not amount.decimals and 0 <= amount.value <= _LARGEST_NARRATED_COUNT


def _span(named: Named, text: str) -> range:
    possessive = _POSSESSIVE.match(text, named.end)
    return range(named.start, possessive.end() if possessive else named.end)


def _blanked(text: str, spans: list[range], mark: str) -> str:
    for span in spans:
        text = text[: span.start] + mark * len(span) + text[span.stop :]
    return text
