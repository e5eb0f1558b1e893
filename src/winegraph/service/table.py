"""One bottle for a table where each has ordered a dish, with a glass for whoever it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.pairing.explain import Pairing
from winegraph.pairing.rerank import rerank
from winegraph.pairing.unpriced import Unpriced
from winegraph.quantity.money import Money, written
from winegraph.service.diners import NOTHING, Diner, Offer, Serving, thousandths
from winegraph.service.menu import Pour

LARGE_TABLE = 5
"""From so many diners up, a red and a white are offered even if one wine would do."""

_APART = 2.0
"""The near ties that a diner gives up by not drinking the table's bottle."""
_WHOLE_BOTTLE = 3.0
"""What a second wine gives up for being opened in more than a half bottle."""
_FOR_CHOICE = 0.5
"""What each diner of a large table would give up to have both a red and a white on it."""


@dataclass(frozen=True)
class Plate:
    """How one diner fares."""

    diner: Diner
    pairing: Pairing
    """With the table's bottle or, of two, with the one that suits better."""
    shares: bool
    """False if that is a poor match, or is not what they drink."""
    instead: Pairing | None = None
    """What they have if they do not share."""
    note: str = ""
    """Why they do not share, and why they have nothing else."""


@dataclass(frozen=True)
class Share:
    """One way to serve the table. A pour's `dishes` are those of the diners who drink it."""

    bottles: tuple[Pour, ...]
    extras: tuple[Pour, ...]
    """Glasses, or a second wine, for whoever is left out."""
    plates: tuple[Plate, ...]
    note: str = ""
    """That the stock is short, if it is."""


@dataclass(frozen=True)
class Table:
    question: str
    options: tuple[Share, ...]
    """Each has one wine to share. If any wine will do for everybody, the first does."""
    red_and_white: Share | None = None
    unpriced: Unpriced | None = None
    notes: tuple[str, ...] = ()


