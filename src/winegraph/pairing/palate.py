"""All that the sommelier's score depends on, as a model stores it, and the arithmetic of its terms.

Most terms are a number of the dish's times a number of the wine's, so each side is worked out once and a whole table of
scores is one product of matrices. The few that are not, such as a gap in body, are called joint terms.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple, TypedDict

import numpy as np

from winegraph.food import Food
from winegraph.pairing.aromas import Wheel
from winegraph.pairing.conditions import Condition, Facts, condition, fact_name
from winegraph.pairing.kin import borrowed
from winegraph.pairing.traits import Trait, Traits
from winegraph.taste import Array
from winegraph.wine import Catalogue, Shelf

_NOWHERE_DISH, _NOWHERE_WINE = -1, -2
"""The homes of a dish and of a wine that have none, which must not be equal."""
_KNEE = 2
"""How sharply the gain of a textbook match sets in."""
_SHARE_OF_ORIGIN = 0.5
"""A dish comes from a food's region if that food is more than this much of it."""
_SAUCE_COLOURS = {"red": "red", "port": "red", "white": "white"}
_NOTHING = partial(np.zeros, (0, 0), np.float32)


class Principle(TypedDict):
    """A condition on the dish times one on the wine; or else one condition on `both`, which compares their levels."""

    name: str
    part: str
    food: str
    wine: str
    both: str


class DishSide(NamedTuple):
    """Arrays with a row for each dish."""

    principles: Array
    features: Array
    vectors: Array
    homes: Array
    """A country and a region, as numbers, which are quicker to compare than names."""
    levels: dict[str, Array]
    sauces: list[tuple[str, str]]
    """The name and the kind of the wine that it is cooked with, if any."""

    @property
    def described(self) -> Array:
        """All by which one dish is like another."""
        return np.hstack([self.features, self.principles])


class WineSide(NamedTuple):
    """The same for wines."""

    principles: Array
    features: Array
    vectors: Array
    homes: Array
    names: Array
    colours: Array
    like_graded: Array
    """Its closeness to each graded style."""
    levels: dict[str, Array]

    def part(self, rows: Array) -> "WineSide":
        principles, features, vectors, homes, names, colours, like_graded = (table[rows] for table in self[:-1])
        levels = {name: column[rows] for name, column in self.levels.items()}
        return WineSide(principles, features, vectors, homes, names, colours, like_graded, levels)


