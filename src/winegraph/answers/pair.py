"""The wines for a dish."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import FoodAnswer, PairingAnswer, UnpricedAnswer, WineAnswer
from winegraph.food import Food
from winegraph.pairing.explain import Pairing
from winegraph.pairing.recommend import Recommendation


@dataclass(frozen=True)
class TermAnswer:
    name: str
    value: float


@dataclass(frozen=True)
class PairAnswer:
    dish: FoodAnswer
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    """If no bottle of the cellar is good with the dish, a wine that would be."""
    notes: list[str]
    unpriced: UnpricedAnswer | None
    terms: list[TermAnswer]
    """If the question was about one wine, the parts of its score, the largest first."""
    best_match: WineAnswer | None = None
    """In a market, a better wine that costs more or is hard to find. One of `notes` says which."""
    several: tuple[str, ...] = ()
    """If the dish, which was paired as one plate, may be several, each of them."""

    @classmethod
    def explaining(cls, food: Food, pairing: Pairing) -> Self:
        terms = sorted(pairing.terms, key=lambda term: -abs(term.value))
        itemised = [TermAnswer(term.name, round(term.value, 4)) for term in terms if round(term.value, 4)]
        return cls(FoodAnswer.of(food), [PairingAnswer.of(pairing)], None, [], None, itemised)

    @classmethod
    def of(cls, found: Recommendation) -> Self:
        return cls(
            FoodAnswer.of(found.food),
            [PairingAnswer.of(each) for each in found.pairings],
            WineAnswer.of(found.buy) if found.buy else None,
            list(found.notes),
            UnpricedAnswer.of(found.unpriced),
            [],
            WineAnswer.of(found.best_match.wine) if found.best_match else None,
            found.several,
        )
