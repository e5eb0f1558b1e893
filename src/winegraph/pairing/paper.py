"""The paper's section 3.2: eliminate, find congruent and contrasting wines, sort by aroma."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel, echo, shared_aromas
from winegraph.pairing.method import Pairing
from winegraph.pairing.rules import Rule, strongest
from winegraph.taste import TASTES, Array
from winegraph.text import listed
from winegraph.vectors import best
from winegraph.wine import Shelf, Wine

_TOO_FEW = 5
_LARGE_POOL = 100
_STEP = 2.0
"""Wider than the range of a cosine, so that no aroma makes up for a rule."""
_NOUNS = {"sweet": "sweetness", "acid": "acidity", "piquant": "heat", "fat": "richness", "bitter": "bitterness"}


@dataclass(frozen=True)
class PaperMethod:
    near_tie: ClassVar[float] = 0.05

    rules: Sequence[Rule]
    pool: Shelf
    """The wines on offer, which decide whether a rule leaves too few."""
    wheel: Wheel

    def scores(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        tastes = np.array([food.taste.array() for food in foods])
        passes, pairs = np.ones((len(foods), len(shelf)), bool), np.zeros((len(foods), len(shelf)), bool)
        for rule, in_force in self._eliminations(tastes):
            passes &= ~(rule.applies(tastes, shelf.tastes) & in_force[:, None])
        for rule in self.rules:
            if rule.kind != "eliminate":
                pairs |= rule.applies(tastes, shelf.tastes)
        aroma = np.array([food.vector for food in foods]) @ shelf.vectors.T
        return np.asarray(aroma.clip(-0.999, 0.999) + _STEP * passes + _STEP * (passes & pairs))

    def offer(self, scores: Array, shelf: Shelf, top: int) -> list[int]:
        return [position for position in best(scores, top) if scores[position] > _STEP * 0.45]

    def explain(self, food: Food, wines: Shelf) -> list[Pairing]:
        taste = food.taste.array()[None]
        skipped = tuple(rule.name for rule, in_force in self._eliminations(taste) if not in_force[0])
        applies = np.array([rule.applies(taste, wines.tastes)[0] for rule in self.rules])
        pairings = []
        for wine, score, met in zip(wines.wines, self.scores([food], wines)[0], applies.T, strict=True):
            rules = [rule for rule, yes in zip(self.rules, met, strict=True) if yes and rule.name not in skipped]
            shared = shared_aromas(food, wine, self.wheel)
            reasons = [*_rule_reasons(food, rules), echo(shared) if shared else _likeness(food, wine)]
            if skipped:
                which = f"{listed(skipped)} rule{'s' * (len(skipped) > 1)}"
                reasons.append(f"Skipped the {which}, which would have left too few wines.")
            pairings.append(Pairing(wine, float(score), tuple(reasons), tuple(shared), skipped))
        return pairings

    def _eliminations(self, tastes: Array) -> Iterator[tuple[Rule, Array]]:
        """Each elimination rule in turn, and for which of the foods it is in force."""
        too_few = _TOO_FEW if len(self.pool) >= _LARGE_POOL else 0  # In a cellar, one bottle that suits is enough.
        left = np.ones((len(tastes), len(self.pool)), bool)
        for rule in self.rules:
            if rule.kind == "eliminate":
                after = left & ~rule.applies(tastes, self.pool.tastes)
                in_force = after.sum(axis=1) > too_few
                left[in_force] = after[in_force]
                yield rule, in_force


def _rule_reasons(food: Food, rules: Sequence[Rule]) -> list[str]:
    if broken := [rule for rule in rules if rule.kind == "eliminate"]:
        return [f"Turned down by the {rule.name} rule: {rule.reason}." for rule in broken]
    taste = TASTES[strongest(food.taste.array()[None])[0]]
    met = [
        f"{rule.kind.capitalize()}{f', by the {rule.name} rule' * (rule.name != rule.kind)}: {rule.reason}."
        for rule in rules
    ]
    met = [reason.replace("strongest taste.", f"strongest taste, {_NOUNS.get(taste, taste)}.") for reason in met]
    return met or ["Nothing clashes, but it is neither congruent nor contrasting."]


def _likeness(food: Food, wine: Wine) -> str:
    return f"It shares no named aroma with the dish; its own are {listed(wine.aromas[:3])}."
