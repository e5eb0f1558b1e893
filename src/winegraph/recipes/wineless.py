"""The recipes that need no wine: a drink, a bare dough, and a sauce on its own."""

import re
from collections.abc import Mapping, Set
from functools import partial

from winegraph.food.pantry import Pantry
from winegraph.food.vocabulary import tags_for
from winegraph.recipes.recipe import Recipe
from winegraph.recipes.vocabulary import phrase_of, start_of
from winegraph.text import fold, words

_SUBTITLE = re.compile(r"(?:[(:|]| [-\N{EN DASH}\N{EM DASH}] ).*")
_AFTER_THE_HEAD = re.compile(rf" (?:{phrase_of('with')}|from) .*| (?:recipe|rezept)\b.*| [iv]+$")
_DRINK = re.compile(rf"\b(?!(?<=fruit )cocktail){start_of('drink')}(?:s|es)?\b")
_GLASSWARE = re.compile(phrase_of("glassware"))
# Shares of a recipe's weight.
_LITTLE = 0.15
_MOST = 0.5
_NEARLY_ALL = 0.9


def is_drink(recipe: Recipe, grams: Mapping[int, float], names_a_dish: bool, pantry: Pantry, knows_main: bool) -> bool:
    """The more plainly its title or its method says so, the less of it need be liquid."""
    share = partial(_share, grams, pantry)
    head = _head(recipe.title.replace(" and ", " "))  # A peach and mango smoothie is one thing.
    if share(tags_for("substantial")) >= _LITTLE or share(tags_for("thickener")):
        return False
    liquid = share(tags_for("poured"))
    if any(found.end() == len(head) for found in _DRINK.finditer(head)):
        return (liquid > _LITTLE or share({"alcohol"}) > 0) and not share({"protein"})
    last = pantry.food(head.split()[-1:])
    if names_a_dish or (last is not None and pantry.is_a(last, "eaten with a spoon")):
        return False
    if _DRINK.search(head) or _GLASSWARE.search(fold(recipe.directions)):
        return liquid > _MOST or (share({"alcohol"}) > _LITTLE and _DRINK.match(head) is not None)
    return knows_main and share({"drink"}) > _LITTLE and share(tags_for("in a glass")) > _NEARLY_ALL


def why_no_wine(title: str, grams: Mapping[int, float], pantry: Pantry) -> str:
    """A message, if the title and the ingredients agree that this is only a sauce or a dough."""
    share, head = partial(_share, grams, pantry), _head(title)
    is_sauce = _is_called("sauce", head) or (_is_called("named sauce", head) and share({"vegetable", "egg"}) < _MOST)
    if is_sauce and share(tags_for("substantial")) < _LITTLE:
        return "That is a sauce, which needs no wine on its own. Name the dish that it is served with."
    is_unnamed_dough = not title and share(tags_for("in plain dough")) > _NEARLY_ALL
    is_named_dough = _is_called("dough", head) and share(tags_for("in dough")) > _NEARLY_ALL
    if (is_unnamed_dough or is_named_dough) and share({"flour"}) > _LITTLE:
        return "That is a bare dough, which needs no wine on its own. Name the dish that it is for."
    return ""


def _share(grams: Mapping[int, float], pantry: Pantry, tags: Set[str]) -> float:
    return sum(amount for row, amount in grams.items() if tags & pantry.tags(row)) / sum(grams.values())


def _head(title: str) -> str:
    """A title's words up to its head noun."""
    return _AFTER_THE_HEAD.sub("", " ".join(words(_SUBTITLE.sub("", title))))


def _is_called(meaning: str, head: str) -> bool:
    """The head noun is last in English and German, and first in the other languages."""
    return re.search(rf"^{phrase_of(meaning)}|{phrase_of(meaning)}$", head) is not None
