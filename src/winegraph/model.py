"""Model: the one object that every interface talks to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from winegraph import store
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Course, Food
from winegraph.food.course import MAX_DISHES
from winegraph.graph import Graph
from winegraph.lists.lots import Cellar
from winegraph.pairing import (
    COURSES,
    Advisor,
    Filter,
    GraphMethod,
    Menu,
    Method,
    Pairing,
    Palate,
    PaperMethod,
    Repertoire,
    Rule,
    SommelierMethod,
    Stock,
    Suggestion,
    dinner,
    load_rules,
    wine_list,
)
from winegraph.preferences import Preferences
from winegraph.reader import Reader
from winegraph.taste import Array
from winegraph.text import listed, quoted
from winegraph.wine import Shelf, Wine

METHODS = ("sommelier", "rules", "graph")

T = TypeVar("T")
Rules = Sequence[Rule] | None
Dishes = Sequence[str | Food | Course]


def load(folder: str | Path | None = None, preferences: Preferences | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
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
        food, advisor = self._food(dish), self._advisor(method, self._stock(cellar, only, _checked(top)), rules)
        return advisor.explain(food, advisor.offer(food, advisor.scores([food])[0], top))

    def to_buy(self, dish: str | Food, pairings: Sequence[Pairing]) -> Wine | None:
        """If these are from a cellar and none is good with the dish, a wine that would be."""
        lacking = pairings and all(each.bottle and each.verdict in ("fair", "poor") for each in pairings)
        return self.pair(dish, top=1)[0].wine if lacking else None

    def explain(self, dish: str | Food, wine: str | Wine, method: str | None = None, *, rules: Rules = None) -> Pairing:
        """Why any wine suits a dish, or does not."""
        advisor = Advisor(self.method(method, rules), Stock(Shelf.of([self._wine(wine)])), self._judge)
        return advisor.explain(self._food(dish), [0])[0]

    def dishes(self, wine: str | Wine, top: int = 10, *, vegetarian: bool = False) -> list[Suggestion]:
        """The dishes for a wine, best first."""
        return self._repertoire.suggest(self._wine(wine), _checked(top), vegetarian=vegetarian)

    def menu(
        self,
        dishes: Dishes,
        top: int = 3,
        method: str | None = None,
        *,
        bottles: int | None = None,
        budget: float | None = None,
        guests: int | None = None,
        cellar: Cellar | None = None,
        only: Filter | None = None,
    ) -> Menu:
        """Each dish of a restaurant's menu with its `top` wines.

        With `bottles`, `budget` or `guests` it is a dinner: the best wines for all the dishes together.
        """
        courses, only = self._courses(dishes), only or Filter()
        if bottles is None and budget is None and guests is None:
            stock = self._stock(cellar, only, max(_checked(top), len(courses)))
            menu = wine_list(courses, self._advisor(method, stock), top)
        elif only.by_the_glass:
            raise BadInput("A dinner is planned by the bottle, not by the glass.")
        else:
            # A bottle of unknown price cannot be held to a budget.
            stock = self._stock(cellar, only if budget is None else replace(only, min_price=only.min_price or 0), None)
            most = len(courses) if bottles is None else bottles
            menu = dinner(courses, self._advisor(method, stock), most, budget, guests)
        served = (replace(each, buy=self.to_buy(each.course.food or "", each.pairings)) for each in menu.courses)
        return replace(menu, courses=tuple(served))

    def score(
        self, dishes: Sequence[str], wines: Sequence[str], method: str | None = None, *, rules: Rules = None
    ) -> Array:
        """Dishes by wine labels: the number that `pair` ranks by, or NaN where one is not understood."""
        if isinstance(dishes, str) or isinstance(wines, str):
            raise BadInput("score takes a list of dishes and a list of wines.")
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

    @cached_property
    def _in_shops(self) -> Stock:
        return Stock.of_catalogue(self.catalogue.shelf, self.preferences)

    @property
    def _judge(self) -> SommelierMethod | None:
        return self._sommelier if "sommelier" in self.methods else None

    def _advisor(self, method: str | None, stock: Stock, rules: Rules = None) -> Advisor:
        return Advisor(self.method(method, rules, stock.shelf), stock, self._judge)

    def _stock(self, cellar: Cellar | None, only: Filter | None, alike: int | None) -> Stock:
        if cellar is not None:
            return Stock.of_cellar(cellar, only or Filter(), self.preferences, self.atlas, alike)
        return self._in_shops.narrowed(only, self.atlas) if only else self._in_shops

    def _courses(self, dishes: Dishes) -> list[Course]:
        if isinstance(dishes, str) or not 1 <= len(dishes) <= MAX_DISHES:
            raise BadInput(f"A menu is a list of 1 to {MAX_DISHES:,} dishes.")
        return [each if isinstance(each, Course) else Course.of(self._food(each)) for each in dishes]

    def _food(self, dish: str | Food) -> Food:
        return self.food(dish) if isinstance(dish, str) else dish

    def _wine(self, wine: str | Wine) -> Wine:
        return self.wine(wine) if isinstance(wine, str) else wine


def _understood(texts: Sequence[str], read: Callable[[str], T]) -> dict[int, T]:
    """By position, what each text was read as, if it could be."""
    found: dict[str, T] = {}
    for text in dict.fromkeys(texts):
        with suppress(NotUnderstood):
            found[text] = read(text)
    return {position: found[text] for position, text in enumerate(texts) if text in found}


def _checked(top: int) -> int:
    if top < 1:
        raise BadInput(f"top must be 1 or more, not {top}.")
    return top
