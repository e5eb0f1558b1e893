"""What a text asks for, before it is cooked into one `Food`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from winegraph.errors import BadInput
from winegraph.food.food import Match
from winegraph.food.pantry import Modifier, Pantry


class Item(NamedTuple):
    row: int
    weight: float


@dataclass
class Plate:
    items: list[Item] = field(default_factory=list)
    changes: list[tuple[Modifier, float]] = field(default_factory=list)
    """Each with its strength, which is negative for "not spicy"."""
    without: list[int] = field(default_factory=list)
    listed: bool = False
    """Whether the items are all that is in it, as a recipe's are, so that no dish needs expanding."""
    called: dict[int, str] = field(default_factory=dict)
    """By row, the words that the text first used for an item."""


@dataclass
class Order:
    """All that a text asks for. `a + b` is two plates. The other fields become those of the `Food`."""

    plates: list[Plate]
    unknown: tuple[str, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()
    match: Match = "sure"
    guesses: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()

    def without(self, rows: Sequence[int], pantry: Pantry) -> Self:
        """Less these foods, and all that is of their kind or made of them."""
        plates = []
        for plate in self.plates:
            kept = [item for item in plate.items if not any(pantry.covers(row, item.row) for row in rows)]
            if kept:
                plates.append(replace(plate, items=kept, without=[*plate.without, *rows]))
        if not plates:
            raise BadInput("That leaves nothing on the plate.")
        return replace(self, plates=plates)