@dataclass(frozen=True)
class Palate:
    principles: list[Principle]
    weights: Array
    """Of each principle, then of aroma, then of a wine from the dish's home."""
    definitions: list[Trait]
    aroma_kinds: dict[str, list[str]]
    """Traits that cut across the aroma wheel, by its categories and descriptors."""
    aroma_weights: list[float]
    """What a wine's first aroma adds to its traits, then its second, and so on."""
    proteins: list[str]
    """The groups of food that add up to the trait `protein`."""
    numbers: dict[str, float]
    """The rows of knowledge/palate.csv."""
    verdicts: dict[str, float]
    """The least suitability for each but "poor". Suitability is the log of a wine's odds against the best wines."""
    homes: dict[str, str]
    """The wine country of each cuisine that has one."""
    origins: dict[str, str]
    """The wine region of each food that comes from one."""
    food_features: list[str]
    wine_traits: list[str]
    grapes: list[str]
    countries: list[str]
    affinity: Array
    """What people choose: `food_features` and the foods' axes, by the wine's traits, grapes, countries and axes."""
    graph_foods: list[str]
    food_vectors: Array
    """The graph's vector of each of `graph_foods`, along a few principal axes. There are none in an older model."""
    wine_vectors: Array
    """The same for each wine of the catalogue."""
    catalogue_table: Array
    """The catalogue's `wine_table`, so that a first answer need not work it out. Empty in an older model."""
    dish_scales: Array = field(default_factory=_NOTHING)
    graded_dishes: Array = field(default_factory=_NOTHING)
    wine_scales: Array = field(default_factory=_NOTHING)
    graded_wines: Array = field(default_factory=_NOTHING)
    grade_weights: Array = field(default_factory=_NOTHING)
    """A kernel regression on the grades: what each feature is multiplied by, the graded dishes' and wines' features
    after that, and a weight for each such dish and wine. All are empty in a model that learned from no grades."""

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.definitions, self.aroma_kinds, self.aroma_weights, self.proteins, self.numbers)

    def dish_side(self, foods: Sequence[Food]) -> DishSide:
        facts = self.traits.of_foods(foods)
        homes = [self._home([self.homes.get(food.cuisine, "")], [self.origin(food)], _NOWHERE_DISH) for food in foods]
        traits = np.zeros((len(foods), len(self.food_features)), np.float32)
        for name, degrees in facts.items():
            for column in self._food_columns.get(name, ()):
                traits[:, column] = degrees
        return DishSide(
            _table([each.value(facts) for each in self._food_conditions], len(foods)),
            np.hstack([traits, [self.in_graph(food).sum(axis=0) for food in foods]], dtype=np.float32),
            np.array([food.vector for food in foods]),
            np.array(homes),
            self._levels(facts),
            [(food.sauce_wine, food.sauce_wine_kind) for food in foods],
        )

    def wine_side(self, shelf: Shelf, catalogue: Catalogue) -> WineSide:
        is_stored = shelf is catalogue.shelf and len(self.catalogue_table)
        table = self.catalogue_table if is_stored else self.wine_table(shelf, catalogue.wheel)
        widths = [len(self.principles), len(self.wine_traits), len(self._wine_levels)]
        principles, traits, levels, homes = map(np.ascontiguousarray, np.split(table, np.cumsum(widths), axis=1))
        marks = _marks(shelf.grapes, self.grapes), _marks(shelf.countries, self.countries)
        features = np.hstack([traits, *marks, borrowed(shelf, catalogue.shelf, self.wine_vectors)], dtype=np.float32)
        like_graded = features[:, :0]
        if self.grade_weights.size:
            like_graded = closeness(features * self.wine_scales, self.graded_wines.astype(np.float32))
        by_name = dict(zip(self._wine_levels, levels.T, strict=True))
        return WineSide(principles, features, shelf.vectors, homes, shelf.names, shelf.colours, like_graded, by_name)

    def wine_table(self, shelf: Shelf, wheel: Wheel) -> Array:
        """A row for each wine: its side of each principle, its traits, its levels and its home."""
        facts = self.traits.of_wines(shelf, wheel)
        columns = [condition(row["wine"]).value(facts) for row in self.principles]
        columns += [facts.get(fact_name(name), 0.0) for name in (*self.wine_traits, *self._wine_levels)]
        homes = [self._home([wine.country], wine.places, _NOWHERE_WINE) for wine in shelf.wines]
        return np.hstack([_table(columns, len(shelf)), homes], dtype=np.float32)

    def in_graph(self, food: Food) -> Array:
        """A row for each of a dish's ingredients: its vector times its share."""
        if not self.graph_foods:
            return np.zeros((0, 0), np.float32)
        shares = np.array(list(food.shares.values()), np.float32)
        return np.asarray(shares[:, None] * self.food_vectors[[self._graph_rows[name] for name in food.shares]])

    def joint(self, dishes: DishSide, wines: WineSide) -> Array:
        """`joint_terms` by dishes by wines, before their weights."""
        facts = {name: column[:, None] for name, column in dishes.levels.items()} | wines.levels
        if any(name for name, _ in dishes.sauces):
            facts["in_the_sauce"] = _in_the_sauces(dishes.sauces, wines)
        aroma = dishes.vectors @ wines.vectors.T
        country, region = (dishes.homes[:, level, None] == wines.homes[:, level] for level in range(2))
        gaps = [np.broadcast_to(each.value(facts), aroma.shape) for each in self._joint_conditions.values()]
        return np.array([*gaps, aroma, country + np.float32(self.numbers["same region"]) * region], np.float32)

    def by_craft(self, dishes: DishSide, wines: WineSide, joint: Array) -> Array:
        """Dishes by wines: the weighted terms, and what the grades of like dishes and wines add to them."""
        weights = self.weights[: len(self.principles)] * self._is_product
        products = (dishes.principles * weights) @ wines.principles.T
        graded = self.like_graded(dishes) @ self._grade_weights @ wines.like_graded.T
        return np.asarray(products + np.tensordot(self.weights[self.joint_terms], joint, 1) + graded)

    def like_graded(self, dishes: DishSide) -> Array:
        """The closeness of each dish to each graded one."""
        if not self.grade_weights.size:
            return dishes.features[:, :0]
        return closeness(dishes.described * self.dish_scales, self._graded_dishes)

    def by_people(self, dishes: DishSide, wines: WineSide) -> Array:
        """Dishes by wines: the learned terms added up."""
        return np.asarray(dishes.features @ self.pulls @ wines.features.T)

    def textbook(self, shortfall: Array) -> Array:
        """What a wine gains if `by_craft` it falls little short of the best wines for the dish.

        People's choices tell good matches from bad ones well, but among the very best their noise would decide.
        """
        lead = self.numbers["textbook reach"] - shortfall
        return np.asarray(self.numbers["textbook"] * np.logaddexp(0, _KNEE * lead) / _KNEE)

    def weighted(self, products: Array, joint: Array) -> Array:
        """The value of each of `names`, from the principles' products and the joint terms of one dish and wine."""
        values = np.zeros(len(self.weights), np.float32)
        values[: len(products)] = products
        values[self.joint_terms] = joint
        return np.asarray(values * self.weights)

    def origin(self, food: Food) -> str:
        """The wine region that a dish comes from, if any."""
        name, share = next(iter(food.named.items()))
        return self.origins.get(name, "") if share > _SHARE_OF_ORIGIN else ""

    @cached_property
    def pulls(self) -> Array:
        """`affinity`, which may be stored in half precision, ready for arithmetic."""
        return np.asarray(self.affinity, np.float32)

    @cached_property
    def _grade_weights(self) -> Array:
        return np.asarray(self.grade_weights, np.float32)

    @cached_property
    def _graded_dishes(self) -> Array:
        return np.asarray(self.graded_dishes, np.float32)

    @cached_property
    def names(self) -> list[str]:
        """Of the weighted terms."""
        return [*(row["name"] for row in self.principles), "aroma", "a shared home"]

    @cached_property
    def kinds(self) -> list[str]:
        return [*("gap" if row["both"] else "principle" for row in self.principles), "aroma", "home"]

    @cached_property
    def principle_named(self) -> dict[str, Principle]:
        return dict(zip(self.names, self.principles, strict=False))

    @cached_property
    def joint_terms(self) -> list[int]:
        """Positions in `names`."""
        return [*self._joint_conditions, len(self.principles), len(self.principles) + 1]

    @cached_property
    def _graph_rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.graph_foods)}

    def _home(self, countries: Sequence[str], regions: Sequence[str], nowhere: int) -> list[int]:
        known = self._places
        return [next((known[name] for name in names if name in known), nowhere) for names in (countries, regions)]

    def _levels(self, facts: Facts) -> dict[str, Array]:
        """Those of the facts that the joint conditions speak of."""
        return {name: np.array(facts[name], np.float32, ndmin=1) for name in self._level_names if name in facts}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {place: number for number, place in enumerate([*self.homes.values(), *self.origins.values()])}

    @cached_property
    def _food_columns(self) -> dict[str, list[int]]:
        """By a fact's name. An older model may have two spellings of one."""
        columns: dict[str, list[int]] = {}
        for column, name in enumerate(self.food_features):
            columns.setdefault(fact_name(name), []).append(column)
        return columns

    @cached_property
    def _food_conditions(self) -> list[Condition]:
        return [condition(row["food"]) for row in self.principles]

    @cached_property
    def _joint_conditions(self) -> dict[int, Condition]:
        return {at: condition(row["both"]) for at, row in enumerate(self.principles) if row["both"]}

    @cached_property
    def _level_names(self) -> set[str]:
        return {name for each in self._joint_conditions.values() for name in each.names}

    @cached_property
    def _wine_levels(self) -> list[str]:
        return sorted(name for name in self._level_names if name.startswith("wine."))

    @cached_property
    def _is_product(self) -> Array:
        return np.array([not row["both"] for row in self.principles], bool)


