"""What a list lacks, or what to buy for a cellar, from the parts of a model."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from winegraph.arguments import check_type
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.lists.lots import Bottle, Cellar, only_currency
from winegraph.model.choosing import wish_in, wish_of
from winegraph.model.meals import Dishes, meal_of, own_candidates
from winegraph.model.parts import Parts
from winegraph.model.reading import attempt, read_food, read_wine, understood
from winegraph.model.shops import Shops, shops_for
from winegraph.pairing.candidates import NoWine
from winegraph.service.buying import Buyer
from winegraph.service.gaps import Gaps, gaps
from winegraph.service.restock import COMMON_DISHES, Habits, restock
from winegraph.taste import Array
from winegraph.text import listed, some
from winegraph.wine import Wine
from winegraph.wishes.filter import Filter
from winegraph.wishes.wish import PriceRange, Wish

_QUESTION = "What a list lacks"
_MOST_COOKED = 40
"""So many of a journal's commonest dishes are judged."""


def gaps_of(
    parts: Parts, dishes: Dishes | None, cellar: Cellar | None, only: Filter | None, market: str | None
) -> Gaps:
    """With no market named, the cellar's currency implies one."""
    if cellar is None:
        raise BadInput(f"{_QUESTION} needs a cellar or a wine list.")
    check_type("cellar", cellar, Cellar, "what Model.cellar gives")
    wish, said = wish_of(parts, only)
    currency = wish.prices.currency or only_currency(cellar.bottles)
    shops = shops_for(parts, market, [Wish(prices=PriceRange(None, None, currency))], cellar)
    if dishes is None and cellar.held:
        found = _for_cellar(shops, cellar, wish)
    else:
        if dishes is None:
            said += [cellar.not_held, f"No menu was given, so it was judged on common dishes: {listed(COMMON_DISHES)}."]
        choose = partial(own_candidates, parts, _QUESTION)
        meal, _ = meal_of(parts, COMMON_DISHES if dishes is None else dishes, wish, cellar, market, choose)
        buyer = _buyer(shops, wish, meal.currencies, {lot.wine.name for lot in cellar.bottles})
        found = gaps(meal, choose(cellar, Wish()), buyer)
        found = replace(found, notes=(*found.notes, *meal.notes))
    buys = any(finding.buy for section in found.sections for finding in section.findings)
    return replace(found, notes=(*said, *found.notes, *(shops.notes if buys else ())))


def _for_cellar(shops: Shops, cellar: Cellar, wish: Wish) -> Gaps:
    """The wish is about what to buy. No wine of a style that was rated badly is advised."""
    parts, habits = shops.parts, Habits(cellar)
    if wish.by_the_glass:
        raise BadInput("What to buy for a cellar is bought by the bottle. Name some dishes to judge a list's glasses.")
    if not shops.uses(wish.prices.currency):
        raise BadInput(f"The shops' prices cannot be compared with {wish.prices.currency}. Choose another market.")

    def offer(lot: Bottle) -> Wine | None:
        wine = shops.priced(lot.wine, lot.label)
        if not lot.wine.price_of and (style := attempt(partial(read_wine, parts), wine.name)):
            wine = shops.priced(style)
        return wine if wish.met_by([lot.wine])[0] and wish.prices.holds(wine.price) else None

    courses, notes = _cooked(parts, cellar)
    buyer = _buyer(shops, wish, (), {lot.wine.name for lot in habits.disliked.values()})
    held = own_candidates(parts, _QUESTION, cellar, Wish()) if cellar.bottles else None
    found = restock(habits, held, courses, buyer, offer)
    return replace(found, notes=(*found.notes, *notes))


def _cooked(parts: Parts, cellar: Cellar) -> tuple[list[Course], list[str]]:
    """The journal's dishes or else common ones, and sentences on which they are."""
    times = Counter(event.dish.lower() for event in reversed(cellar.journal) if event.dish)
    names = [name for name, _ in times.most_common(_MOST_COOKED)]
    own = understood(partial(read_food, parts), names)
    foods = list((own or understood(partial(read_food, parts), COMMON_DISHES)).values())
    judged = [food.name for food in foods]
    notes = [
        f"Judged on the dishes that your journal names{' most often' * (len(times) > len(names))}: {some(judged)}."
        if own
        else f"No journal names a dish that is understood, so common dishes were judged: {listed(judged)}."
    ]
    if unread := [name for at, name in enumerate(names) if at not in own]:
        notes.append(f"Not understood: {'; '.join(unread)}.")
    return [Course(food.name, food) for food in foods], notes


def _buyer(shops: Shops, wish: Wish, currencies: Collection[str], unwanted: Collection[str]) -> Buyer:
    """It never advises a wine whose name is `unwanted`."""
    parts = shops.parts
    try:
        stock = shops.candidates(shops.askable(wish, currencies)).shelf
    except NoWine:
        stock = parts.catalogue.shelf.part([])
    stock = stock.part([at for at, wine in enumerate(stock.wines) if wine.name not in unwanted])

    def may_buy(food: Food) -> Array:
        own = shops.askable(wish_in(parts, food)[0], currencies)
        met = zip(stock.wines, own.met_by(stock.wines), strict=True)
        return np.array([bool(is_met) and own.prices.holds(wine.price) for wine, is_met in met])

    return Buyer(stock, parts.sommelier, may_buy)
