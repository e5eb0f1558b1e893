"""What the recipes say of dishes: their typical ingredients, and names that knowledge/ lacks."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import polars as pl

from winegraph.food import Pantry, read_dish
from winegraph.food.pantry import Entry
from winegraph.taste import DESSERT, SWEET, Array
from winegraph.text import words
from winegraph.train import inputs
from winegraph.train.inputs import Paths
from winegraph.train.pantry import PROMINENCE, add_names, known_pantry
from winegraph.vectors import best, unit

_MIN_RECIPES = 5
_MIN_NAMESAKES = 3
_DRINK = 0.15
"""With a greater share of drinks, a recipe is for a cocktail."""
_PARTS = 8
_TRUST = 0.3
"""The share of a known dish's ingredients that its recipes decide."""
_TYPICAL = 0.4
"""An ingredient is typical of a dish if this many of its recipes have it."""
_TELLING = 12
"""A new name needs a typical ingredient that its recipes have this many times as often as others do."""
_NEIGHBOURS = 5


def learn_dishes(recipes: Paths) -> Pantry:
    return _with_recipes(known_pantry(), inputs.read_recipes(recipes)) if recipes else known_pantry()


def _with_recipes(pantry: Pantry, recipes: pl.DataFrame) -> Pantry:
    by_dish, by_title, overall = _gather(pantry, recipes)
    entries, tastes = list(pantry.entries), list(pantry.tastes)
    for row, made in by_dish.items():
        if len(made) >= _MIN_RECIPES and entries[row]["kind"] in ("main", "starter", "dessert", "side"):
            entries[row] = _refined(entries[row], _parts(made, overall, pantry), pantry)
    dishes = [row for row, made in by_dish.items() if len(made) >= _MIN_RECIPES]
    learned = replace(pantry, entries=entries, phrases=dict(pantry.phrases), plurals=dict(pantry.plurals))
    if len(dishes) < _NEIGHBOURS:
        return learned
    known = unit(np.array([_signature(by_dish[row], overall) for row in dishes]))
    for title, made in sorted(by_title.items()):
        if len(made) >= _MIN_NAMESAKES and _is_one_dish(made, overall):
            parts = _parts(made, overall, pantry)
            if sum(share for row, share in parts.items() if entries[row]["group"] == "drink") > _DRINK:
                continue
            likeness = known @ unit(_signature(made, overall))
            nearest = best(likeness, _NEIGHBOURS)
            taste = np.average(pantry.tastes[[dishes[each] for each in nearest]], 0, likeness[nearest] ** 6 + 1e-9)
            add_names(learned, [title], len(entries))
            entries.append(_new_dish(title, parts, taste, pantry))
            tastes.append(taste)
    return replace(learned, tastes=np.array(tastes, np.float32))


def _gather(
    pantry: Pantry, recipes: pl.DataFrame
) -> tuple[dict[int, list[set[int]]], dict[str, list[set[int]]], Array]:
    """The ingredients of each recipe, by its dish, or by its title if that ends in an unknown word."""

    @cache
    def ingredient(line: str) -> int | None:
        items = read_dish(line, pantry, mend=False).items
        return next((item.row for item in items if pantry.entries[item.row]["kind"] == "ingredient"), None)

    by_dish, by_title, overall = defaultdict(list), defaultdict(list), np.ones(len(pantry.entries))
    bare = pl.element().str.replace_all(r"\([^)]*\)|,.*|[\d/]+", "").str.strip_chars()
    heads = pl.col("title").str.to_lowercase().str.replace(r"\s*(\(| with | in | on | i+$).*", "")
    for title, lines in recipes.select(heads, pl.col("ingredients").list.eval(bare)).iter_rows():
        made = {row for line in lines if (row := ingredient(line)) is not None}
        overall[list(made)] += 1
        order = read_dish(title, pantry, mend=False)
        for item in order.items:
            if pantry.entries[item.row]["parts"]:
                by_dish[item.row].append(made)
        if order.unknown and (name := " ".join(words(title))).endswith(order.unknown[-1]):
            by_title[name].append(made)
    return by_dish, by_title, overall / max(recipes.height, 1)


def _frequencies(made: list[set[int]], size: int) -> Array:
    return np.bincount([row for recipe in made for row in recipe], minlength=size) / len(made)


def _signature(made: list[set[int]], overall: Array) -> Array:
    return np.asarray(_frequencies(made, len(overall)) * np.log(1 + 1 / overall))


def _is_one_dish(made: list[set[int]], overall: Array) -> bool:
    """Recipes for "snickerdoodles" agree with each other. Recipes for a "delight" do not."""
    often = _frequencies(made, len(overall))
    return bool((often >= 0.6).sum() >= 3 and ((often >= 0.6) & (often >= _TELLING * overall)).any())


def _parts(made: list[set[int]], overall: Array, pantry: Pantry) -> dict[int, float]:
    often = _frequencies(made, len(overall))
    prominence = np.array([entry["prominence"] for entry in pantry.entries])
    weights = (often >= _TYPICAL) * (prominence > 0.05) * often * prominence * np.log(1 + often / overall)
    rows = [row for row in best(weights, _PARTS) if weights[row] > 0]
    return {row: float(weights[row] / weights[rows].sum()) for row in rows}


def _refined(entry: Entry, typical: dict[int, float], pantry: Pantry) -> Entry:
    """Recipes add to a dish's ingredients, but no meat or fish: the minced beef of some goulashes is its beef."""
    parts = defaultdict(float, {row: share * (1 - _TRUST) for row, share in entry["parts"]})
    meats = {pantry.entries[row]["family"]: row for row, _ in reversed(entry["parts"]) if pantry.is_meat_or_fish(row)}
    for row, share in typical.items():
        food = pantry.entries[row]
        if row in parts or not food["animal"] or (entry["animal"] and not pantry.is_meat_or_fish(row)):
            parts[row] += share * _TRUST
        elif food["family"] in meats:
            parts[meats[food["family"]]] += share * _TRUST
    largest_first, whole = sorted(parts.items(), key=lambda part: -part[1]), sum(parts.values())
    return entry | {"parts": [(row, round(share / whole, 3)) for row, share in largest_first]}


def _new_dish(name: str, parts: dict[int, float], taste: Array, pantry: Pantry) -> Entry:
    kind = "dessert" if taste[SWEET] >= DESSERT else "main"
    return Entry(
        name=name,
        kind=kind,
        family="",
        group="",
        cuisine="",
        method="",
        prominence=PROMINENCE[kind],
        animal=any(pantry.entries[row]["animal"] for row in parts),
        parts=[(row, round(share, 3)) for row, share in parts.items()],
        aromas=[],
        standing=0,
    )
