"""Model: the one object that every interface talks to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from winegraph import store
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Food, Pantry, compose, read_dish
from winegraph.graph import Graph
from winegraph.pairing import GraphMethod, Method, Pairing, PaperMethod, Rule, load_rules
from winegraph.taste import Array
from winegraph.text import check_length, fold, listed, nearest_names
from winegraph.wine import Atlas, Catalogue, Evidence, Shelf, Wine, describe, read_label

METHODS = ("rules", "graph")

T = TypeVar("T")


def load(folder: str | Path | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    return Model(store.Folder(store.BUNDLED if folder is None else Path(folder)))


class Model:
    def __init__(self, folder: store.Folder) -> None:
        self._folder = folder
        self._describe = lru_cache(maxsize=8192)(lambda reading: describe(reading, self.atlas, self.evidence))

    def food(self, dish: str, *, taste: Mapping[str, float] | None = None) -> Food:
        """A dish as people type it. `taste` overrules some of its tastes."""
        check_length(dish, "A dish")
        order = read_dish(dish, self.pantry)
        if not order.plates:
            raise NotUnderstood(f"I know no food in {_quoted(dish)}.", nearest_names(dish, self.pantry.names))
        food = compose(" ".join(dish.split()), order, self.pantry)
        return replace(food, taste=food.taste.overruled(taste)) if taste else food

    def wine(self, label: str) -> Wine:
        """A label as people write it."""
        check_length(label, "A wine's label")
        if wine := self._by_name.get(fold(label).strip()):
            return wine
        if reading := read_label(label, self.atlas):
            return self._describe(reading)
        names = [*self.atlas.grapes, *(place["name"] for place in self.atlas.places.values())]
        raise NotUnderstood(f"I know no wine like {_quoted(label)}.", nearest_names(label, names))

    def profile(self, text: str) -> Food | Wine:
        """Whichever the text is. Port is a wine before it is an ingredient, and red cabbage is no red wine."""
        try:
            food = self.food(text)
        except NotUnderstood as no_food:
            try:
                return self.wine(text)
            except NotUnderstood as no_wine:
                nearest = [*no_food.nearest[:3], *no_wine.nearest[:3]]
                raise NotUnderstood(f"I know no food or wine like {_quoted(text)}.", nearest) from None
        try:
            wine = self.wine(text)
        except NotUnderstood:
            return food
        doubtful = food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99
        return wine if doubtful and wine.confidence >= 0.3 else food

    def pair(
        self, dish: str | Food, top: int = 5, method: str | None = None, *, rules: Sequence[Rule] | None = None
    ) -> list[Pairing]:
        """The wines for a dish, best first."""
        if top < 1:
            raise BadInput(f"top must be 1 or more, not {top}.")
        food, shelf = self._food(dish), self.catalogue.shelf
        way = self.method(method, rules, shelf)
        return way.explain(food, Shelf.of([shelf.wines[each] for each in way.offer(food, shelf, top)]))

    def explain(
        self, dish: str | Food, wine: str | Wine, method: str | None = None, *, rules: Sequence[Rule] | None = None
    ) -> Pairing:
        """Why any wine suits a dish, or does not."""
        way = self.method(method, rules)
        return way.explain(self._food(dish), Shelf.of([self.wine(wine) if isinstance(wine, str) else wine]))[0]

    def score(
        self,
        dishes: Sequence[str],
        wines: Sequence[str],
        method: str | None = None,
        *,
        rules: Sequence[Rule] | None = None,
    ) -> Array:
        """Dishes by wine labels: the number that `pair` ranks by, or NaN where one is not understood."""
        if isinstance(dishes, str) or isinstance(wines, str):
            raise BadInput("score takes a list of dishes and a list of wines.")
        way = self.method(method, rules)
        foods, bottles = _understood(dishes, self.food), _understood(wines, self.wine)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and bottles:
            scores[np.ix_(list(foods), list(bottles))] = way.scores(
                list(foods.values()), Shelf.of(list(bottles.values()))
            )
        return scores

    @property
    def wines(self) -> Sequence[Wine]:
        """Those that `pair` chooses from."""
        return self.catalogue.shelf.wines

    @property
    def manifest(self) -> Mapping[str, Any]:
        """The settings, and each input's hash, credit and terms."""
        return self._folder.manifest

    def has(self, part: str) -> bool:
        return self._folder.has(part)

    def node(self, name: str) -> int:
        """The row in `graph` of a node's name, or of the node that stands for a food or a label."""
        try:
            return self.graph.row(name)
        except NotUnderstood:
            thing = self.profile(name)
        if isinstance(thing, Wine):
            return self._nearest.nodes(Shelf.of([thing]))[0]
        return self.graph.foods[next(iter(thing.named))][0][0]

    @cached_property
    def graph(self) -> Graph:
        return self._folder.part("graph", Graph)

    @cached_property
    def _nearest(self) -> GraphMethod:
        return GraphMethod(self.graph, self.catalogue.shelf, self.catalogue.wheel)

    @cached_property
    def pantry(self) -> Pantry:
        return self._folder.part("pantry", Pantry)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self._folder.part("catalogue", Catalogue)

    @cached_property
    def atlas(self) -> Atlas:
        return self._folder.part("atlas", Atlas)

    @cached_property
    def evidence(self) -> Evidence:
        return self._folder.part("evidence", Evidence)

    @cached_property
    def _by_name(self) -> dict[str, Wine]:
        return {fold(wine.name): wine for wine in self.wines}

    def _food(self, dish: str | Food) -> Food:
        return self.food(dish) if isinstance(dish, str) else dish

    def method(self, name: str | None, rules: Sequence[Rule] | None = None, pool: Shelf | None = None) -> Method:
        if name not in (None, *METHODS):
            raise BadInput(f"There is no method called {name!r}. Choose {listed(METHODS, 'or')}.")
        if name == "graph":
            return self._nearest
        return PaperMethod(rules or load_rules(), pool or self.catalogue.shelf, self.catalogue.wheel)


def _understood(texts: Sequence[str], read: Callable[[str], T]) -> dict[int, T]:
    """By position, what each text was read as, if it could be."""
    found: dict[str, T] = {}
    for text in dict.fromkeys(texts):
        try:
            found[text] = read(text)
        except NotUnderstood:
            continue
    return {position: found[text] for position, text in enumerate(texts) if text in found}


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
