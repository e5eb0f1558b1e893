"""The wines that may be offered: the catalogue's or a cellar's, less what filters and bans leave out."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from winegraph.errors import BadInput
from winegraph.lists.lots import DOUBTFUL, Bottle, Cellar
from winegraph.memory import collector_paused
from winegraph.preferences import Preferences
from winegraph.quantity.sizes import STANDARD
from winegraph.taste import Array
from winegraph.text import counted, fold, listed, nearest_names, quoted, some
from winegraph.text.notes import ReadingNote
from winegraph.wine import Shelf, Wine
from winegraph.wine.claims import ALCOHOL_FREE
from winegraph.wishes.naming import kind_named, named_wines
from winegraph.wishes.terms import Truth, known_names, one_of
from winegraph.wishes.wish import PriceRange, Wish

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

UNASKED = "Left out as alcohol-free, which nobody asked for"

_URGENCY = {"drink soon": 0, "": 1, "still young": 2, "past its best": 3}

Lots = tuple[Bottle, ...]
"""The lots of one wine, the one to reach for first."""


class NoWine(BadInput):
    """No wine on offer meets a wish."""


@dataclass(frozen=True)
class Candidates:
    shelf: Shelf
    lots: Sequence[Lots] = ()
    """For each wine on the shelf, if they are somebody's own."""
    pinned: Sequence[int] = ()
    """Positions on the shelf."""
    unpriced: "Candidates | None" = None
    """The wines that a limit on price left out, only because they have none, or one that may be misread."""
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


def from_catalogue(shelf: Shelf, wish: Wish, preferences: Preferences, atlas: "Callable[[], Atlas]") -> Candidates:
    """`atlas` is called only if a word has to be looked up, since most questions need not load it."""
    if wish.by_the_glass:
        raise BadInput("Only a wine list has wines by the glass.")
    if not (wish or preferences.pin or preferences.ban):
        return Candidates(shelf)
    notes: list[str] = []
    wines, labels = shelf.wines, [""] * len(shelf)
    banned = _named("ban", preferences.ban, wines, labels, atlas, notes)
    pinned = _named("pin", preferences.pin, wines, labels, atlas, notes)
    kept = [
        at
        for at, is_met in enumerate(wish.met_by(wines))
        if is_met and banned[at] is False and wish.prices.holds(wines[at].price)
    ]
    if not kept and wish.claims:
        raise NoWine(f"Only your own cellar or list can say that a wine is {listed(wish.claims, 'or')}.")
    if not kept:
        raise NoWine(
            f"No wine that the model knows passes all those filters: {wish}."
            if wish
            else "Your settings ban every wine."
        )
    return Candidates(shelf.part(kept), pinned=[at for at, each in enumerate(kept) if pinned[each]], notes=tuple(notes))


