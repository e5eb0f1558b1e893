"""Somebody's own wines: a cellar, a wine list, or wines that they have scanned."""

from dataclasses import dataclass
from datetime import date

from winegraph.wine.wine import Wine

STANDARD = 750


@dataclass(frozen=True, slots=True)
class Bottle:
    """One row of a file."""

    row: int
    label: str
    wine: Wine
    quantity: int | None = None
    size: int = STANDARD
    """In millilitres."""
    price: float | None = None
    glass_price: float | None = None
    currency: str = ""
    as_bottle: bool = True
    as_glass: bool = False
    drink_from: int | None = None
    drink_by: int | None = None

    @property
    def readiness(self) -> str:
        """ "drink soon", "still young", or nothing."""
        year = date.today().year
        if self.drink_by and year >= self.drink_by - 1:
            return "drink soon"
        return "still young" if self.drink_from and year < self.drink_from else ""


@dataclass(frozen=True, slots=True)
class Skipped:
    row: int
    reason: str
    text: str


@dataclass(frozen=True)
class Cellar:
    """Every row of a file but its header and blank rows is in `bottles` or in `skipped`."""

    name: str
    bottles: tuple[Bottle, ...]
    skipped: tuple[Skipped, ...]
    scanned: bool = False
    """A history of wines scanned, which are not bottles in hand."""

    @property
    def summary(self) -> str:
        source = f"wines you have scanned, in {self.name}" if self.scanned else self.name
        return f"From {source}: {len(self.bottles):,} rows read, {len(self.skipped):,} skipped."