def closeness(these: Array, those: Array) -> Array:
    """From each of these rows to each of those: 1 if they are the same, falling towards 0 with their distance."""
    own, theirs = (np.einsum("ij,ij->i", rows, rows) for rows in (these, those))
    return np.asarray(np.exp(2 * these @ those.T - own[:, None] - theirs))


def has_sauces_colour(kind: str, colour: str) -> bool:
    """Whether a wine of this colour could be the one in a sauce that is made with this kind of wine."""
    return colour == _SAUCE_COLOURS.get(kind, colour)


def _in_the_sauces(sauces: Sequence[tuple[str, str]], wines: WineSide) -> Array:
    """Sauces by wines: whether the wine has the colour of the sauce's wine, and its name as a grape, style or place."""
    rows, pairs = {}, list(zip(wines.names.tolist(), wines.colours.tolist(), strict=True))
    for sauce, kind in set(sauces):
        pattern = re.compile(rf"\b{re.escape(sauce)}\b")
        rows[sauce, kind] = [
            bool(sauce and has_sauces_colour(kind, colour) and pattern.search(name)) for name, colour in pairs
        ]
    return np.array([rows[sauce] for sauce in sauces], np.float32)


def _table(columns: Sequence[Array | float], rows: int) -> Array:
    """The columns side by side, where a single number stands for a whole column."""
    table = np.empty((len(columns), rows), np.float32)
    for at, column in enumerate(columns):
        table[at] = column
    return table.T


def _marks(names: Array, known: Sequence[str]) -> Array:
    """A row for each name, which is true in the column of that name if it is known."""
    columns = {name: column for column, name in enumerate(known)}
    return np.asarray(np.array([columns.get(name, -1) for name in names.tolist()])[:, None] == np.arange(len(known)))
