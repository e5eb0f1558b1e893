"""How a cellar or a wine list was read."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import BottleAnswer, Copy, WineAnswer
from winegraph.lists.lots import Assumed, Bottle, Cellar, Column, Origin, Skipped
from winegraph.lists.origins import origin_of
from winegraph.lists.table.headings import HOLDS


@dataclass(frozen=True)
class RowAnswer(BottleAnswer):
    wine: WineAnswer


@dataclass(frozen=True)
class PlacedRowAnswer(RowAnswer):
    """With where in its file it was read."""

    origin: Origin
    """What a correction of it takes as `of`."""
    outlines: list[list[tuple[float, float]]]
    """For each line that has its name or its prices, the corners, as shares of its page's width and height."""

    @classmethod
    def placed(cls, lot: Bottle) -> Self:
        outlines = [[(round(each.real, 4), round(each.imag, 4)) for each in outline] for outline in lot.outlines]
        return cls.of(lot, wine=WineAnswer.of(lot.wine), origin=origin_of(lot), outlines=outlines)


@dataclass(frozen=True)
class CellarAnswer(Copy):
    summary: str
    scanned: bool
    bottles: list[PlacedRowAnswer]
    skipped: tuple[Skipped, ...]
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    roles: tuple[str, ...]
    """All that a column can be said to hold."""
    pages: tuple[int, ...]
    """How many of the list's pages each file has, if they are numbered through."""
    held: bool
    """Whether these may be the person's own bottles, and are no restaurant's list or history of scans."""
    counted: bool
    assumed: tuple[Assumed, ...]

    @classmethod
    def of(cls, cellar: Cellar) -> Self:
        return cls.copy_of(cellar, bottles=list(map(PlacedRowAnswer.placed, cellar.bottles)), roles=tuple(HOLDS))
