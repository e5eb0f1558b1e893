"""How a cellar or a wine list was read."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import BottleAnswer, WineAnswer
from winegraph.lists.lots import Cellar, Column, Skipped
from winegraph.lists.table.headings import HOLDS


@dataclass(frozen=True)
class RowAnswer(BottleAnswer):
    wine: WineAnswer


@dataclass(frozen=True)
class CellarAnswer:
    summary: str
    scanned: bool
    bottles: list[RowAnswer]
    skipped: tuple[Skipped, ...]
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    roles: tuple[str, ...]
    """All that a column can be said to hold."""

    @classmethod
    def of(cls, cellar: Cellar) -> Self:
        rows = [RowAnswer.of(bottle, wine=WineAnswer.of(bottle.wine)) for bottle in cellar.bottles]
        return cls(cellar.summary, cellar.scanned, rows, cellar.skipped, cellar.columns, cellar.notes, tuple(HOLDS))
