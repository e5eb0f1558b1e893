"""The recipes that need no wine: a drink, a bare dough, and a sauce on its own."""

import re
from collections.abc import Mapping

from winegraph.food.pantry import Pantry
from winegraph.food.vocabulary import tags_for
from winegraph.recipes.vocabulary import phrase_of
from winegraph.text import words

_AFTER_THE_HEAD = re.compile(rf" {phrase_of('with')} .*|(?: recipe| rezept)$")
# Shares of a recipe's weight.
_LITTLE = 0.15
_MOST = 0.5
_NEARLY_ALL = 0.9


def why_no_wine(title: str, grams: Mapping[int, float], names_a_dish: bool, pantry: Pantry) -> str:
    """A message, if the title and the ingredients agree that this is no dish. `grams` is by the pantry's rows."""

    def share(tags: frozenset[str] | set[str]) -> float:
        return sum(amount for row, amount in grams.items() if tags & pantry.tags(row)) / sum(grams.values())

    head = _AFTER_THE_HEAD.sub("", " ".join(words(re.sub(r"[(:|].*", "", title))))
    is_slight = share(tags_for("substantial")) < _LITTLE
    is_named_a_drink = _is_called("drink", head) and not share({"gelatine"})
    is_poured = not names_a_dish and share({"drink"}) > _LITTLE and share(tags_for("in a glass")) > _NEARLY_ALL
    if _is_called("sauce", head) or (_is_called("named sauce", head) and share({"vegetable", "egg"}) < _MOST):
        if is_slight:
            return "That is a sauce, which needs no wine on its own. Name the dish that it is served with."
    elif is_poured or (is_named_a_drink and is_slight and share({"drink"})):
        return "That is a drink, so it needs no wine."
    is_unnamed_dough = not title and share(tags_for("in plain dough")) > _NEARLY_ALL
    is_named_dough = _is_called("dough", head) and share(tags_for("in dough")) > _NEARLY_ALL
    if (is_unnamed_dough or is_named_dough) and share({"flour"}) > _LITTLE:
        return "That is a bare dough, which needs no wine on its own. Name the dish that it is for."
    return ""


def _is_called(meaning: str, head: str) -> bool:
    """The head noun is last in English and German, and first in the other languages."""
    return re.search(rf"^{phrase_of(meaning)}|{phrase_of(meaning)}$", head) is not None
