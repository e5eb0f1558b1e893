"""The bottles that a table could share."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import PairingAnswer, UnpricedAnswer
from winegraph.answers.menu import MenuAnswer, PourAnswer
from winegraph.food import Course
from winegraph.service.menu import Menu, Served
from winegraph.service.table import Plate, Share, Table


@dataclass(frozen=True)
class PlateAnswer:
    dish: str
    """With any guests' limit that is taken to be this diner's, as in "salmon (no red)"."""
    pairing: PairingAnswer
    """With the table's bottle or, of two, with the one that suits better."""
    shares: bool
    """False if that is a poor match, is not what they drink, or does not go round."""
    instead: PairingAnswer | None
    """What they have if they do not share."""
    note: str
    """Why they do not share, and why they have nothing else."""

    @classmethod
    def of(cls, plate: Plate) -> Self:
        instead = PairingAnswer.of(plate.instead) if plate.instead else None
        return cls(plate.diner.name, PairingAnswer.of(plate.pairing), plate.shares, instead, plate.note)


@dataclass(frozen=True)
class ShareAnswer:
    bottles: list[PourAnswer]
    """The `dishes` of each are those of the diners who drink it."""
    extras: list[PourAnswer]
    """Glasses, or a second wine, for whoever is left out."""
    plates: list[PlateAnswer]
    """One for each diner."""
    cost: float | None
    """With the extras. None unless all have a price, in one currency."""
    total: str
    """The same in words."""

    @classmethod
    def of(cls, share: Share) -> Self:
        bill = MenuAnswer.of(Menu((Served(Course("", None), pours=share.bottles + share.extras),)))
        bottles, extras = bill.bottles[: len(share.bottles)], bill.bottles[len(share.bottles) :]
        return cls(bottles, extras, [PlateAnswer.of(each) for each in share.plates], bill.cost, bill.total)


@dataclass(frozen=True)
class TableAnswer:
    question: str
    """What was asked, as it was taken."""
    options: list[ShareAnswer]
    """Each has one wine to share. The best is first."""
    red_and_white: ShareAnswer | None
    """For a larger table, or where one wine will not do."""
    notes: list[str]
    unpriced: UnpricedAnswer | None

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(
            table.question,
            [ShareAnswer.of(each) for each in table.options],
            ShareAnswer.of(table.red_and_white) if table.red_and_white else None,
            list(table.notes),
            UnpricedAnswer.of(table.unpriced),
        )
