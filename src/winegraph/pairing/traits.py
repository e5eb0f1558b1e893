"""What a sommelier notices in a dish and in a wine, each from 0 to 1. The principles are written in these words."""

from collections.abc import Sequence

import numpy as np

from winegraph.food import Food
from winegraph.food.pantry import PROTEINS
from winegraph.pairing.aromas import Wheel
from winegraph.taste import TASTES, Array
from winegraph.wine import COLOURS, Shelf

Traits = dict[str, float]

_MAIN_SHARE = 0.45
"""With this share of a dish, an ingredient is as present as it can be."""
_AROMA_WEIGHTS = (0.6, 0.55, 0.5, 0.45, 0.35, 0.3, 0.25, 0.2)
# Kinds of aroma that cut across the wheel, by its categories and descriptors.
_AROMA_KINDS = {
    "red fruit": ("berry", "cherry"),
    "green": ("grass and leaf", "green vegetable", "fresh herb", "gooseberry", "white pepper"),
    "perfumed": ("floral", "lychee", "ginger", "petrol"),
    "jammy": ("cooked fruit", "dried fruit", "black fruit"),
}


def food_traits(food: Food) -> Traits:
    """Its ingredients, families, groups, methods and cuisine, and its tastes in a cook's words."""
    taste = food.taste
    shares = {**food.named, **food.shares, **food.families}
    shares["protein"] = sum(food.families.get(group, 0) for group in PROTEINS)
    dessert = max(_ramp(taste.sweet, 0.45, 0.66), 0.9 * (food.course == "dessert" and taste.sweet > 0.3))
    dessert *= food.course == "dessert" or shares["protein"] < 0.15  # However sweet its sauce, pork is no dessert.
    return {
        **{name: min(share / _MAIN_SHARE, 1) ** 0.8 for name, share in shares.items()},
        **food.methods,
        food.cuisine: 1.0,
        "mostly blue cheese": _ramp(food.families.get("blue cheese", 0), 0.4, 0.65),
        "heavy": _ramp(taste.weight, 0.5, 0.85),
        "light": _ramp(taste.weight, 0.45, 0.15),
        "dessert": dessert,
        "sweetish": _ramp(taste.sweet, 0.18, 0.42) * (1 - dessert),
        "sharp": _ramp(taste.acid, 0.35, 0.7),
        "salty": _ramp(taste.salt, 0.5, 0.78),
        "hot": _ramp(taste.piquant, 0.22, 0.6),
        "rich": _ramp(taste.fat, 0.45, 0.78),
        "bitter": _ramp(taste.bitter, 0.2, 0.5),
    }


def wine_traits(shelf: Shelf, wheel: Wheel) -> dict[str, Array]:
    """A column for each trait: colour and style, structure in a sommelier's words, and kinds of aroma."""
    wines, taste = shelf.wines, dict(zip(TASTES, shelf.tastes.T, strict=True))

    def ramp(name: str, low: float, high: float) -> Array:
        return np.asarray(((taste[name] - low) / (high - low)).clip(0, 1))

    taste["oak"] = np.array([wine.oak for wine in wines])
    traits = _aromas([wine.aromas for wine in wines], wheel)
    traits |= {colour: np.array([wine.colour == colour for wine in wines], float) for colour in COLOURS}
    luscious = ramp("sweet", 0.52, 0.66)
    return traits | {
        "sparkling": np.array([wine.sparkling for wine in wines], float),
        "fortified": np.array([wine.fortified for wine in wines], float),
        "full": ramp("weight", 0.55, 0.85),
        "light": ramp("weight", 0.5, 0.25),
        "light red": traits["red"] * ramp("bitter", 0.5, 0.3) * ramp("weight", 0.68, 0.5),
        "tannic": ramp("bitter", 0.38, 0.76),
        "crisp": ramp("acid", 0.58, 0.82),
        "fresh": ramp("acid", 0.52, 0.72),
        "round": ramp("fat", 0.28, 0.5),
        "ripe": ramp("weight", 0.58, 0.8) * ramp("acid", 0.64, 0.46) * (0.5 + traits["jammy"] / 2),
        "oaky": ramp("oak", 0.15, 0.55),
        "peppery": ramp("piquant", 0.25, 0.5),
        "mineral": np.maximum(traits["mineral"], ramp("salt", 0.15, 0.4)),
        "luscious": luscious,
        "off-dry": ramp("sweet", 0.22, 0.36) * (1 - luscious),
        "dry": ramp("sweet", 0.36, 0.22),
    }


def _aromas(aromas: Sequence[Sequence[str]], wheel: Wheel) -> dict[str, Array]:
    """By the wheel's categories and families, the first aromas counting most."""
    names = sorted({tier for tiers in wheel.values() for tier in tiers} | _AROMA_KINDS.keys())
    columns = {name: column for column, name in enumerate(names)}
    kinds: dict[str, list[int]] = {}
    totals = np.zeros((len(aromas), len(names)))
    for row, own in enumerate(aromas):
        for aroma, weight in zip(own, _AROMA_WEIGHTS, strict=False):
            if aroma not in kinds:
                tiers = wheel.get(aroma, ())
                across = [kind for kind, members in _AROMA_KINDS.items() if {aroma, *tiers} & set(members)]
                kinds[aroma] = sorted({columns[name] for name in (*tiers, *across)})
            for column in kinds[aroma]:
                totals[row, column] += weight
    return dict(zip(names, totals.clip(0, 1).T, strict=True))


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