@collector_paused()
def from_cellar(cellar: Cellar, wish: Wish, preferences: Preferences, atlas: "Atlas", alike: int | None) -> Candidates:
    """A wish works on lots, and a wine stays if any of its lots does.

    Of wines that taste just alike, only the first `alike` could be listed, so the rest are not kept. A dinner, which
    needs them all and only by the bottle, passes None.
    """
    notes: list[str] = [ReadingNote(note) for note in (cellar.summary, *cellar.notes)]
    wines, labels = [lot.wine for lot in cellar.bottles], [lot.label for lot in cellar.bottles]
    banned = _named("ban", preferences.ban, wines, labels, lambda: atlas, notes)
    pinned = _named("pin", preferences.pin, wines, labels, lambda: atlas, notes)
    pins = {wine_key(lot) for lot, is_pinned in zip(cellar.bottles, pinned, strict=True) if is_pinned}
    lots = _wanted(cellar, wish, banned, notes)
    is_limited = wish.prices.is_limited
    if alike is None or (is_limited and not wish.by_the_glass):
        lots, glasses = _parted(lots, lambda lot: lot.as_bottle)
        only_poured = _of_other_wines(glasses, lots)
        if alike is not None:
            lots += only_poured
        elif left_out := set(map(wine_key, only_poured)):
            notes.append(f"Left out for being sold only by the glass: {counted(len(left_out), 'wine')}.")
    if is_limited and not any(_price(lot, wish) for lot in cellar.bottles):
        raise BadInput(f"{cellar.name} has no prices for a {'glass' if wish.by_the_glass else 'bottle'}.")
    priced, unpriced = _parted(
        lots, lambda lot: _price(lot, wish) is not None and not (is_limited and lot.reading == DOUBTFUL)
    )
    priced = _comparable(priced, wish.prices, cellar.name, notes)
    if is_limited:
        lots = [lot for lot in priced if wish.prices.holds(_price(lot, wish) or 0)]
        unpriced = _of_other_wines(unpriced, lots)
        if poured := [lot for lot in priced if not (lot.as_bottle or wish.by_the_glass)]:
            notes.append(f"Sold only by the glass, so the limit applies to a glass, {counted_and_named(poured)}.")
    else:
        lots, unpriced = sorted([*priced, *unpriced], key=lambda lot: lot.row), []
    if not (lots or unpriced):
        asked = f": {wish}" if str(wish) else ""
        raise NoWine(" ".join([f"No wine in {cellar.name} passes all those filters{asked}.", *notes[1:]]))
    offered = _shortlist(_by_wine(lots, wish), pins, alike)
    return replace(offered, unpriced=_shelved(_by_wine(unpriced, wish)) if unpriced else None, notes=tuple(notes))


def _named(
    setting: str,
    names: Sequence[str],
    wines: Sequence[Wine],
    labels: Sequence[str],
    atlas: "Callable[[], Atlas]",
    notes: list[str],
) -> list[Truth]:
    """Whether any pin or ban means each wine. A sentence on each that names nothing is added to `notes`."""
    meant = {part: row for name in names for part, row in named_wines(name, wines, labels, atlas()).items()}
    for name, row in meant.items():
        is_standing_ban = setting == "ban" and kind_named(name, atlas())
        if not any(row) and not is_standing_ban:
            (nearest,) = nearest_names(name, [*filter(None, labels), *known_names(atlas())], 1) or [""]
            hint = f" The nearest name is {nearest}." if nearest and not kind_named(name, atlas()) else ""
            notes.append(f"The {setting} {quoted(name)} in your settings names no wine here, so it does nothing.{hint}")
    return list(map(one_of, zip(*meant.values(), strict=True))) if meant else [False] * len(wines)


def _shortlist(wines: Sequence[Lots], pins: Collection[tuple[str, str]], alike: int | None) -> Candidates:
    """The pinned wines, and the first `alike` of each set that tastes just the same and is for the same occasions."""
    from winegraph.pairing.occasion import treasures

    firsts = [own[0] for own in wines]
    treasured = treasures(firsts).tolist()
    kept, pinned, seen = list[int](), list[int](), Counter[tuple[int, str, float]]()
    for at, lot in enumerate(firsts):
        sort, is_pinned = (id(lot.wine), lot.readiness, round(treasured[at], 1)), pins and wine_key(lot) in pins
        seen[sort] += 1
        if is_pinned:
            pinned.append(len(kept))
        if is_pinned or alike is None or seen[sort] <= alike:
            kept.append(at)
    return replace(_shelved([wines[at] for at in kept]), pinned=pinned, treasures=[treasured[at] for at in kept])


