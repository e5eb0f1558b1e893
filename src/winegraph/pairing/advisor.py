"""A method at work on some candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Food
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.method import Method, Pairing
from winegraph.pairing.sommelier import SommelierMethod, verdict
from winegraph.pairing.unpriced import Unpriced
from winegraph.taste import Array


@dataclass(frozen=True)
class Advisor:
    method: Method
    candidates: Candidates
    judge: SommelierMethod | None
    """A verdict means the same whatever the method, so it is always the sommelier's."""

    def scores(self, foods: Sequence[Food]) -> Array:
        return self.method.scores(foods, self.candidates.shelf)

    def offer(self, food: Food, scores: Array, top: int) -> list[int]:
        """The method's list, after the best of any pinned wines if that is no poor match."""
        pinned = [
            self.candidates.pinned[each]
            for each in np.argsort(-scores[list(self.candidates.pinned)], kind="stable")[:1]
        ]
        first = [each for each in pinned if self.explain(food, [each])[0].verdict != "poor"]
        return list(dict.fromkeys([*first, *self.method.offer(scores, self.candidates.shelf, top)]))[:top]

    def explain(self, food: Food, chosen: Sequence[int]) -> list[Pairing]:
        wines, lots = self.candidates.shelf.part(chosen), self.candidates.lots
        pairings = self.method.explain(food, wines)
        if self.judge and self.judge is not self.method:
            levels = self.judge.suitability([food], wines)[0]
            pairings = [replace(each, verdict=verdict(level)) for each, level in zip(pairings, levels, strict=True)]
        return [replace(each, lots=lots[at]) for each, at in zip(pairings, chosen, strict=True)] if lots else pairings

    def unpriced(self, foods: Sequence[Food]) -> Unpriced | None:
        """What a limit left out for having no price. Refuses if that was every wine."""
        if not (left := self.candidates.unpriced) or not foods:
            return None
        other = replace(self, candidates=left)
        scores = other.scores(foods)
        dish, wine = divmod(int(scores.argmax()), len(left.shelf))
        found = Unpriced(len(left.shelf), other.explain(foods[dish], [wine])[0], foods[dish].name)
        if not len(self.candidates.shelf):
            raise BadInput(f"No wine with a price passes all those filters. {found.note}")
        return found
