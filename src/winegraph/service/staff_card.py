"""A card for the staff: for each dish of a menu, a glass, a modest bottle and a splurge from the restaurant's list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from winegraph.errors import BadInput
from winegraph.food import Course
from winegraph.lists.lots import Bottle
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.occasion import unreadiness
from winegraph.pairing.reasons import ReasonWriter
from winegraph.pairing.scorers import Scorer, Scores
from winegraph.quantity.money import written
from winegraph.quantity.sizes import STANDARD
from winegraph.service.meal import Meal
from winegraph.service.menu import same_dish
from winegraph.service.waiters_lines import lines
from winegraph.taste import Array
from winegraph.text import counted, fold, listed

ROLES = ("glass", "modest", "splurge")

_MODEST, _SPLURGE, _DEAREST = 0.35, 0.6, 0.9
"""Quantiles of the list's prices: the most for a modest bottle, and the least and the most for a splurge."""
_HOUSE, _USED = 0.8, 0.3
"""The part of a near tie that a house wine gains, and that any wine gives up for each dish that it stands under."""
_DEARNESS, _SAME_GRAPE = 0.5, 1.0
"""The same, given up by the dearest wine that could fill a role, and by one of a grape that the dish has already."""
_HOUSE_LABEL = re.compile(
    r"""(^ | [(,:-]\s* | \b(\d{4}|nv|our)\s) house\b (?!\sof\b)
    | \bhouse\s(red|white|rose|wine|pour)\b
    | \b(de\sla|della|da)\scasa\b | \bhauswein""",
    re.VERBOSE,
)
_VERDICT_STEP = 100.0
"""More than any difference in score, so that no wine gives way for variety to one that is not good."""


@dataclass(frozen=True)
class Offer:
    """One wine that a waiter can suggest."""

    role: str
    """One of `ROLES`."""
    pairing: Pairing
    house: bool
    line: str
    """What a waiter could say: what it is in a few words, and why it suits the dish."""


@dataclass(frozen=True)
class Advice:
    course: Course
    offers: tuple[Offer, ...] = ()
    """In the order of `ROLES`. One is missing if every wine that could fill it is a poor match."""
    unfilled: tuple[str, ...] = ()
    """The roles that are missing for that reason."""


@dataclass(frozen=True)
class StaffCard:
    dishes: tuple[Advice, ...]
    notes: tuple[str, ...]


class _Bands(NamedTuple):
    fits: dict[str, Array]
    """For each role, whether each wine can fill it."""
    dearness: dict[str, Array]
    """For each role, each wine's price from 0 for the cheapest that can fill it to 1 for the dearest."""
    notes: list[str]


def staff_card(meal: Meal, scorer: Scorer, writer: ReasonWriter, house: Sequence[bool]) -> StaffCard:
    """`house` says whether each candidate was named as a house wine. Dishes that read alike get the same wines."""
    courses, candidates = meal.courses, meal.candidates
    allowed = dict(zip(map(same_dish, meal.foods), meal.allowed[0], strict=True))
    house = [named or is_house(lots[0].label) for named, lots in zip(house, candidates.lots, strict=True)]
    favoured = np.array(house)
    favoured[list(candidates.pinned)] = True
    bands = _bands(candidates)
    foods = {same_dish(course.food): course.food for course in reversed(courses) if course.food}
    in_order = list(dict.fromkeys(same_dish(course.food) for course in courses if course.food))
    favour = _HOUSE * favoured - unreadiness([lots[0] for lots in candidates.lots])
    grapes, _, _ = candidates.shelf.numbered
    used, offers = np.zeros(len(candidates.shelf)), {}
    for key, scores in zip(in_order, scorer.score([foods[key] for key in in_order], candidates.shelf), strict=True):
        chosen = _chosen(scores, allowed[key], bands, favour - _USED * used, grapes, scorer.near_tie)
        used[list(chosen.values())] += 1
        pairings = [_led_by(role, explain(scorer, scores, candidates, wine)) for role, wine in chosen.items()]
        said = lines(scores.food, pairings, writer, scorer.wheel)
        offers[key] = tuple(
            Offer(role, pairing, house[chosen[role]], line)
            for role, pairing, line in zip(chosen, pairings, said, strict=True)
        )
    roles, dishes = [role for role in ROLES if bands.fits[role].any()], []
    for course in courses:
        if course.food is None:
            dishes.append(Advice(course))
            continue
        own = offers[same_dish(course.food)]
        filled = {offer.role for offer in own}
        dishes.append(Advice(course, own, tuple(role for role in roles if role not in filled)))
    return StaffCard(tuple(dishes), (*candidates.notes, *bands.notes))


