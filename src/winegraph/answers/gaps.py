"""What a wine list lacks for a menu, or what to buy for a cellar."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import Copy, PairingAnswer, WineAnswer
from winegraph.answers.cellar import RowAnswer
from winegraph.service.buying import Finding
from winegraph.service.gaps import Gap, Gaps


@dataclass(frozen=True)
class GapAnswer:
    """A dish for which nothing is good."""

    dish: str
    best: PairingAnswer
    """The least bad."""
    cause: str
    """If a good wine is in the file, a sentence on why it is not on offer."""

    @classmethod
    def of(cls, gap: Gap) -> Self:
        return cls(gap.course.name, PairingAnswer.of(gap.best), gap.cause)


@dataclass(frozen=True)
class RemedyAnswer(Copy):
    """A style of wine to add, and the badly served dishes that it is good with."""

    wine: WineAnswer
    by_the_bottle: tuple[str, ...]
    by_the_glass: tuple[str, ...]


@dataclass(frozen=True)
class FindingAnswer:
    subject: str
    """A dish, or a wine."""
    text: str
    buy: WineAnswer | None
    ask_for: str
    prices: str
    """This and `ask_for` are empty if there is nothing to buy."""

    @classmethod
    def of(cls, finding: Finding) -> Self:
        if finding.buy is None:
            return cls(finding.subject, finding.text, None, "", "")
        buy = WineAnswer.of(finding.buy)
        return cls(finding.subject, finding.text, buy, finding.ask_for or buy.ask_for, buy.prices)


@dataclass(frozen=True)
class SectionAnswer:
    title: str
    findings: list[FindingAnswer]


@dataclass(frozen=True)
class GapsAnswer:
    by_the_bottle: list[GapAnswer]
    by_the_glass: list[GapAnswer]
    remedies: list[RemedyAnswer]
    idle: list[RowAnswer]
    """The wines that are good with nothing on the menu."""
    notes: list[str]
    sections: list[SectionAnswer]
    """All that there is to tell a buyer, in words. There is always one."""

    @classmethod
    def of(cls, gaps: Gaps) -> Self:
        return cls(
            [GapAnswer.of(each) for each in gaps.by_the_bottle],
            [GapAnswer.of(each) for each in gaps.by_the_glass],
            [RemedyAnswer.copy_of(each, wine=WineAnswer.of(each.wine)) for each in gaps.remedies],
            [RowAnswer.of(lot, wine=WineAnswer.of(lot.wine)) for lot in gaps.idle],
            list(gaps.notes),
            [SectionAnswer(title, [FindingAnswer.of(each) for each in findings]) for title, findings in gaps.sections],
        )
