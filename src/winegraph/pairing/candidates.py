"""The wines that may be offered: the catalogue's or a cellar's, less what filters and bans leave out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from winegraph.errors import BadInput
from winegraph.lists.lots import STANDARD, Bottle, Cellar
from winegraph.memory import collector_paused
from winegraph.pairing.filter import Filter, PriceRange, named_by
from winegraph.preferences import Preferences
from winegraph.taste import Array
from winegraph.text import counted, fold, listed
from winegraph.wine import Shelf

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

SHOP_CURRENCY = "$"
"""Of the catalogue's typical prices."""

_URGENCY = {"drink soon": 0, "": 1, "still young": 2, "past its best": 3}

Lots = tuple[Bottle, ...]
"""The lots of one wine, the one to reach for first."""


@dataclass(frozen=True)
class Candidates:
    shelf: Shelf
    lots: Sequence[Lots] = ()
    """For each wine on the shelf, if they are somebody's own."""
    pinned: Sequence[int] = ()
    """Positions on the shelf."""
    unpriced: "Candidates | None" = None
    """The wines that a limit on price left out, only because they have none."""
    notes: tuple[str, ...] = ()
    """Sentences on what else was left out or assumed."""
    treasures: Sequence[float] = ()
    """For each of `lots`, how far it is a treasure among all that passed the filters, from 0 to 1."""

    def handicaps(self, occasion: str | None) -> Array:
        """The part of a near tie that each wine gives up on this occasion. The shops' wines give up nothing."""
        if not self.lots:
            return np.zeros(len(self.shelf))
        from winegraph.pairing.occasion import handicaps

        return handicaps([lots[0] for lots in self.lots], self.treasures, occasion)


def from_catalogue(shelf: Shelf, only: Filter, preferences: Preferences, atlas: "Callable[[], Atlas]") -> Candidates:
    """`atlas` is called only if a word has to be looked up, since most questions need not load it."""
    if only.by_the_glass:
        raise BadInput("Only a wine list has wines by the glass.")
    if only.prices.currency not in ("", SHOP_CURRENCY):
        raise BadInput(
            f"Without a cellar or a list, prices are in US dollars, which cannot be compared with "
            f"{only.prices.currency}. Give the limit in dollars."
        )
    if only.prices.is_limited:
        shelf = shelf.where([only.prices.holds(wine.price) for wine in shelf.wines])
    if only.keep or only.leave:
        shelf = shelf.where(only.passes(shelf.wines, atlas()))
    if preferences.ban:
        banned = named_by(preferences.ban, shelf.wines, [""] * len(shelf), atlas())
        shelf = shelf.where([not each for each in banned])
    if not len(shelf):
        raise BadInput(
            "No wine that the model knows passes all those filters." if only else "Your settings ban every wine."
        )
    pinned = named_by(preferences.pin, shelf.wines, [""] * len(shelf), atlas()) if preferences.pin else []
    return Candidates(shelf, pinned=[at for at, is_pinned in enumerate(pinned) if is_pinned])


def from_cellar(
    cellar: Cellar, only: Filter, preferences: Preferences, atlas: "Atlas", alike: int | None
) -> Candidates:
    """Filters work on lots, and a wine stays if any of its lots does.

    Of wines that taste just alike, only the first `alike` could be listed, so the rest are not kept. A dinner, which
    needs them all and only by the bottle, passes None.
    """
    lots = _wanted(cellar, only, preferences, atlas)
    notes = [cellar.summary, *cellar.notes]
    if alike is None:
        lots, glasses = _parted(lots, lambda lot: lot.as_bottle)
        if left_out := set(map(_wine_key, _of_other_wines(glasses, lots))):
            notes.append(f"Left out for being sold only by the glass: {counted(len(left_out), 'wine')}.")
    priced, unpriced = _parted(lots, lambda lot: _price(lot, only) is not None)
    if only.prices.is_limited and not any(_price(lot, only) for lot in cellar.bottles):
        raise BadInput(f"{cellar.name} has no prices for a {'glass' if only.by_the_glass else 'bottle'}.")
    priced = _comparable(priced, only.prices, cellar.name, notes)
    if only.prices.is_limited:
        lots = [lot for lot in priced if only.prices.holds(_price(lot, only) or 0)]
        unpriced = _of_other_wines(unpriced, lots)
    else:
        lots, unpriced = sorted([*priced, *unpriced], key=lambda lot: lot.row), []
    if not (lots or unpriced):
        raise BadInput(" ".join([f"No wine in {cellar.name} passes all those filters.", *notes[1:]]))
    with collector_paused():
        offered = _shortlist(_by_wine(lots, only), preferences.pin, atlas, alike)
    return replace(offered, unpriced=_shelved(_by_wine(unpriced, only)) if unpriced else None, notes=tuple(notes))


