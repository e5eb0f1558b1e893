"""The aromas that a wine and a dish share."""

from collections.abc import Mapping, Sequence

from winegraph.food import Food
from winegraph.text import listed
from winegraph.wine import Wine

Wheel = Mapping[str, Sequence[str]]
"""Each descriptor's category and family."""

_FAULTS = ("chemical", "farmyard")


def shared_aromas(food: Food, wine: Wine, wheel: Wheel) -> dict[str, str]:
    """The wine's descriptors that the dish has too, or else something of the same category, with that ingredient."""
    same = {aroma: food.aromas[aroma] for aroma in wine.aromas if aroma in food.aromas}
    akin = {wheel[aroma][0]: source for aroma, source in reversed(list(food.aromas.items())) if aroma in wheel}
    for aroma in wine.aromas:
        source = akin.get(wheel[aroma][0]) if aroma in wheel and not set(wheel[aroma]) & set(_FAULTS) else None
        if source and source not in same.values():
            same[aroma] = source
    return same


def echo(shared: Mapping[str, str]) -> str:
    aromas = list(shared)[:3]
    sources = list(dict.fromkeys(shared[aroma] for aroma in aromas))
    target = "those in the dish" if sources == aromas else f"the {listed(sources)}"
    return f"Its {listed(aromas)} notes echo {target}."
