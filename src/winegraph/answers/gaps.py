"""What a wine list lacks for a menu."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import Copy, PairingAnswer, WineAnswer
from winegraph.answers.cellar import RowAnswer
from winegraph.service.gaps import Gap, Gaps


@dataclass(frozen=True)
class GapAnswer:
    """A dish for which nothing is good."""

    dish: str
    best: PairingAnswer
    """The least bad."""

    @classmethod
    def of(cls, gap: Gap) -> Self:
        return cls(gap.course.name, PairingAnswer.of(gap.best))


@dataclass(frozen=True)
class RemedyAnswer(Copy):
    """A style of wine to add, and the badly served dishes that it is good with."""

    wine: WineAnswer
    by_the_bottle: tuple[str, ...]
    by_the_glass: tuple[str, ...]


@dataclass(frozen=True)
class GapsAnswer:
    by_the_bottle: list[GapAnswer]
    by_the_glass: list[GapAnswer]
    remedies: list[RemedyAnswer]
    idle: list[RowAnswer]
    """The wines that are good with nothing on the menu."""
    notes: list[str]

    @classmethod
    def of(cls, gaps: Gaps) -> Self:
        return cls(
            [GapAnswer.of(each) for each in gaps.by_the_bottle],
            [GapAnswer.of(each) for each in gaps.by_the_glass],
            [RemedyAnswer.copy_of(each, wine=WineAnswer.of(each.wine)) for each in gaps.remedies],
            [RowAnswer.of(lot, wine=WineAnswer.of(lot.wine)) for lot in gaps.idle],
            list(gaps.notes),
        )
