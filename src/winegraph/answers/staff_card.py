"""A card for the staff."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import PairingAnswer
from winegraph.service.staff_card import Advice, Offer, StaffCard
from winegraph.text import listed

_ROLES = {"glass": "wine by the glass", "modest": "modest bottle", "splurge": "splurge"}


@dataclass(frozen=True)
class OfferAnswer:
    role: str
    """One of "glass", "modest" and "splurge"."""
    house: bool
    label: str
    origin: str
    """The grape and the place, such as "Nebbiolo, Barolo, Italy"."""
    prices: str
    """Of every way in which it is sold, the smallest first."""
    line: str
    """What a waiter could say."""
    doubt: str
    """What was guessed of the wine, or was hard to read."""
    pairing: PairingAnswer

    @classmethod
    def of(cls, offer: Offer) -> Self:
        pairing = PairingAnswer.of(offer.pairing)
        lot, prices, doubts = pairing.lots[0], pairing.lot_prices, list(pairing.wine.guesses)
        if lot.reading == "doubtful":
            doubts.append("This entry was hard to read: check it against the list.")
        return cls(offer.role, offer.house, lot.label, pairing.wine.name, prices, offer.line, " ".join(doubts), pairing)


@dataclass(frozen=True)
class AdviceAnswer:
    dish: str
    section: str
    offers: list[OfferAnswer]
    note: str
    """A doubt about the dish, or why an offer is missing."""

    @classmethod
    def of(cls, advice: Advice) -> Self:
        course = advice.course
        notes = [course.note]
        if course.food and course.food.match == "rough":
            notes += course.food.doubts[:1]
        if advice.unfilled:
            notes.append(f"No {listed([_ROLES[role] for role in advice.unfilled], 'or')} suits it.")
        offers = [OfferAnswer.of(each) for each in advice.offers]
        return cls(course.name, course.section, offers, " ".join(filter(None, notes)))


@dataclass(frozen=True)
class StaffCardAnswer:
    dishes: list[AdviceAnswer]
    notes: list[str]

    @property
    def without_wine(self) -> dict[str, list[str]]:
        """The dishes that have no offer, by the note that says why."""
        names: dict[str, list[str]] = {}
        for dish in self.dishes:
            if not dish.offers:
                names.setdefault(dish.note, []).append(dish.dish)
        return names

    @classmethod
    def of(cls, card: StaffCard) -> Self:
        return cls([AdviceAnswer.of(each) for each in card.dishes], list(card.notes))
