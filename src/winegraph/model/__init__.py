"""Model: the one object that every interface talks to.

It is built up in layers: its `parts`, then `reading`, then `choosing` for one dish, and here the questions of service.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from winegraph import store
from winegraph.arguments import check_count, check_list, check_type, check_words
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.lists.courses import notes_on
from winegraph.lists.lots import Cellar
from winegraph.model.choosing import Choosing, check_occasion, filter_of
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.filter import Filter, Limit, money_of, named_by
from winegraph.pairing.scorers import Scorer
from winegraph.preferences import Preferences
from winegraph.text import counted, quoted
from winegraph.wine import Wine

if TYPE_CHECKING:
    from winegraph.service.dinner import Guests
    from winegraph.service.dishes import Repertoire, Suggestion
    from winegraph.service.gaps import Gaps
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
        limits: "Sequence[Guests | str]" = (),
        occasion: str | None = None,
    ) -> "Menu":
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together, where some
        guests may have `limits`. If the filter is by the glass, it is then a flight.
        """
        from winegraph.service.dinner import Guests, Party, dinner
        from winegraph.service.menu import wine_list

        check_count("top", top)
        check_occasion(occasion, cellar)
        courses, only = self._courses(dishes), filter_of(only)
        check_list("limits", limits, Guests | str, 'Guests, or texts such as "2: no red"')
        groups = [Guests.parse(each) if isinstance(each, str) else each for each in limits]
        party = Party(bottles, money_of("budget", budget), guests, groups)
        only = party.narrowed(only)
        if not (bottles or party.budget or guests):
            candidates = self._candidates(cellar, only, max(top, len(courses)))
            menu = wine_list(courses, candidates, self._scorer_of(candidates, method), top, occasion)
        elif only.by_the_glass:
            if occasion:
                raise BadInput("A flight takes no occasion. Give it a budget instead.")
            return self.flight(dishes, cellar, budget=budget, guests=guests, only=only, method=method)
        else:
            candidates = self._candidates(cellar, only, None)
            menu = dinner(
                courses,
                candidates,
                self._scorer_of(candidates, method),
                party,
                drinks=party.drinks(candidates.shelf.wines, lambda: self.atlas),
                has_counts=bool(cellar and cellar.counted),
                occasion=occasion,
            )
        return self._with_advice(menu, dishes, only)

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

        courses, party = self._courses(dishes), Party(None, money_of("budget", budget), guests)
        only = party.narrowed(replace(filter_of(only), by_the_glass=True))
        candidates = self._candidates(cellar, only, len(courses))
        return self._with_advice(flight(courses, candidates, self._scorer_of(candidates, method), party), dishes, only)

    def tonight(
        self, cellar: Cellar, top: int = 3, *, only: Filter | None = None, occasion: str | None = None
    ) -> "Tonight":
        """A few bottles that should be opened soon or are at their best, each with something to cook."""
        from winegraph.service.tonight import tonight

        check_count("top", top)
        check_occasion(occasion, cellar)
        candidates = self._own_candidates(cellar, only, "What to open tonight")

        def dishes_for(wine: Wine) -> "list[Suggestion]":
            if "sommelier" not in self.methods:
                return []
            return self._repertoire.suggest(wine, top, vegetarian=False, familiar=True)

        return tonight(candidates, top, occasion, dishes_for)

    def staff_card(
        self, dishes: Dishes, cellar: Cellar, *, house: Sequence[str] = (), only: Filter | None = None
    ) -> "StaffCard":
        """For each dish a glass, a modest bottle and a splurge. `house` names wines to favour, as a pin does."""
        from winegraph.service.staff_card import staff_card

        check_words("house", house)
        candidates = self._own_candidates(cellar, only, "A card for the staff")
        labels = [lots[0].label for lots in candidates.lots]
        for name in house:
            if not any(named_by([name], candidates.shelf.wines, labels, self.atlas)):
                raise BadInput(f"No wine on offer is called {quoted(name)}, so it cannot be a house wine.")
        favoured = named_by(house, candidates.shelf.wines, labels, self.atlas)
        card = staff_card(self._courses(dishes), candidates, self._scorer_of(candidates, None), favoured)
        return replace(card, notes=(*card.notes, *notes_on(dishes)))

    def gaps(self, dishes: Dishes, cellar: Cellar, *, only: Filter | None = None) -> "Gaps":
        """The dishes that a list serves badly, the styles that would mend that, and its wines that suit nothing."""
        from winegraph.service.gaps import gaps

        candidates = self._own_candidates(cellar, only, "What a list lacks")
        shops = self._candidates(None, Filter(filter_of(only).keep, filter_of(only).leave), None).shelf
        found = gaps(self._courses(dishes), candidates, shops, self._sommelier)
        return replace(found, notes=(*found.notes, *notes_on(dishes)))

    @cached_property
    def _repertoire(self) -> "Repertoire":
        from winegraph.service.dishes import COURSES, Repertoire

        entries = [entry for entry in self.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        return Repertoire.of({entry["name"]: entry["standing"] for entry in entries}, self.food, self._sommelier)

    def _own_candidates(self, cellar: Cellar, only: Filter | None, question: str) -> Candidates:
        """Every wine of a cellar that passes the filter, for a question that counts them or may need any."""
        if cellar is None:
            raise BadInput(f"{question} needs a cellar or a wine list.")
        check_type("cellar", cellar, Cellar, "what Model.cellar gives")
        candidates = self._candidates(cellar, filter_of(only), len(cellar.bottles) + 1)
        if not len(candidates.shelf):
            raise BadInput(f"No wine with a price in {cellar.name} passes all those filters.")
        if candidates.unpriced:
            note = f"Left out {counted(len(candidates.unpriced.shelf), 'wine')} for having no price."
            return replace(candidates, notes=(*candidates.notes, note))
        return candidates

    def _with_advice(self, menu: "Menu", dishes: Dishes, only: Filter) -> "Menu":
        """With a wine to buy for each dish that is badly served, and what was left out of the menu's file."""
        served = (replace(each, buy=self.to_buy(each.course.food or "", each.pairings, only)) for each in menu.courses)
        return replace(menu, courses=tuple(served), remarks=(*menu.remarks, *notes_on(dishes)))

    def _scorer_of(self, candidates: Candidates, method: str | None) -> Scorer:
        return self._judged(self.scorer(method, None, candidates.shelf))

    def _courses(self, dishes: Dishes) -> list[Course]:
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not 1 <= len(dishes) <= MAX_DISHES:
            raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
        return [each if isinstance(each, Course) else Course.of(self._food(each)) for each in dishes]
