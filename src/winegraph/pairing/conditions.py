"""The one language in which rules, principles and traits are written.

A condition is true to a degree, from 0 to 1. `and` multiplies, `or` takes the greater and `not` takes from one, so on
plain truths they mean what they always do. `ramp(x, a, b)` runs from 0 where x is a to 1 where x is b.

A name with a dot is a level, such as `food.salt`, which has to be compared or ramped. A bare name, such as `red_meat`,
is a trait, which is a degree already.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from winegraph.errors import BadInput

Facts = Mapping[str, Any]
"""By name, a number or an array of them. What is not there is 0."""

_Formula = Callable[[Facts], Any]

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.And: operator.mul,
    ast.Or: np.maximum,
    ast.Not: lambda degree: 1.0 - degree,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
}


@dataclass(frozen=True)
class Condition:
    text: str
    value: _Formula
    """Works it out from some facts."""

    @property
    def names(self) -> list[str]:
        """All that it speaks of."""
        return _names(_parsed(self.text), negated_too=True)

    @cached_property
    def asserted(self) -> list[str]:
        """The names that stand under no `not`."""
        return _names(_parsed(self.text), negated_too=False)


@lru_cache(maxsize=1 << 14)
def fact_name(name: str) -> str:
    """As a condition spells it: "red meat" is red_meat, and "off-dry" is off_dry."""
    return re.sub(r"[^\w.]", "_", name)


@lru_cache(maxsize=1 << 10)
def condition(text: str) -> Condition:
    """Something that is true to a degree. An empty text is always true."""
    return _compiled(text, _degree) if text else Condition("1", lambda _: 1.0)


def level(text: str) -> Condition:
    """Any number that can be worked out from facts, such as `wine.weight + 0.1 * sparkling`."""
    return _compiled(text, _number)


def _compiled(text: str, grammar: Callable[[ast.expr], _Formula]) -> Condition:
    try:
        return Condition(text, grammar(_parsed(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error if isinstance(error, BadInput) else "write it like `food.salt > 0.75 and wine.acid > 0.5`."
        raise BadInput(f"the condition {text!r} cannot be read: {cause}") from None


@lru_cache(maxsize=1 << 10)
def _parsed(text: str) -> ast.expr:
    """Python parses a condition, but never runs it: only the nodes named in this module mean anything."""
    with warnings.catch_warnings(action="ignore"):  # Of "0.5and", which is clear enough.
        return ast.parse(" ".join(text.lower().split()), mode="eval").body


def _degree(node: ast.expr) -> _Formula:
    match node:
        case ast.Name(name):
            return lambda facts: facts.get(name, 0.0)
        case ast.BoolOp(op, [first, *others]):
            formula = _degree(first)
            for other in others:
                formula = _joined(op, formula, _degree(other))
            return formula
        case ast.UnaryOp(ast.Not() as op, operand):
            return _changed(op, _degree(operand))
        case ast.BinOp(left, ast.Mult() as op, right):
            return _joined(op, _number(left), _degree(right))
        case ast.Compare(left, ops, rights) if all(type(op) in _OPERATORS for op in ops):
            sides = [_number(side) for side in (left, *rights)]
            formula = _joined(ops[0], sides[0], sides[1])
            for step, low, high in zip(ops[1:], sides[1:], sides[2:], strict=False):
                formula = _joined(ast.And(), formula, _joined(step, low, high))
            return formula
        case ast.Call(ast.Name("ramp"), [value, start, end], []):
            return _ramp(_number(value), ast.literal_eval(start), ast.literal_eval(end))
    raise BadInput(f"`{ast.unparse(node)}` is no comparison with <, <=, > or >=. A decimal takes a point: 0.75.")


def _number(node: ast.expr) -> _Formula:
    match node:
        case ast.Constant(int() | float() as value) if abs(value) <= 1:
            return lambda _: float(value)
        case ast.Attribute(ast.Name(side), attribute):
            name = f"{side}.{attribute}"
            return lambda facts: facts.get(name, 0.0)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
            return _joined(op, _number(left), _number(right))
        case ast.UnaryOp(ast.USub() as op, operand):
            return _changed(op, _number(operand))
        case ast.Name() | ast.BoolOp() | ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("ramp")):
            degree = _degree(node)
            return lambda facts: 1.0 * degree(facts)
    raise BadInput(f"`{ast.unparse(node)}` is not a number from 0 to 1, nor a taste such as `food.salt`.")


def _ramp(value: _Formula, start: object, end: object) -> _Formula:
    if not (isinstance(start, int | float) and isinstance(end, int | float)) or start == end:
        raise BadInput("a ramp runs between two different numbers, as in `ramp(food.fat, 0.45, 0.78)`.")
    return lambda facts: np.minimum(np.maximum((value(facts) - start) / (end - start), 0.0), 1.0)


def _joined(op: ast.AST, left: _Formula, right: _Formula) -> _Formula:
    join = _OPERATORS[type(op)]
    if not isinstance(op, ast.And):
        return lambda facts: join(left(facts), right(facts))

    def both(facts: Facts) -> Any:
        first = left(facts)
        is_false = isinstance(first, float) and first == 0
        return first if is_false else join(first, right(facts))

    return both


def _changed(op: ast.AST, operand: _Formula) -> _Formula:
    change = _OPERATORS[type(op)]
    return lambda facts: change(operand(facts))


def _names(node: ast.AST, *, negated_too: bool) -> list[str]:
    match node:
        case ast.Name() | ast.Attribute():
            return [ast.unparse(node)]
        case ast.UnaryOp(ast.Not()) if not negated_too:
            return []
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return [name for part in parts for name in _names(part, negated_too=negated_too)]
