"""The dishes for a wine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from winegraph.answers import Copy, FoodAnswer, WineAnswer
from winegraph.pairing.reason import Reason
from winegraph.service.dishes import Suggestion
from winegraph.wine import Wine


@dataclass(frozen=True)
class SuggestionAnswer(Copy):
    dish: FoodAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    grounds: tuple[Reason, ...]
    placing: str

    @classmethod
    def of(cls, suggestion: Suggestion) -> Self:
        return cls.copy_of(suggestion, dish=FoodAnswer.of(suggestion.dish), score=round(suggestion.score, 4))


@dataclass(frozen=True)
class DishesAnswer:
    wine: WineAnswer
    dishes: list[SuggestionAnswer]

    @classmethod
    def of(cls, wine: Wine, suggestions: Sequence[Suggestion]) -> Self:
        return cls(WineAnswer.of(wine), [SuggestionAnswer.of(each) for each in suggestions])
