"""A menu with its wines, and choosing a few wines for each dish of a restaurant's."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle
from winegraph.memory import collector_paused
from winegraph.pairing.explain import Pairing, explain_list
from winegraph.pairing.recommend import BestMatch
from winegraph.pairing.rerank import rerank
from winegraph.pairing.scorers import Scorer, Scores
from winegraph.pairing.unpriced import Unpriced, unpriced
from winegraph.quantity.money import Money
from winegraph.service.meal import Meal
from winegraph.wine import Wine

_WEARINESS = 0.4
"""The part of a near tie that a wine gives up for having led its share of the dishes."""
_SHARES = 8
"""A wine's share of the dishes is one in this many."""


@dataclass(frozen=True)
class Pour:
    """Bottles of one lot that a dinner opens. A wine that is drawn from two lots has two of these."""

    wine: Wine
    bottle: Bottle | None
    count: int
    cost: float | None
    dishes: tuple[str, ...]
    """All that the wine is served with."""
    by_the_glass: bool = False
    """If so, `count` is of glasses."""

    @property
    def currency(self) -> str:
        return (self.bottle or self.wine).currency


@dataclass(frozen=True)
class OwnGlass:
    """What some guests drink with a dish, where the table's wine is not for them."""

    who: str
    """Such as "2 guests (no red)"."""
    pairing: Pairing
    pours: tuple[Pour, ...] = ()
    """The bottles that are opened for it. It has none if its wine is open already."""
    note: str = ""
    """If it is a poor match, why."""


@dataclass(frozen=True)
class Unserved:
    """Guests for whom nothing on offer goes with a dish."""

    who: str
    buy: Wine | None
    note: str
    """That there is nothing, and what to buy."""


class Cause(NamedTuple):
    """Why a dish has too little wine, or no good one."""

    code: str
    """One of budget, stock, wines, guests, wishes, sold, young, occasion, pin and "not held"."""
    note: str

    @classmethod
    def despite(cls, label: str, code: str, but: str) -> Self:
        return cls(code, f"{label} would suit, but {but}.")


@dataclass(frozen=True)
class Short:
    """Glasses that a dinner cannot fill for one dish. Amounts are in millilitres."""

    who: str
    """Empty for the table."""
    millilitres: int
    """What is missing in all."""
    bottles: int
    """The standard bottles that would make that up."""
    each: int
    wanted: int
    """What each guest should get."""
    cause: str
    """As in `Cause`."""
    note: str


@dataclass(frozen=True)
class Served:
    course: Course
    pairings: tuple[Pairing, ...] = ()
    """At a dinner, all are poured: one wine, or like ones."""
    buy: Wine | None = None
    """If no bottle on offer is good with it, what would be."""
    pours: tuple[Pour, ...] = ()
    """At a dinner, the bottles that are opened for it. It has none if its wine was opened for an earlier course."""
    own_glasses: tuple[OwnGlass, ...] = ()
    unserved: tuple[Unserved, ...] = ()
    best_match: BestMatch | None = None
    """In a market, if the first wine is not good with it."""
    cause: Cause | None = None
    """If it has no good wine though one is held, why."""
    short: tuple[Short, ...] = ()


@dataclass(frozen=True)
class Menu:
    courses: tuple[Served, ...]
    unpriced: Unpriced | None = None
    remarks: tuple[str, ...] = ()
    """Sentences on the cellar and the plan: what was read, left out or assumed."""
    proven: bool = True
    """False if a dinner's time ran out before its plan was shown to be the best."""
    guests: int | None = None
    budget: Money | None = None
    most_wines: int | None = None
    limits: tuple[str, ...] = ()
    """Such as "2 guests (no red)"."""
    occasion: str | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        """All that a person should be told beside the wines."""
        return (*self.remarks, self.unpriced.note) if self.unpriced else self.remarks

    @property
    def pours(self) -> tuple[Pour, ...]:
        """For a dinner, its bottles in serving order, which is that of the courses."""
        pours: list[Pour] = []
        for served in self.courses:
            pours += served.pours
            pours += [pour for glass in served.own_glasses for pour in glass.pours]
        return tuple(pours)

    @property
    def is_flight(self) -> bool:
        return any(pour.by_the_glass for pour in self.pours)

    @property
    def totals(self) -> dict[str, float]:
        """What the priced bottles cost, in each currency."""
        totals: dict[str, float] = {}
        for pour in self.pours:
            if pour.cost is not None:
                totals[pour.currency] = round(totals.get(pour.currency, 0) + pour.cost, 2)
        return totals

    @property
    def price_a_head(self) -> float | None:
        return round(self.cost / self.guests, 2) if self.cost and self.guests else None

    @property
    def cost(self) -> float | None:
        """Of the whole dinner, if every bottle has a price and all are in one currency."""
        if len(self.totals) != 1 or any(pour.cost is None for pour in self.pours):
            return None
        return next(iter(self.totals.values()))


@collector_paused()
def wine_list(meal: Meal, scorer: Scorer, top: int, occasion: str | None) -> Menu:
    """A wine that leads often gives way, so that none carries the menu. Dishes that read alike get the same wines."""
    foods, candidates = meal.foods, meal.candidates
    left_out = unpriced(foods, candidates, scorer)
    handicaps, led = candidates.handicaps(occasion), np.zeros(len(candidates.shelf))
    scored, served = zip(scorer.score(foods, candidates.shelf), meal.allowed[0], strict=True), []
    orders: dict[Hashable, tuple[list[int], Scores]] = {}
    for course in meal.courses:
        if course.food is None:
            served.append(Served(course))
            continue
        (scores, allowed), dish = next(scored), same_dish(course.food)
        if dish not in orders:
            weariness = np.minimum(_WEARINESS * led / max(len(foods) / _SHARES, 1), 1)
            ranking = scores.lowered(np.where(allowed, (weariness + handicaps) * scorer.near_tie, np.inf))
            chosen = rerank(ranking, candidates.shelf, candidates.pinned, top, spread=scorer.spreads)
            led[chosen[:1]] += 1
            orders[dish] = chosen, ranking
        served.append(Served(course, explain_list(scorer, scores, candidates, *orders[dish])))
    return Menu(tuple(served), left_out, candidates.notes)


def same_dish(food: Food) -> Hashable:
    """The same for dishes that differ only in words that do not change them, such as a steak's weight."""
    return tuple(food.shares), tuple(food.methods), food.taste, food.wishes
