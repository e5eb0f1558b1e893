"""Model: the one object that every interface talks to."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from winegraph import store
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Food, Pantry, compose, read_dish
from winegraph.graph import Graph
from winegraph.pairing import (
    COURSES,
    Filter,
    GraphMethod,
    Method,
    Pairing,
    Palate,
    PaperMethod,
    Rule,
    SommelierMethod,
    Suggestion,
    load_rules,
    suggest,
    verdict,
)
from winegraph.taste import Array
from winegraph.text import check_length, fold, listed, nearest_names
from winegraph.wine import Atlas, Catalogue, Evidence, Shelf, Wine, describe, read_label

METHODS = ("sommelier", "rules", "graph")

T = TypeVar("T")


def load(folder: str | Path | None = None) -> "Model":
    """The bundled model, or the one that `winegraph train` wrote to `folder`."""
    return Model(store.Folder(store.BUNDLED if folder is None else Path(folder)))


class Model:
    def __init__(self, folder: store.Folder) -> None:
        self._folder = folder
        self.describe = lru_cache(maxsize=8192)(lambda reading: describe(reading, self.atlas, self.evidence))

    # Understanding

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
            return self.describe(reading)
        names = [*self.atlas.grapes, *(place["name"] for place in self.atlas.places.values())]
        raise NotUnderstood(f"I know no wine like {_quoted(label)}.", nearest_names(label, names))

    def profile(self, text: str) -> Food | Wine:
        """Whichever the text is. Port is a wine before it is an ingredient, and red cabbage is no red wine."""
        food, wine = (_understood([text], read).get(0) for read in (self.food, self.wine))
        if isinstance(food, Food):
            doubtful = food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99
            return wine if isinstance(wine, Wine) and doubtful and wine.confidence >= 0.3 else food
        if isinstance(wine, Wine):
            return wine
        names = [*self.pantry.names, *self.atlas.grapes]
        raise NotUnderstood(f"I know no food or wine like {_quoted(text)}.", nearest_names(text, names))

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

    # Pairing

    def pair(
        self,
        dish: str | Food,
        top: int = 5,
        method: str | None = None,
        *,
        only: Filter | None = None,
        rules: Sequence[Rule] | None = None,
    ) -> list[Pairing]:
        """The wines for a dish, best first."""
        _check_top(top)
        food, shelf = self._food(dish), self.catalogue.shelf
        if only:
            shelf = shelf.part(
                np.flatnonzero(only.passes(shelf.wines, [wine.price for wine in shelf.wines], self.atlas))
            )
            if not len(shelf):
                raise BadInput("No wine that the model knows passes all those filters.")
        way = self.method(method, rules, shelf)
        return self._explained(way, food, shelf.part(way.offer(food, shelf, top)))

    def explain(
        self, dish: str | Food, wine: str | Wine, method: str | None = None, *, rules: Sequence[Rule] | None = None
    ) -> Pairing:
        """Why any wine suits a dish, or does not."""
        return self._explained(self.method(method, rules), self._food(dish), Shelf.of([self._wine(wine)]))[0]

    def dishes(self, wine: str | Wine, top: int = 10, *, vegetarian: bool = False) -> list[Suggestion]:
        """The dishes for a wine, best first."""
        _check_top(top)
        menu = [(dish, familiar) for dish, familiar in self._menu if dish.vegetarian or not vegetarian]
        return suggest(self._wine(wine), menu, self.sommelier, top)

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
        foods, labels = _understood(dishes, self.food), _understood(wines, self.wine)
        scores = np.full((len(dishes), len(wines)), np.nan)
        if foods and labels:
            shelf = Shelf.of(list(labels.values()))
            scores[np.ix_(list(foods), list(labels))] = way.scores(list(foods.values()), shelf)
        return scores

    def method(self, name: str | None, rules: Sequence[Rule] | None = None, pool: Shelf | None = None) -> Method:
        """With no name, the best that the model has; or `rules`, if a table of rules is given."""
        name = name or ("rules" if rules else self.methods[0])
        if name not in METHODS:
            raise BadInput(f"There is no method called {name[:60]!r}. Choose {listed(METHODS, 'or')}.")
        if name == "rules":
            return PaperMethod(rules or load_rules(), pool or self.catalogue.shelf, self.catalogue.wheel)
        if rules:
            raise BadInput(f"A table of rules is for the rules method, not for {name}.")
        return self.sommelier if name == "sommelier" else self._nearest

    # What it holds. Each part is parsed when it is first needed.

    @property
    def methods(self) -> list[str]:
        """Those that this model has the parts for, the default first."""
        return [name for name in METHODS if name == "rules" or self._folder.has(name)]

    @property
    def wines(self) -> Sequence[Wine]:
        """Those that `pair` chooses from."""
        return self.catalogue.shelf.wines

    @property
    def manifest(self) -> Mapping[str, Any]:
        """The settings, and each input's hash, credit and terms."""
        return self._folder.manifest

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
    def graph(self) -> Graph:
        return self._folder.part("graph", Graph)

    @cached_property
    def sommelier(self) -> SommelierMethod:
        return SommelierMethod(self._folder.part("sommelier", Palate), self.catalogue)

    @cached_property
    def _nearest(self) -> GraphMethod:
        return GraphMethod(self.graph, self.catalogue.shelf, self.catalogue.wheel)

    @cached_property
    def _by_name(self) -> dict[str, Wine]:
        return {fold(wine.name): wine for wine in self.wines}

    @cached_property
    def _menu(self) -> list[tuple[Food, bool]]:
        """The dishes that may be suggested, and whether each is a familiar one."""
        entries = [entry for entry in self.pantry.entries if entry["kind"] in COURSES and entry["standing"]]
        return [(self.food(entry["name"]), entry["standing"] > 1) for entry in entries]

    def _food(self, dish: str | Food) -> Food:
        return self.food(dish) if isinstance(dish, str) else dish

    def _wine(self, wine: str | Wine) -> Wine:
        return self.wine(wine) if isinstance(wine, str) else wine

    def _explained(self, way: Method, food: Food, wines: Shelf) -> list[Pairing]:
        """A verdict means the same whatever the method, so it is always the sommelier's."""
        pairings = way.explain(food, wines)
        if isinstance(way, SommelierMethod) or "sommelier" not in self.methods:
            return pairings
        levels = self.sommelier.suitability([food], wines)[0]
        return [replace(pairing, verdict=verdict(level)) for pairing, level in zip(pairings, levels, strict=True)]


def _understood(texts: Sequence[str], read: Callable[[str], T]) -> dict[int, T]:
    """By position, what each text was read as, if it could be."""
    found: dict[str, T] = {}
    for text in dict.fromkeys(texts):
        with suppress(NotUnderstood):
            found[text] = read(text)
    return {position: found[text] for position, text in enumerate(texts) if text in found}


def _check_top(top: int) -> None:
    if top < 1:
        raise BadInput(f"top must be 1 or more, not {top}.")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
