"""One line of a menu."""

from dataclasses import dataclass
from typing import Self

from winegraph.food.food import Food

MAX_DISHES = 2_000
SIDE = "A side, sauce or extra."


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

    @classmethod
    def of(cls, food: Food) -> Self:
        return cls(food.name, None, note=SIDE) if food.course == "side" else cls(food.name, food)
