"""What a valuation takes from the message: its prices, and twelve months of whatever a price is set against."""

from corpus.model.display import currency_of
from corpus.model.errors import InputError
from pipelines.measures.expression import Applied, Arithmetic, Expression, Function, Item, items, mapped
from pipelines.measures.formulas import is_priced, standard_formula
from pipelines.measures.vocabulary import METRICS
from pipelines.plan import TypedPrice
from pipelines.question.ask import Ask


def typed_prices(ask: Ask, measures: tuple[Expression, ...]) -> tuple[TypedPrice, ...]:
    """A price for each company, in the order named. Raises `InputError` if they cannot be paired."""
    if not ask.prices or not any(map(is_priced, measures)):
        return ()
    if len(ask.prices) != len(ask.companies):
        raise InputError("I cannot tell which price is whose. Give one for each company, in the order of their names.")
    if any(price.value <= 0 for price in ask.prices):
        raise InputError("A share price must be above zero.")
    pairs = zip(ask.companies, ask.prices, strict=True)
    return tuple(TypedPrice(company, price.value, currency_of(price.unit)) for company, price in pairs)


def on_twelve_months(measure: Expression) -> Expression:
    """'EV / gross profit' is not meant over one quarter's. 'EV / EBITDA' is the standard measure of that name."""

    def trailing(side: Expression) -> Expression:
        is_balance = all(item.metric and METRICS[item.metric].stock for item in items(side))
        return side if is_priced(side) or is_balance else Applied(Function.TRAILING, side)

    def multiple(part: Expression) -> Expression:
        if isinstance(part, Arithmetic) and part.operator == "/" and is_priced(part):
            own = Arithmetic("/", trailing(part.left), trailing(part.right))
            bare = mapped(own, lambda each: Item(each.metric) if isinstance(each, Item) and each.is_whole else each)
            return next((Item(key) for key in METRICS if is_priced(Item(key)) and standard_formula(key) == bare), own)
        return part

    return mapped(measure, multiple)
