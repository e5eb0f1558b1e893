"""A method at work on a stock of wines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from winegraph.food import Food
from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.sommelier import SommelierMethod, verdict
from winegraph.pairing.stock import Stock
from winegraph.taste import Array


@dataclass(frozen=True)
class Advisor:
    method: Method
    stock: Stock
    judge: SommelierMethod | None
    """A verdict means the same whatever the method, so it is always the sommelier's."""

    def scores(self, foods: Sequence[Food]) -> Array:
        return self.method.scores(foods, self.stock.shelf)

    def offer(self, food: Food, scores: Array, top: int) -> list[int]:
        """The method's list, after the best of any pinned wines if that is no poor match."""
        pinned = [self.stock.pinned[each] for each in np.argsort(-scores[list(self.stock.pinned)], kind="stable")[:1]]
        first = [each for each in pinned if self.explain(food, [each])[0].verdict != "poor"]
        return list(dict.fromkeys([*first, *self.method.offer(scores, self.stock.shelf, top)]))[:top]

    def explain(self, food: Food, chosen: Sequence[int]) -> list[Pairing]:
        wines, bottles = self.stock.shelf.part(chosen), self.stock.bottles
        pairings = self.method.explain(food, wines)
        if self.judge and self.judge is not self.method:
            levels = self.judge.suitability([food], wines)[0]
            pairings = [replace(each, verdict=verdict(level)) for each, level in zip(pairings, levels, strict=True)]
        return (
            [replace(each, bottle=bottles[at]) for each, at in zip(pairings, chosen, strict=True)]
            if bottles
            else pairings
        )
