"""Whether a plate is a dessert. A menu names the rhubarb and the custard, and leaves the sugar to the cook."""

from dataclasses import replace

from winegraph.food.food import Food
from winegraph.food.order import Item, Plate
from winegraph.food.pantry import PROTEINS, Pantry
from winegraph.taste import DESSERT, SWEET, Array, Taste

_SAVOURY = PROTEINS | {
    *("vegetable", "fungus", "pulse", "potato", "pasta", "noodle"),
    *("goat cheese", "soft cheese", "washed cheese", "melting cheese", "hard cheese", "blue cheese"),
}
_SEASONINGS = frozenset({"sauce", "pickle", "olive", "mustard"})
"""These are in no dessert either, but may be as sweet as one."""
_PUDDINGS = frozenset({"chocolate", "caramel", "cake", "custard", "confectionery"})
_WITH_FRUIT = frozenset({"cream", "milk", "sugar", "alcohol", "mascarpone", "cinnamon", "vanilla"})
"""With one of these, a fruit is a dessert."""
_WITH_CHOCOLATES = _PUDDINGS | {"ice cream", "coffee", "berry"}
_LEAST_IN_A_DESSERT = 0.68
_MOST_IN_A_SAVOURY = 0.5


def sugared(taste: Array, plate: Plate, pantry: Pantry) -> Array:
    """The tastes of a plate of several foods: sweet enough if it is a dessert, and not too sweet if it is savoury."""
    rows = [item.row for item in plate.items]
    if len(set(rows)) < 2 or any(change["effect"][SWEET] * strength < 0 for change, strength in plate.changes):
        return taste
    tags = frozenset().union(*map(pantry.tags, rows))
    dishes = [row for row in rows if pantry.entries[row]["kind"] != "ingredient"]
    sweet_dishes = [row for row in dishes if _is_sweet_dish(row, pantry)]
    has_pudding = bool(sweet_dishes or tags & _PUDDINGS)
    if tags & _SAVOURY:
        return taste if has_pudding else _with_sweetness(taste, min(taste[SWEET], _MOST_IN_A_SAVOURY))
    if tags & _SEASONINGS or dishes != sweet_dishes:
        return taste
    fruits = [row for row in rows[:2] if pantry.entries[row]["group"] == "fruit" and "citrus" not in pantry.tags(row)]
    if has_pudding or (fruits and tags & _WITH_FRUIT):
        return _with_sweetness(taste, max(taste[SWEET], _LEAST_IN_A_DESSERT))
    return taste


def with_sweet_truffles(plate: Plate, pantry: Pantry) -> Plate:
    """Among sweet things or with coffee, and with nothing savoury, a plain "truffle" is a chocolate."""
    truffles = {row for row, words in plate.called.items() if words in ("truffle", "truffles")}
    if not truffles or (chocolate := pantry.meaning(["ganache"])) is None:
        return plate
    others = [item.row for item in plate.items if item.row not in truffles]
    tags = frozenset().union(*map(pantry.tags, others))
    kinds = {pantry.entries[row]["kind"] for row in others}
    is_sweet = "dessert" in kinds or not tags.isdisjoint(_WITH_CHOCOLATES)
    if is_sweet and tags.isdisjoint(_SAVOURY | _SEASONINGS) and kinds <= {"ingredient", "dessert"}:
        sweet = Item(chocolate, pantry.entries[chocolate]["prominence"])
        plate.items = [sweet if item.row in truffles else item for item in plate.items]
    return plate


def as_dessert(food: Food) -> Food:
    """The food as a kitchen sends it out at the end of a meal."""
    taste = _with_sweetness(food.taste.array(), max(food.taste.sweet, _LEAST_IN_A_DESSERT))
    return replace(food, course="dessert", taste=Taste.of(taste))


def could_be_dessert(food: Food) -> bool:
    """Whether nothing on the plate is plainly savoury."""
    return (_SAVOURY | _SEASONINGS).isdisjoint(food.families)


def _is_sweet_dish(row: int, pantry: Pantry) -> bool:
    return pantry.entries[row]["kind"] == "dessert" or bool(pantry.tastes[row, SWEET] >= DESSERT)


def _with_sweetness(taste: Array, level: float) -> Array:
    changed = taste.copy()
    changed[SWEET] = level
    return changed
