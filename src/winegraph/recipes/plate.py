"""From a recipe to the foods on its plate, each counting by its quantity."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.food.doubt import not_known
from winegraph.food.order import Item, Order, Plate
from winegraph.food.pantry import Pantry
from winegraph.food.reading import read_dish
from winegraph.food.tokens import Translator
from winegraph.recipes.ingredients import foods_of, in_english, mended_foods_of
from winegraph.recipes.measuring import Measured, measured
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.vocabulary import phrase_of, start_of
from winegraph.recipes.wineless import is_drink, why_no_wine
from winegraph.text import fold
from winegraph.text.doubt import LIKELY

MAX_INGREDIENTS = 300

_LONGEST_LINE = 300
_LONGEST_SHOWN = 60
_BATCH = 1_300
"""Grams of food in the recipe that the usual amounts are for."""
_GROWTH, _MOST_HELPINGS = 0.6, 15
"""A food counts by this power of how many times its usual amount the recipe has, up to so many times."""
_FLOUR = 0.2
_TITLE, _METHOD = 0.7, 0.9
"""The weights of a food in the title, and of a method in the directions."""
_UNMEASURED = 0.25
"""The part of its usual amount that a side ingredient has if the line gives none."""
_TRACE = 0.1
_UNKNOWN_FOOD = (400, 100)
_FEWEST_KNOWN = 0.3
"""With a smaller share of its lines understood, a recipe is refused."""
_MAIN_LINE = 0.5
"""An unknown line may be the main thing if it weighs this much of the heaviest that is known."""
_NO_METHOD = re.compile(start_of("no method"))
_PEPPER_AS_SPICE = re.compile(r"corn|black|white|ground|cracked")
_BARE_CUT = re.compile(rf"(?:(?:boneless|skinless|fresh|large|small|thick),? )*{phrase_of('cuts')}(?: ?[,(].*)?")
_HOT_OIL = re.compile(r"oil to 3[5-7]\d")


class _Line(NamedTuple):
    text: str
    amount: Measured
    rows: list[int]


def order_of(recipe: Recipe, pantry: Pantry, translator: Translator | None = None) -> Order:
    """The recipe as one plate. It is refused if too little of it is understood, or if it needs no wine."""
    texts = [*recipe.ingredients, *recipe.mentions]
    if len(texts) > MAX_INGREDIENTS:
        raise BadInput(f"A recipe may have at most {MAX_INGREDIENTS} ingredients, and this has {len(texts):,}.")
    amounts = [measured(text[:_LONGEST_LINE]) for text in texts]
    written = [recipe.title[:_LONGEST_LINE], *(amount.name for amount in amounts)]
    (title, *names), doubt = in_english(written, pantry, translator)
    lines = []
    for text, amount, name in zip(texts, amounts, names, strict=True):
        rows = _rows(name, amount, pantry)
        if not rows and text in recipe.ingredients:
            rows, slips = mended_foods_of(name, pantry)
            doubt = doubt.joined(slips)
        lines.append(_Line(text, amount, rows))
    lines = _with_meat_of_title(lines, title, pantry)
    listed, mentions = lines[: len(recipe.ingredients)], lines[len(recipe.ingredients) :]
    unknown = [line for line in listed if not line.rows]
    grams = _weighed(listed, mentions, pantry)
    if not grams or len(listed) - len(unknown) < _FEWEST_KNOWN * len(listed):
        raise BadInput(
            "I know too few of that recipe's ingredients. I read English, French, Italian, Spanish, German and "
            "Portuguese. Type the dish's name."
        )

    plate = _plate(title, grams, fold(recipe.directions), pantry)
    # The wine in the pot is told by its own name, such as "vin jaune".
    plate.called = {row: line.amount.name for line in listed for row in line.rows if "alcohol" in pantry.tags(row)}
    main = _unknown_main(unknown, grams, pantry)
    names_a_dish = any(pantry.entries[item.row]["parts"] for item in plate.items if item.row not in grams)
    if is_drink(recipe, grams, names_a_dish, pantry, knows_main=not main):
        raise BadInput("That is a drink, so it needs no wine.")
    if not main and (message := why_no_wine(recipe.title[:_LONGEST_LINE], grams, pantry)):
        raise BadInput(message)
    shown = tuple(dict.fromkeys(line.text[:_LONGEST_SHOWN] for line in unknown))
    doubt = recipe.doubt.joined(doubt)
    if main:
        doubt = not_known([main]).joined(doubt)
    return Order([plate], shown, doubt.at_most(LIKELY) if unknown else doubt, unused=recipe.unused)


def _rows(name: str, amount: Measured, pantry: Pantry) -> list[int]:
    """A pepper that is counted, and not spooned, is the vegetable."""
    rows = foods_of(fold(name), pantry)
    if amount.pieces and [pantry.names[row] for row in rows] == ["black pepper"] and not _PEPPER_AS_SPICE.search(name):
        return foods_of("bell pepper", pantry) or rows
    return rows


def _with_meat_of_title(lines: list[_Line], title: str, pantry: Pantry) -> list[_Line]:
    """A cut that names no animal is of the title's, if no other line has that: "4 steaks" under "Tuna steaks"."""
    cut = next((line for line in lines if _BARE_CUT.fullmatch(line.amount.name)), None)
    if cut is None:
        return lines
    meats = list(filter(pantry.is_meat_or_fish, foods_of(fold(title), pantry) or pantry.foods_in(title)))
    others = {pantry.entries[row]["family"] for line in lines if line is not cut for row in line.rows}
    rows = cut.rows
    if meats and pantry.entries[meats[0]]["family"] not in others:
        rows = meats[:1]
    elif cut.amount.pieces and not any(map(pantry.is_protein, rows)):  # Nobody counts pine nuts: "12 pignons".
        rows = []
    return [line._replace(rows=rows) if line is cut else line for line in lines]


