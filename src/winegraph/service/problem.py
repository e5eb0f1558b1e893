"""A dinner in numbers, as the solver takes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from winegraph.taste import Array


class Lot(NamedTuple):
    size: int
    price: int | None
    """In the smallest coins."""
    stock: float
    """In bottles, and perhaps infinite."""


class Stock(NamedTuple):
    """Every wine's lots, end to end."""

    wines: Array
    sizes: Array
    prices: Array
    """NaN where there is none."""
    counts: Array
    """No more than the whole dinner could drink."""


@dataclass(frozen=True)
class Problem:
    scores: Array
    """Dishes by wines, in near ties below the dish's best."""
    suits: Array
    """Dishes by wines: whether it is no poor match."""
    lots: Sequence[Sequence[Lot]]
    """Each wine's, the one to prefer first."""
    thirsts: Array
    """The millilitres of each wine that one dish takes. With 0, one bottle serves all its dishes."""
    portions: Array
    """Dishes by wines: the part of `thirsts` that this dish takes, which is less than all for a nibble."""
    names: Array
    """For each wine, a number that it shares with those of the same grape and place."""
    styles: Array
    """Styles by wines: whether the wine is of that style. Those of one style are near kin."""
    most_wines: int | None
    budget: int | None
    """In the smallest coins."""
    pins: Array
    """For each wine. As many of these as can be are served with a dish that they suit."""
    shares: Array
    """Of the guests, for each group. The first group's wine is the table's, which the others drink if they can."""
    drinks: Array
    """Groups by dishes by wines: whether that group may drink that wine with that dish."""

    def of_wines(self, kept: Array) -> Self:
        """The same dinner from only the wines for which this is true."""
        by_wine = ("scores", "suits", "thirsts", "portions", "names", "styles", "pins", "drinks")
        arrays = {name: getattr(self, name)[..., kept] for name in by_wine}
        return replace(self, lots=list(compress(self.lots, kept)), **arrays)

    @cached_property
    def stock(self) -> Stock:
        wines = np.repeat(np.arange(len(self.lots)), [len(own) for own in self.lots])
        sizes, prices, counts = np.array([lot for own in self.lots for lot in own], float).T
        enough = np.ceil(len(self.scores) * self.thirsts[wines] / sizes).clip(1)
        return Stock(wines, sizes, prices, np.minimum(counts, enough))

    @cached_property
    def yields(self) -> Array:
        """For each lot of `stock`, how many dishes one bottle serves."""
        thirsts = self.thirsts[self.stock.wines]
        return np.asarray(self.stock.sizes / thirsts if thirsts.any() else np.full(len(thirsts), len(self.scores)))

    @cached_property
    def capacities(self) -> Array:
        """How many of the dishes each wine's stock could serve."""
        return np.asarray(np.bincount(self.stock.wines, self.yields * self.stock.counts).clip(max=len(self.scores)))

    @cached_property
    def costs(self) -> Array:
        """For each wine, what one dish's worth of its cheapest lot costs. Infinite if it has no price."""
        costs = np.full(len(self.lots), np.inf)
        np.fmin.at(costs, self.stock.wines, self.stock.prices / self.yields)
        return costs

    @cached_property
    def can_run_out(self) -> bool:
        return bool(self.thirsts.any()) and any(np.isfinite(lot.stock) for own in self.lots for lot in own)

    @property
    def is_limited(self) -> bool:
        return bool(self.budget or self.most_wines)

    @property
    def demands(self) -> Array:
        """For each group, the dishes to fill glasses for, as a part of all the guests'. None where it has no wine."""
        return np.asarray(self.shares * (self.drinks.any(axis=2) @ self.portions.min(axis=1)))
