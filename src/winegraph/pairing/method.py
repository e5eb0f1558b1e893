"""What every way of pairing can do, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from winegraph.food import Food
from winegraph.lists.lots import Bottle
from winegraph.taste import Array
from winegraph.wine import Shelf, Wine


@dataclass(frozen=True)
class Pairing:
    wine: Wine
    score: float
    reasons: tuple[str, ...]
    aromas: tuple[str, ...] = ()
    """Those of the wine that the dish shares."""
    skipped: tuple[str, ...] = ()
    """The names of the elimination rules that were not applied, since they would have left too few wines."""
    verdict: str = ""
    """Excellent, good, fair or poor."""
    lots: tuple[Bottle, ...] = ()
    """If the wine is from a cellar, its lots that pass the filters."""

    @property
    def bottle(self) -> Bottle | None:
        """The lot to reach for first."""
        return self.lots[0] if self.lots else None


class Method(Protocol):
    near_tie: ClassVar[float]
    """A difference in score that is small enough to give up for variety."""

    def scores(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        """Foods by wines; the higher the better."""

    def offer(self, scores: Array, shelf: Shelf, top: int) -> list[int]:
        """The positions on the shelf of the wines to offer for one dish, best first."""

    def explain(self, food: Food, wines: Shelf) -> list[Pairing]:
        """Why each wine suits the dish, or does not."""
