"""One wine or one dish as a document gives it, whatever the document's shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from winegraph.documents.lines import Outline
from winegraph.lists.lots import Origin, Pour, Skipped
from winegraph.quantity.prices import Offer
from winegraph.text.doubt import Doubt
from winegraph.wine import Wine
from winegraph.wine.claims import Claims
from winegraph.wine.stated import Stated

LONGEST_LABEL = 300
SHOWN = 80
"""How many characters of a skipped line are kept."""


class NoLot(Exception):
    """Why a row gives no lot."""

    def __init__(self, reason: str, unreadable: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.unreadable = reason, unreadable


class Holding(NamedTuple):
    """Bottles in hand. What it leaves empty is as its entry says."""

    quantity: int | None = None
    size: int | None = None
    location: str = ""


class Above(NamedTuple):
    """The headings above an entry, and what they say of it."""

    headings: tuple[str, ...] = ()
    """The nearest first."""
    title: str = ""
    """That of its sheet."""
    absence: str = ""
    size: int | None = None
    claims: Claims = frozenset()


_NO_HEADINGS, _NO_DOUBT = Above(), Doubt()


@dataclass(slots=True)
class Entry:
    """A row of a table, a record, some lines of a page, or a label. Its figures are read, and its words are not."""

    row: int
    name: str
    details: str = ""
    """Its grapes, its place, its strength and whatever else is said of it in no sentence."""
    note: str = ""
    """A wine's tasting note, or a dish's description."""
    above: Above = _NO_HEADINGS
    stated: Stated = Stated()
    """What its own columns say."""
    page: int | None = None
    outlines: tuple[Outline, ...] = ()
    """Of the lines on that page that have its name or its prices."""
    doubt: Doubt = _NO_DOUBT
    """That its name and its figures belong together, with what was assumed in reading them."""
    absence: str = ""
    """Why it cannot be had: one of ABSENCES, or nothing."""
    fault: str = ""
    """Why its figures cannot be read, if they cannot."""
    is_stray: bool = False
    """It lacks the marks of an entry, such as a price, so it is one only if its name alone is understood."""
    wine: Wine | None = None
    """Given only where the document has settled it, as a saved cellar has."""
    size: int | None = None
    """In millilitres."""
    case_size: int | None = None
    """The bottles in a case, for a price that does not say."""
    offers: Sequence[Offer] = ()
    """The most telling first."""
    larger_glasses: tuple[Pour, ...] = ()
    holdings: Sequence[Holding] = (Holding(),)
    window: tuple[int | None, int | None] = (None, None)
    location: str = ""
    opened: str = ""
    """As `Bottle.opened`."""
    text: str = ""
    """All the cells of a table's row."""
    marks: str = ""
    """What a menu puts after a dish's name for diets and allergens, such as "(v)"."""
    origin: Origin | None = None
    """Given by `Corrections`, before it changes anything."""

    def skipped(self, reason: str) -> Skipped:
        return Skipped(self.row, reason, self.name, self.page, self.origin)
