"""A table of rules for the `rules` method: the paper's, or a person's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from winegraph import knowledge
from winegraph.arguments import check_type
from winegraph.errors import BadInput
from winegraph.pairing.conditions import Condition, condition
from winegraph.taste import TASTES, Array, Taste
from winegraph.text import check_length, listed

KINDS = ("eliminate", "congruent", "contrasting")
MAX_RULES = 500
_MAX_CONDITION = 600
_TRUE = 0.5
"""The degree from which a rule with a ramp in it holds."""
_LEVELS = (*TASTES, "strongest")


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str
    reason: str
    when: Condition


def strongest(tastes: Array) -> int:
    """The position of a food's strongest taste. Weight is how much there is of a dish, and no taste to match."""
    return int(tastes[1:].argmax()) + 1


def applying(rules: Sequence[Rule], food: Taste, wines: Array) -> Array:
    """Rules by wines: whether each rule's condition holds, given the tastes of one food and of some wines."""
    tastes, facts = food.array(), {}
    for name, column in zip(_LEVELS, [*range(len(TASTES)), strongest(tastes)], strict=True):
        facts[f"food.{name}"], facts[f"wine.{name}"] = tastes[column], wines[:, column]
    return np.array([np.broadcast_to(rule.when.value(facts) >= _TRUE, len(wines)) for rule in rules])


def load_rules(path: str | Path | None = None) -> tuple[Rule, ...]:
    """The rules in a file with the columns name, kind, when and reason; or else the paper's."""
    if path is None:
        return _papers_rules()
    from winegraph.tables import records

    check_type("path", path, str | PathLike, "a path")
    rules: dict[str, Rule] = {}
    for row in records(Path(path), ["name", "kind", "when"], optional=["reason"], whole=True):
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
    if not row["when"]:
        raise BadInput("the condition is empty.")
    when = condition(row["when"])
    for name in when.names:
        side, _, taste = name.partition(".")
        if side not in ("food", "wine") or taste not in _LEVELS:
            raise BadInput(
                f"`{name}` is not a number from 0 to 1, nor `food.` or `wine.` before {listed(_LEVELS, 'or')}."
            )
    return Rule(row["name"], row["kind"].lower(), row["reason"] or row["when"], when)
