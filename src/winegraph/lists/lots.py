"""Somebody's own wines: a cellar, a wine list, or wines that they have scanned."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from winegraph.documents.lines import Outline
from winegraph.lists.events import Event
from winegraph.quantity.sizes import STANDARD
from winegraph.text import doubt as scale
from winegraph.text.doubt import Doubt
from winegraph.text.normalise import counted
from winegraph.wine import Wine
from winegraph.wine.wine import readiness

SURE, LIKELY, DOUBTFUL = "sure", "likely", "doubtful"
LEVELS = {SURE: Doubt(), LIKELY: Doubt(scale.LIKELY), DOUBTFUL: Doubt(scale.ROUGH)}
"""The doubt that each `reading` stands for."""


class Pour(NamedTuple):
    """A glass, and its price."""

    size: int
    price: float


@dataclass(frozen=True, slots=True)
class Origin:
    """A row as its file has it, before any correction. By this a correction finds its row again."""

    row: int
    label: str
    kind: str = ""
    """What tells it from another row with that label: its colour, its grape and its size."""
    text: str = ""
    """All that it says, whatever its columns are taken to hold."""
    size: int | None = None
    """This and the prices are those of one lot of the row."""
    price: float | None = None
    glass_price: float | None = None


@dataclass(frozen=True, slots=True)
class Corrected:
    """Which of the corrections that were given holds for a row."""

    number: int
    """From 0."""
    note: str = ""
    """Sentences on a price that is not the one that was said, as when a newer export has changed it."""


@dataclass(frozen=True, slots=True)
class Bottle:
    """A lot: bottles of one wine that have one size, one price and one location.

    A wine may be held in several lots, and one row of a file may list several.
    """

    row: int
    """0 for a lot that only the cellar's journal has."""
    label: str
    wine: Wine
    quantity: int | None = None
    """How many are in hand, or None if the file does not say."""
    size: int = STANDARD
    """In millilitres."""
    price: float | None = None
    """Of one bottle."""
    glass_price: float | None = None
    currency: str = ""
    """As `money.currency_named` gives it, or empty if the file names none."""
    as_bottle: bool = True
    as_glass: bool = False
    drink_from: int | None = None
    drink_by: int | None = None
    location: str = ""
    page: int | None = None
    """From 1, in a document that has pages."""
    doubt: Doubt = LEVELS[SURE]
    """That the label and the prices are those of one entry of the document."""
    larger_glasses: tuple[Pour, ...] = ()
    """What a printed list offers beside the glass that `glass_price` is for."""
    outlines: tuple[Outline, ...] = ()
    """Of the lines on its `page` that have its name or its prices."""
    origin: Origin | None = field(default=None, compare=False, repr=False)
    corrected: Corrected | None = None
    opened: str = ""
    """If one of its bottles is open: since when, as in "2026-12-30", or else "yes"."""
    last_note: str = ""
    """The person's last rating or note of the wine, with its date."""

    def full_bottles(self, has_counts: bool) -> float:
        """Less an opened one. With no count it is one bottle if its file `has_counts`, and else never runs out."""
        return (self.quantity or (1 if has_counts else inf)) - bool(self.opened)

    @property
    def called(self) -> str:
        """A label that tells it from every other lot of its cellar, but for one at another price."""
        size = f"{self.size} ml" * (self.size != STANDARD)
        return ", ".join(filter(None, [self.label, self.wine.kind, size, self.location]))

    @property
    def reading(self) -> str:
        """Its `doubt` in a word: SURE, LIKELY or DOUBTFUL."""
        return self.doubt.level(DOUBTFUL)

    @property
    def window(self) -> tuple[int | None, int | None]:
        """The first and the last year to drink it in: the file's, or if it gives neither, the wine's estimate."""
        if self.drink_from or self.drink_by:
            return self.drink_from, self.drink_by
        return self.wine.window or (None, None)

    @property
    def window_estimated(self) -> bool:
        return self.wine.window is not None and not (self.drink_from or self.drink_by)

    @property
    def readiness(self) -> str:
        """By `window`: "still young", "drink soon", "past its best", or nothing."""
        return self.wine.readiness if self.window_estimated else readiness(*self.window)

    @property
    def note(self) -> str:
        """Its wine's `note`, without the estimated window if the file gives one."""
        return self.wine.note if self.window_estimated else self.wine.vintage_note


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that gave no lot."""

    row: int
    reason: str
    text: str
    """The wine's name if the row has one, or else the start of the row."""
    page: int | None = None
    origin: Origin | None = field(default=None, compare=False, repr=False)
    corrected: Corrected | None = None


@dataclass(frozen=True, slots=True)
class Column:
    """What one column of a table was taken to hold."""

    sheet: str
    number: int
    """From 1."""
    heading: str
    role: str
    """Empty if the column was not used."""
    values: tuple[str, ...] = ()
    """Its first few different values, to know it by."""


class Drunk(NamedTuple):
    """A wine of which the journal has drunk some."""

    bottle: Bottle
    """Its `quantity` is what is left, and may be 0."""
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Assumed:
    """How many bottles of a wine are taken to be left, now that the file has changed since they were recorded."""

    label: str
    count: int
    text: str


@dataclass(frozen=True)
class Cellar:
    """Every row but the header and blank ones is in `bottles` or in `skipped`, unless `notes` leaves its sheet out."""

    name: str
    bottles: tuple[Bottle, ...]
    skipped: tuple[Skipped, ...]
    scanned: bool = False
    """A history of wines scanned, which are not bottles in hand."""
    columns: tuple[Column, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on what was left out or assumed in reading the file, such as a sheet called Wishlist."""
    has_counts: bool = False
    """The file counts some row, if only one that was skipped for having none left."""
    extra_lots: int = 0
    """How many of the lots are not the first of their row."""
    pages: tuple[int, ...] = ()
    """How many of the list's pages each of its files has. It is empty unless they are all numbered through."""
    journal: tuple[Event, ...] = ()
    """What has been drunk and added, oldest first. `bottles` already allows for it."""
    drunk: tuple[Drunk, ...] = ()
    assumed: tuple[Assumed, ...] = ()

    @cached_property
    def not_held(self) -> str:
        """A sentence on why these are not bottles that the person holds, or nothing if they may be."""
        if self.scanned:
            return f"{self.name} is a list of wines that you have scanned, not of bottles that you hold."
        if not self.counted and any(lot.as_glass or (lot.page and lot.price) for lot in self.bottles):
            return f"{self.name} has prices and no counts, so it seems to be a restaurant's or a shop's list."
        return ""

    @property
    def held(self) -> bool:
        return not self.not_held

    @cached_property
    def counted(self) -> bool:
        """Whether the file says how many bottles there are. If it does not, it is a list."""
        return self.has_counts or any(bottle.quantity is not None for bottle in self.bottles)

    @property
    def summary(self) -> str:
        source = f"wines you have scanned, in {self.name}" if self.scanned else self.name
        rows = len(self.bottles) - self.extra_lots
        return f"From {source}: {counted(rows, 'row')} read, {len(self.skipped):,} skipped."


def only_currency(lots: Iterable[Bottle]) -> str:
    """The currency of these lots, if all that name one name the same. Otherwise nothing."""
    named = {lot.currency for lot in lots} - {""}
    return named.pop() if len(named) == 1 else ""
