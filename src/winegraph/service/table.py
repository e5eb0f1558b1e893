"""One bottle for a table where each has ordered a dish, with a glass for whoever it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.pairing.explain import Pairing
from winegraph.pairing.unpriced import Unpriced
from winegraph.quantity.money import Money, coins, written
from winegraph.service.diners import A_GLASS, NOTHING, Diner, Offer, Serving
from winegraph.service.menu import Pour

LARGE_TABLE = 5
"""From so many diners up, a red and a white are offered even if one wine would do."""

_FEWEST_FOR_TWO = 3
"""Fewer diners than this do not open two bottles."""
_APART = 2.0
"""The near ties that a diner gives up by not drinking the table's bottle."""
_WHOLE_BOTTLE = 3.0
"""What a second wine gives up for being opened in more than a half bottle."""
_FOR_CHOICE = 0.5
"""What each diner of a large table would give up to have both a red and a white on it."""
_COST = attrgetter("cost")


@dataclass(frozen=True)
class Plate:
    """How one diner fares."""

    diner: Diner
    pairing: Pairing
    """With the table's bottle or, of two, with the one that suits better."""
    shares: bool
    """False if that is a poor match, is not what they drink, or does not go round."""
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


@dataclass(frozen=True)
class Table:
    question: str
    options: tuple[Share, ...]
    """Each has one wine to share. The best is first."""
    red_and_white: Share | None = None
    unpriced: Unpriced | None = None
    notes: tuple[str, ...] = ()


