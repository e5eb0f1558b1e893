"""What a person is shown of a dish, which is all that a reason may speak of."""

import re
from math import log2
from typing import NamedTuple

from winegraph.food import Food
from winegraph.text import fold

SHOWN = 7
"""How many of a dish's ingredients every view lists."""
MAIN = "main"
"""Stands for a dish's fresh meat or fish, or else its largest ingredient."""
NAMELESS = "dish"
"""What a sentence calls a dish that has no one name."""
MOST_PROMINENT = 2.0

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
"""The share of a dish from which a food is worth a reason. One that was written needs no more than a seasoning."""
_NAMING = 0.6
"""The part of a plate's named dishes from which one gives its name to the whole."""
_TRIMMINGS = re.compile(r"[,+&(]| (?:with|and|on|in) ", re.IGNORECASE)
_SHORT_NAME = re.compile(r"(?!(an?|the|some|my|our|i|we) )\w+( \w+){0,2}", re.IGNORECASE)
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

    A family or a group that is half of it is there a second time, as in "mostly cheese". The kind of wine in
    its sauce is there as in "made with sherry".
    """
    foods: dict[str, str]
    """For `MAIN` and each ingredient, family and group that tells, the listed ingredient that stands for it."""
    spoken: dict[str, str]
    """For each listed ingredient that a sentence may name, what it is called: the person's own word, if any."""
    prominence: dict[str, float]
    """For each of `foods`, how many times its share could be halved and still tell, up to `MOST_PROMINENT`.

    A food that was written gets one more.
    """
    name: str
    """The dish's own name, if the text has one, or else `NAMELESS`."""


def shown(food: Food, *, printed: bool = False) -> Shown:
    """Only a food that was written or that defines the dish may be named; with `printed`, only one that was written."""
    listed = [name for name in list(food.shares)[:SHOWN] if food.shares[name] >= _TELLING_SEASONING]
    nameable = food.written if printed else food.written | food.defining
    prominence, examples = {}, {}
    for name, share in (*food.shares.items(), *food.families.items()):
        example = food.examples.get(name, name)
        least = _TELLING_SEASONING if _is_seasoning(name, food) else _TELLING
        is_written = example in food.written
        if share >= (_TELLING_SEASONING if is_written else least):
            prominence[name], examples[name] = min(log2(share / least), MOST_PROMINENT) + is_written, example
    words = {*examples, *methods(food), *character(food), "dessert" if food.course == "dessert" else "savoury"}
    words.update(f"mostly {name}" for name, share in food.families.items() if share >= _MOSTLY)
    words.update(word for taste, (least, word, _) in _FAINT.items() if getattr(food.taste, taste) >= least)
    if food.sauce_wine and (not printed or fold(food.sauce_wine) in fold(food.name)):
        words.add(f"made with {food.sauce_wine_kind}")
    # A dish may be called spicy for a seasoning that is only usual, but not earthy for such mushrooms.
    certain = [name for name in listed if name not in food.assumed or _is_seasoning(name, food)]
    foods = {name: example for name, example in examples.items() if example in certain}
    meats = {examples[name] for name in _FRESH_MEATS if name in examples}
    foods[MAIN] = next((name for name in listed if name in meats), next(iter(food.shares)))
    return Shown(
        words=frozenset(words),
        foods=foods,
        spoken={name: _spoken(food, name) for name in listed if name in nameable},
        prominence=prominence | {MAIN: MOST_PROMINENT},
        name=_name(food),
    )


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


def as_cooks_say(name: str) -> str:
    """As a cook speaks of an ingredient: prawns and cherries, but beef."""
    if name.endswith(("berry", "cherry", "anchovy")):
        return f"{name.removesuffix('y')}ies"
    return f"{name}s" if name.rpartition(" ")[2] in _COUNTED else name


def _is_seasoning(name: str, food: Food) -> bool:
    return name in _SEASONINGS or any(food.examples.get(family) == name for family in _SEASONINGS)


def _name(food: Food) -> str:
    """The text's words for the dish that it begins with, unless other dishes on the plate outweigh that."""
    dishes = {name: share for name, share in food.named.items() if name not in food.shares and name != food.cuisine}
    name = next(iter(dishes), "")
    if not name or dishes[name] < _NAMING * sum(dishes.values()):
        return NAMELESS
    text = food.name.lower() if food.name.isupper() else food.name
    head = _TRIMMINGS.split(text)[0].strip()
    if (typed := re.search(rf"\b{re.escape(name)}(e?s)?\b", text, re.IGNORECASE)) and typed.start() < len(head):
        return typed[0]
    is_variant = _SHORT_NAME.fullmatch(head) and fold(head).endswith(fold(name).rpartition(" ")[2])
    return head if is_variant and not food.unknown else NAMELESS


def _spoken(food: Food, name: str) -> str:
    return food.called.get(name) or food.own_words.get(name) or as_cooks_say(name)
