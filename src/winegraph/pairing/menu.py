"""Wine for a whole table: a restaurant's menu, or a dinner."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Course
from winegraph.lists.lots import STANDARD, Bottle
from winegraph.pairing.advisor import Advisor
from winegraph.pairing.method import Pairing
from winegraph.pairing.solver import choose
from winegraph.taste import DESSERT
from winegraph.wine import Wine

MAX_DINNER = 60
MAX_GUESTS = 1_000

_AT_ONCE = 25
_WEARINESS, _DEARNESS = 0.4, 0.25
_GLASS, _SMALL_GLASS, _GLASSES_A_MEAL = 150, 75, 3
_ORDER = {"white": 1, "rosé": 2, "red": 3}


@dataclass(frozen=True)
class Served:
    course: Course
    pairings: tuple[Pairing, ...] = ()
    buy: Wine | None = None
    """If no bottle on offer is good with it, what would be."""


@dataclass(frozen=True)
class Pour:
    """One wine of a dinner."""

    wine: Wine
    bottle: Bottle | None
    count: int
    cost: float | None
    dishes: tuple[str, ...]


@dataclass(frozen=True)
class Menu:
    courses: tuple[Served, ...]
    pours: tuple[Pour, ...] = ()
    """For a dinner, its wines in serving order."""

    @property
    def cost(self) -> float | None:
        costs = [pour.cost for pour in self.pours if pour.cost is not None]
        return round(sum(costs), 2) if costs and len(costs) == len(self.pours) else None


def wine_list(courses: Sequence[Course], advisor: Advisor, top: int) -> Menu:
    """Between near ties the cheaper bottle leads. A wine that leads often gives way, so that none carries the menu."""
    foods, led, served = [course.food for course in courses if course.food], np.zeros(len(advisor.stock.shelf)), []
    prices = np.log([bottle.price or np.nan for bottle in advisor.stock.bottles] or [np.nan])
    dearness = np.nan_to_num(prices - np.nanmedian(prices)).clip(0, 2) if np.isfinite(prices).any() else 0
    rows = (row for at in range(0, len(foods), _AT_ONCE) for row in advisor.scores(foods[at : at + _AT_ONCE]))
    for course in courses:
        if course.food is None:
            served.append(Served(course))
            continue
        weariness = np.minimum(_WEARINESS * led / max(len(foods) / 8, 1), 1)
        scores = next(rows) - (weariness + _DEARNESS * dearness) * advisor.method.near_tie
        chosen = advisor.offer(course.food, scores, top)
        led[chosen[:1]] += 1
        served.append(Served(course, tuple(advisor.explain(course.food, chosen))))
    return Menu(tuple(served))


def dinner(courses: Sequence[Course], advisor: Advisor, most: int, budget: float | None, guests: int | None) -> Menu:
    foods, stock = [course.food for course in courses if course.food], advisor.stock
    if not 1 <= len(foods) <= MAX_DINNER:
        raise BadInput(f"A dinner needs 1 to {MAX_DINNER} dishes other than sides, and this has {len(foods)}.")
    if most < 1 or not (guests is None or 1 <= guests <= MAX_GUESTS) or not (budget is None or budget > 0):
        raise BadInput(f"A dinner needs a bottle or more, 1 to {MAX_GUESTS:,} guests, and a budget above 0.")
    wines = stock.shelf.wines
    bottles: Sequence[Bottle | None] = stock.bottles or [None for _ in wines]
    sizes = np.array([bottle.size if bottle else STANDARD for bottle in bottles])
    need = (guests or 0) * np.array([_millilitres(wine, len(foods)) for wine in wines]) / sizes
    plenty = np.ceil(len(foods) * need.max()) + 1
    have = np.array([min((bottle and bottle.quantity) or plenty, plenty) for bottle in bottles])
    prices = np.array([price or 0 for price in stock.prices], float)
    chosen = choose(advisor.scores(foods), min(most, len(foods)), prices, budget, need, have)

    pours = []
    for each in sorted(dict.fromkeys(chosen), key=lambda each: _serving_order(wines[each])):
        dishes = tuple(food.name for food, own in zip(foods, chosen, strict=True) if own == each)
        count = max(1, int(np.ceil(need[each] * len(dishes) - 1e-6)))
        pours.append(Pour(wines[each], bottles[each], count, round(float(count * prices[each]), 2) or None, dishes))
    own = iter(chosen)
    served = (Served(each, tuple(advisor.explain(each.food, [next(own)])) if each.food else ()) for each in courses)
    return Menu(tuple(served), tuple(pours))


def _millilitres(wine: Wine, dishes: int) -> float:
    """For one guest and dish: a glass, and at least three over the meal; or a small one of a sweet or strong wine."""
    return _SMALL_GLASS if wine.fortified or wine.taste.sweet >= DESSERT else _GLASS * max(1, _GLASSES_A_MEAL / dishes)


def _serving_order(wine: Wine) -> tuple[bool, int, float]:
    """Dry before sweet, bubbles before still, white before red, light before heavy."""
    return wine.taste.sweet >= DESSERT, 0 if wine.sparkling else _ORDER[wine.colour], wine.taste.weight
