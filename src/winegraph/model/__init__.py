"""Model: the one object that every interface talks to."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from winegraph import knowledge, store
from winegraph.arguments import check_count, check_list, check_type, check_words
from winegraph.errors import BadInput
from winegraph.food import Course, Food
from winegraph.food.several import several_dishes
from winegraph.lists.lots import Cellar
from winegraph.model.best_match import best_match
from winegraph.model.choosing import (
    Rules,
    candidates_of,
    check_occasion,
    good_to_buy,
    judged,
    scorer_of,
    wish_in,
    wish_of,
)
from winegraph.model.meals import Dishes, advised, dinner_candidates, meal_of, meal_scorer, own_candidates, party_of
from winegraph.model.parts import Parts
from winegraph.model.reading import as_food, read_food, read_photo, read_wine, understood, wine_on
from winegraph.model.shops import shops_beside, shops_for
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import Pairing, explain
from winegraph.pairing.recommend import Recommendation, recommend
from winegraph.pairing.scorers import totals
from winegraph.preferences import Preferences
from winegraph.taste import Array
from winegraph.text import quoted, some
from winegraph.wine import Shelf, Wine
from winegraph.wishes.filter import Filter, Limit, money_of
from winegraph.wishes.guests import Guests
from winegraph.wishes.naming import named_wines

if TYPE_CHECKING:
    from winegraph.documents import Source
    from winegraph.documents.source import Files
    from winegraph.graph import Graph
    from winegraph.journal.keeping import Journal
    from winegraph.lists.correction import Given
    from winegraph.lists.courses import Courses
    from winegraph.lists.label.reading import BottleLabel
    from winegraph.lists.listed import Listed
    from winegraph.lists.table.headings import Chosen
    from winegraph.model.cellars import Events
    from winegraph.service.dishes import Repertoire, Suggestion
    from winegraph.service.gaps import Gaps
    from winegraph.service.menu import Menu
    from winegraph.service.staff_card import StaffCard
    from winegraph.service.table import Table
    from winegraph.service.tonight import Tonight


def load(folder: str | Path | None = None, preferences: Preferences | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    check_type("folder", folder, str | PathLike | None, "a path")
    check_type("preferences", preferences, Preferences | None, "what load_preferences gives")
    opened = store.Folder(store.BUNDLED if folder is None else Path(folder))
    if folder is not None:
        opened.check()
    _warn_of_edits(opened)
    return Model(Parts(opened, preferences or Preferences()))


def _warn_of_edits(folder: store.Folder) -> None:
    """Say so if a table that needs training was edited. Another release's tables differ with no edit."""
    edited = knowledge.edited_since(folder.manifest["knowledge"]) if "knowledge" in folder.manifest else []
    if edited:
        from importlib.metadata import version

        if folder.manifest["winegraph"] == version("winegraph"):
            message = "The changes to %s in %s take effect only once the model is trained again."
            logging.getLogger("winegraph").warning(message, some(edited), knowledge.FOLDER)


