"""What can happen to the bottles of a cellar, as its journal records it."""

from dataclasses import dataclass
from typing import Literal

from winegraph.quantity.sizes import STANDARD

Action = Literal["drink", "add", "open", "count", "undo"]
_DONE = {"drink": "Drank", "add": "Added", "open": "Opened", "count": "Counted", "undo": "Undid"}


@dataclass(frozen=True, slots=True)
class Event:
    """One entry of a journal."""

    id: str
    """No other event has it, and a later event's sorts after it."""
    date: str
    """Such as "2026-12-31"."""
    action: Action
    label: str
    kind: str = ""
    """Such as "red", which tells two wines of one label apart."""
    size: int = STANDARD
    location: str = ""
    count: int = 1
    """The bottles that were drunk or added; or for "count", all that there are of this wine in this size."""
    price: str = ""
    """Of one bottle that was added, such as "£20"."""
    dish: str = ""
    note: str = ""
    rating: float | None = None
    """From 1 to 5."""
    undoes: str = ""
    """For "undo", the `id` of the event that it takes back."""
    listed: int = 0
    """How many of this wine the cellar's file had at the time."""
    similar: int = 0
    """How many other wines of that file had a similar label. With none, a later export may rename this one."""
    export: str = ""
    """A mark of all the file's wines and counts at the time, by which a newer export is known."""
    seen: str = ""
    """What a newer export had for the other wines that it had changed: for each, "<id of its last event>=<count>"."""

    @property
    def remark(self) -> str:
        """Its date, dish, rating and note, such as "2026-12-31, with lamb, 4 of 5: Still young"."""
        facts = [self.date, self.dish and f"with {self.dish}", self.rating and f"{self.rating:g} of 5"]
        return ", ".join(str(fact) for fact in facts if fact) + (f": {self.note}" if self.note else "")

    @property
    def text(self) -> str:
        """In sentences, without its date."""
        parts = [
            _DONE[self.action],
            f"{self.count} x {self.label}" if self.count != 1 or self.action == "count" else self.label,
            f"({self.size} ml)" * (self.size != STANDARD),
            self.price and f"at {self.price}",
            self.location and self.action != "count" and f"{'to' if self.action == 'add' else 'from'} {self.location}",
            self.dish and f"with {self.dish}",
        ]
        rating = f" Rated {self.rating:g} of 5." if self.rating else ""
        return (
            " ".join(str(part) for part in parts if part)
            + f".{rating}"
            + (f' Note: "{self.note}".' if self.note else "")
        )
