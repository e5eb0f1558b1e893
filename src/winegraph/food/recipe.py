"""From a recipe to the foods on its plate, each counting by its quantity."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from winegraph import knowledge
from winegraph.errors import BadInput, NotUnderstood
from winegraph.food.order import Item, Order, Plate
from winegraph.food.pantry import Pantry
from winegraph.food.reading import read_dish
from winegraph.text import STOP_WORDS, fold, numberless, stem, words

MAX_INGREDIENTS = 300

_BATCH = 1_300
"""Grams of food in the recipe that the usual amounts are for."""
_GROWTH = 0.6
_FLOUR = 0.2
_FOREIGN = 0.3
_QUANTITY = re.compile(r"(?:(\d{1,5}) )?(\d{1,5})/([1-9]\d?)|\d{1,5}(?:[.,]\d+)?|\b(?:an?|one|two|three|four|half)\b")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "half": 0.5}
# The first that the directions mention is the dish's method: an onion is fried on the way to most stews.
_METHODS = {
    "fried": r"deep[- ]fr|oil to 3[5-7]\d",
    "barbecued": r"barbecue(?! sauce)|smoker",
    "grilled": r"\b(grill|broil)",
    "braised": r"\bbrais|slow cooker",
    "roasted": r"\broast(?!ed)",
    "poached": r"\bpoach",
    "steamed": r"\bsteam(er)?\b",
    "baked": r"\bbake\b",
    "sauteed": r"\b(saute|sear|fry)\b",
}


@dataclass(frozen=True)
class Recipe:
    title: str
    ingredients: tuple[str, ...]
    directions: str


def order_of(recipe: Recipe, pantry: Pantry) -> Order:
    if len(recipe.ingredients) > MAX_INGREDIENTS:
        raise BadInput(
            f"A recipe may have at most {MAX_INGREDIENTS} ingredients, and this has {len(recipe.ingredients):,}."
        )
    _check_language(recipe, pantry)
    lines = {line: _ingredient(line[:300], pantry) for line in recipe.ingredients}
    grams = [(row, _grams(line[:300], row, pantry)) for line in recipe.ingredients if (row := lines[line]) is not None]
    if not grams:
        raise NotUnderstood("I know none of that recipe's ingredients.")
    # A recipe for twelve tastes like the same for two. Water and stock are left out of its size.
    size = sum(
        amount for row, amount in grams if pantry.entries[row]["family"] != "stock" and pantry.names[row] != "water"
    )
    scale = _BATCH / max(size, 1)
    items = [
        Item(row, _prominence(row, pantry) * min(amount * scale / _amounts(row, pantry)[0], 15) ** _GROWTH)
        for row, amount in grams
    ]

    title = read_dish(recipe.title[:300], pantry, mend=False).plates
    plate = Plate(
        items=[Item(row, weight * 0.7) for each in title for row, weight in each.items] + items,
        changes=[change for each in title for change in each.changes],
        listed=True,
    )
    directions = fold(recipe.directions)
    method = next((name for name, verbs in _METHODS.items() if re.search(verbs, directions)), None)
    if method and not any(modifier["role"] == "method" for modifier, _ in plate.changes):
        plate.changes += [(modifier, 0.9) for modifier in pantry.modifiers if modifier["name"] == method]
    return Order(
        [plate], unknown=tuple(line[:60] for line, row in lines.items() if row is None and not line.endswith(":"))
    )


def _prominence(row: int, pantry: Pantry) -> float:
    """Flour says nothing in a dish's name, but by the cupful it dilutes all the rest."""
    return _FLOUR if pantry.names[row] == "flour" else pantry.entries[row]["prominence"]


def _check_language(recipe: Recipe, pantry: Pantry) -> None:
    spelt = [word for word in words(" ".join([*recipe.ingredients, recipe.directions])) if len(word) > 2][:2000]
    known = {*pantry.spellings, *_measures()}
    strange = sum(
        word not in STOP_WORDS
        and stem(word) not in pantry.spelt_right
        and known.isdisjoint({word, numberless(word), word[:-1]})
        for word in spelt
    )
    if strange > _FOREIGN * len(spelt) and sum(word in STOP_WORDS for word in spelt) < 0.1 * len(spelt):
        raise BadInput("That recipe does not seem to be in English, the one language I read. Type the dish's name.")


def _ingredient(line: str, pantry: Pantry) -> int | None:
    bare = " ".join(word for word in words(re.sub(r"\(.*?\)", "", line)) if word not in ("can", "glass", "drop"))
    items = [item for plate in read_dish(bare, pantry, mend=False).plates[:1] for item in plate.items]
    plain = [item.row for item in items if pantry.entries[item.row]["kind"] not in ("cuisine", "occasion")]
    # In "burger seasoning" and "pie crust" it is an ingredient that is meant, if any is named.
    return next(
        (row for row in plain if not pantry.entries[row]["parts"]),
        plain[0] if plain and "seasoning" not in bare else None,
    )


def _grams(line: str, row: int, pantry: Pantry) -> float:
    spaced = "".join(f" {sign}" if "FRACTION" in unicodedata.name(sign, "") else sign for sign in line)
    text = " ".join(fold(re.sub(r"\([$€£].*?\)", "", spaced)).split())
    usual, piece = _amounts(row, pantry)
    found = _QUANTITY.search(text)
    count = _number(found) if found else 1
    # "2 (14 ounce) cans" and "2 x 400g tins"
    if (
        found
        and (each := re.match(r" ?(?:\(|x ?)(\d+(?:\.\d+)?)[ -]?([a-z]+)", text[found.end() :]))
        and numberless(each[2]) in _measures()
    ):
        return max(count * float(each[1]) * _measures()[numberless(each[2])], 0.1)
    following = words(text[found.end() :] if found else text)[:3]
    if unit := next((_measures()[word] for word in map(numberless, following) if word in _measures()), None):
        return max(count * unit, 0.1)
    if not found or re.search(r"to (taste|serve)|garnish|dusting", text[: found.start()]):
        return usual / 4
    return max(count * piece, 0.1)


def _number(found: re.Match[str]) -> float:
    if found[3]:
        return int(found[1] or 0) + int(found[2]) / int(found[3])
    return (
        float(re.sub(r",(?=\d{3}$)", "", found[0]).replace(",", "."))
        if found[0][0].isdigit()
        else _NUMBERS.get(found[0], 1)
    )


def _amounts(row: int, pantry: Pantry) -> tuple[float, float]:
    """The grams that a recipe usually has of it, and the grams of one piece."""
    entry, table = pantry.entries[row], _amounts_table()
    return next(
        (table[tag] for tag in (entry["family"], entry["group"], *pantry.tags(row) & {"protein"}) if tag in table),
        (400, 100),
    )


@cache
def _amounts_table() -> dict[str, tuple[float, float]]:
    return {row["of"]: (float(row["usual"]), float(row["piece"])) for row in knowledge.table("amounts")}


@cache
def _measures() -> dict[str, float]:
    return {
        numberless(name): float(row["grams"]) for row in knowledge.table("measures") for name in knowledge.names(row)
    }
