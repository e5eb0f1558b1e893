"""What to buy for the dishes that a menu serves badly, and for the guests whom it does not serve."""

from collections.abc import Callable
from dataclasses import replace

from winegraph.food import Food
from winegraph.pairing.explain import Pairing
from winegraph.pairing.recommend import GOOD, lacking
from winegraph.quantity.money import Money
from winegraph.service.meal import Meal
from winegraph.service.menu import Menu, Served, Unserved
from winegraph.text import listed
from winegraph.wishes.guests import Group
from winegraph.wishes.wish import PriceRange, Wish

Shop = Callable[[Food, Wish], Pairing | None]
"""The best wine to buy for a dish, within a wish."""


def with_advice(menu: Menu, meal: Meal, budget: Money | None, shop: Shop) -> Menu:
    """Advice keeps to the wishes of the dish and of those who would drink it, and to a bottle's share of the budget."""
    bottles = max(sum(pour.count for pour in menu.pours), 1)
    affordable = Wish(prices=PriceRange(None, budget.amount / bottles)) if budget else Wish()
    courses = list(menu.courses)
    for at, (served, asked) in enumerate(zip(menu.courses, meal.asked, strict=True)):
        if asked.food:
            wish = meal.wishes[at] & affordable
            groups = [group for group, rows in zip(meal.groups, meal.meets, strict=True) if not rows[at].any()]
            unserved = tuple(_unserved(asked.food, wish, group, shop) for group in groups if served.pairings)
            courses[at] = replace(_with_buy(served, asked.food, wish & meal.groups[0].wish, shop), unserved=unserved)
    notes = [
        f"No wine on offer is for the {group}, so nothing is counted for them."
        for group, rows in zip(meal.groups, meal.meets, strict=True)
        if not rows.any()
    ]
    return replace(menu, courses=tuple(courses), remarks=(*menu.remarks, *notes))


def _with_buy(served: Served, food: Food, wish: Wish, shop: Shop) -> Served:
    best = shop(food, wish) if lacking(served.pairings) or not served.course.food else None
    if not best or best.verdict not in GOOD:
        return served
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
