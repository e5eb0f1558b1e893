"""What the questions about several dishes share, from the parts of a model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from winegraph.arguments import check_list, check_type
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.lists.courses import Courses
from winegraph.lists.lots import Bottle, Cellar
from winegraph.model.best_match import best_match
from winegraph.model.choosing import best_to_buy, candidates_of, judged, scorer_of, wish_in
from winegraph.model.parts import Parts
from winegraph.model.reading import read_food
from winegraph.model.shops import Shops, shops_for
from winegraph.pairing.candidates import Candidates, NoWine
from winegraph.pairing.recommend import GOOD
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import left_out_for_price
from winegraph.text.notes import ReadingNote
from winegraph.wine import Shelf
from winegraph.wishes.filter import Limit, money_of
from winegraph.wishes.guests import Group, Guests, groups_of
from winegraph.wishes.wish import Wish

if TYPE_CHECKING:
    from winegraph.service.advice import Held
    from winegraph.service.dinner import Party
    from winegraph.service.meal import Meal
    from winegraph.service.menu import Menu


Dishes = Sequence[str | Food | Course]


def meal_of(
    parts: Parts,
    dishes: Dishes,
    wish: Wish,
    cellar: Cellar | None,
    market: str | None,
    choose: Callable[[Cellar | Shops, Wish], Candidates],
    groups: Sequence[Group] = (),
) -> "tuple[Meal, Shops]":
    """The dishes, each with the wines that meet both the wish and its own; and the shops that the wishes are for."""
    from winegraph.service.meal import Meal

    courses = courses_of(parts, dishes)
    own = [wish_in(parts, course.food) if course.food else (Wish(), []) for course in courses]
    allergies = [note for course in courses if course.food for note in course.food.allergies]
    notes = [*dict.fromkeys(note for _, said in own for note in said), *allergies, *map(ReadingNote, courses.notes)]
    wishes, groups = [wish & each for each, _ in own], groups or [Group(1, Wish())]
    shops = shops_for(parts, market, [*wishes, *(group.wish for group in groups)], cellar)
    return Meal.of(courses, wishes, groups, partial(choose, shops if cellar is None else cellar), notes), shops


def party_of(
    parts: Parts, bottles: int | None, budget: Limit, guests: int | None, limits: Sequence[Guests | str]
) -> "tuple[Party, Sequence[str]]":
    """What a dinner or a table has to keep to, and sentences on how the guests' limits were taken."""
    from winegraph.service.dinner import Party

    check_list("limits", limits, Guests | str, 'Guests, or texts such as "2: no red"')
    groups, said = groups_of(limits, lambda: parts.atlas)
    return Party(bottles, money_of("budget", budget), guests, groups), said


def courses_of(parts: Parts, dishes: Dishes) -> Courses:
    """Texts are read as the lines of a menu's file are. Its `notes` say what was left out, and ask what is unclear."""
    check_list("dishes", dishes, str | Food | Course, "dishes")
    if not 1 <= len(dishes) <= MAX_DISHES:
        raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
    if isinstance(dishes, Courses) and all(isinstance(each, Course) for each in dishes):
        return dishes
    from winegraph.lists.typed_menu import read_typed

    return read_typed(dishes, cache(partial(read_food, parts)), parts.pantry)


def own_candidates(parts: Parts, question: str, cellar: Cellar | Shops, wish: Wish) -> Candidates:
    """Every wine of a cellar that meets the wish, for a question that counts them or may need any."""
    if cellar is None or isinstance(cellar, Shops):
        raise BadInput(f"{question} needs a cellar or a wine list.")
    check_type("cellar", cellar, Cellar, "what Model.cellar gives")
    candidates = candidates_of(parts, cellar, wish, len(cellar.bottles) + 1)
    notes = [f"{left_out_for_price(candidates.unpriced)}."] if candidates.unpriced else []
    if not len(candidates.shelf):
        raise NoWine(" ".join([f"No wine with a price in {cellar.name} passes all those filters.", *notes]))
    return replace(candidates, notes=(*candidates.notes, *notes))


def dinner_candidates(parts: Parts, share: Wish, source: Cellar | Shops, wish: Wish) -> Candidates:
    """A market has each wine at many prices, so it is asked for those within a bottle's `share` of the budget."""
    is_market = isinstance(source, Shops) and source.market
    return candidates_of(parts, source, wish & share if is_market else wish, None)


def meal_scorer(parts: Parts, meal: "Meal", method: str | None) -> Scorer:
    return judged(parts, scorer_of(parts, method, None, meal.candidates.shelf))


def advised(
    shops: Shops, cellar: Cellar | None, menu: "Menu", meal: "Meal", party: "Party", said: Sequence[str]
) -> "Menu":
    """With a wine to buy for each dish or guest that lacks one, and with how the wishes were taken."""
    from winegraph.service.advice import with_advice

    limits = tuple(str(group) for group in party.groups if group.wish)
    menu = replace(menu, budget=party.budget, most_wines=party.most_wines, limits=limits)
    shop = partial(best_to_buy, shops, currencies=meal.currencies)
    menu = with_advice(menu, meal, shop, _ranking(shops.parts, cellar.bottles if cellar else ()))
    table = meal.groups[0].wish & party.bottles_share(len(meal.asked))
    courses = tuple(
        replace(served, best_match=best_match(shops, served.course.food, wish & table, served.pairings))
        if served.course.food and served.pairings and served.pairings[0].verdict not in GOOD
        else served
        for served, wish in zip(menu.courses, meal.wishes, strict=True)
    )
    is_advised = any(served.buy or served.unserved for served in menu.courses)
    of_shops = shops.notes if is_advised or not meal.candidates.lots else ()
    return replace(menu, courses=courses, remarks=(*said, *of_shops, *menu.remarks, *meal.notes))


def _ranking(parts: Parts, lots: Sequence[Bottle]) -> "Held":
    shelf = cache(lambda: Shelf.of([lot.wine for lot in lots]))

    def ranked(food: Food) -> list[tuple[Bottle, bool]]:
        if not lots:
            return []
        (scores,) = parts.sommelier.score([food], shelf())
        assert scores.standing
        is_good = scores.standing.is_good.tolist()
        return [(lots[at], is_good[at]) for at in (-scores.total).argsort(kind="stable")]

    return ranked
