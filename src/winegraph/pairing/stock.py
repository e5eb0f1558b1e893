"""The wines that can be poured: the catalogue's, or a cellar's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from winegraph.errors import BadInput
from winegraph.lists.lots import STANDARD, Bottle, Cellar
from winegraph.pairing.filter import Filter
from winegraph.preferences import Preferences, naming
from winegraph.text import fold, listed
from winegraph.wine import Atlas, Shelf, Wine

_URGENCY = {"drink soon": 0, "": 1, "still young": 2}


@dataclass(frozen=True)
class Stock:
    shelf: Shelf
    bottles: Sequence[Bottle] = ()
    """One for each wine on the shelf, if they are somebody's own."""
    pinned: Sequence[int] = ()

    @classmethod
    def of_catalogue(cls, shelf: Shelf, preferences: Preferences) -> Self:
        if preferences.ban:
            shelf = shelf.part(
                [at for at, wine in enumerate(shelf.wines) if not naming(preferences.ban, *_names(wine))]
            )
        if not len(shelf):
            raise BadInput("Your settings ban every wine.")
        wines = enumerate(shelf.wines if preferences.pin else ())
        return cls(shelf, pinned=[at for at, wine in wines if naming(preferences.pin, *_names(wine))])

    @classmethod
    def of_cellar(cls, cellar: Cellar, only: Filter, preferences: Preferences, atlas: Atlas, alike: int | None) -> Self:
        """Of bottles that taste just alike, only the first `alike` could be offered. None keeps every bottle."""
        bottles = [each for each in _on_offer(cellar, only.by_the_glass) if alike or each.as_bottle]
        if only.limits_price and len(currencies := {each.currency for each in bottles} - {""}) > 1:
            raise BadInput(f"{cellar.name} has prices in {listed(sorted(currencies))}, which cannot be compared.")
        prices = [_price(each, only.by_the_glass) for each in bottles]
        if only.limits_price and not any(prices):
            raise BadInput(f"{cellar.name} has no prices for a {'glass' if only.by_the_glass else 'bottle'}.")
        kept, pinned, seen = list[Bottle](), [], Counter[int]()
        for bottle in compress(bottles, only.passes([each.wine for each in bottles], prices, atlas)):
            names = (bottle.label, *_names(bottle.wine))
            if not naming(preferences.ban, *names):
                seen[id(bottle.wine)] += 1
                pinned += [len(kept)] * (is_pinned := bool(naming(preferences.pin, *names)))
                kept += [bottle] * (is_pinned or alike is None or seen[id(bottle.wine)] <= alike)
        if not kept:
            raise BadInput(f"No wine in {cellar.name} passes all those filters.")
        return cls(Shelf.of([bottle.wine for bottle in kept]), kept, pinned)

    def narrowed(self, only: Filter, atlas: Atlas) -> Self:
        if only.by_the_glass:
            raise BadInput("Only a wine list has wines by the glass.")
        if not (kept := list(compress(range(len(self.shelf)), only.passes(self.shelf.wines, self.prices, atlas)))):
            raise BadInput("No wine that the model knows passes all those filters.")
        pinned = set(self.pinned)
        return type(self)(self.shelf.part(kept), pinned=[at for at, each in enumerate(kept) if each in pinned])

    @property
    def prices(self) -> list[float | None]:
        """Of a bottle."""
        return [bottle.price for bottle in self.bottles] or [wine.price for wine in self.shelf.wines]


def _names(wine: Wine) -> tuple[str, ...]:
    return wine.name, wine.grape, *wine.places


def _price(bottle: Bottle, by_the_glass: bool) -> float | None:
    return bottle.glass_price if by_the_glass else bottle.price


def _on_offer(cellar: Cellar, by_the_glass: bool) -> list[Bottle]:
    """Each label once, in the size asked for. Between equals, one to drink soon comes first, then the cheaper."""
    labels: dict[str, list[Bottle]] = {}
    for bottle in cellar.bottles:
        if bottle.as_glass or not by_the_glass:
            labels.setdefault(f"{fold(bottle.label)}|{bottle.wine.name}", []).append(bottle)
    if not labels:
        raise BadInput(
            f"{cellar.name} has no wine {'by the glass' if by_the_glass and cellar.bottles else 'in stock'}."
        )

    def merged(rows: list[Bottle]) -> Bottle:
        if len(rows) == 1:
            return rows[0]
        first = min(
            rows,
            key=lambda row: (
                (row.glass_price or np.inf,) if by_the_glass else (not row.as_bottle, abs(row.size - STANDARD))
            ),
        )
        counts = [row.quantity for row in rows if row.size == first.size and row.quantity is not None]
        return replace(first, quantity=sum(counts)) if counts else first

    def turn(bottle: Bottle) -> tuple[int, bool, float]:
        return (
            _URGENCY[bottle.readiness],
            not (by_the_glass or bottle.as_bottle),
            _price(bottle, by_the_glass) or np.inf,
        )

    return sorted(map(merged, labels.values()), key=turn)
