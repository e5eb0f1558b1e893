"""Which food an ingredient line names. The head noun decides: cherry tomatoes are no cherries."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from winegraph.food.pantry import PROTEINS, Pantry
from winegraph.food.reading import read_dish
from winegraph.food.recipe_words import phrase_of
from winegraph.food.tokens import UNKNOWN_COST, Translator
from winegraph.text import numberless, words

_ASIDE = re.compile(r"\([^()]*\)")
_REMARK = re.compile(
    r"(?<=[a-z,] )(?<!bone )(?:for|with|in|into|plus|such as|to(?! medium| large)|from|like|if|as)(?= |$).*"
)
_EARLIER_CHOICE = re.compile(r"^([a-z]+), (?=[a-z]+,? or )")
_FLAVOURING = re.compile(r"\b(?:seasoning|rub|fat|dripping|drippings|sauce|powder|granules|cubes? stock|base)$")
_RIPE = re.compile(rf"(?<=[a-z]{{4}}) {phrase_of('ripe')}")
"""Straight after a food, "mûres" says that it is ripe, and names no blackberries."""
_SHARED_HEADS = ("stock", "sausage", "vinegar", "tomato")
"""The families whose name is said once for two choices: "lamb or beef stock"."""
_SHAPES = ("clove", "bean", "seed", "nut", "chip", "leaf", "heart", "meat", "root", "flake", "green", "pod", "berri")
"""After another food, these say only what part or shape of it is meant: garlic cloves, vanilla beans."""
_MADE_OF_MEAT = ("charcuterie", "offal")
_SWEET_PEPPER = re.compile(
    r"\b(?:(?:(?:red|green|yellow|orange) (?:or|and) )+[a-z]+|orange|yellow) (?:bell )?peppers?$"
)


class English(NamedTuple):
    """Some lines in English, with the slips that were mended and the dishes that were guessed on the way."""

    lines: list[str]
    corrections: tuple[tuple[str, str], ...] = ()
    guesses: tuple[str, ...] = ()


def in_english(lines: Sequence[str], pantry: Pantry, translator: Translator | None) -> English:
    """The lines are translated together, so that the "raisin" of a French recipe is a grape."""
    best = English(list(lines))
    cost = _strangeness(lines, pantry)
    if translator is None or not cost:
        return best
    for rendering in translator(" ; ".join(re.sub("[;+]", ",", _RIPE.sub("", line)) for line in lines)):
        english = " ".join(token.english for token in rendering.tokens).replace(" ,", ",").split(";")
        if len(english) == len(lines) and (rival := rendering.cost + _strangeness(english, pantry)) < cost:
            best = English([line.strip() for line in english], rendering.corrections, rendering.guesses)
            cost = rival
    return best


def _strangeness(lines: Sequence[str], pantry: Pantry) -> float:
    """What it costs to leave unknown the words of these lines."""
    return UNKNOWN_COST * sum(len(read_dish(line, pantry, mend=False).unknown) for line in lines)


def foods_of(name: str, pantry: Pantry) -> list[int]:
    """The rows of what a line names, which is one food unless it is like "salt and pepper". `name` is folded."""
    name = _EARLIER_CHOICE.sub(r"\1 or ", _ASIDE.sub("", name).replace("&", "and").replace("/", " or "))
    whole = pantry.meaning(words(name) or [""])
    if whole is not None and whole >= 0 and not pantry.entries[whole]["parts"] and not _SWEET_PEPPER.search(name):
        return _foods(name, pantry)
    for clause in re.split("[,;:]", _REMARK.sub("", name).replace(", or ", " or ")):
        clause = _SWEET_PEPPER.sub("bell pepper", " ".join(words(clause)))
        rows = [_chosen(part, pantry) for part in clause.split(" and ")]
        if found := [row for row in rows if row is not None]:
            return found
    return []


def _chosen(text: str, pantry: Pantry) -> int | None:
    """The first of some choices, unless they share the last one's head noun: "chicken or vegetable stock"."""
    choices = text.split(" or ")
    rows = [row for choice in choices if (row := _head(choice, pantry)) is not None]
    last = choices[-1].split()
    if len(rows) > 1 and len(last) > 1:
        is_one_name = pantry.meaning([*choices[0].split()[-1:], last[-1]]) is not None
        if is_one_name or pantry.entries[rows[-1]]["family"] in _SHARED_HEADS:
            return rows[-1]
    return rows[0] if rows else None


def _head(text: str, pantry: Pantry) -> int | None:
    """The last food that is named, or one before it that says which kind: "cheddar cheese"."""
    rows = _foods(text, pantry)
    # In "burger buns" and "pie crust" it is an ingredient that is meant, if any is named.
    rows = [row for row in rows if not pantry.entries[row]["parts"]] or rows
    if not rows:
        return None
    head = _meat_of(rows.pop(), pantry)
    while rows and _narrows(rows[-1], head, text, pantry):
        head = rows.pop()
    if text.endswith("soup") and "protein" in pantry.tags(head):  # As a "caldo de pescado" is translated.
        return pantry.meaning(["stock"])
    is_only_a_flavour = _FLAVOURING.search(text) and "protein" in pantry.tags(head)
    return None if is_only_a_flavour else head


def _meat_of(row: int, pantry: Pantry) -> int:
    """What is bought under the name of a main dish is its meat: "4 rouladen" are beef. Any other food is itself."""
    entry = pantry.entries[row]
    if entry["kind"] == "main" and entry["parts"] and "protein" in pantry.tags(entry["parts"][0][0]):
        return entry["parts"][0][0]
    return row


def _narrows(before: int, head: int, text: str, pantry: Pantry) -> bool:
    """Whether the food before the head noun is the one that is meant."""
    first, last = pantry.entries[before], pantry.entries[head]
    if first["group"] in PROTEINS and last["group"] in PROTEINS:
        return first["group"] in _MADE_OF_MEAT or last["group"] not in _MADE_OF_MEAT
    if last["name"] == "black pepper":
        return first["family"] in ("chilli", "pepper", "summer vegetable")
    if last["name"] == "bell pepper":
        return first["family"] == "chilli"
    shape = numberless(text.rpartition(" ")[2])
    is_shape = shape in _SHAPES and pantry.meaning([shape]) == head
    return is_shape or first["family"] == last["family"] or last["name"] == first["group"]


def _foods(text: str, pantry: Pantry) -> list[int]:
    """Those that are named. To the reader of dishes, "salted" alone would be a snack."""
    if not any(value is not None and value >= 0 for *_, value in pantry.matches(words(text))):
        return []
    rows = [item.row for plate in read_dish(text, pantry, mend=False).plates for item in plate.items]
    return [row for row in rows if pantry.entries[row]["kind"] not in ("cuisine", "occasion")]
