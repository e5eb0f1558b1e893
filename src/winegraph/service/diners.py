"""The diners at a table, and what each wine on offer would be worth to them and cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from winegraph.food import Food
from winegraph.lists.lots import Bottle
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.scorers import Scorer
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


def thousandths(amount: float) -> int:
    """Money as a whole number, which adds up exactly."""
    return round(1000 * amount)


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
    """One wine of an offer, poured for some of the diners. With no `pours`, it cannot be."""

    offer: "Offer"
    wine: int
    diners: Sequence[int]
    pours: tuple[Pour, ...]
    short: int = 0
    """The glasses that the stock lacks."""

    @property
    def cost(self) -> int:
        return sum(thousandths(pour.cost or 0) for pour in self.pours)

    @property
    def worth(self) -> float:
        return float(self.offer.worth[self.diners, self.wine].sum()) + NOTHING * self.short

    @property
    def is_whole_bottle(self) -> bool:
        return any(not each.by_the_glass and (not each.bottle or each.bottle.size >= STANDARD) for each in self.pours)

    def pairing(self, diner: int) -> Pairing:
        found = explain(self.offer.scorer, self.offer.scored[diner], self.offer.candidates, self.wine)
        return replace(found, lots=tuple(pour.bottle for pour in self.pours if pour.bottle))


class Offer:
    """The bottles or the glasses that may be had. `allowed`, `suits` and `worth` are diners by wines."""

    def __init__(
        self, meal: Meal, scorer: Scorer, diners: Sequence[Diner], occasion: str | None, *, has_counts: bool
    ) -> None:
        self.candidates, self.scorer, self.diners, self.has_counts = meal.candidates, scorer, diners, has_counts
        self.scored = list(scorer.score([diner.food for diner in diners], meal.candidates.shelf))
        limits = [group.wish for group in meal.groups]
        self.allowed = np.array([meal.meets[limits.index(diner.limit), diner.course] for diner in diners])
        self.suits = self.allowed.copy()
        worth = np.array([each.total for each in self.scored]) / scorer.near_tie - meal.candidates.handicaps(occasion)
        for at, scores in enumerate(self.scored):
            if scores.eligible is not None:
                self.suits[at] &= scores.eligible
            if scores.standing:
                self.suits[at] &= ~scores.standing.is_poor
                worth[at] -= _ONLY_FAIR * ~scores.standing.is_good
        self.worth = np.where(self.suits, worth, NOTHING)

    def glass(self, wine: int, diner: int) -> Serving:
        lot = self.candidates.lots[wine][0]
        pour = Pour(lot.wine, lot, 1, lot.glass_price, (self.diners[diner].name,), by_the_glass=True)
        return Serving(self, wine, [diner], (pour,))

    def serving(self, at: int, diners: Sequence[int], *, smallest: bool = False) -> Serving:
        """Bottles enough for a glass each, from the cheapest lots: whole bottles first, or else the `smallest`."""
        wine, needed = self.candidates.shelf.wines[at], A_GLASS * len(diners)
        names = tuple(self.diners[each].name for each in diners)

        def turn(lot: Bottle) -> tuple[bool, str, float]:
            return (lot.size < STANDARD) != smallest, lot.currency, ceil(needed / lot.size) * (lot.price or inf)

        pours = []
        if not self.candidates.lots and (count := ceil(needed / STANDARD)):
            return Serving(self, at, diners, (Pour(wine, None, count, round(count * wine.price, 2), names),))
        for lot in sorted(self.candidates.lots[at], key=turn) if diners else ():
            if lot.as_bottle and needed > 0:
                count = min(ceil(needed / lot.size), lot.quantity or (1 if self.has_counts else MAX_DINERS))
                pours.append(Pour(wine, lot, count, round(count * lot.price, 3) if lot.price else None, names))
                needed -= count * lot.size
        return Serving(self, at, diners, tuple(pours), max(ceil(needed / A_GLASS), 0))

    def tariff(self, wines: Array) -> tuple[Array, Array]:
        """Wines by numbers of diners: the cost of a serving of these wines, or infinity; and the glasses short."""
        costs = np.full((len(self.candidates.shelf), len(self.diners) + 1), inf)
        shorts = np.zeros(costs.shape)
        for wine in wines.tolist():
            for heads in range(1, self.suits[:, wine].sum() + 1):
                if (serving := self.serving(wine, range(heads))).pours:
                    costs[wine, heads], shorts[wine, heads] = serving.cost, serving.short
        return costs, shorts
