"""The default method: the palate's score, a verdict, and a list that a person can shop from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import shared_aromas
from winegraph.pairing.method import Pairing
from winegraph.pairing.palate import Bottles, Dishes, Palate
from winegraph.pairing.reasons import Reasoner
from winegraph.taste import Array
from winegraph.wine import Catalogue, Shelf

VERDICTS = {"excellent": -0.8, "good": -1.8, "fair": -3.0, "poor": -np.inf}
"""The least suitability for each. Suitability is the log of a wine's odds against the best wines for that dish."""

_BEST_FEW = 5
_SAME_GRAPE, _SAME_PLACE, _MOST_YIELDED = 0.8, 0.4, 2.0
_FAR = 100.0


def verdict(suitability: float) -> str:
    return next(word for word, least in VERDICTS.items() if suitability >= least)


@dataclass
class SommelierMethod:
    near_tie: ClassVar[float] = 1.0

    palate: Palate
    catalogue: Catalogue
    _tasted: WeakKeyDictionary[Shelf, Bottles] = field(default_factory=WeakKeyDictionary, init=False)
    _last: tuple[Food, Dishes, Array] | None = field(default=None, init=False)

    def scores(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        return np.asarray(self.suitability(foods, shelf) + shelf.eases)

    def suitability(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        """About 0 for the best wines that the model knows for the dish, and lower for others."""
        dishes, every = self._against_known(foods)
        own = every if shelf is self.catalogue.shelf else self.palate.scores(dishes, self.bottles(shelf))
        return np.asarray(own - summit(every)[:, None])

    def offer(self, scores: Array, shelf: Shelf, top: int) -> list[int]:
        """Once a grape or a place is on the list, its other wines give way; but never to a poor match."""
        chosen, (grapes, places, countries) = list[int](), shelf.numbered
        poor = scores - shelf.eases < VERDICTS["fair"]
        worth, yielded = scores - _FAR * poor, np.zeros(len(shelf))
        for _ in range(min(top, len(shelf))):
            chosen.append(pick := int(np.argmax(worth - np.minimum(yielded, _MOST_YIELDED))))
            worth[pick] = -np.inf
            grape, place = (labels == labels[pick] for labels in (grapes, places))
            yielded += _SAME_GRAPE * grape + _SAME_PLACE * place
            neighbours = grape & (countries == countries[pick])
            if neighbours[chosen].sum() == 2:
                worth[neighbours] -= _FAR / 2
        return chosen

    def explain(self, food: Food, wines: Shelf) -> list[Pairing]:
        (dish, every), bottles = self._against_known([food]), self.bottles(wines)
        suitability = self.palate.scores(dish, bottles)[0] - summit(every)
        reasoner = Reasoner(self.palate, food, dish, bottles, self._known, every[0], self._usual)
        pairings = []
        for at, wine in enumerate(wines.wines):
            shared, word = shared_aromas(food, wine, self.catalogue.wheel), verdict(suitability[at])
            reasons = reasoner.reasons(at, wine, shared, word)
            pairings.append(Pairing(wine, float(suitability[at] + wine.ease), reasons, tuple(shared), verdict=word))
        return pairings

    def bottles(self, shelf: Shelf) -> Bottles:
        if shelf.origin and shelf.origin[0] in self._tasted:
            whole, rows = shelf.origin
            return Bottles(*(column[rows] for column in self._tasted[whole]))
        if shelf not in self._tasted:
            self._tasted[shelf] = self.palate.bottles(shelf, self.catalogue.wheel)
        return self._tasted[shelf]

    def _against_known(self, foods: Sequence[Food]) -> tuple[Dishes, Array]:
        """The last dish's are kept, since a dish is scored and then explained."""
        if len(foods) == 1 and (last := self._last) and last[0] is foods[0]:
            return last[1:]
        dishes = self.palate.dishes(foods)
        every = self.palate.scores(dishes, self._known)
        if len(foods) == 1:
            self._last = foods[0], dishes, every
        return dishes, every

    @cached_property
    def _known(self) -> Bottles:
        return self.bottles(self.catalogue.shelf)

    @cached_property
    def _usual(self) -> Array:
        return np.asarray(self._known.features.mean(axis=0))


def summit(scores: Array) -> Array:
    """The mean of each row's best few, which one odd wine cannot move far."""
    few = min(_BEST_FEW, scores.shape[1] // 10 + 1)
    return np.asarray(np.partition(scores, -few, axis=1)[:, -few:].mean(axis=1))
