"""The diners at a table, and what each wine on offer would be worth to them and cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from winegraph.food import Food
from winegraph.lists.lots import DOUBTFUL, Bottle
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import Scorer
from winegraph.quantity.money import coins
from winegraph.quantity.sizes import STANDARD
from winegraph.service.meal import Meal
from winegraph.service.menu import Pour
from winegraph.taste import Array
from winegraph.wishes.wish import Wish

MAX_DINERS = 24
A_GLASS = 125
"""In millilitres: the least that each diner gets, so a bottle goes round six."""
NOTHING = -1000.0
"""What having no wine is worth to a diner, in near ties: less than any match."""

_ONLY_FAIR = 2.0
"""The near ties that a match gives up for being less than good, so that one diner does not pay for the others."""


class Diner(NamedTuple):
    food: Food
    course: int
    """The place of their dish among those that were asked about."""
    limit: Wish = Wish()
    """The guests' limit that is taken to be theirs. A wish in the dish's own words is in its `food`."""

    @property
    def name(self) -> str:
        return f"{self.food.name} ({self.limit})" if self.limit else self.food.name


@dataclass(frozen=True)
class Serving:
    """One wine of an offer, poured for some of the diners. It may be for none."""

    offer: "Offer"
    wine: int
    diners: Sequence[int]
    pours: tuple[Pour, ...]

    @property
    def cost(self) -> int:
        return _cost(self.pours)

    @property
    def worth(self) -> float:
        return float(self.offer.worth[self.diners, self.wine].sum())

    @property
    def is_whole_bottle(self) -> bool:
        return any(not each.by_the_glass and (not each.bottle or each.bottle.size >= STANDARD) for each in self.pours)

    def pairing(self, diner: int) -> Pairing:
        found = explain(self.offer.scorer, self.offer.scored[diner], self.offer.candidates, self.wine)
        return replace(found, lots=tuple(pour.bottle for pour in self.pours if pour.bottle))


class Offer:
    """The bottles or the glasses that may be had. `allowed`, `suits`, `is_good` and `worth` are diners by wines."""

    def __init__(
        self, meal: Meal, scorer: Scorer, diners: Sequence[Diner], occasion: str | None, *, has_counts: bool
    ) -> None:
        self.candidates, self.scorer, self.diners, self.has_counts = meal.candidates, scorer, diners, has_counts
        self.scored = list(scorer.score([diner.food for diner in diners], meal.candidates.shelf))
        limits = [group.wish for group in meal.groups]
        self.allowed = np.array([meal.meets[limits.index(diner.limit), diner.course] for diner in diners])
        self.suits, self.is_good = self.allowed.copy(), np.ones_like(self.allowed)
        for at, scores in enumerate(self.scored):
            if scores.eligible is not None:
                self.suits[at] &= scores.eligible
            if scores.standing:
                self.suits[at] &= ~scores.standing.is_poor
                self.is_good[at] = scores.standing.is_good
        worth = np.array([each.total for each in self.scored]) / scorer.near_tie - meal.candidates.handicaps(occasion)
        self.worth = np.where(self.suits, worth - _ONLY_FAIR * ~self.is_good, NOTHING)

    def glass(self, wine: int, diner: int) -> Serving:
        lot = self.candidates.lots[wine][0]
        pour = Pour(lot.wine, lot, 1, lot.glass_price, (self.diners[diner].name,), by_the_glass=True)
        return Serving(self, wine, [diner], (pour,))

    def serving(self, wine: int, diners: Iterable[int], *, smallest: bool = False) -> Serving:
        """Bottles for those of the diners whom the wine suits or, if its stock is short, for those it suits best."""
        suited = sorted((at for at in diners if self.suits[at, wine]), key=lambda at: -self.worth[at, wine])
        pours, glasses = self._pours(wine, len(suited), smallest=smallest)
        served = sorted(suited[:glasses])
        names = tuple(self.diners[at].name for at in served)
        return Serving(self, wine, served, tuple(replace(pour, dishes=names) for pour in pours))

    def costs(self) -> Array:
        """Wines by numbers of diners: what its bottles cost in coins, or infinity if it cannot serve so many."""
        costs = np.full((len(self.candidates.shelf), len(self.diners) + 1), inf)
        for wine, most in enumerate(self.suits.sum(axis=0).tolist()):
            for heads in range(1, most + 1):
                pours, glasses = self._pours(wine, heads, smallest=False)
                costs[wine, heads] = _cost(pours) if glasses >= heads else inf
        return costs

    def _pours(self, at: int, heads: int, *, smallest: bool) -> tuple[list[Pour], int]:
        """Bottles for a glass each, and the glasses in them. Cheap lots go first, of whole bottles or of small ones."""
        wine, needed = self.candidates.shelf.wines[at], A_GLASS * heads
        if not self.candidates.lots:
            count = ceil(needed / STANDARD)
            return [Pour(wine, None, count, round(count * wine.price, 2), ())], heads

        def turn(lot: Bottle) -> tuple[bool, bool, str, float]:
            cost = ceil(needed / lot.size) * (lot.price or inf)
            return lot.reading == DOUBTFUL, (lot.size < STANDARD) != smallest, lot.currency, cost

        pours, poured = [], 0
        for lot in sorted(self.candidates.lots[at], key=turn):
            stock = lot.full_bottles(self.has_counts)
            if lot.as_bottle and stock and poured < needed:
                count = int(min(ceil((needed - poured) / lot.size), stock))
                pours.append(Pour(wine, lot, count, round(count * lot.price, 2) if lot.price else None, ()))
                poured += count * lot.size
        return pours, poured // A_GLASS


def _cost(pours: Iterable[Pour]) -> int:
    return sum(coins(pour.cost or 0) for pour in pours)