class _Order(NamedTuple):
    """Some servings, their price in coins, and their worth to the diners in near ties."""

    cost: float = 0
    worth: float = 0
    shared: tuple[Serving, ...] = ()
    extras: tuple[Serving, ...] = ()

    def plus(self, other: "_Order") -> "_Order":
        return _Order(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[operator]

    @property
    def sharing(self) -> list[int]:
        return [diner for each in self.shared for diner in each.diners]

    @property
    def served(self) -> int:
        return len(self.sharing) + sum(len(each.diners) for each in self.extras)

    @property
    def opened(self) -> frozenset[int]:
        """The wines of which it has bottles."""
        return frozenset(each.wine for each in (*self.shared, *self.extras) if not each.pours[0].by_the_glass)


class Planner:
    """Nobody is poured a poor match. Within that, it serves all that it can, and then as well as it can."""

    def __init__(self, bottles: Offer, glasses: Offer | None, budget: Money | None) -> None:
        self.bottles, self.glasses, self.budget = bottles, glasses, budget
        self.money = coins(budget.amount) if budget else inf
        self.heads = len(bottles.diners)
        self._ways = cache(self._ways_to_serve)

    def table(self, question: str, top: int, *, may_open_two: bool) -> Table:
        orders = self._single_wines()
        chosen = [max(orders, key=self._claim_to_lead)]
        while len(chosen) < top and (orders := [each for each in orders if each.opened != chosen[-1].opened]):
            kinds = set(map(self._kind, chosen))
            chosen.append(max(orders, key=lambda each: (each.served, self._kind(each) not in kinds, each.worth)))
            orders.remove(chosen[-1])
        two = self._red_and_white(chosen[0]) if may_open_two else None
        return Table(question, tuple(map(self._share, chosen)), self._share(two) if two else None)

    def _claim_to_lead(self, order: _Order) -> tuple[float, ...]:
        """A wine that all can share leads, unless it is only fair for most of them."""
        wine = order.shared[0].wine
        is_for_all = len(order.sharing) == self.heads and self.bottles.is_good[:, wine].mean() >= 1 / 2
        return order.served, is_for_all, wine in self.bottles.candidates.pinned, order.worth

    def _kind(self, order: _Order) -> tuple[str, str]:
        wine = order.shared[0].pours[0].wine
        return wine.kind, wine.grape

    def _single_wines(self) -> list[_Order]:
        """The best order around each wine that half the table can share or, failing that, as many as can."""
        servings = []
        for wine in np.flatnonzero(self.bottles.suits.any(axis=0)).tolist():
            serving = self.bottles.serving(wine, range(self.heads))
            if serving.cost > self.money:
                serving = min(serving, self.bottles.serving(wine, range(self.heads), smallest=True), key=_COST)
            servings += [serving] if serving.diners else []
        if not servings:
            raise BadInput("No bottle on offer meets the wishes and is better than a poor match for any of the dishes.")
        if not (affordable := [each for each in servings if each.cost <= self.money]):
            cheapest = min(servings, key=_COST)
            price = written(cheapest.cost / 100, cheapest.pours[0].currency)
            raise BadInput(f"No wine that suits those dishes is within the budget: the cheapest comes to {price}.")
        enough = min(self.heads / 2, max(len(each.diners) for each in affordable))
        return [self._around(each) for each in affordable if len(each.diners) >= enough]

    def _red_and_white(self, single: _Order) -> _Order | None:
        """The best two, each diner having the one that suits better, if they improve on the best single wine."""
        offer, is_large = self.bottles, self.heads >= LARGE_TABLE
        pleased = offer.is_good[single.sharing, single.shared[0].wine].sum()
        will_do = single.served == self.heads and pleased == len(single.sharing) >= self.heads - 1
        colours = np.where(offer.suits.any(axis=0), offer.candidates.shelf.colours, "")
        reds, whites = np.flatnonzero(colours == "red"), np.flatnonzero(colours == "white")
        if self.heads < _FEWEST_FOR_TWO or (will_do and not is_large) or not len(whites):
            return None
        costs, of_whites = offer.costs(), offer.worth[:, whites]
        best, found = -inf, None
        for red in reds.tolist():
            of_red = offer.worth[:, [red]]
            has_white = of_whites > of_red
            has_red = offer.suits[:, [red]] & ~has_white
            cost = costs[red, has_red.sum(axis=0)] + costs[whites, has_white.sum(axis=0)]
            worth = np.where(np.isfinite(cost) & (cost <= self.money), np.maximum(of_red, of_whites).sum(axis=0), -inf)
            if worth[at := int(worth.argmax())] > best:
                best, found = worth[at], ((red, has_red[:, at]), (int(whites[at]), has_white[:, at]))
        if found is None:
            return None
        two = self._around(*(offer.serving(wine, np.flatnonzero(who).tolist()) for wine, who in found))
        return two if two.worth > single.worth + (-_FOR_CHOICE * self.heads if is_large else _APART) else None

    def _around(self, *shared: Serving) -> _Order:
        """The table's bottles, with the best that the rest of the money buys for whoever they leave out."""
        order = _Order(sum(map(_COST, shared)), sum(each.worth for each in shared), shared)
        left_out = tuple(sorted({*range(self.heads)} - {*order.sharing}))
        run_out = frozenset(each.wine for each in shared if self.bottles.suits[list(left_out), each.wine].any())
        return order.plus([way for way in self._ways(left_out, run_out) if order.cost + way.cost <= self.money][-1])

    def _ways_to_serve(self, left_out: tuple[int, ...], taken: frozenset[int]) -> list[_Order]:
        """From the cheapest to the best. Each has a glass, and those whom no glass suits have one second wine.

        That is none of the wines that are `taken`.
        """
        glasses = self.glasses
        if glasses and (by_glass := [at for at in left_out if glasses.suits[at].any()]):
            diner = by_glass[0]
            if others := tuple(at for at in left_out if at != diner):
                own, theirs = self._ways((diner,), frozenset()), self._ways(others, taken)
                return self._best_buys([one.plus(rest) for one in own for rest in theirs])
            servings = [glasses.glass(wine, diner) for wine in np.flatnonzero(glasses.suits[diner]).tolist()]
        else:
            wines = np.flatnonzero(self.bottles.suits[list(left_out)].any(axis=0)).tolist()
            servings = [self.bottles.serving(wine, left_out, smallest=True) for wine in wines if wine not in taken]
        ways = [_Order(worth=NOTHING * len(left_out))]
        for each in servings:
            if each.diners:
                worth = each.worth - _APART * len(each.diners) - _WHOLE_BOTTLE * each.is_whole_bottle
                ways.append(_Order(each.cost, worth + NOTHING * (len(left_out) - len(each.diners)), extras=(each,)))
        return self._best_buys(ways)

    def _best_buys(self, orders: Sequence[_Order]) -> list[_Order]:
        """Those that are better than any cheaper one. With no budget, only the cheapest and the best matter."""
        kept: list[_Order] = []
        for order in sorted(orders, key=lambda order: (order.cost, -order.worth)):
            if not kept or order.worth > kept[-1].worth:
                kept.append(order)
        return kept if self.budget else [kept[0], *kept[1:][-1:]]

    def _share(self, order: _Order) -> Share:
        extras: list[Pour] = []
        for pour in (pour for each in order.extras for pour in each.pours):
            if same := next((each for each in extras if each.by_the_glass and each.bottle is pour.bottle), None):
                cost = pour.cost and round((same.count + 1) * pour.cost, 2)
                glasses = replace(same, count=same.count + 1, cost=cost, dishes=same.dishes + pour.dishes)
                extras[extras.index(same)] = glasses
            else:
                extras.append(pour)
        plates = tuple(self._plate(order, at) for at in range(self.heads))
        return Share(
            tuple(pour for each in order.shared for pour in each.pours),
            tuple(map(_as_bottle_if_cheaper, extras)),
            plates,
        )

    def _plate(self, order: _Order, at: int) -> Plate:
        offer, diner = self.bottles, self.bottles.diners[at]
        nearest = max(order.shared, key=lambda each: (at in each.diners, offer.scored[at].total[each.wine]))
        pairing = nearest.pairing(at)
        if at in nearest.diners:
            return Plate(diner, pairing, shares=True)
        if not offer.allowed[at, nearest.wine]:
            why = "Left out by their wish."
        elif offer.suits[at, nearest.wine]:
            why = "The stock of it does not go round."
        else:
            why = "It does not suit this dish."
        if own := next((each for each in order.extras if at in each.diners), None):
            return Plate(diner, pairing, False, own.pairing(at), why)
        return Plate(diner, pairing, False, None, f"{why} {self._why_nothing(order, at)}")

    def _why_nothing(self, order: _Order, at: int) -> str:
        if not any(offer.allowed[at].any() for offer in (self.bottles, self.glasses) if offer):
            return "Nothing on offer meets that wish."
        if not (ways := [way for way in self._ways((at,), order.opened) if way.extras]):
            return "Nothing else on offer suits them."
        if not (affordable := [way for way in ways if order.cost + way.cost <= self.money]):
            cheapest = written(ways[0].cost / 100, ways[0].extras[0].pours[0].currency)
            return f"The budget leaves too little for a wine of their own, which starts at {cheapest}."
        pour = affordable[-1].extras[0].pours[0]
        return f"It would take one more wine, such as {pour.bottle.label if pour.bottle else pour.wine.ask_for}."


def _as_bottle_if_cheaper(pour: Pour) -> Pour:
    """Glasses of one wine, or a bottle of it that holds as many and costs no more."""
    if not (pour.by_the_glass and (lot := pour.bottle) and lot.price and pour.cost):
        return pour
    is_better = lot.price <= pour.cost and lot.size >= A_GLASS * pour.count
    return replace(pour, count=1, cost=lot.price, by_the_glass=False) if is_better else pour
