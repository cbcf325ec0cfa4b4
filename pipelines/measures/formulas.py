"""The standard formulas of the metric files, as expressions."""

import ast
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache

from pipelines.measures.expression import (
    Applied,
    Arithmetic,
    Days,
    Either,
    Expression,
    Function,
    Item,
    Named,
    Number,
    Price,
    ShareCount,
    items,
    mapped,
    nodes,
)
from pipelines.measures.vocabulary import METRICS

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERANDS: dict[str, Expression] = {"days": Days(), "price": Price(), "share_count": ShareCount()}


@cache
def standard_formula(key: str) -> Expression:
    return read_formula(METRICS[key].formula)


def read_formula(formula: str) -> Expression:
    """One in the notation of formulas.toml, from our own files."""
    return _expression(ast.parse(formula, mode="eval").body)


def _expression(node: ast.expr) -> Expression:
    match node:
        case ast.BinOp(left, operator, right):
            return Arithmetic(_OPERATORS[type(operator)], _expression(left), _expression(right))
        case ast.Call(ast.Name(function), [operand]):
            return Applied(Function(function), _expression(operand))
        case ast.BoolOp(ast.Or(), readings):
            return Either(tuple(map(_expression, readings)))
        case ast.Name(key) if key in _OPERANDS:
            return _OPERANDS[key]
        case ast.Name(key):
            return Item(METRICS[key].key)
    return Number(Decimal(ast.unparse(node)))


def is_priced(expression: Expression) -> bool:
    """Whether it takes a share price."""
    keys = (item.metric for item in items(expression) if item.metric and item.is_whole)
    return Price() in nodes(expression) or any(map(_takes_a_price, keys))


@cache
def _takes_a_price(key: str) -> bool:
    return bool(METRICS[key].formula) and not METRICS[key].statements and is_priced(standard_formula(key))


def ingredients(key: str) -> set[str]:
    """A metric, and all that its formula is worked out from."""
    parts = items(standard_formula(key)) if METRICS[key].formula and not METRICS[key].statements else []
    return {key}.union(*(ingredients(str(part.metric)) for part in parts))


def with_definitions(key: str, names: Mapping[str, str], read: Callable[[str], Expression]) -> Expression | None:
    """A standard measure built on the asker's own definitions, as EBITDA margin is on EBITDA; None if it uses none.

    `names` gives, by metric, the names that are defined, and `read` the meaning of such a name.
    """
    if ingredients(key).isdisjoint(names.keys() - {key}):
        return None

    def defined(part: Expression) -> Expression:
        if not (isinstance(part, Item) and part.metric):
            return part
        return read(names[part.metric]) if part.metric in names else with_definitions(part.metric, names, read) or part

    return Named(METRICS[key].name, mapped(standard_formula(key), defined), key)


def on_closing_balances(measure: Expression) -> Expression:
    """The measure with closing balances wherever its formula has averages."""

    def closing(part: Expression) -> Expression:
        match part:
            case Item(str(key)) if part.is_whole and METRICS[key].formula and not METRICS[key].statements:
                formula = on_closing_balances(standard_formula(key))
                return part if formula == standard_formula(key) else Named(METRICS[key].name, formula, key)
            case Applied(Function.AVERAGE, operand):
                return operand
        return part

    return mapped(measure, closing)
