"""What to open tonight."""

from dataclasses import dataclass
from typing import Self

from winegraph.answers import BottleAnswer, WineAnswer
from winegraph.answers.dishes import SuggestionAnswer
from winegraph.service.tonight import Opening, Tonight


@dataclass(frozen=True)
class OpeningAnswer:
    bottle: BottleAnswer
    wine: WineAnswer
    why: str
    code: str
    """For `why`: "opened", "closing", "just past", "long past", "open" or "no window"."""
    serving: str
    vintage_note: str
    """A sentence on its year in its region, if that is known."""
    cook: SuggestionAnswer | None

    @classmethod
    def of(cls, opening: Opening) -> Self:
        bottle, wine = BottleAnswer.of(opening.bottle), WineAnswer.of(opening.bottle.wine)
        cook = SuggestionAnswer.of(opening.dish) if opening.dish else None
        return cls(bottle, wine, opening.why, opening.code, opening.serving, opening.bottle.wine.vintage_note, cook)


@dataclass(frozen=True)
class TonightAnswer:
    openings: list[OpeningAnswer]
    notes: list[str]

    @classmethod
    def of(cls, found: Tonight) -> Self:
        return cls([OpeningAnswer.of(each) for each in found.openings], list(found.notes))
