"""The line-ups of lineups.toml, as measures."""

import tomllib
from collections.abc import Iterable
from importlib.resources import files

from pipelines.measures.expression import Expression, Item, items, mapped
from pipelines.measures.formulas import read_formula
from pipelines.plan import Plan

LINEUPS = tomllib.loads(files(__package__).joinpath("lineups.toml").read_text("utf-8"))


def measure_of(formula: str, plan: Plan) -> Expression:
    """By the house's definitions, where it has its own."""

    def housed(part: Expression) -> Expression:
        own = plan.house.get(str(part.metric)) if isinstance(part, Item) else None
        return own[0] if own else part

    return mapped(read_formula(formula), housed)


def house_remarks(formulas: Iterable[str], plan: Plan) -> list[str]:
    """A line for each house definition that some of a line-up's measures rest on."""
    keys = (str(item.metric) for formula in formulas for item in items(read_formula(formula)))
    return list(dict.fromkeys(remark for key in keys if key in plan.house for remark in plan.house[key][1]))