def _shortlist(wines: Sequence[Lots], pins: Sequence[str], atlas: "Atlas", alike: int | None) -> Candidates:
    """The pinned wines, and the first `alike` of each set that tastes just the same and is for the same occasions."""
    from winegraph.pairing.occasion import treasures

    firsts = [own[0] for own in wines]
    named = named_by(pins, [lot.wine for lot in firsts], [lot.label for lot in firsts], atlas)
    treasured = treasures(firsts).tolist()
    kept, pinned, seen = list[int](), list[int](), Counter[tuple[int, str, float]]()
    for at, (lot, is_pinned) in enumerate(zip(firsts, named, strict=True)):
        sort = id(lot.wine), lot.readiness, round(treasured[at], 1)
        seen[sort] += 1
        if is_pinned:
            pinned.append(len(kept))
        if is_pinned or alike is None or seen[sort] <= alike:
            kept.append(at)
    return replace(_shelved([wines[at] for at in kept]), pinned=pinned, treasures=[treasured[at] for at in kept])


def _wanted(cellar: Cellar, only: Filter, preferences: Preferences, atlas: "Atlas") -> list[Bottle]:
    """The lots of the kinds of wine that were asked for and are not banned."""
    lots = [lot for lot in cellar.bottles if lot.as_glass or not only.by_the_glass]
    if not lots:
        raise BadInput(f"{cellar.name} has no wine {'by the glass' if cellar.bottles else 'in stock'}.")
    lots = list(compress(lots, only.passes([lot.wine for lot in lots], atlas)))
    banned = named_by(preferences.ban, [lot.wine for lot in lots], [lot.label for lot in lots], atlas)
    return [lot for lot, is_banned in zip(lots, banned, strict=True) if not is_banned]


def _comparable(priced: list[Bottle], prices: PriceRange, file: str, notes: list[str]) -> list[Bottle]:
    """The lots whose prices can be held against the limits. What that leaves out or assumes is added to `notes`."""
    held = sorted({lot.currency for lot in priced} - {""})
    if not prices.currency:
        if prices.is_limited and len(held) > 1:
            raise BadInput(
                f"{file} has prices in {listed(held)}, which cannot be compared. "
                "Choose one with --currency, or put it in the limit."
            )
        return priced
    if not held:
        if priced:
            notes.append(f"{file} names no currency, so its prices were taken to be in {prices.currency}.")
        return priced
    if prices.currency not in held:
        raise BadInput(f"{file} prices those wines in {listed(held)}, which cannot be compared with {prices.currency}.")
    same, others = _parted(priced, lambda lot: lot.currency == prices.currency)
    if others:
        notes.append(f"Left out for not being priced in {prices.currency}: {counted(len(others), 'lot')}.")
    return same


def _by_wine(lots: Sequence[Bottle], only: Filter) -> list[Lots]:
    """Each wine's lots. Between wines that score alike, one to drink soon comes first, then the cheaper."""

    def cheapness(lot: Bottle) -> tuple[str, float]:
        return lot.currency, _price(lot, only) or inf

    def turn_of_lot(lot: Bottle) -> tuple[object, ...]:
        if only.by_the_glass:
            return cheapness(lot)
        return not lot.as_bottle, abs(lot.size - STANDARD), _URGENCY[lot.readiness], *cheapness(lot)

    def turn_of_wine(own: Lots) -> tuple[object, ...]:
        return _URGENCY[own[0].readiness], not (only.by_the_glass or own[0].as_bottle), *cheapness(own[0])

    wines: dict[tuple[str, str], list[Bottle]] = {}
    for lot in lots:
        wines.setdefault(_wine_key(lot), []).append(lot)
    in_turn = (sorted(_merged(own), key=turn_of_lot) if len(own) > 1 else own for own in wines.values())
    return sorted(map(tuple, in_turn), key=turn_of_wine)


def _merged(lots: list[Bottle]) -> list[Bottle]:
    """Rows that differ only in their count are one lot, as in an inventory with a row for each bottle."""
    merged: dict[tuple[object, ...], Bottle] = {}
    for lot in lots:
        offer = (lot.size, lot.price, lot.glass_price, lot.currency, lot.as_bottle, lot.as_glass)
        key = (*offer, lot.location, lot.drink_from, lot.drink_by, lot.quantity is None)
        if key not in merged:
            merged[key] = lot
        elif lot.quantity is not None:
            merged[key] = replace(merged[key], quantity=(merged[key].quantity or 0) + lot.quantity)
    return list(merged.values())


def _shelved(wines: Sequence[Lots]) -> Candidates:
    return Candidates(Shelf.of([lots[0].wine for lots in wines]), wines)


def _parted(lots: Sequence[Bottle], test: Callable[[Bottle], bool]) -> tuple[list[Bottle], list[Bottle]]:
    """Those that pass the test, and those that do not."""
    return [lot for lot in lots if test(lot)], [lot for lot in lots if not test(lot)]


def _of_other_wines(lots: Sequence[Bottle], offered: Sequence[Bottle]) -> list[Bottle]:
    """Those of the lots whose wine is not on offer from another lot."""
    wines = set(map(_wine_key, offered)) if lots else set()
    return [lot for lot in lots if _wine_key(lot) not in wines]


def _wine_key(lot: Bottle) -> tuple[str, str]:
    """The same for all the lots of one wine."""
    return fold(lot.label), lot.wine.name


def _price(lot: Bottle, only: Filter) -> float | None:
    return lot.glass_price if only.by_the_glass else lot.price
