"""The sommelier's score: a sum of terms, each of which can be put into words.

score = principles (the paper's rules as graded evidence, and the craft's) + aroma + home + what critics choose
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypedDict

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel
from winegraph.pairing.traits import Traits, food_traits, wine_traits
from winegraph.taste import TASTES, WEIGHT, Array
from winegraph.wine import Shelf

GAPS = {"less": 1, "more": -1}
_BATCH = 500
_TOLERANCE = 0.08
_REGION = np.float32(0.8)
"""What coming from the dish's own region adds, beside 1 for its country."""
_BUBBLES = 0.08
"""They let a wine face a heavier dish than its body would."""

Formula = list[list[str]]
"""All of several choices of traits: `a | b & !c` is [[a, b], [!c]]."""


class Principle(TypedDict):
    """A trait of dishes times a trait of wines; or, where `wine` is "less" or "more", a gap in the taste `food`."""

    part: str
    food: str
    wine: str
    reason: str


class Dishes(NamedTuple):
    traits: list[Traits]
    principles: Array
    features: Array
    tastes: Array
    vectors: Array
    homes: Array
    """A country and a region, as numbers, which are quicker to compare than names."""


class Bottles(NamedTuple):
    principles: Array
    features: Array
    tastes: Array
    vectors: Array
    homes: Array


@dataclass(frozen=True)
class Palate:
    principles: list[Principle]
    weights: Array
    """Of each principle, then of aroma, then of a wine from the dish's home."""
    homes: dict[str, str]
    """The wine country of each cuisine that has one."""
    origins: dict[str, str]
    """The wine region of each food that comes from one."""
    food_features: list[str]
    wine_traits: list[str]
    grapes: list[str]
    countries: list[str]
    affinity: Array
    """What critics choose: `food_features` by the wine's traits, grapes and countries."""

    def dishes(self, foods: Sequence[Food]) -> Dishes:
        traits = [food_traits(food) for food in foods]
        needed = self._food_columns
        table = np.zeros((len(foods), len(needed)), np.float32)
        for row, own in enumerate(traits):
            for name in own.keys() & needed.keys():
                table[row, needed[name]] = own[name]
        return Dishes(
            traits,
            _evaluate(self._food_formulas, table),
            table[:, : len(self.food_features)],
            np.array([food.taste.array() for food in foods], np.float32),
            np.array([food.vector for food in foods]),
            np.array([self._home([self.homes.get(food.cuisine, "")], [self.origin(food)], -1) for food in foods]),
        )

    def bottles(self, shelf: Shelf, wheel: Wheel) -> Bottles:
        traits = wine_traits(shelf, wheel)
        table = np.array([traits[name] for name in self._wine_columns], np.float32).T
        grapes, countries = shelf.grapes, shelf.countries
        own = [table[:, : len(self.wine_traits)], grapes[:, None] == self.grapes, countries[:, None] == self.countries]
        tastes = shelf.tastes.astype(np.float32)
        tastes[:, WEIGHT] += _BUBBLES * traits["sparkling"] * traits["dry"]
        homes = np.array([self._home([wine.country], wine.places, -2) for wine in shelf.wines])
        return Bottles(
            _evaluate(self._wine_formulas, table), np.hstack(own, dtype=np.float32), tastes, shelf.vectors, homes
        )

    def scores(self, dishes: Dishes, bottles: Bottles) -> Array:
        scores = (dishes.principles * self.weights[: len(self.principles)]) @ bottles.principles.T
        scores += dishes.features @ self.affinity @ bottles.features.T
        for term, values in self.other_terms(dishes, bottles):
            scores += self.weights[term] * values
        return np.asarray(scores)

    def terms(self, dish: Dishes, bottles: Bottles) -> Array:
        """For one dish, wines by the weighted terms. With what critics choose, they add up to the score."""
        terms = np.empty((len(bottles.tastes), len(self.weights)), np.float32)
        terms[:, : len(self.principles)] = dish.principles * bottles.principles
        for term, values in self.other_terms(dish, bottles):
            terms[:, term] = values[0]
        return np.asarray(terms * self.weights)

    def other_terms(self, dishes: Dishes, bottles: Bottles) -> Iterable[tuple[int, Array]]:
        """Those that are no product of a dish's trait and a wine's, each as dishes by wines."""
        for term, taste, sign in self._gaps:
            yield term, np.maximum(sign * (dishes.tastes[:, taste, None] - bottles.tastes[:, taste]) - _TOLERANCE, 0)
        yield len(self.principles), dishes.vectors @ bottles.vectors.T
        country, region = (dishes.homes[:, level, None] == bottles.homes[:, level] for level in range(2))
        yield len(self.principles) + 1, country + _REGION * region

    def origin(self, food: Food) -> str:
        name, share = next(iter(food.named.items()))
        return self.origins.get(name, "") if share > 0.5 else ""

    def _home(self, countries: Sequence[str], regions: Sequence[str], nowhere: int) -> list[int]:
        known = self._places
        return [next((known[name] for name in names if name in known), nowhere) for names in (countries, regions)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {place: number for number, place in enumerate([*self.homes.values(), *self.origins.values()])}

    @cached_property
    def _gaps(self) -> list[tuple[int, int, int]]:
        rows = enumerate(self.principles)
        return [(term, TASTES.index(row["food"]), GAPS[row["wine"]]) for term, row in rows if row["wine"] in GAPS]

    @cached_property
    def _food_columns(self) -> dict[str, int]:
        return _columns(self.food_features, self._formulas("food"))

    @cached_property
    def _wine_columns(self) -> dict[str, int]:
        return _columns(self.wine_traits, self._formulas("wine"))

    @cached_property
    def _food_formulas(self) -> Array:
        return _compile(self._formulas("food"), self._food_columns)

    @cached_property
    def _wine_formulas(self) -> Array:
        return _compile(self._formulas("wine"), self._wine_columns)

    def _formulas(self, side: str) -> list[Formula]:
        return [
            [[]] if row["wine"] in GAPS else formula(row["food" if side == "food" else "wine"])
            for row in self.principles
        ]


def formula(text: str) -> Formula:
    return [[trait.strip() for trait in choice.split("|")] for choice in text.split("&")]


def _columns(first: list[str], formulas: list[Formula]) -> dict[str, int]:
    named = (trait.lstrip("!") for each in formulas for choice in each for trait in choice)
    return {name: column for column, name in enumerate(dict.fromkeys([*first, *named]))}


def _compile(formulas: list[Formula], columns: dict[str, int]) -> Array:
    """Formulas by choices by traits, as columns of `_evaluate`'s wider table."""
    zero, one = 2 * len(columns), 2 * len(columns) + 1
    choices = [choice for each in formulas for choice in each]
    places = np.full((len(formulas), max(map(len, formulas), default=1), max([1, *map(len, choices)])), zero)
    for row, each in enumerate(formulas):
        places[row, len(each) :] = one
        for at, choice in enumerate(each):
            places[row, at, : len(choice)] = [
                columns[name.lstrip("!")] + len(columns) * (name[0] == "!") for name in choice
            ]
    return places


def _evaluate(formulas: Array, table: Array) -> Array:
    """`|` takes the greatest, `&` multiplies, and `!` takes from one."""
    wider = np.hstack([table, 1 - table, np.zeros((len(table), 1)), np.ones((len(table), 1))], dtype=np.float32)
    batches = (wider[start : start + _BATCH].T for start in range(0, len(wider), _BATCH))
    return np.vstack([batch[formulas].max(axis=2).prod(axis=1).T for batch in batches])
