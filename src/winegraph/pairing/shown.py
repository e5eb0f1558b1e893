"""What a person is shown of a dish, which is all that a reason may speak of."""

from typing import NamedTuple

from winegraph.food import Food

SHOWN = 7
"""How many of a dish's ingredients every view lists."""
MAIN = "main"
"""Stands for a dish's fresh meat or fish, or else its largest ingredient."""

_MARKED, _LIGHT = 0.55, 0.35
_CLEAR_METHOD = 0.7
_TASTES = {"weight": "hearty", "sweet": "sweet", "acid": "sharp", "salt": "salty", "piquant": "hot", "fat": "rich"}
_FAINT = {
    "sweet": (0.28, "sweetish", "slightly sweet"),
    "acid": (0.4, "tangy", "tangy"),
    "piquant": (0.33, "warm", "mildly hot"),
    "bitter": (0.35, "bitter", "bitter"),
}
"""Tastes that tell before they are marked: from what level, the word in the wording table, and the word shown."""
_TELLING, _TELLING_SEASONING = 0.12, 0.04
"""The share of a dish from which a food is worth a reason."""
_MOSTLY = 0.5
_SEASONINGS = frozenset(
    {"soft herb", "woody herb", "sweet spice", "savoury spice", "chilli", "citrus", "vinegar", "pickle", "olive"}
    | {"soy sauce", "fish sauce", "lemongrass", "ginger", "lime", "wasabi", "miso", "red wine", "barbecue sauce"}
)
_FRESH_MEATS = ("red meat", "white meat", "dark poultry", "white fish", "oily fish", "meaty fish", "shellfish")
_COUNTED = frozenset(
    "oyster mussel clam scallop prawn mushroom bean lentil chickpea pea vegetable olive nut almond walnut hazelnut "
    "peanut pecan caper noodle sardine snail rib date fig raisin sprout meatball chop herb morel prune".split()
)
"""Foods that are spoken of in the plural."""


class Shown(NamedTuple):
    words: frozenset[str]
    """All that is clearly so of the dish: its course, cooking, tastes, and the foods that tell in it.

    A family or a group that is half of it is there a second time, as in "mostly cheese".
    """
    foods: dict[str, str]
    """For `MAIN` and each ingredient, family and group that tells, the listed ingredient that a reason would name."""
    spoken: dict[str, str]
    """For each listed ingredient that can be tasted, what a sentence calls it: the person's own word, if any."""


def shown(food: Food) -> Shown:
    listed = list(food.shares)[:SHOWN]
    spoken = {name: _spoken(food, name) for name in listed if food.shares[name] >= _TELLING_SEASONING}
    telling = [
        name
        for name, share in (*food.shares.items(), *food.families.items())
        if share >= (_TELLING_SEASONING if name in _SEASONINGS else _TELLING)
    ]
    examples = {name: food.examples.get(name, name) for name in telling}
    meats = {examples[name] for name in _FRESH_MEATS if name in examples}
    examples[MAIN] = next((name for name in listed if name in meats), listed[0])
    words = {*telling, *methods(food), *character(food), "dessert" if food.course == "dessert" else "savoury"}
    words.update(f"mostly {name}" for name, share in food.families.items() if share >= _MOSTLY)
    words.update(word for taste, (least, word, _) in _FAINT.items() if getattr(food.taste, taste) >= least)
    return Shown(frozenset(words), {name: example for name, example in examples.items() if example in spoken}, spoken)


def methods(food: Food) -> tuple[str, ...]:
    """How the main part of a dish is cooked."""
    return tuple(method for method, weight in food.methods.items() if weight > _CLEAR_METHOD)


def character(food: Food) -> tuple[str, ...]:
    """The tastes that stand out in a dish, such as "hearty" and "mildly hot"."""
    words = ["light"] if food.taste.weight <= _LIGHT else []
    marked = [taste for taste in _TASTES if getattr(food.taste, taste) >= _MARKED]
    words += [_TASTES[taste] for taste in marked]
    for taste, (least, _, word) in _FAINT.items():
        if taste not in marked and getattr(food.taste, taste) >= least:
            words.append(word)
    return tuple(words)


def plural(name: str) -> str:
    """As a cook speaks of an ingredient: prawns and cherries, but beef."""
    if name.endswith(("berry", "cherry", "anchovy")):
        return f"{name.removesuffix('y')}ies"
    return f"{name}s" if name.rpartition(" ")[2] in _COUNTED else name


def _spoken(food: Food, name: str) -> str:
    return food.called.get(name) or food.own_words.get(name) or plural(name)
