"""The sentences in which a critic names a dish for a wine."""

import re
from collections.abc import Callable, Sequence

import polars as pl

from winegraph.food import Food, Pantry, compose, read_dish
from winegraph.train.choices import CRITICS, Choice, held_out
from winegraph.wine import Wine
from winegraph.wine.identity import Identity

_ADVICE = re.compile(
    r"\b(?:pair\w*|serv(?:e|ed|ing)|match\w*|partner\w*|accompan(?:y|iment)|companion|wash(?:es|ing)? down|"
    r"stand(?:s|ing)? up to|(?:beg|cr[iy]|call|scream)\w* (?:out )?for|foil|cut through)\b"
)
_HINT = re.compile(
    r"\b(?:try|enjoy\w*|drink\w*|sip\w*|perfect\w*|ideal|great|good|well|nice\w*|best|delicious|excellent|terrific|fine|"
    r"natural|choice|wine|made|suited|beautifully|wonderful\w*|fun|okay|work\w*|needs?|complement\w*|home|tonight)\b"
    r"[^.]{0,45}?\b(?:with|for|alongside|beside|to|against|needs?)\b|\b(?:think|needs|complement|alongside|handle)\b"
)
_TASTING = re.compile(
    r"\b(?:aroma|flavor|note|nose|scent|hint|palate|finish|accent|bouquet|tannin|acidity|mouth|nuance|tone|whiff|oak|"
    r"smell|touch|streak|core|undertone|taste|minerality)s?\b"
)
_END = re.compile(
    r"\b(?:rather than|instead of|thanks|because|but|while|although|though|not|this|it|its|which|that)\b|[;(]"
)
_MEAL = re.compile(r"\b(?:food|fare|dish|cuisine|meal|cooking|roasts|grill)")
_JOINT = re.compile(r"^.{0,40}?\b(?:with|for|to|alongside)\b")
_AROMA_GROUPS = frozenset({"fruit", "herb", "spice", "sweets", "dairy", "drink", "nut", "staple", "condiment"})


def critics_choices(
    reviews: pl.DataFrame, identities: Sequence[Identity | None], describe: Callable[[Identity], Wine], pantry: Pantry
) -> list[Choice]:
    """A choice for each such sentence. `identities` has each review's wine."""
    return [
        Choice(CRITICS, food, describe(identity), held_out=held_out(text))
        for text, identity in zip(reviews["description"], identities, strict=True)
        if identity
        for sentence in re.split(r"[.!?]\s", text.lower())
        if (food := dish_in(sentence, pantry))
    ]


def dish_in(sentence: str, pantry: Pantry) -> Food | None:
    """Critics find bacon and chocolate in the glass too, so a food counts only in a clause that recommends it."""
    plain = _ADVICE.search(sentence)
    for cue in [plain] if plain else _HINT.finditer(sentence):
        rest = sentence[cue.end() :]
        clause = _END.split(_JOINT.sub("", rest) if plain else rest, maxsplit=1)[0].strip(" .,:")
        if _TASTING.search(clause) or len(clause) > 200:
            continue
        order = read_dish(clause, pantry, mend=False)
        entries = [pantry.entries[item.row] for item in order.items]
        meals = [entry for entry in entries if entry["group"] not in _AROMA_GROUPS and entry["prominence"] >= 0.3]
        sweets = [entry for entry in entries if entry["family"] in ("cake", "custard", "chocolate")]
        described = _TASTING.search(sentence[: cue.start()]) and not plain and len(meals) < len(entries) / 2
        # "Italian" and "spicy" are as often said of the wine.
        vague = all(entry["kind"] == "cuisine" for entry in entries) or not pantry.foods_in(clause)
        clear = len(order.unknown) <= 1 + len(entries) and not described and (not vague or _MEAL.search(clause))
        if (meals or (plain and sweets)) and clear:
            return compose(clause, order, pantry)
    return None