class Model:
    """Each part of the model, and the code for each question, is loaded when it is first needed."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @cached_property
    def wines(self) -> Sequence[Wine]:
        """Those that `pair` chooses from when it is given no cellar."""
        return list(self._parts.catalogue.shelf.wines)

    @property
    def graph(self) -> "Graph":
        """FlavorGraph with wine nodes: each node's vector and neighbours."""
        return self._parts.graph

    def food(self, dish: str, *, taste: Mapping[str, float] | None = None, without: Sequence[str] = ()) -> Food:
        """A dish as people type it. `taste` overrules some of its tastes, and `without` takes ingredients out."""
        return read_food(self._parts, dish, taste=taste, without=without)

    def wine(self, label: "str | Path | Source", *, market: str | None = None) -> Wine:
        """A label as people write it, a wine's `name` or `id`, or a photo of a bottle. A `str` is never a file.

        With a `market`, such as "GB", its price is what it would cost there.
        """
        shops = shops_for(self._parts, market)
        if not isinstance(label, str):
            from winegraph.documents import Source

            check_type("A wine's label", label, Path | Source, "text, or a photo's Path")
            photo = self.label(label)
            return shops.priced(wine_on(self._parts, photo), photo.text)
        return shops.priced(read_wine(self._parts, label), label)

    def label(self, photo: "str | Path | Source") -> "BottleLabel":
        """What is read off a photo of one bottle, front or back. Its `text` may be edited, and given to `wine`."""
        from winegraph.documents import Source

        return read_photo(self._parts, Source.of(photo))

    def recipe(
        self,
        recipe: "str | Mapping[str, Any] | Path | Source",
        *,
        which: str | int | None = None,
        taste: Mapping[str, float] | None = None,
        without: Sequence[str] = (),
    ) -> Food:
        """A recipe: text (plain, Cooklang, HTML or JSON), parsed JSON, or a file such as a PDF or a photo.

        A `str` is never a file's name. Of several recipes, `which` takes one by its number from 1 or by its title.
        """
        from winegraph.documents import Source
        from winegraph.recipes import food_of, read_recipe

        check_type("A recipe", recipe, str | Mapping | Path | Source, "text, a dict or a Path")
        read = read_recipe(Source.of(recipe) if isinstance(recipe, Path) else recipe, which)
        return food_of(read, self._parts.recipe_reader, taste, without)

    def cellar(
        self,
        file: "Files | Sequence[Listed]",
        columns: "Chosen | None" = None,
        corrections: "Given | None" = None,
    ) -> Cellar:
        """A cellar or a wine list. `columns` overrules the guess, as in {"name": "Wein", "price": 4}.

        The journal beside its file, if there is one, is taken into account.
        Several files are one list. In their place it takes labels, each perhaps with a price:
        ["Barolo", ("Chablis", "£30")]. Texts are files only if every one is the path of a file.
        `corrections` says what wine some labels are, skipped ones too, or with "" leaves their rows out. Or it is a
        list, such as [{"of": lot, "price": 45}], in which each may also say a row's `name`, `wine`, `glass_price`
        and `size`, or `leave_out`.
        """
        from winegraph.model.cellars import cellar_of

        return cellar_of(self._parts, file, columns, corrections)

    def journal(
        self,
        file: "Files | Sequence[Listed] | None" = None,
        columns: "Chosen | None" = None,
        corrections: "Given | None" = None,
        *,
        events: "Events" = None,
    ) -> "Journal":
        """A cellar in which to record what is drunk and added: this one, or else the usual one, or else a new one.

        Its file is never changed. The journal is kept beside it, unless `events` names another file, or is a list of
        events: then nothing is written, and the caller keeps each new event. With `events` alone, it starts empty.
        """
        from winegraph.model.cellars import open_journal

        return open_journal(self._parts, file, columns, corrections, events)

    def courses(self, file: "Files", columns: "Chosen | None" = None) -> "Courses":
        """The dishes of a menu, in one file or several."""
        from winegraph.documents import Source
        from winegraph.lists.menu import read_menu

        check_type("columns", columns, Mapping | None, "a dictionary of roles and columns")
        return read_menu(Source.all_of(file), self.food, self._parts.pantry, columns or {}, lambda: self._parts.atlas)

    def pair(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
        occasion: str | None = None,
        market: str | None = None,
    ) -> list[Pairing]:
        """The wines for a dish, best first: from a cellar, or else from the shops.

        `market` is a country's code or name. It puts prices, and a bare limit on them, in that country's currency.
        """
        found = self.recommend(
            dish, top, method, cellar=cellar, only=only, rules=rules, occasion=occasion, market=market
        )
        return list(found.pairings)

    def recommend(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
        occasion: str | None = None,
        market: str | None = None,
    ) -> Recommendation:
        """What `pair` gives, with what was left out and, if no bottle of the cellar is good, a wine to buy."""
        check_count("top", top)
        check_occasion(occasion, cellar)
        food, (wish, notes) = as_food(self._parts, dish), wish_of(self._parts, only)
        own, own_notes = wish_in(self._parts, food)
        food, wish = replace(food, wishes=()), wish & own
        shops = shops_for(self._parts, market, [wish], cellar)
        candidates = candidates_of(self._parts, shops if cellar is None else cellar, wish, top)
        found = recommend(
            food,
            candidates,
            judged(self._parts, scorer_of(self._parts, method, rules, candidates.shelf)),
            top,
            occasion,
        )
        buy = good_to_buy(shops, food, wish, found.pairings)
        remarks = (*own_notes, *notes, *found.remarks, *(shops.notes if buy or cellar is None else ()))
        better = best_match(shops, food, wish, found.pairings)
        several = tuple(several_dishes(food.name, self.food, self._parts.pantry))
        return replace(found, buy=buy, remarks=remarks, filtered=bool(wish), best_match=better, several=several)

    def to_buy(
        self, dish: str | Food, pairings: Sequence[Pairing], only: Filter | None = None, *, market: str | None = None
    ) -> Wine | None:
        """If these are from a cellar and none is good with the dish, a wine that would be, and passes the filter."""
        check_list("pairings", pairings, Pairing, "pairings")
        food = as_food(self._parts, dish)
        wish = wish_of(self._parts, only)[0] & wish_in(self._parts, food)[0]
        shops = shops_beside(self._parts, market, [wish], [lot for each in pairings for lot in each.lots])
        return good_to_buy(shops, food, wish, pairings)

    def explain(
        self,
        dish: str | Food,
        wine: str | Wine,
        method: str | None = None,
        *,
        rules: Rules = None,
        market: str | None = None,
    ) -> Pairing:
        """Why any wine suits a dish, or does not."""
        scorer, shops = judged(self._parts, scorer_of(self._parts, method, rules)), shops_for(self._parts, market)
        bottle = wine if isinstance(wine, Wine) else shops.priced(read_wine(self._parts, wine), wine)
        candidates = Candidates(Shelf.of([bottle]))
        (scores,) = scorer.score([as_food(self._parts, dish)], candidates.shelf)
        return explain(scorer, scores, candidates, 0)

    def score(
        self, dishes: Sequence[str], wines: Sequence[str], method: str | None = None, *, rules: Rules = None
    ) -> Array:
        """Dishes by wine labels: the number that `pair` ranks by, or NaN where one is not understood."""
        check_list("dishes", dishes, str, "texts")
        check_list("wines", wines, str, "labels")
        scorer = scorer_of(self._parts, method, rules)
        foods, labels = understood(self.food, dishes), understood(partial(read_wine, self._parts), wines)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and labels:
            shelf = Shelf.of(list(labels.values()))
            scores[np.ix_(list(foods), list(labels))] = totals(scorer, list(foods.values()), shelf)
        return scores

    def dishes(
        self,
        wine: "str | Wine | Path | Source",
        top: int = 10,
        *,
        vegetarian: bool = False,
        vegan: bool = False,
        without: Sequence[str] = (),
    ) -> "list[Suggestion]":
        """The dishes for a wine or for a photo of its bottle, best first. None lists a food of `without`."""
        check_count("top", top)
        fits = self._parts.food_reader.fits(vegetarian=vegetarian, vegan=vegan, without=without)
        return self._repertoire.suggest(wine if isinstance(wine, Wine) else self.wine(wine), top, fits)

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
        market: str | None = None,
    ) -> "Menu":
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together, where some
        guests may have `limits`. If the filter is by the glass, it is then a flight.
        """
        from winegraph.service.dinner import dinner
        from winegraph.service.menu import wine_list

        check_count("top", top)
        check_occasion(occasion, cellar)
        party, said_of_guests = party_of(self._parts, bottles, budget, guests, limits)
        wish, said = wish_of(self._parts, only)
        wish = party.narrowed(wish)
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not (bottles or party.budget or guests):
            choose = partial(candidates_of, self._parts, alike=max(top, len(dishes)))
            meal, shops = meal_of(self._parts, dishes, wish, cellar, market, choose)
            menu = wine_list(meal, meal_scorer(self._parts, meal, method), top, occasion)
        elif wish.by_the_glass:
            if occasion:
                raise BadInput("A flight takes no occasion. Give it a budget instead.")
            return self.flight(dishes, cellar, budget=budget, guests=guests, only=only, method=method, market=market)
        else:
            choose = partial(dinner_candidates, self._parts, party.bottles_share(len(dishes)))
            meal, shops = meal_of(self._parts, dishes, wish, cellar, market, choose, party.groups)
            has_counts = bool(cellar and cellar.counted)
            menu = dinner(meal, meal_scorer(self._parts, meal, method), party, has_counts=has_counts, occasion=occasion)
        return advised(shops, cellar, menu, meal, party, [*said, *said_of_guests])

    def table(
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
        market: str | None = None,
    ) -> "Table":
        """The `top` bottles to share where each diner has one of the dishes, with a glass for whoever is left out.

        The budget is for the whole table. With `bottles` at 1, a red and a white are never offered.
        """
        from winegraph.model.table import one_each, table

        check_count("top", top)
        check_occasion(occasion, cellar)
        check_list("dishes", dishes, str | Food | Course, "dishes")
        dishes = one_each(self._parts, dishes)
        heads = sum(bool(course.food) for course in dishes) if guests is None else guests
        party, said_of_guests = party_of(self._parts, bottles, budget, heads, limits)
        wish, said = wish_of(self._parts, only)
        found = table(
            self._parts, dishes, party, wish, cellar, top=top, method=method, occasion=occasion, market=market
        )
        return replace(found, notes=(*said, *said_of_guests, *found.notes))

    def flight(
        self,
        dishes: Dishes,
        cellar: Cellar | None,
        *,
        budget: Limit = None,
        guests: int | None = None,
        only: Filter | None = None,
        method: str | None = None,
        market: str | None = None,
    ) -> "Menu":
        """One glass of a wine list for each course, no wine twice. The budget is for all the `guests`, or for one."""
        from winegraph.service.dinner import Party
        from winegraph.service.flight import flight

        party, (wish, said) = Party(None, money_of("budget", budget), guests), wish_of(self._parts, only)
        wish = party.narrowed(replace(wish, by_the_glass=True))
        check_list("dishes", dishes, str | Food | Course, "dishes")
        choose = partial(candidates_of, self._parts, alike=len(dishes))
        meal, shops = meal_of(self._parts, dishes, wish, cellar, market, choose)
        return advised(shops, cellar, flight(meal, meal_scorer(self._parts, meal, method), party), meal, party, said)

    def tonight(
        self,
        cellar: Cellar,
        top: int = 3,
        *,
        only: Filter | None = None,
        occasion: str | None = None,
        vegetarian: bool = False,
        vegan: bool = False,
        without: Sequence[str] = (),
    ) -> "Tonight":
        """A few bottles that should be opened soon or are at their best, each with something to cook.

        `only` is about the wines. `vegetarian`, `vegan` and `without` are about the dishes, as in `dishes`.
        """
        from winegraph.service.tonight import tonight

        check_count("top", top)
        check_occasion(occasion, cellar)
        fits = self._parts.food_reader.fits(vegetarian=vegetarian, vegan=vegan, without=without)
        wish, said = wish_of(self._parts, only)
        if isinstance(cellar, Cellar) and not cellar.held:
            raise BadInput(f"{cellar.not_held} Tonight's bottle comes from a cellar of your own.")
        candidates = own_candidates(self._parts, "What to open tonight", cellar, wish)

        def dishes_for(wine: Wine) -> "list[Suggestion]":
            if "sommelier" not in self._parts.methods:
                return []
            return self._repertoire.suggest(wine, top, fits, familiar=True)

        found = tonight(candidates, top, occasion, dishes_for)
        return replace(found, notes=(*said, *found.notes))

    def staff_card(
        self, dishes: Dishes, cellar: Cellar, *, house: Sequence[str] = (), only: Filter | None = None
    ) -> "StaffCard":
        """For each dish a glass, a modest bottle and a splurge. `house` names wines to favour, as a pin does."""
        from winegraph.service.staff_card import staff_card

        check_words("house", house)
        wish, said = wish_of(self._parts, only)
        choose = partial(own_candidates, self._parts, "A card for the staff")
        meal, _ = meal_of(self._parts, dishes, wish, cellar, None, choose)
        wines, labels = meal.candidates.shelf.wines, [lots[0].label for lots in meal.candidates.lots]
        meant = {
            part: row for name in house for part, row in named_wines(name, wines, labels, self._parts.atlas).items()
        }
        for name, row in meant.items():
            if not any(row):
                raise BadInput(f"No wine on offer is called {quoted(name)}, so it cannot be a house wine.")
        if meant:
            said.append(f"Took the house wines as: {'; '.join(meant)}.")
        favoured = [any(row[at] for row in meant.values()) for at in range(len(wines))]
        card = staff_card(meal, meal_scorer(self._parts, meal, None), self._parts.writer, favoured)
        return replace(card, notes=(*said, *card.notes, *meal.notes))

    def gaps(
        self,
        dishes: Dishes | Cellar | None = None,
        cellar: Cellar | None = None,
        *,
        only: Filter | None = None,
        market: str | None = None,
    ) -> "Gaps":
        """The dishes that a list serves badly or thinly, what would mend that, and its wines that suit nothing.

        With a cellar alone, it is what to buy: what is running out, soon past, or missing for the journal's dishes.
        """
        from winegraph.model.gaps import gaps_of

        if isinstance(dishes, Cellar):
            check_type("cellar", cellar, type(None), "given only once")
            return gaps_of(self._parts, None, dishes, only, market)
        return gaps_of(self._parts, dishes, cellar, only, market)

    @cached_property
    def _repertoire(self) -> "Repertoire":
        from winegraph.service.dishes import COURSES, Repertoire

        entries = [entry for entry in self._parts.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        return Repertoire.of({entry["name"]: entry["standing"] for entry in entries}, self.food, self._parts.sommelier)

    def __reduce__(self) -> tuple[type, tuple[Parts]]:
        """A model goes to another process without what it has parsed."""
        return type(self), (self._parts,)


def parts_of(model: Model) -> Parts:
    """What a model holds, for this package's own commands and training. It is no part of the public API."""
    return model._parts
