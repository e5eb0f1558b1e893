"""Model: the one object that every interface talks to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TypeVar

import numpy as np

from winegraph import store
from winegraph.arguments import check_count, check_list, check_type
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.graph import Graph
from winegraph.lists.lots import Cellar
from winegraph.pairing import (
    COURSES,
    Advisor,
    Candidates,
    Filter,
    GraphMethod,
    Method,
    Pairing,
    Palate,
    PaperMethod,
    Repertoire,
    Rule,
    SommelierMethod,
    Suggestion,
    load_rules,
)
from winegraph.pairing.candidates import SHOP_CURRENCY, from_catalogue, from_cellar
from winegraph.pairing.filter import Limit, money_of
from winegraph.pairing.recommend import GOOD, Recommendation, lacking
from winegraph.preferences import Preferences
from winegraph.reader import Reader
from winegraph.service.dinner import Party, dinner
from winegraph.service.menu import Menu, wine_list
from winegraph.taste import Array
from winegraph.text import listed, quoted
from winegraph.wine import Shelf, Wine

METHODS = ("sommelier", "rules", "graph")

T = TypeVar("T")
Rules = Sequence[Rule] | None
Dishes = Sequence[str | Food | Course]


def load(folder: str | Path | None = None, preferences: Preferences | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    check_type("folder", folder, str | PathLike | None, "a path")
    check_type("preferences", preferences, Preferences | None, "what load_preferences gives")
    return Model(store.Folder(store.BUNDLED if folder is None else Path(folder)), preferences or Preferences())


class Model(Reader):
    def pair(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
    ) -> list[Pairing]:
        """The wines for a dish, best first: from a cellar, or else from all that the model knows."""
        return list(self.recommend(dish, top, method, cellar=cellar, only=only, rules=rules).pairings)

    def recommend(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        cellar: Cellar | None = None,
        only: Filter | None = None,
        rules: Rules = None,
    ) -> Recommendation:
        """What `pair` gives, with what was left out and, if no bottle of the cellar is good, a wine to buy."""
        check_count("top", top)
        food, only = self._food(dish), _filter(only)
        advisor = self._advisor(method, self._candidates(cellar, only, top), rules)
        unpriced = advisor.unpriced([food])
        pairings = advisor.explain(food, advisor.offer(food, advisor.scores([food])[0], top))
        buy = self.to_buy(food, pairings, only)
        return Recommendation(food, tuple(pairings), buy, unpriced, advisor.candidates.notes, filtered=bool(only))

    def to_buy(self, dish: str | Food, pairings: Sequence[Pairing], only: Filter | None = None) -> Wine | None:
        """If these are from a cellar and none is good with the dish, a wine that would be, and passes the filter.

        The shops' prices are in dollars, so a limit in another currency cannot be held against them.
        """
        check_list("pairings", pairings, Pairing, "pairings")
        if not lacking(pairings):
            return None
        only = replace(_filter(only), by_the_glass=False)
        currencies = {only.prices.currency, *(lot.currency for each in pairings for lot in each.lots)}
        if not currencies <= {"", SHOP_CURRENCY}:
            only = Filter(only.keep, only.leave)
        with suppress(BadInput):
            return next((each.wine for each in self.pair(dish, only=only) if each.verdict in GOOD), None)
        return None

    def explain(self, dish: str | Food, wine: str | Wine, method: str | None = None, *, rules: Rules = None) -> Pairing:
        """Why any wine suits a dish, or does not."""
        advisor = Advisor(self.method(method, rules), Candidates(Shelf.of([self._wine(wine)])), self._judge)
        return advisor.explain(self._food(dish), [0])[0]

    def dishes(self, wine: str | Wine, top: int = 10, *, vegetarian: bool = False) -> list[Suggestion]:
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
    ) -> Menu:
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together.
        """
        check_count("top", top)
        courses, only = self._courses(dishes), _filter(only)
        if bottles is None and budget is None and guests is None:
            candidates = self._candidates(cellar, only, max(top, len(courses)))
            menu = wine_list(courses, self._advisor(method, candidates), top)
        else:
            party = Party(bottles, money_of("budget", budget), guests)
            only = party.narrowed(only)
            advisor = self._advisor(method, self._candidates(cellar, only, None))
            menu = dinner(courses, advisor, party, counted=bool(cellar and cellar.counted))
        served = (replace(each, buy=self.to_buy(each.course.food or "", each.pairings, only)) for each in menu.courses)
        return replace(menu, courses=tuple(served))

    def score(
        self, dishes: Sequence[str], wines: Sequence[str], method: str | None = None, *, rules: Rules = None
    ) -> Array:
        """Dishes by wine labels: the number that `pair` ranks by, or NaN where one is not understood."""
        check_list("dishes", dishes, str, "texts")
        check_list("wines", wines, str, "labels")
        way = self.method(method, rules)
        foods, labels = _understood(dishes, self.food), _understood(wines, self.wine)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and labels:
            shelf = Shelf.of(list(labels.values()))
            scores[np.ix_(list(foods), list(labels))] = way.scores(list(foods.values()), shelf)
        return scores

    def node(self, name: str) -> int:
        """The row in `graph` of a node's name, or of the node that stands for a food or a label."""
        with suppress(NotUnderstood):
            row = self.graph.row(name)
            # FlavorGraph has "merlot" and "chablis" as things to cook with.
            if self.graph.kind(row) != "ingredient" or not isinstance(_understood([name], self.profile).get(0), Wine):
                return row
        if isinstance(thing := self.profile(name), Wine):
            return self._nearest.nodes(Shelf.of([thing]))[0]
        return self.graph.foods[next(iter(thing.named))][0][0]

    def method(self, name: str | None, rules: Rules = None, pool: Shelf | None = None) -> Method:
        """With no name, the best that the model has; or `rules`, if a table of rules is given."""
        check_type("method", name, str | None, "a name")
        check_list("rules", () if rules is None else rules, Rule, "rules, as load_rules gives")
        name = name or ("rules" if rules else self.methods[0])
        if name not in METHODS:
            raise BadInput(f"There is no method called {quoted(name)}. Choose {listed(METHODS, 'or')}.")
        if name == "rules":
            return PaperMethod(rules or load_rules(), pool or self.catalogue.shelf, self.catalogue.wheel)
        if rules:
            raise BadInput(f"A table of rules is for the rules method, not for {name}.")
        return self._sommelier if name == "sommelier" else self._nearest

    @property
    def methods(self) -> list[str]:
        """Those that this model has the parts for, the default first."""
        return [name for name in METHODS if name == "rules" or self._folder.has(name)]

    @cached_property
    def graph(self) -> Graph:
        return self._folder.part("graph", Graph)

    @cached_property
    def _sommelier(self) -> SommelierMethod:
        return SommelierMethod(self._folder.part("sommelier", Palate), self.catalogue)

    @cached_property
    def _nearest(self) -> GraphMethod:
        return GraphMethod(self.graph, self.catalogue.shelf, self.catalogue.wheel)

    @cached_property
    def _repertoire(self) -> Repertoire:
        entries = [entry for entry in self.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        familiar = np.array([entry["standing"] > 1 for entry in entries])
        return Repertoire([self.food(entry["name"]) for entry in entries], familiar, self._sommelier)

    @property
    def _judge(self) -> SommelierMethod | None:
        return self._sommelier if "sommelier" in self.methods else None

    def _advisor(self, method: str | None, candidates: Candidates, rules: Rules = None) -> Advisor:
        return Advisor(self.method(method, rules, candidates.shelf), candidates, self._judge)

    def _candidates(self, cellar: Cellar | None, only: Filter, alike: int | None) -> Candidates:
        check_type("cellar", cellar, Cellar | None, "what Model.cellar gives")
        if cellar is None:
            return from_catalogue(self.catalogue.shelf, only, self.preferences, lambda: self.atlas)
        return from_cellar(cellar, only, self.preferences, self.atlas, alike)

    def _courses(self, dishes: Dishes) -> list[Course]:
        check_list("dishes", dishes, str | Food | Course, "dishes")
        if not 1 <= len(dishes) <= MAX_DISHES:
            raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
        return [each if isinstance(each, Course) else Course.of(self._food(each)) for each in dishes]

    def _food(self, dish: str | Food) -> Food:
        return dish if isinstance(dish, Food) else self.food(dish)

    def _wine(self, wine: str | Wine) -> Wine:
        return wine if isinstance(wine, Wine) else self.wine(wine)


def _understood(texts: Sequence[str], read: Callable[[str], T]) -> dict[int, T]:
    """By position, what each text was read as, if it could be."""
    found: dict[str, T] = {}
    for text in dict.fromkeys(texts):
        with suppress(NotUnderstood):
            found[text] = read(text)
    return {position: found[text] for position, text in enumerate(texts) if text in found}


def _filter(only: Filter | None) -> Filter:
    check_type("only", only, Filter | None, "a Filter")
    return Filter() if only is None else only
