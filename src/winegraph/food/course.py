"""One line of a menu."""

from dataclasses import dataclass, replace

from winegraph.food.food import Food
from winegraph.food.vocabulary import tags_for

MAX_DISHES = 2_000
SIDE = "A side, sauce or extra."
APERITIF = "aperitif"
"""The model's name for drinks before a meal."""
_ALL_NIBBLES, _SOME_NIBBLES = 0.8, 0.4
"""The share of snacks, olives and nuts that makes a nibble of any dish, and of what would otherwise be a side."""


@dataclass(frozen=True)
class Course:
    """Without a `food` it gets no wine, and `note` says why."""

    name: str
    food: Food | None
    section: str = ""
    note: str = ""
    page: int | None = None
    """From 1, in a menu that has pages."""
    reading: str = "sure"
    """Or "likely" or "doubtful": that the name and its description are those of one dish of the menu."""
    description: str = ""
    """What a menu's file says under the name."""

    @property
    def takes_aperitif(self) -> bool:
        return self.food is not None and APERITIF in self.food.named


def is_nibble(food: Food) -> bool:
    """Whether it is eaten with a drink before the meal, as olives, gougères and canapés are."""
    share = sum(food.families.get(family, 0) for family in tags_for("nibble"))
    least = _SOME_NIBBLES if food.course == "side" else _ALL_NIBBLES
    return food.course != "dessert" and (share >= least or not food.named.keys().isdisjoint([APERITIF, "appetizers"]))


def with_aperitif(food: Food) -> Food:
    """The food as it is served before a meal, which draws it to bubbles and other dry, light wines."""
    return replace(food, course="starter", named={**food.named, APERITIF: food.named.get(APERITIF, 1.0)})
