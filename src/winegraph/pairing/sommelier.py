"""The default method: the palate's score, a verdict, and a list that a person can shop from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import shared_aromas
from winegraph.pairing.method import Pairing
from winegraph.pairing.palate import Bottles, Dishes, Palate
from winegraph.pairing.reasons import Reasoner
from winegraph.taste import Array
from winegraph.wine import Catalogue, Shelf, Wine

VERDICTS = {"excellent": -0.8, "good": -1.8, "fair": -3.0, "poor": -np.inf}
"""The least suitability for each. Suitability is the log of a wine's odds against the best wines for that dish."""

_BEST_FEW = 5
_SAME_GRAPE, _SAME_PLACE, _MOST_YIELDED = 0.8, 0.4, 2.0
_FAR = 100.0


def verdict(suitability: float) -> str:
    return next(word for word, least in VERDICTS.items() if suitability >= least)


@dataclass(frozen=True)
class SommelierMethod:
    palate: Palate
    catalogue: Catalogue

    def scores(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        return np.asarray(self.suitability(foods, shelf) + shelf.eases)

    def suitability(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        """About 0 for the best wines that the model knows for the dish, and lower for others."""
        return self._suitability(self.palate.dishes(foods), self._bottles(shelf))

    def offer(self, food: Food, shelf: Shelf, top: int) -> list[int]:
        """Once a grape or a place is on the list, its other wines give way; but never to a poor match."""
        scores, chosen = self.scores([food], shelf)[0], list[int]()
        poor = scores - shelf.eases < VERDICTS["fair"]
        worth, yielded = scores - _FAR * poor, np.zeros(len(shelf))
        for _ in range(min(top, len(shelf))):
            chosen.append(pick := int(np.argmax(worth - np.minimum(yielded, _MOST_YIELDED))))
            worth[pick] = -np.inf
            grape, place = (labels == labels[pick] for labels in (shelf.grapes, shelf.places))
            yielded += _SAME_GRAPE * grape + _SAME_PLACE * place
            neighbours = grape & (shelf.countries == shelf.countries[pick])
            if neighbours[chosen].sum() == 2:
                worth[neighbours] -= _FAR / 2
        return chosen

    def explain(self, food: Food, wines: Shelf) -> list[Pairing]:
        dish, bottles = self.palate.dishes([food]), self._bottles(wines)
        suitability = self._suitability(dish, bottles)[0]
        reasoner = Reasoner(self.palate, food, dish, bottles, self._known)
        pairings = []
        for at, wine in enumerate(wines.wines):
            shared, word = shared_aromas(food, wine, self.catalogue.wheel), verdict(suitability[at])
            reasons = reasoner.reasons(at, wine, shared, word)
            pairings.append(Pairing(wine, float(suitability[at] + wine.ease), reasons, tuple(shared), verdict=word))
        return pairings

    def lift(self, foods: Sequence[Food], wine: Wine) -> tuple[Array, Array]:
        """For each dish, the wine's suitability, and how far it stands above the run of wines."""
        dishes = self.palate.dishes(foods)
        every = self.palate.scores(dishes, self._known)
        own = self.palate.scores(dishes, self._bottles(Shelf.of([wine])))[:, 0]
        return own - _summit(every), own - np.log(np.exp(every).mean(axis=1))

    def _suitability(self, dishes: Dishes, bottles: Bottles) -> Array:
        every = self.palate.scores(dishes, self._known)
        own = every if bottles is self._known else self.palate.scores(dishes, bottles)
        return np.asarray(own - _summit(every)[:, None])

    def _bottles(self, shelf: Shelf) -> Bottles:
        return self._known if shelf is self.catalogue.shelf else self.palate.bottles(shelf, self.catalogue.wheel)

    @cached_property
    def _known(self) -> Bottles:
        return self.palate.bottles(self.catalogue.shelf, self.catalogue.wheel)


def _summit(scores: Array) -> Array:
    """The mean of each row's best few, which one odd wine cannot move far."""
    few = min(_BEST_FEW, scores.shape[1] // 10 + 1)
    return np.asarray(np.partition(scores, -few, axis=1)[:, -few:].mean(axis=1))
