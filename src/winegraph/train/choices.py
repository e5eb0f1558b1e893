"""Everybody's choices of a wine for a dish, in one form: critics', shops', cookbooks' and a user's own."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

from winegraph.errors import BadInput, NotUnderstood
from winegraph.food import Food
from winegraph.tables import left_out
from winegraph.wine import Wine

CRITICS = "Wine Enthusiast"
"""The source of the choices that are mined from reviews."""

_HELD_OUT = 8
"""One text in this many is never learned from, whatever the corpus, so that any model can be tested on it."""
_ACROSS_BEATS = 0.25
"""The weight of a critic's choice among all the critics', beside 1 among those of the same beat."""
_LANGUAGES = ("", "en", "fr", "it", "es", "de", "pt")
"""Those in which dishes can be read."""
_BETWEEN_DISHES = re.compile(r"[,;.](?![^()]*\))|\s(?:or|ou|oder)\s", re.IGNORECASE)


class Choice(NamedTuple):
    """Somebody named this wine for this dish."""

    source: str
    food: Food
    wine: Wine
    weight: float = 1.0
    """At most 1. It is less for one dish of a long list, and for a text that a shop gives to many bottles."""
    held_out: bool = False
    """Kept for testing: nothing may be learned or counted from it. Rows with the same text are held out together."""


def held_out(text: str) -> bool:
    """Whether the choices in a review or a row are kept for testing."""
    return zlib.crc32(text.encode()) % _HELD_OUT == 0


def listed_choices(
    pairings: pl.DataFrame, read_food: Callable[[str], Food], read_wine: Callable[[str], Wine]
) -> Iterator[Choice]:
    """A choice for each dish that a row lists. Dishes and labels that cannot be read with confidence are left out."""
    food_of, wine_of = cache(lambda text: sure_food(read_food, text)), cache(lambda text: sure_wine(read_wine, text))
    uses = Counter(pairings.select("source", "dish").iter_rows())
    unread: Counter[str] = Counter()
    for source, language, text, label in pairings.iter_rows():
        wine = wine_of(label) if language[:2] in _LANGUAGES else None
        dishes = dict.fromkeys(piece.strip().lower() for piece in _BETWEEN_DISHES.split(text))
        foods = [food for dish in dishes if wine and dish and (food := food_of(dish))]
        if not (wine and foods):
            unread[source] += 1
            continue
        weight = (len(foods) * uses[source, text]) ** -0.5
        yield from (Choice(source, food, wine, weight, held_out(text)) for food in foods)
    for source, count in unread.items():
        left_out(source, count, "whose wine or dishes could not be read with confidence", logging.INFO)


def weighed(choices: Sequence[Choice], sources: Mapping[str, float]) -> list[Choice]:
    """The choices as they are learned from: each weighted by its source, which counts for 1 if it is not named.

    A critic reviews one country or state and has pet dishes. So each such beat becomes a source of its own, and the
    critics count for much less when they are compared with each other.
    """
    found = []
    for choice in choices:
        if not (weight := choice.weight * sources.get(choice.source, 1)):
            continue
        if choice.source == CRITICS:
            found.append(choice._replace(source=f"{CRITICS}, {_beat(choice.wine)}", weight=weight))
            weight *= _ACROSS_BEATS
        found.append(choice._replace(weight=weight))
    return found


def _beat(wine: Wine) -> str:
    return wine.places[-1] if wine.country == "US" and wine.places else wine.country


def sure_food(read: Callable[[str], Food], text: str) -> Food | None:
    try:
        food = read(text)
    except (NotUnderstood, BadInput):
        return None
    return None if food.match == "rough" else food


def sure_wine(read: Callable[[str], Wine], label: str) -> Wine | None:
    try:
        wine = read(label)
    except (NotUnderstood, BadInput):
        return None
    return None if wine.match == "colour only" else wine
