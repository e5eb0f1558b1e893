"""Advice to somebody who buys wine: what was found, and which of the shops' wines to ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from winegraph.food import Food
from winegraph.pairing.scorers import SommelierScorer
from winegraph.taste import Array
from winegraph.vectors import best
from winegraph.wine import Shelf, Wine

_SHORTLIST = 10
"""A cheap wine for a dish is the cheapest of so many of the best."""


@dataclass(frozen=True)
class Finding:
    subject: str
    """A dish, or a wine."""
    text: str
    buy: Wine | None = None
    ask_for: str = ""
    """What to call `buy` in a shop, if not by its usual name."""


class Section(NamedTuple):
    title: str
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Buyer:
    shops: Shelf
    scorer: SommelierScorer
    may_buy: Callable[[Food], Array]
    """Whether each of the shops' wines meets a dish's own wish."""

    def for_each(self, foods: Sequence[Food], *, cheap: bool = False) -> list[Wine | None]:
        """A good wine for each dish, if the shops have one."""
        wines = self.shops.wines
        shortlists = ([wines[at] for at in best(row, _SHORTLIST) if row[at]] for row in self._merits(foods))
        return [min(each, key=lambda wine: wine.price if cheap else 0, default=None) for each in shortlists]

    def for_most(self, foods: Sequence[Food]) -> list[tuple[Wine, Array]]:
        """The two wines that are good with the most dishes, or one that is with as many; and with which they are."""
        merits = self._merits(foods).T
        if not merits.any():
            return []
        mends = merits > 0
        counts, table = mends.sum(axis=1), mends.astype(np.float32)
        together = counts[:, None] + counts - table @ table.T
        tie_breaks = merits.sum(axis=1) / (2 * merits.sum(axis=1).max() + 1)
        chosen = [int((counts + tie_breaks).argmax())]
        if counts.max() < together.max():
            pair = divmod(int((together + tie_breaks[:, None] + tie_breaks).argmax()), len(mends))
            chosen = sorted(pair, key=lambda wine: -counts[wine])
        return [(self.shops.wines[wine], mends[wine]) for wine in chosen]

    def _merits(self, foods: Sequence[Food]) -> Array:
        """Dishes by the shops' wines: 0 unless the wine is good and may be bought, and the higher the better."""
        if not (foods and len(self.shops)):
            return np.zeros((len(foods), 0))
        scored = self.scorer.score(foods, self.shops)
        return np.array(
            [np.exp(each.total) * (each.standing.is_good & self.may_buy(each.food)) for each in scored if each.standing]
        )