class _Order(NamedTuple):
    """Some servings, their price in thousandths, and their worth to the diners in near ties."""

    cost: float = 0
    worth: float = 0
    shared: tuple[Serving, ...] = ()
    extras: tuple[Serving, ...] = ()

    def plus(self, other: "_Order") -> "_Order":
        return _Order(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[operator]

    @property
    def sharing(self) -> int:
        return sum(len(each.diners) for each in self.shared)

    @property
    def served(self) -> int:
        """The diners for whom there is a full glass."""
        return sum(len(each.diners) - each.short for each in (*self.shared, *self.extras))


class Planner:
    """Nobody is poured a poor match. Within that, it serves all that it can, and then as well as it can."""

    def __init__(self, bottles: Offer, glasses: Offer | None, budget: Money | None) -> None:
        self.bottles, self.glasses, self.budget = bottles, glasses, budget
        self.money = thousandths(budget.amount) if budget else inf
        self.everyone = range(len(bottles.diners))
        self._extras = cache(self._ways_to_serve)

    def table(self, question: str, top: int, *, may_open_two: bool) -> Table:
        orders, candidates = self._single_wines(), self.bottles.candidates

        def claim(at: int) -> tuple[float, ...]:
            order = orders[at]
            return order.served, order.sharing == len(self.everyone), at in candidates.pinned, order.worth

        first = max(orders, key=claim)
        worth = np.full(len(candidates.shelf), -inf)
        worth[list(orders)] = [order.worth / len(self.everyone) for order in orders.values()]
        worth[first] = worth.max() - NOTHING
        ranking = self.bottles.scored[0]._replace(total=worth, eligible=None, standing=None)
        options = tuple(self._share(orders[at]) for at in rerank(ranking, candidates.shelf, (), top, spread=True))
        two = self._red_and_white(orders[first], options[0]) if may_open_two else None
        return Table(question, options, self._share(two) if two else None)

    def _single_wines(self) -> dict[int, _Order]:
        """By wine, the best order around it. It must suit half the table, if any wine does."""
        suits = self.bottles.suits
        servings = [self.bottles.serving(at, np.flatnonzero(row).tolist()) for at, row in enumerate(suits.T)]
        if not (possible := [each for each in servings if each.pours]):
            raise BadInput("No bottle on offer is better than a poor match for any of those dishes, within the wishes.")
        if not (affordable := [each for each in possible if each.cost <= self.money]):
            cheapest = min(possible, key=lambda each: each.cost)
            price = written(cheapest.cost / 1000, cheapest.pours[0].currency)
            raise BadInput(f"No bottle that suits those dishes is within the budget: the cheapest costs {price}.")
        enough = min(len(self.everyone) / 2, max(len(each.diners) for each in affordable))
        return {each.wine: self._around(each) for each in affordable if len(each.diners) >= enough}

    def _red_and_white(self, single: _Order, share: Share) -> _Order | None:
        """The best two, each diner having the one that suits better, if they improve on the first single wine."""
        heads, offer = len(self.everyone), self.bottles
        will_do = single.served == heads and single.sharing >= heads - 1
        if heads < LARGE_TABLE and will_do and all(plate.pairing.verdict != "fair" for plate in share.plates):
            return None
        colours, is_useful = offer.candidates.shelf.colours, offer.suits.any(axis=0)
        reds, whites = (np.flatnonzero(is_useful & (colours == colour)) for colour in ("red", "white"))
        if not (len(reds) and len(whites)) or heads < 3:
            return None
        costs, shorts = offer.tariff(np.flatnonzero(is_useful))
        best, found = -inf, None
        of_whites = offer.worth[:, whites]
        for red in reds.tolist():
            of_red = offer.worth[:, [red]]
            has_red, has_white = offer.suits[:, [red]] & (of_red >= of_whites), of_whites > of_red
            for_red, for_white = has_red.sum(axis=0), has_white.sum(axis=0)
            worth = np.maximum(of_red, of_whites).sum(axis=0)
            worth += NOTHING * (shorts[red, for_red] + shorts[whites, for_white])
            cost = costs[red, for_red] + costs[whites, for_white]
            worth[np.isinf(cost) | (cost > self.money)] = -inf
            if worth[at := int(worth.argmax())] > best:
                best, found = worth[at], ((red, has_red[:, at]), (int(whites[at]), has_white[:, at]))
        if found is None:
            return None
        two = self._around(*(offer.serving(wine, np.flatnonzero(who).tolist()) for wine, who in found))
        margin = -_FOR_CHOICE * heads if heads >= LARGE_TABLE else _APART
        return two if two.worth > single.worth + margin else None

    def _around(self, *shared: Serving) -> _Order:
        """The table's bottles, with the best that the rest of the money buys for whoever they leave out."""
        order = _Order(sum(each.cost for each in shared), sum(each.worth for each in shared), shared)
        left_out = tuple(at for at in self.everyone if not any(at in each.diners for each in shared))
        ways = [way for way in self._extras(left_out) if order.cost + way.cost <= self.money]
        return order.plus(ways[-1])

    def _ways_to_serve(self, left_out: tuple[int, ...]) -> list[_Order]:
        """From the cheapest to the best. Each has a glass, and those whom no glass suits have one second wine."""
        glasses = self.glasses
        by_glass = [at for at in left_out if glasses and glasses.suits[at].any()]
        if glasses and by_glass:
            diner = by_glass[0]
            if len(left_out) > 1:
                others = self._extras(tuple(at for at in left_out if at != diner))
                return self._best_buys([one.plus(rest) for one in self._extras((diner,)) for rest in others])
            servings = [glasses.glass(wine, diner) for wine in np.flatnonzero(glasses.suits[diner]).tolist()]
        else:
            suits, diners = self.bottles.suits[list(left_out)], np.array(left_out, int)
            servings = [
                self.bottles.serving(wine, diners[suits[:, wine]].tolist(), smallest=True)
                for wine in np.flatnonzero(suits.any(axis=0)).tolist()
            ]
        ways = [_Order(worth=NOTHING * len(left_out))]
        for each in servings:
            if each.pours:
                worth = each.worth - _APART * len(each.diners) - _WHOLE_BOTTLE * each.is_whole_bottle
                ways.append(_Order(each.cost, worth + NOTHING * (len(left_out) - len(each.diners)), extras=(each,)))
        return self._best_buys(ways)

    def _best_buys(self, orders: Sequence[_Order]) -> list[_Order]:
        """Those that are better than any cheaper one, or with no budget just the best."""
        kept: list[_Order] = []
        for order in sorted(orders, key=lambda order: (order.cost, -order.worth)):
            if order.cost <= self.money and (not kept or order.worth > kept[-1].worth):
                kept.append(order)
        return kept if self.budget else kept[-1:]

    def _share(self, order: _Order) -> Share:
        extras: dict[object, Pour] = {}
        for pour in (pour for each in order.extras for pour in each.pours):
            if same := extras.get(pour.bottle):
                cost = pour.cost and same.cost and round(same.cost + pour.cost, 3)
                extras[pour.bottle] = replace(same, count=same.count + 1, cost=cost, dishes=same.dishes + pour.dishes)
            else:
                extras[pour.bottle] = pour
        is_short = any(each.short for each in (*order.shared, *order.extras))
        return Share(
            tuple(pour for each in order.shared for pour in each.pours),
            tuple(extras.values()),
            tuple(self._plate(order, at) for at in self.everyone),
            "That is all there is in stock, and it is less than a glass each." if is_short else "",
        )

    def _plate(self, order: _Order, at: int) -> Plate:
        offer, diner = self.bottles, self.bottles.diners[at]
        nearest = max(order.shared, key=lambda each: (at in each.diners, offer.scored[at].total[each.wine]))
        pairing = nearest.pairing(at)
        if at in nearest.diners:
            return Plate(diner, pairing, shares=True)
        why = (
            "Left out, as it does not suit the dish." if offer.allowed[at, nearest.wine] else "Left out by their wish."
        )
        if own := next((each for each in order.extras if at in each.diners), None):
            return Plate(diner, pairing, False, own.pairing(at), why)
        return Plate(diner, pairing, False, None, f"{why} {self._why_nothing(order, at)}")

    def _why_nothing(self, order: _Order, at: int) -> str:
        offers = [each for each in (self.bottles, self.glasses) if each]
        if not any(each.allowed[at].any() for each in offers):
            return "Nothing on offer meets that wish."
        if not (ways := [way for way in self._extras((at,)) if way.extras]):
            has_any = self.budget and any(each.suits[at].any() for each in offers)
            return "The budget leaves nothing for them." if has_any else "Nothing else on offer suits them."
        if not (ways := [way for way in ways if order.cost + way.cost <= self.money]):
            return "The budget leaves nothing for them."
        pour = ways[-1].extras[0].pours[0]
        return f"It would take one more wine, such as {pour.bottle.label if pour.bottle else pour.wine.ask_for}."