def _wanted(cellar: Cellar, wish: Wish, banned: Sequence[Truth], notes: list[str]) -> list[Bottle]:
    """The lots that are known to be of a kind that was asked for, and not banned. `notes` gets those that may be."""
    if not any(lot.as_glass or not wish.by_the_glass for lot in cellar.bottles):
        raise BadInput(f"{cellar.name} has no wine {'by the glass' if cellar.bottles else 'in stock'}.")
    wines = [lot.wine for lot in cellar.bottles]
    met = wish.met_by(wines)
    but_for_claims = wish.without_claims.met_by(wines) if wish.claims else met
    lots, unsure, unasked, welcomes = [], [], [], wish.welcomes_alcohol_free
    for lot, is_met, may_be_met, is_banned in zip(cellar.bottles, met, but_for_claims, banned, strict=True):
        if may_be_met is False or is_banned or (wish.by_the_glass and not lot.as_glass):
            continue
        if not is_met or is_banned is None:
            unsure.append(lot)
        elif ALCOHOL_FREE in lot.wine.claims and not welcomes:
            unasked.append(lot)
        else:
            lots.append(lot)
    if unsure:
        asked = listed([*filter(None, [str(replace(wish, prices=PriceRange())), "your bans" * (None in banned)])])
        notes.append(f"Left out as not known to meet the wish ({asked}), {counted_and_named(unsure)}.")
    if unasked:
        notes.append(f"{UNASKED}, {counted_and_named(unasked)}.")
    return lots


def counted_and_named(lots: Sequence[Bottle]) -> str:
    """Such as "2 wines: Barolo and Soave"."""
    labels = list(dict.fromkeys(lot.label for lot in lots))
    return f"{counted(len(labels), 'wine')}: {some(labels)}"


def _comparable(priced: list[Bottle], prices: PriceRange, file: str, notes: list[str]) -> list[Bottle]:
    """The lots whose prices can be held against the limits. What that leaves out or assumes is added to `notes`."""
    held = sorted({lot.currency for lot in priced} - {""})
    if not prices.currency:
        if prices.is_limited and len(held) > 1:
            raise BadInput(
                f"{file} has prices in {listed(held)}, which cannot be compared. "
                "Choose one currency, or put it in the limit."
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


def _by_wine(lots: Sequence[Bottle], wish: Wish) -> list[Lots]:
    """Each wine's lots. Between wines that score alike, one to drink soon comes first, then the cheaper."""

    def cheapness(lot: Bottle) -> tuple[str, float]:
        return lot.currency, _price(lot, wish) or inf

    def turn_of_lot(lot: Bottle) -> tuple[object, ...]:
        if wish.by_the_glass:
            return lot.reading == DOUBTFUL, *cheapness(lot)
        return (
            lot.reading == DOUBTFUL,
            not lot.as_bottle,
            not lot.opened,
            abs(lot.size - STANDARD),
            _URGENCY[lot.readiness],
            *cheapness(lot),
        )

    def turn_of_wine(own: Lots) -> tuple[object, ...]:
        lot = own[0]
        return not lot.opened, _URGENCY[lot.readiness], not (wish.by_the_glass or lot.as_bottle), *cheapness(lot)

    wines: dict[tuple[str, str], list[Bottle]] = {}
    for lot in lots:
        wines.setdefault(wine_key(lot), []).append(lot)
    in_turn = (sorted(_merged(own), key=turn_of_lot) if len(own) > 1 else own for own in wines.values())
    return sorted(map(tuple, in_turn), key=turn_of_wine)


def _merged(lots: list[Bottle]) -> list[Bottle]:
    """Rows that differ only in their count are one lot, as in an inventory with a row for each bottle."""
    merged: dict[tuple[object, ...], Bottle] = {}
    for lot in lots:
        offer = (lot.size, lot.price, lot.glass_price, lot.currency, lot.as_bottle, lot.as_glass)
        key = (*offer, lot.location, lot.drink_from, lot.drink_by, lot.opened, lot.quantity is None)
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
    wines = set(map(wine_key, offered)) if lots else set()
    return [lot for lot in lots if wine_key(lot) not in wines]


def wine_key(lot: Bottle) -> tuple[str, str]:
    """The same for all the lots of one wine."""
    return fold(lot.label), lot.wine.name


def _price(lot: Bottle, wish: Wish) -> float | None:
    """The one that a limit applies to."""
    return lot.glass_price if wish.by_the_glass or not lot.as_bottle else lot.price
