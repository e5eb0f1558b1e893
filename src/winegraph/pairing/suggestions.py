"""The other direction: dishes for a wine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.food import Food
from winegraph.pairing.palate import Dishes
from winegraph.pairing.sommelier import SommelierMethod, summit
from winegraph.taste import Array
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


@dataclass(frozen=True)
class Repertoire:
    """The dishes that may be suggested."""

    foods: Sequence[Food]
    familiar: Array
    method: SommelierMethod

    def suggest(self, wine: Wine, top: int, *, vegetarian: bool) -> list[Suggestion]:
        """Dishes that the wine suits, and suits better than most wines do; and not ten of beef."""
        (dishes, highest, usual), shelf = self._standards, Shelf.of([wine])
        own = self.method.palate.scores(dishes, self.method.bottles(shelf))[:, 0]
        worth, seen = own - highest + _LIFT * (own - usual) + _FAMILIAR * self.familiar, Counter[str]()
        allowed = [each for each in best(worth) if self.foods[each].vegetarian or not vegetarian]
        for each in allowed:
            food = self.foods[each]
            main = max(food.families, key=food.families.__getitem__)
            worth[each] -= _SAME_MAIN * min(seen[main], 3) + _SAME_CUISINE * min(seen[food.cuisine], 3)
            seen.update([main, food.cuisine])
        chosen = [self.foods[allowed[each]] for each in best(worth[allowed], top)]
        pairings = [self.method.explain(food, shelf)[0] for food in chosen]
        return [
            Suggestion(food, each.score, each.verdict, each.reasons)
            for food, each in zip(chosen, pairings, strict=True)
        ]

    @cached_property
    def _standards(self) -> tuple[Dishes, Array, Array]:
        """With the score of the best wines for each dish, and of the run of wines."""
        dishes = self.method.palate.dishes(self.foods)
        every = self.method.palate.scores(dishes, self.method.bottles(self.method.catalogue.shelf))
        return dishes, summit(every), np.log(np.exp(every).mean(axis=1))
