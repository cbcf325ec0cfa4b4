"""Which kind of company a ledger's is, and so which measures tell of it."""

from dataclasses import dataclass

from pipelines.figures.ledger import Ledger
from pipelines.measures.expression import Item
from pipelines.measures.words import read_vocabulary


@dataclass(frozen=True, slots=True)
class Industry:
    """An entry of industries.toml, which explains the fields."""

    key: str
    marks: tuple[str, ...]
    headlines: tuple[str, ...]
    ratios: tuple[str, ...]
    lacks: tuple[str, ...] = ()


INDUSTRIES = tuple(
    Industry(key, **{name: tuple(keys) for name, keys in entry.items()})
    for key, entry in read_vocabulary("industries").items()
)


def industry_of(ledger: Ledger) -> Industry:
    def fits(industry: Industry) -> bool:
        marked = all(ledger.holds(Item(key)) for key in industry.marks)
        return marked and not any(ledger.holds(Item(key)) for key in industry.lacks)

    return next(filter(fits, INDUSTRIES))
