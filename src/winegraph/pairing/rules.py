"""The table of rules, and the small language of their conditions."""

import ast
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from winegraph import knowledge
from winegraph.arguments import check_type
from winegraph.errors import BadInput
from winegraph.tables import records
from winegraph.taste import TASTES, Array
from winegraph.text import check_length, listed

KINDS = ("eliminate", "congruent", "contrasting")
MAX_RULES = 500
_MAX_CONDITION = 600

Condition = Callable[[Array, Array], Any]

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Not: np.logical_not,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.neg,
}


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str
    reason: str
    condition: Condition

    def applies(self, foods: Array, wines: Array) -> Array:
        """From the tastes of some foods and some wines, a truth for each pair."""
        return np.broadcast_to(self.condition(foods, wines), (len(foods), len(wines)))


def strongest(foods: Array) -> Array:
    """Each food's strongest taste. Weight is how much there is of a dish, and no taste to match."""
    return np.asarray(foods[:, 1:].argmax(axis=1) + 1)


def load_rules(path: str | Path | None = None) -> tuple[Rule, ...]:
    """The rules in a file with the columns name, kind, when and reason; or else the paper's."""
    if path is None:
        return _papers_rules()
    check_type("path", path, str | PathLike, "a path")
    rules: dict[str, Rule] = {}
    for row in records(Path(path), ["name", "kind", "when"], optional=["reason"]):
        try:
            if not row["name"] or row["name"] in rules:
                raise BadInput("each rule needs a name of its own.")
            if len(rules) == MAX_RULES:
                raise BadInput(f"there may be at most {MAX_RULES} rules.")
            rules[row["name"]] = _rule(row)
        except BadInput as error:
            raise BadInput(f"{path}, line {row['line']}: {error}") from None
    return tuple(rules.values())


@cache
def _papers_rules() -> tuple[Rule, ...]:
    return tuple(map(_rule, knowledge.table("rules")))


def _rule(row: dict[str, str]) -> Rule:
    if row["kind"].lower() not in KINDS:
        raise BadInput(f"the kind is {row['kind']!r}, and must be {listed(KINDS, 'or')}.")
    check_length(row["when"], "a condition", _MAX_CONDITION)
    try:
        # Python parses the condition, but never runs it: only the nodes named below mean anything.
        with warnings.catch_warnings(action="ignore"):  # Of "0.5and", which is clear enough.
            condition = _truth(ast.parse(" ".join(row["when"].lower().split()), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error if isinstance(error, BadInput) else "write it like `food.salt > 0.75 and wine.acid > 0.5`."
        raise BadInput(f"the condition {row['when']!r} cannot be read: {cause}") from None
    return Rule(row["name"], row["kind"].lower(), row["reason"] or row["when"], condition)


def _truth(node: ast.expr) -> Condition:
    match node:
        case ast.BoolOp(op, values):
            return reduce(lambda left, right: _apply(op, left, right), map(_truth, values))
        case ast.UnaryOp(ast.Not() as op, operand):
            return _apply(op, _truth(operand))
        case ast.Compare(left, ops, rights) if all(type(op) in _OPERATORS for op in ops):
            sides = [_number(side) for side in (left, *rights)]
            steps = map(_apply, ops, sides, sides[1:])
            return reduce(lambda left, right: _apply(ast.And(), left, right), steps)
    raise BadInput(f"`{ast.unparse(node)}` is no comparison with <, <=, > or >=. A decimal takes a point: 0.75.")


def _number(node: ast.expr) -> Condition:
    match node:
        case ast.Constant(int() | float() as value) if abs(value) <= 1:
            return lambda foods, wines: float(value)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return _apply(op, _number(left), _number(right))
        case ast.UnaryOp(ast.USub() as op, operand):
            return _apply(op, _number(operand))
        case ast.Attribute(ast.Name("food"), "strongest"):
            return lambda foods, wines: foods[np.arange(len(foods)), strongest(foods), None]
        case ast.Attribute(ast.Name("wine"), "strongest"):
            return lambda foods, wines: wines[:, strongest(foods)].T
        case ast.Attribute(ast.Name("food"), taste) if taste in TASTES:
            return lambda foods, wines: foods[:, TASTES.index(taste), None]
        case ast.Attribute(ast.Name("wine"), taste) if taste in TASTES:
            return lambda foods, wines: wines[None, :, TASTES.index(taste)]
    choices = listed([*TASTES, "strongest"], "or")
    raise BadInput(f"`{ast.unparse(node)}` is not a number from 0 to 1, nor `food.` or `wine.` before {choices}.")


def _apply(op: ast.AST, *operands: Condition) -> Condition:
    return lambda foods, wines: _OPERATORS[type(op)](*(operand(foods, wines) for operand in operands))
