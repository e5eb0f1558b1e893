"""A bottle's own price, standing and drinking window, by the parts of a model that were fitted to real bottles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from typing import Any

from winegraph.wine.contents import Contents
from winegraph.wine.standing import Standings, home_of
from winegraph.wine.vintages import Vintages, quality_word
from winegraph.wine.windows import Windows, cells_of_bottle, cells_of_kind, least_wait, years
from winegraph.wine.wine import OF_BOTTLE, OF_KIND, UNKNOWN, Wine, standing_at

_REMEMBERED = 1 << 15
_STEP = 0.15
"""The log of a price is rounded to this, so that labels which read alike are one wine."""
_PRICE_SPREAD = (0.65, 1.55)
"""About eight in ten unseen bottles of known producers cost between these multiples of the estimate."""
_WELL_REVIEWED = 30
"""A kind of wine with so many reviews keeps the price that they give it."""


Fields = dict[str, Any]
"""Some fields of a `Wine`, by name."""
Price = tuple[int, str]
"""What a label tells of its price: the log in steps, and `Wine.price_of`."""


@dataclass(frozen=True, eq=False)
class _Kind:
    """What all the bottles of one kind of wine share."""

    wine: Wine
    home: str
    log_price: float
    usual: float
    """The years that keeping.csv gives it; 0 if it does not age in bottle."""
    first: float
    last: float
    """What its kind adds to the regressions for a window's first year and its last."""


class Worth:
    """Estimates a bottle's price from its label, and its drinking window from that price and its vintage."""

    def __init__(self, standings: Standings, vintages: Vintages, windows: Windows, contents: Contents) -> None:
        self._standings, self._vintages, self._windows, self._contents = standings, vintages, windows, contents
        self._kinds: dict[tuple[str, tuple[str, ...]], _Kind] = {}
        self._dates = lru_cache(_REMEMBERED)(self._dates_of)

    def price(self, kind: Wine, words: Sequence[str], *, is_named: bool) -> Price:
        """The price of a bottle of that kind, by its `telling_words`. `is_named` is false for a bare "Barolo"."""
        own = self._kind(kind)
        if not is_named:
            return round(own.log_price / _STEP), OF_KIND
        steps = round((own.log_price + self._standings.of_words(words, own.home)) / _STEP)
        return steps, OF_BOTTLE if self._standings.knows_maker(words, own.home, kind.country) else UNKNOWN

    def valued(self, kind: Wine, price: Price, least_keeps: int, vintage: int | None) -> Fields:
        """The fields that follow for a bottle of that kind from its price and its vintage."""
        steps, whose = price
        own = {} if whose == OF_KIND and kind.reviews >= _WELL_REVIEWED else _priced(steps, whose)
        return own | self._dates(self._kind(kind), own.get("standing", kind.standing), least_keeps, vintage)

    def at_standing(self, wine: Wine, standing: float) -> Wine:
        """With another standing than its label gave it, and so another window."""
        dates = self._dates(self._kind(wine), standing, wine.keeps_at_least, wine.vintage)
        return wine.changed(standing=standing, **dates)

    def _kind(self, wine: Wine) -> _Kind:
        """The first wine that is met of each kind is the kind itself, with no bottle's price."""
        key = wine.id, wine.style_words
        if key not in self._kinds:
            usual = self._contents.least_keeps(wine)
            effects = self._windows.effects(cells_of_kind(wine, usual)) if usual else (0, 0)
            self._kinds[key] = _Kind(wine, home_of(wine), self._standings.of_kind(wine), usual, *effects)
        return self._kinds[key]

    def _dates_of(self, kind: _Kind, standing: float, least_keeps: int, vintage: int | None) -> Fields:
        """The fields that tell when to drink it."""
        if not kind.usual:
            return {}
        in_any_year = max(self._years(kind, standing, None, None)[1], least_keeps)
        if not vintage:
            return {"keeps": in_any_year}
        quality = self._vintages.quality(kind.wine, vintage)
        wait, keeps = self._years(kind, standing, vintage, quality)
        keeps = max(keeps, least_keeps)
        wait = max(wait, least_wait(kind.wine, keeps))
        soonest, latest = self._windows.closes(keeps)
        return {
            "keeps": in_any_year,
            "window": (vintage + wait, vintage + keeps),
            "closes": (vintage + max(soonest, wait), vintage + latest),
            "vintage_quality": quality_word(quality),
        }

    def _years(self, kind: _Kind, standing: float, vintage: int | None, quality: float | None) -> tuple[int, int]:
        first, last = self._windows.effects(cells_of_bottle(standing, vintage, quality))
        return years(kind.first + first, kind.last + last, kind.wine, kind.usual, standing)


@cache
def _priced(steps: int, whose: str) -> Fields:
    dollars, (low, high) = exp(steps * _STEP), _PRICE_SPREAD
    spread = (_roughly(low * dollars), _roughly(high * dollars)) if whose == OF_BOTTLE else None
    return {"price": _roughly(dollars), "price_of": whose, "price_range": spread, "standing": standing_at(dollars)}


def _roughly(dollars: float) -> int:
    """To two figures."""
    return max(round(float(f"{dollars:.2g}")), 1)
