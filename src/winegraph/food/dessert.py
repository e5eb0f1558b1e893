"""Whether a plate is a dessert. A menu names the rhubarb and the custard, and leaves the sugar to the cook."""

from dataclasses import replace

from winegraph.food.food import Food
from winegraph.food.order import Plate
from winegraph.food.pantry import Pantry
from winegraph.food.vocabulary import tags_for
from winegraph.taste import DESSERT, SWEET, Array

_LEAST_IN_A_DESSERT = 0.68
_MOST_IN_A_SAVOURY = 0.5


def sweetness(taste: Array, plate: Plate, pantry: Pantry) -> float:
    """That of a plate of several foods: enough if it is a dessert, and not too much if it is savoury."""
    rows, sweet = [item.row for item in plate.items], float(taste[SWEET])
    if len(set(rows)) < 2 or any(change["effect"][SWEET] * strength < 0 for change, strength in plate.changes):
        return sweet
    tags = frozenset().union(*map(pantry.tags, rows))
    dishes = [row for row in rows if pantry.entries[row]["kind"] != "ingredient"]
    are_sweet = [pantry.entries[row]["kind"] == "dessert" or pantry.tastes[row, SWEET] >= DESSERT for row in dishes]
    has_pudding = any(are_sweet) or bool(tags & tags_for("pudding"))
    if tags & tags_for("never in a dessert"):
        return sweet if has_pudding else min(sweet, _MOST_IN_A_SAVOURY)
    if tags & tags_for("savoury seasoning") or not all(are_sweet):
        return sweet
    fruits = [row for row in rows[:2] if pantry.entries[row]["group"] == "fruit" and "citrus" not in pantry.tags(row)]
    is_dessert = has_pudding or (fruits and tags & tags_for("makes a dessert of fruit"))
    return max(sweet, _LEAST_IN_A_DESSERT) if is_dessert else sweet


def as_dessert(food: Food) -> Food:
    """The food as a kitchen sends it out at the end of a meal."""
    taste = replace(food.taste, sweet=max(food.taste.sweet, _LEAST_IN_A_DESSERT))
    return replace(food, course="dessert", taste=taste)


def could_be_dessert(food: Food) -> bool:
    """Whether nothing on the plate is plainly savoury."""
    return (tags_for("never in a dessert") | tags_for("savoury seasoning")).isdisjoint(food.families)
