"""Model: the one object that every interface talks to.

It is built up in layers: its `parts`, then `reading`, then `choosing` for one dish, and here the questions of service.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from winegraph import store
from winegraph.arguments import check_count, check_list, check_type, check_words
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.lists.courses import notes_on
from winegraph.lists.lots import Cellar
from winegraph.model.choosing import Choosing, check_occasion, shopping
from winegraph.pairing.candidates import Candidates, NoWine
from winegraph.pairing.scorers import Scorer
from winegraph.pairing.unpriced import left_out_for_price
from winegraph.preferences import Preferences
from winegraph.taste import Array
from winegraph.text import quoted
from winegraph.wine import Wine
from winegraph.wishes.filter import Filter, Limit, money_of
from winegraph.wishes.guests import Group, Guests, groups_of
from winegraph.wishes.naming import named_wines
from winegraph.wishes.wish import Wish

if TYPE_CHECKING:
    from winegraph.service.dinner import Party
    from winegraph.service.dishes import Repertoire, Suggestion
    from winegraph.service.gaps import Gaps
    from winegraph.service.meal import Meal
    from winegraph.service.menu import Menu
    from winegraph.service.staff_card import StaffCard
    from winegraph.service.tonight import Tonight

Dishes = Sequence[str | Food | Course]


def load(folder: str | Path | None = None, preferences: Preferences | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    check_type("folder", folder, str | PathLike | None, "a path")
    check_type("preferences", preferences, Preferences | None, "what load_preferences gives")
    opened = store.Folder(store.BUNDLED if folder is None else Path(folder))
    if folder is not None:
        opened.check()
    return Model(opened, preferences or Preferences())


class Model(Choosing):
    """Each part of the model, and the code for each question, is loaded when it is first needed."""

    def dishes(self, wine: str | Wine, top: int = 10, *, vegetarian: bool = False) -> "list[Suggestion]":
        """The dishes for a wine, best first."""
        check_count("top", top)
        check_type("vegetarian", vegetarian, bool, "True or False")
        return self._repertoire.suggest(self._wine(wine), top, vegetarian=vegetarian)

    def menu(
        self,
        dishes: Dishes,
        top: int = 3,
        method: str | None = None,
        *,
        bottles: int | None = None,
        budget: Limit = None,
        guests: int | None = None,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        limits: Sequence[Guests | str] = (),
        occasion: str | None = None,
    ) -> "Menu":
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together, where some
        guests may have `limits`. If the filter is by the glass, it is then a flight.
        """
        from winegraph.service.dinner import Party, dinner
        from winegraph.service.menu import wine_list

        check_count("top", top)
        check_occasion(occasion, cellar)
        check_list("limits", limits, Guests | str, 'Guests, or texts such as "2: no red"')
        groups, said_of_guests = groups_of(limits, lambda: self.atlas)
        party = Party(bottles, money_of("budget", budget), guests, groups)
        wish, said = self._wish(only)
        wish = party.narrowed(wish)
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not (bottles or party.budget or guests):
            meal = self._meal(dishes, wish, partial(self._candidates, cellar, alike=max(top, len(dishes))))
            menu = wine_list(meal, self._scorer_of(meal, method), top, occasion)
        elif wish.by_the_glass:
            if occasion:
                raise BadInput("A flight takes no occasion. Give it a budget instead.")
            return self.flight(dishes, cellar, budget=budget, guests=guests, only=only, method=method)
        else:
            meal = self._meal(dishes, wish, partial(self._candidates, cellar, alike=None), party.groups)
            has_counts = bool(cellar and cellar.counted)
            menu = dinner(meal, self._scorer_of(meal, method), party, has_counts=has_counts, occasion=occasion)
        return self._with_advice(menu, meal, party, [*said, *said_of_guests])

    def flight(
        self,
        dishes: Dishes,
        cellar: Cellar | None,
        *,
        budget: Limit = None,
        guests: int | None = None,
        only: Filter | None = None,
        method: str | None = None,
    ) -> "Menu":
        """One glass of a wine list for each course, no wine twice. The budget is for all the `guests`, or for one."""
        from winegraph.service.dinner import Party
        from winegraph.service.flight import flight

        party, (wish, said) = Party(None, money_of("budget", budget), guests), self._wish(only)
        wish = party.narrowed(replace(wish, by_the_glass=True))
        check_list("dishes", dishes, str | Food | Course, "dishes")
        meal = self._meal(dishes, wish, partial(self._candidates, cellar, alike=len(dishes)))
        return self._with_advice(flight(meal, self._scorer_of(meal, method), party), meal, party, said)

    def tonight(
        self, cellar: Cellar, top: int = 3, *, only: Filter | None = None, occasion: str | None = None
    ) -> "Tonight":
        """A few bottles that should be opened soon or are at their best, each with something to cook."""
        from winegraph.service.tonight import tonight

        check_count("top", top)
        check_occasion(occasion, cellar)
        wish, said = self._wish(only)
        candidates = self._own_candidates(cellar, "What to open tonight", wish)

        def dishes_for(wine: Wine) -> "list[Suggestion]":
            if "sommelier" not in self.methods:
                return []
            return self._repertoire.suggest(wine, top, vegetarian=False, familiar=True)

        found = tonight(candidates, top, occasion, dishes_for)
        return replace(found, notes=(*said, *found.notes))

    def staff_card(
        self, dishes: Dishes, cellar: Cellar, *, house: Sequence[str] = (), only: Filter | None = None
    ) -> "StaffCard":
        """For each dish a glass, a modest bottle and a splurge. `house` names wines to favour, as a pin does."""
        from winegraph.service.staff_card import staff_card

        check_words("house", house)
        wish, said = self._wish(only)
        meal = self._meal(dishes, wish, partial(self._own_candidates, cellar, "A card for the staff"))
        wines, labels = meal.candidates.shelf.wines, [lots[0].label for lots in meal.candidates.lots]
        meant = {part: row for name in house for part, row in named_wines(name, wines, labels, self.atlas).items()}
        for name, row in meant.items():
            if not any(row):
                raise BadInput(f"No wine on offer is called {quoted(name)}, so it cannot be a house wine.")
        if meant:
            said.append(f"Took the house wines as: {'; '.join(meant)}.")
        favoured = [any(row[at] for row in meant.values()) for at in range(len(wines))]
        card = staff_card(meal, self._scorer_of(meal, None), favoured)
        return replace(card, notes=(*said, *card.notes, *meal.notes))

    def gaps(self, dishes: Dishes, cellar: Cellar, *, only: Filter | None = None) -> "Gaps":
        """The dishes that a list serves badly, the styles that would mend that, and its wines that suit nothing."""
        from winegraph.service.gaps import gaps

        wish, said = self._wish(only)
        meal = self._meal(dishes, wish, partial(self._own_candidates, cellar, "What a list lacks"))
        try:
            shops = self._candidates(None, shopping(wish, meal.currencies), None).shelf
        except NoWine:
            shops = self.catalogue.shelf.part([])

        def may_buy(food: Food) -> Array:
            own = shopping(self._wish_in(food)[0], meal.currencies)
            met = zip(shops.wines, own.met_by(shops.wines), strict=True)
            return np.array([bool(is_met) and own.prices.holds(wine.price) for wine, is_met in met])

        found = gaps(meal, shops, self._sommelier, may_buy)
        return replace(found, notes=(*said, *found.notes, *meal.notes))

    @cached_property
    def _repertoire(self) -> "Repertoire":
        from winegraph.service.dishes import COURSES, Repertoire

        entries = [entry for entry in self.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        return Repertoire.of({entry["name"]: entry["standing"] for entry in entries}, self.food, self._sommelier)

    def _own_candidates(self, cellar: Cellar, question: str, wish: Wish) -> Candidates:
        """Every wine of a cellar that meets the wish, for a question that counts them or may need any."""
        if cellar is None:
            raise BadInput(f"{question} needs a cellar or a wine list.")
        check_type("cellar", cellar, Cellar, "what Model.cellar gives")
        candidates = self._candidates(cellar, wish, len(cellar.bottles) + 1)
        notes = [f"{left_out_for_price(candidates.unpriced)}."] if candidates.unpriced else []
        if not len(candidates.shelf):
            raise NoWine(" ".join([f"No wine with a price in {cellar.name} passes all those filters.", *notes]))
        return replace(candidates, notes=(*candidates.notes, *notes))

    def _meal(
        self, dishes: Dishes, wish: Wish, choose: Callable[[Wish], Candidates], groups: Sequence[Group] = ()
    ) -> "Meal":
        """The dishes, each with the wines that meet both the wish and its own."""
        from winegraph.service.meal import Meal

        courses = self._courses(dishes)
        own = [self._wish_in(course.food) if course.food else (Wish(), []) for course in courses]
        allergies = [note for course in courses if course.food for note in course.food.allergies]
        notes = [*dict.fromkeys(note for _, said in own for note in said), *allergies, *notes_on(dishes)]
        return Meal.of(courses, [wish & each for each, _ in own], groups or [Group(1, Wish())], choose, notes)

    def _with_advice(self, menu: "Menu", meal: "Meal", party: "Party", said: Sequence[str]) -> "Menu":
        """With a wine to buy for each dish or guest that lacks one, and with how the wishes were taken."""
        from winegraph.service.advice import with_advice

        menu = with_advice(menu, meal, party.budget, partial(self._best_to_buy, currencies=meal.currencies))
        return replace(menu, remarks=(*said, *menu.remarks, *meal.notes))

    def _scorer_of(self, meal: "Meal", method: str | None) -> Scorer:
        return self._judged(self.scorer(method, None, meal.candidates.shelf))

    def _courses(self, dishes: Dishes) -> list[Course]:
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not 1 <= len(dishes) <= MAX_DISHES:
            raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
        return [each if isinstance(each, Course) else Course.of(self._food(each)) for each in dishes]
