"""How often people chose a wine for a food, where that is clearly more or less often than they chose it at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from winegraph.food import Food
from winegraph.pairing.reason import Reason
from winegraph.pairing.shown import Shown, as_cooks_say
from winegraph.taste import Array
from winegraph.text import counted, fold
from winegraph.wine import Wine

OFTEN, SELDOM = "often chosen", "seldom chosen"
"""The codes of a count."""

_LEADING = 0.2
"""A choice counts for the foods that are this much of its dish."""
_KINDS = (
    *("beef", "lamb", "game", "pork", "poultry", "offal", "white fish", "oily fish", "fish", "shellfish"),
    *("charcuterie", "goat cheese", "blue cheese", "hard cheese", "soft cheese", "chocolate", "pasta"),
)
"""The families and groups that are counted as a whole too, for the sake of their rarer members."""
_MULTIPLES = {1: "one and a half times", 2: "twice", 3: "three times", 4: "four times", 5: "five times"}
_NO_GRAPE = frozenset({"Blend", "Red", "White", "Rosé", "Sparkling"})
"""A grape whose name has one of these words is no one grape."""
_FORTIFIED = ("Port", "Sherry", "Madeira", "Marsala")


Counted = list[tuple[str, dict[str, tuple[int, float]]]]
"""Some foods, each as a sentence would name it, with the times and the lift of each wine that was counted for it."""


class Count(NamedTuple):
    food: str
    wine: str
    times: int
    lift: float
    """`times` over what it would be if each source chose the wine as often for this food as for any."""


@dataclass(frozen=True)
class Choices:
    foods: list[str]
    wines: list[str]
    starts: Array
    """Where each food's cells begin in the arrays below, and then where the last ends."""
    columns: Array
    """Each cell's position in `wines`."""
    times: Array
    lifts: Array

    def of_food(self, food: Food, dish: Shown) -> Counted:
        """The counted foods that a person can see in the dish, the most particular first."""
        names = [name for name in food_names(food) if name in self._cells]
        return [(spoken, self._cells[name]) for name in names if (spoken := _spoken(name, food, dish))]

    @cached_property
    def _cells(self) -> dict[str, dict[str, tuple[int, float]]]:
        """By food and then by wine, the times and the lift."""
        wines = [self.wines[column] for column in self.columns.tolist()]
        cells = list(zip(wines, zip(self.times.tolist(), self.lifts.tolist(), strict=True), strict=True))
        spans = pairwise(self.starts.tolist())
        return {food: dict(cells[start:stop]) for food, (start, stop) in zip(self.foods, spans, strict=True)}


def counts_for(wine: str, foods: Counted) -> list[Count]:
    """How often a wine, by one of its `wine_names`, was chosen for each of the foods."""
    return [Count(food, wine, *cells[wine]) for food, cells in foods if wine in cells]


def food_names(food: Food) -> list[str]:
    """All that a dish is counted under, the most particular first. A food that only stands in for another is not."""
    shares = (*food.named.items(), *food.shares.items(), *((kind, food.families.get(kind, 0)) for kind in _KINDS))
    leading = (name for name, share in shares if round(share, 6) >= _LEADING)  # Sums differ by version of Python.
    return list(dict.fromkeys(name for name in leading if name not in food.own_words))


def wine_names(wine: Wine) -> Iterator[str]:
    """All that a wine is counted under: its kind from its place, then its grape."""
    if wine.match == "colour only" or wine.kind_guessed:
        return
    if wine.fortified and (style := wine.name.partition(",")[0]).endswith(_FORTIFIED):
        yield style
        return
    if wine.places:
        yield f"{wine.kind.capitalize()} wine from {wine.places[0]}"
    if wine.grape and _NO_GRAPE.isdisjoint(wine.grape.split()):
        style = wine.kind.removesuffix("red").removesuffix("white").strip().capitalize()
        yield f"{style} {wine.grape}".strip()


def choice_reason(count: Count, wine: Wine) -> Reason:
    is_renamed = count.wine.endswith(wine.grape) and wine.grape not in wine.name  # As Syrah is in Shiraz.
    chosen = f"{count.wine}{', its grape,' if is_renamed else ''} was chosen for {count.food} in"
    pairings = counted(count.times, "recorded pairing")
    if count.lift > 1:
        return Reason(f"{chosen} {pairings}, {_multiple(count.lift)} its usual rate.", OFTEN, "for")
    expected = f"where its usual rate would give {count.times / count.lift:,.0f}"
    return Reason(f"{chosen} only {pairings}, {expected}.", SELDOM, "against")


def _multiple(lift: float) -> str:
    """Rounded down, so that it never claims too much."""
    return _MULTIPLES.get(int(lift), "over five times")


def _spoken(name: str, food: Food, dish: Shown) -> str:
    """What to call a counted food, or nothing if the person cannot see it in the dish."""
    if name == "shellfish" and dish.foods.get(name) == "snail":
        return ""  # It is scored with the molluscs, but no diner calls it shellfish.
    example = dish.spoken.get(dish.foods.get(name, name))
    if example is None:
        return name if fold(name) in fold(food.name) else ""
    if example == as_cooks_say(name):
        return example
    return name if name in example else f"{as_cooks_say(name)} (here, the {example})"
