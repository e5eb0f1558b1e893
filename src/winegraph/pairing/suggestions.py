"""The other direction: dishes for a wine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from winegraph.food import Food
from winegraph.pairing.sommelier import SommelierMethod
from winegraph.vectors import best
from winegraph.wine import Shelf, Wine

COURSES = ("starter", "main", "dessert")

_LIFT, _FAMILIAR = 0.7, 0.4
_SAME_MAIN, _SAME_CUISINE = 0.35, 0.08


@dataclass(frozen=True)
class Suggestion:
    dish: Food
    score: float
    verdict: str
    reasons: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.dish.name


def suggest(wine: Wine, menu: Sequence[tuple[Food, bool]], method: SommelierMethod, top: int) -> list[Suggestion]:
    """Dishes that the wine suits, and suits better than most wines do; and not ten of beef."""
    dishes, familiar = zip(*menu, strict=True)
    suitability, lift = method.lift(dishes, wine)
    worth, seen = suitability + _LIFT * lift + _FAMILIAR * np.array(familiar), Counter[str]()
    for each in best(worth):
        dish = dishes[each]
        main = max(dish.families, key=dish.families.__getitem__)
        worth[each] -= _SAME_MAIN * min(seen[main], 3) + _SAME_CUISINE * min(seen[dish.cuisine], 3)
        seen.update([main, dish.cuisine])
    chosen = [(dishes[each], method.explain(dishes[each], Shelf.of([wine]))[0]) for each in best(worth, top)]
    return [Suggestion(dish, pairing.score, pairing.verdict, pairing.reasons) for dish, pairing in chosen]
