"""Telling the people whom a dish is named for from its foods: there is no lamb in Mrs. Lamb's lemon tart."""

import re

from winegraph.food.pantry import LONGEST_NAME, Pantry
from winegraph.food.tokens import split

_TITLES = "mr|mrs|ms|miss|dr|sir|lady|lord|chef|captain|aunt|auntie|uncle|granny|grandma|grandpa|nana|nonna|mama|papa"
_OWNER = re.compile(rf"\b(?P<title>(?i:{_TITLES})\.? +)?(?P<name>[^\W\d_]+)['’][sS]\b")
_OF_AN_ANIMAL = frozenset({"protein", "dairy", "cheese", "custard", "egg"})
"""What an animal may own, as in "Lamb's kidneys" and "Goat's yoghurt"."""
_REACH = 80
"""In characters, enough for the longest name."""


def split_owners(text: str, pantry: Pantry) -> tuple[str, tuple[str, ...]]:
    """The text without the people whose names are also foods, and those names."""
    owners = [found for found in _OWNER.finditer(text) if _is_person(found, pantry)]
    for found in reversed(owners):
        text = text[: found.start()] + text[found.end() :]
    return text, tuple(found[0] for found in owners)


def _is_person(found: re.Match[str], pantry: Pantry) -> bool:
    name, owner = split(found["name"]), split(found[0])[-1:]
    after = split(found.string[found.end() : found.end() + _REACH])[:LONGEST_NAME]
    if not (name and after) or _food(name, pantry) is None:
        return False
    if any(pantry.meaning([*owner, *after[:stop]]) is not None for stop in range(1, len(after) + 1)):
        return False  # Such as lamb's lettuce.
    if found["title"]:
        return True
    if not found["name"][0].isupper() or owner[0] in pantry.phrases:
        return False
    following = (_food(after[:stop], pantry) for stop in range(len(after), 0, -1))
    owned = next((row for row in following if row is not None), None)
    return owned is not None and pantry.tags(owned).isdisjoint(_OF_AN_ANIMAL)


def _food(words: list[str], pantry: Pantry) -> int | None:
    row = pantry.meaning(words)
    return row if row is not None and row >= 0 else None