def _weighed(listed: list[_Line], mentions: list[_Line], pantry: Pantry) -> dict[int, float]:
    """The grams of each food, by its row."""
    grams = defaultdict[int, float](float)
    for line in listed:
        for row in line.rows:
            grams[row] += _grams(line, row, pantry) / len(line.rows)
    for line in mentions:
        for row in line.rows:
            # "The meat" and "the lamb" are the lamb shoulder that is already there.
            name, family = pantry.names[row], pantry.entries[row]["family"]
            is_there = any(name in pantry.tags(each) or pantry.covers(row, each) for each in grams)
            if not is_there and family and not pantry.entries[row]["parts"]:
                grams[row] = _grams(line, row, pantry)
    return dict(grams)


def _grams(line: _Line, row: int | None, pantry: Pantry) -> float:
    usual, piece = _UNKNOWN_FOOD if row is None else _amounts(row, pantry)
    if line.amount.grams is not None:
        return max(line.amount.grams, _TRACE)
    if line.amount.pieces is not None:
        return max(line.amount.pieces * piece, _TRACE)
    is_main = row is not None and pantry.is_protein(row)
    return usual if is_main and not re.search(phrase_of("to taste"), fold(line.text)) else usual * _UNMEASURED


def _unknown_main(unknown: list[_Line], grams: dict[int, float], pantry: Pantry) -> str:
    """The heaviest line that was not understood, if it has an amount and could be what the dish is made of."""
    weights = {line.text: _grams(line, None, pantry) for line in unknown if line.amount.grams or line.amount.pieces}
    if not weights:
        return ""
    heaviest = max(weights, key=weights.__getitem__)
    mains = [amount for row, amount in grams.items() if pantry.is_protein(row)]
    solids = [amount for row, amount in grams.items() if not pantry.is_a(row, "thin")]
    rival = max(mains) if mains else _MAIN_LINE * max(solids, default=0)
    return heaviest if weights[heaviest] >= rival else ""


def _plate(title: str, grams: dict[int, float], directions: str, pantry: Pantry) -> Plate:
    # A recipe for twelve tastes like the same for two. Water and stock are left out of its size.
    scale = _BATCH / max(sum(amount for row, amount in grams.items() if not pantry.is_a(row, "thin")), 1)
    named = read_dish(title, pantry, mend=False)
    plate = Plate(
        items=[Item(item.row, item.weight * _TITLE) for item in named.items],
        # "Creamy" in a title changes the taste, but adds no cream that the list lacks.
        changes=[(change | {"adds": None}, strength) for each in named.plates for change, strength in each.changes],
        listed=True,
    )
    for row, amount in grams.items():
        helpings = min(amount * scale / _amounts(row, pantry)[0], _MOST_HELPINGS)
        plate.items.append(Item(row, _prominence(row, pantry) * helpings**_GROWTH))
    if not any(modifier["role"] == "method" for modifier, _ in plate.changes):
        method = _method(directions)
        plate.changes += [(modifier, _METHOD) for modifier in pantry.modifiers if modifier["name"] == method]
    return plate


def _method(directions: str) -> str | None:
    """The first in the table's order that is mentioned: an onion is sautéed on the way to most stews."""
    if _HOT_OIL.search(directions):
        return "fried"
    directions = _NO_METHOD.sub("", directions).replace("deep fr", "deep-fr")
    methods = knowledge.phrases("recipe_words", "methods in order")
    return next((name for name in methods if re.search(rf"\b{start_of(name)}", directions)), None)


def _prominence(row: int, pantry: Pantry) -> float:
    """Flour says nothing in a dish's name, but by the cupful it dilutes all the rest."""
    return _FLOUR if pantry.names[row] == "flour" else pantry.prominence(row)


def _amounts(row: int, pantry: Pantry) -> tuple[float, float]:
    """The grams that a recipe usually has of it, and the grams of one piece."""
    entry, table = pantry.entries[row], _amounts_table()
    tags = (entry["family"], entry["group"], *pantry.tags(row) & {"protein"})
    return next((table[tag] for tag in tags if tag in table), _UNKNOWN_FOOD)


@cache
def _amounts_table() -> dict[str, tuple[float, float]]:
    return {row["of"]: (float(row["usual"]), float(row["piece"])) for row in knowledge.table("amounts")}
