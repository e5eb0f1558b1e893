"""A menu with its wines, and choosing a few wines for each dish of a restaurant's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from winegraph.food import Course
from winegraph.lists.lots import Bottle
from winegraph.pairing.candidates import SHOP_CURRENCY, Candidates
from winegraph.pairing.explain import Pairing, explain_list
from winegraph.pairing.rerank import rerank
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import Unpriced, unpriced
from winegraph.taste import Array
from winegraph.wine import Wine

_WEARINESS = 0.4
"""The part of a near tie that a wine gives up for having led its share of the dishes."""
_SHARES = 8
"""A wine's share of the dishes is one in this many."""
_DEARNESS, _DEAREST = 0.25, 2
"""The part of a near tie that a wine gives up for each unit of log price above the median, and the most units."""


@dataclass(frozen=True)
class Pour:
    """Bottles of one lot that a dinner opens. A wine that is drawn from two lots has two of these."""

    wine: Wine
    bottle: Bottle | None
    count: int
    cost: float | None
    dishes: tuple[str, ...]
    """All that the wine is served with."""

    @property
    def currency(self) -> str:
        return self.bottle.currency if self.bottle else SHOP_CURRENCY


@dataclass(frozen=True)
class Served:
    course: Course
    pairings: tuple[Pairing, ...] = ()
    buy: Wine | None = None
    """If no bottle on offer is good with it, what would be."""
    pours: tuple[Pour, ...] = ()
    """At a dinner, the bottles that are opened for it. It has none if its wine was opened for an earlier course."""


@dataclass(frozen=True)
class Menu:
    courses: tuple[Served, ...]
    unpriced: Unpriced | None = None
    remarks: tuple[str, ...] = ()
    """Sentences on the cellar and the plan: what was read, left out or assumed."""
    proven: bool = True
    """False if a dinner's time ran out before its plan was shown to be the best."""

    @property
    def notes(self) -> tuple[str, ...]:
        """All that a person should be told beside the wines."""
        return (*self.remarks, self.unpriced.note) if self.unpriced else self.remarks

    @property
    def pours(self) -> tuple[Pour, ...]:
        """For a dinner, its bottles in serving order, which is that of the courses."""
        return tuple(pour for served in self.courses for pour in served.pours)

    @property
    def totals(self) -> dict[str, float]:
        """What the priced bottles cost, in each currency."""
        totals: dict[str, float] = {}
        for pour in self.pours:
            if pour.cost is not None:
                totals[pour.currency] = round(totals.get(pour.currency, 0) + pour.cost, 2)
        return totals

    @property
    def cost(self) -> float | None:
        """Of the whole dinner, if every bottle has a price and all are in one currency."""
        if len(self.totals) != 1 or any(pour.cost is None for pour in self.pours):
            return None
        return next(iter(self.totals.values()))


def wine_list(courses: Sequence[Course], candidates: Candidates, scorer: Scorer, top: int) -> Menu:
    """Between near ties the cheaper bottle leads. A wine that leads often gives way, so that none carries the menu."""
    foods = [course.food for course in courses if course.food]
    left_out = unpriced(foods, candidates, scorer)
    led, served = np.zeros(len(candidates.shelf)), []
    dearness = _DEARNESS * _dearness(candidates)
    scored = scorer.score(foods, candidates.shelf)
    for course in courses:
        if course.food is None:
            served.append(Served(course))
            continue
        scores = next(scored)
        weariness = np.minimum(_WEARINESS * led / max(len(foods) / _SHARES, 1), 1)
        lowered = scores.lowered((weariness + dearness) * scorer.near_tie)
        chosen = rerank(lowered, candidates.shelf, candidates.pinned, top, spread=scorer.spreads)
        led[chosen[:1]] += 1
        served.append(Served(course, explain_list(scorer, scores, candidates, chosen, lowered)))
    return Menu(tuple(served), left_out, candidates.notes)


def _dearness(candidates: Candidates) -> Array:
    """How far each wine's log price is above the median of those in its own currency."""
    dearness = np.zeros(len(candidates.shelf))
    prices = np.log([lots[0].price or np.nan for lots in candidates.lots])
    currencies = np.array([lots[0].currency for lots in candidates.lots])
    for currency in set(currencies[np.isfinite(prices)]):
        alike = np.isfinite(prices) & (currencies == currency)
        dearness[alike] = prices[alike] - np.median(prices[alike])
    return dearness.clip(0, _DEAREST)
