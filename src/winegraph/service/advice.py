"""What to buy for the dishes that a menu serves badly, and for the guests whom it does not serve."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress

from winegraph.food import Food
from winegraph.lists.lots import Bottle
from winegraph.pairing.candidates import wine_key
from winegraph.pairing.explain import Pairing
from winegraph.pairing.recommend import GOOD, lacking
from winegraph.quantity.money import coins
from winegraph.service.meal import Meal
from winegraph.service.menu import Cause, Menu, Served, Unserved
from winegraph.text import listed
from winegraph.wishes.guests import Group
from winegraph.wishes.wish import PriceRange, Wish

_MOST_HELD = 20
"""So many of the best lots are asked why they were not poured."""
_BY_WISH = ("guests", "wishes")
_MENDED_BY_BUYING = (*_BY_WISH, "stock", "not held")

Shop = Callable[[Food, Wish], Pairing | None]
"""The best wine to buy for a dish, within a wish."""
Held = Callable[[Food], Sequence[tuple[Bottle, bool]]]
"""The lots of the whole cellar, the best for a dish first, each with whether it is good with it."""


def with_advice(menu: Menu, meal: Meal, shop: Shop, held: Held) -> Menu:
    """Advice keeps to the wishes of the dish and of those who would drink it, and to a bottle's share of the budget."""
    bottles = max(sum(pour.count for pour in menu.pours), 1)
    affordable = Wish(prices=PriceRange(None, menu.budget.amount / bottles)) if menu.budget else Wish()
    courses = list(menu.courses)
    for at, (served, asked) in enumerate(zip(menu.courses, meal.asked, strict=True)):
        if asked.food:
            wish = meal.wishes[at] & affordable
            groups = [group for group, rows in zip(meal.groups, meal.meets, strict=True) if not rows[at].any()]
            unserved = tuple(_unserved(asked.food, wish, group, shop) for group in groups if served.pairings)
            is_dry = bool(served.short and not served.pairings)
            is_lacking = lacking(served.pairings) or (is_dry and served.short[0].cause == "not held")
            lots = held(asked.food) if is_lacking and not served.cause else []
            causes = [_left_out(lot, meal, at, menu) for lot, is_good in lots[:_MOST_HELD] if is_good]
            cause = served.cause or min(causes, key=lambda each: each.code in _BY_WISH, default=None)
            code = cause.code if cause else served.short[0].cause if is_dry else "not held"
            served = replace(served, cause=cause, unserved=unserved)
            if (lacking(served.pairings) or is_dry or not served.course.food) and code in _MENDED_BY_BUYING:
                served = _with_buy(served, shop(asked.food, wish & meal.groups[0].wish), [lot for lot, _ in lots])
            courses[at] = served
    notes = [
        f"No wine on offer is for the {group}, so nothing is counted for them."
        for group, rows in zip(meal.groups, meal.meets, strict=True)
        if not rows.any()
    ]
    return replace(menu, courses=tuple(courses), remarks=(*menu.remarks, *notes))


def _left_out(lot: Bottle, meal: Meal, course: int, menu: Menu) -> Cause:
    """Why a lot that is good with a course is not served with it."""
    candidates, wish, table = meal.candidates, meal.wishes[course], meal.groups[0]

    def is_among(wines: Iterable[Sequence[Bottle]]) -> bool:
        return any(own[0].wine.name == lot.wine.name and wine_key(own[0]) == wine_key(lot) for own in wines)

    def meets(wish: Wish) -> bool:
        return bool(wish.met_by([lot.wine])[0]) and wish.prices.holds(lot.price or 0)

    if is_among(compress(candidates.lots, meal.meets[0, course])):
        if menu.is_flight:
            code, but = _not_in_flight(lot, menu, course)
        elif lot.opened and menu.pours:
            code, but = "stock", "its only bottle is opened"
        elif lot.readiness == "still young":
            code, but = "young", "is still young"
        else:
            code, but = "occasion", "gave way to a wine that is more modest, readier or less used"
    elif candidates.unpriced and is_among(candidates.unpriced.lots):
        code, but = "budget", "has no sure price to hold against the limit"
    elif not (lot.as_glass if wish.by_the_glass else lot.as_bottle):
        code, but = "sold", f"is sold only by the {'bottle' if wish.by_the_glass else 'glass'}"
    elif not meets(table.wish):
        code, but = "guests", f"is not for the {table}"
    else:
        code, but = "wishes", "a filter, a wish or a ban leaves it out"
    return Cause.despite(lot.label, code, but)


def _not_in_flight(lot: Bottle, menu: Menu, course: int) -> tuple[str, str]:
    if any(pour.bottle and wine_key(pour.bottle) == wine_key(lot) for pour in menu.pours):
        return "wines", "a flight has no wine twice"
    others = sum(coins(pour.cost or 0) for pour in menu.pours if pour not in menu.courses[course].pours)
    if menu.budget and others + (menu.guests or 1) * coins(lot.glass_price or 0) > coins(menu.budget.amount):
        return "budget", "the budget does not stretch to it"
    return "wishes", "would be out of turn in the flight"


def _with_buy(served: Served, best: Pairing | None, held: Sequence[Bottle]) -> Served:
    if not best or best.verdict not in GOOD:
        return served
    same = next((lot for lot in held if lot.wine.ask_for == best.wine.ask_for), None)
    if same and not served.cause:
        if same.readiness == "still young":
            return replace(served, cause=Cause.despite(same.label, "young", "is still young"))
        return replace(served, cause=Cause("not held", f"{same.label} suits it less well than most of its kind."))
    if served.course.food:
        return replace(served, buy=best.wine)
    note = f"{served.course.note} To buy: {best.wine.ask_for}."
    return replace(served, buy=best.wine, course=replace(served.course, note=note))


def _unserved(food: Food, wish: Wish, group: Group, shop: Shop) -> Unserved:
    """The shops cannot say which wines are vegan or organic, so that is left for the buyer to check."""
    both = f" and meets the other wishes ({wish})" if str(wish) else ""
    wish &= group.wish
    best = shop(food, wish.without_claims)
    check = f", if its label says {listed(wish.claims)}" if wish.claims else ""
    advice = f" To buy: {best.wine.ask_for}{check}." if best else ""
    return Unserved(str(group), best.wine if best else None, f"Nothing on offer is for them{both}.{advice}")