def is_house(label: str) -> bool:
    """Whether a label says that it is a house wine. "Beach House Sauvignon" does not."""
    return bool(_HOUSE_LABEL.search(fold(label)))


def _chosen(
    scores: Scores, allowed: Array, bands: _Bands, favour: Array, grapes: Array, near_tie: float
) -> dict[str, int]:
    """The wine for each role, each a different one where the list allows. `favour` is in near ties."""
    worth = scores.total / near_tie + favour
    if scores.standing:
        worth, allowed = worth + _VERDICT_STEP * scores.standing.is_good, allowed & ~scores.standing.is_poor
    if scores.eligible is not None:
        allowed = allowed & scores.eligible
    chosen = {}
    # The role with the fewest good wines chooses first, so that one with others to turn to does not take its only one.
    is_good = scores.standing.is_good if scores.standing else allowed
    for role in sorted(ROLES, key=lambda role: (bands.fits[role] & is_good).sum()):
        if (possible := bands.fits[role] & allowed).any():
            wine = int(np.where(possible, worth - _DEARNESS * bands.dearness[role], -np.inf).argmax())
            worth[grapes == grapes[wine]] -= _SAME_GRAPE
            worth[wine] -= _VERDICT_STEP / 2
            chosen[role] = wine
    return {role: chosen[role] for role in ROLES if role in chosen}


def _bands(candidates: Candidates) -> _Bands:
    bottles = [_bottle(lots) for lots in candidates.lots]
    currencies = sorted({lot.currency for lot in bottles if lot})
    if not currencies:
        raise BadInput("A card for the staff needs a list with prices for its bottles.")
    if len(currencies) > 1:
        raise BadInput(
            f"The list has prices in {listed(currencies)}, which cannot be compared. "
            "Choose one currency, or set a limit on price in one."
        )
    prices = np.array([lot.price if lot else np.nan for lot in bottles], float)
    glasses = np.array([any(lot.as_glass for lot in lots) for lots in candidates.lots])
    notes = [] if glasses.any() else ["It has no wine by the glass."]
    if unpriced := int((np.isnan(prices) & ~glasses).sum()):
        notes.append(f"Left out for having no price for a bottle: {counted(unpriced, 'wine')}.")
    large = np.array([bool(lot and lot.size > STANDARD) for lot in bottles])
    if large.any() and not np.isnan(prices[~large]).all():
        prices[large] = np.nan
        notes.append(f"Not offered as a bottle, for coming only in a large one: {counted(int(large.sum()), 'wine')}.")

    modest = np.nanquantile(prices, _MODEST, method="lower")
    splurge, dearest = np.nanquantile(prices, [_SPLURGE, _DEAREST], method="higher")
    fits = {
        "glass": glasses,
        "modest": prices <= modest,
        "splurge": (prices > modest) & (prices >= splurge) & (prices <= dearest),
    }
    glass_prices = np.array([min(lot.glass_price or np.inf for lot in lots) for lots in candidates.lots])
    dearness = {role: _dearness(glass_prices if role == "glass" else prices, fits[role]) for role in ROLES}
    low, start, end = (written(float(price), currencies[0]) for price in (modest, splurge, dearest))
    splurges = start if start == end else f"{start} to {end}"
    ranges = f", and a splurge is {splurges}" if fits["splurge"].any() else ", and none is dear enough for a splurge"
    return _Bands(fits, dearness, [f"On this list a modest bottle is up to {low}{ranges}.", *notes])


def _dearness(prices: Array, among: Array) -> Array:
    """The share of those wines that cost less than each."""
    return np.asarray(np.searchsorted(np.sort(prices[among]), prices) / max(among.sum(), 1))


def _bottle(lots: Sequence[Bottle]) -> Bottle | None:
    """The priced bottle that is nearest to the standard size."""
    priced = [lot for lot in lots if lot.as_bottle and lot.price]
    return min(priced, key=lambda lot: abs(lot.size - STANDARD), default=None)


def _led_by(role: str, pairing: Pairing) -> Pairing:
    """With the lot that fills the role first."""
    first = next(lot for lot in pairing.lots if lot.as_glass) if role == "glass" else _bottle(pairing.lots)
    return replace(pairing, lots=tuple(sorted(pairing.lots, key=lambda lot: lot is not first)))
