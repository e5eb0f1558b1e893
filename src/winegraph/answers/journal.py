"""A journal's history, and a cellar as a table to save."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from winegraph.journal.keeping import Journal, standing
from winegraph.lists.events import Event
from winegraph.lists.lots import Assumed, Bottle, Cellar
from winegraph.tables import csv_text


@dataclass(frozen=True)
class PastAnswer:
    id: str
    date: str
    text: str
    undone: bool


@dataclass(frozen=True)
class HistoryAnswer:
    events: list[PastAnswer]
    """Oldest first."""
    assumed: tuple[Assumed, ...]
    """Of each wine that a newer export may already reflect. `count` overrules it."""
    journal: list[Event]
    """Every entry as it is kept."""

    @classmethod
    def of(cls, journal: Journal) -> Self:
        events = journal.events
        stands = set(standing(events))
        past = [PastAnswer(each.id, each.date, each.text, each not in stands) for each in shown(events)]
        return cls(past, journal.cellar.assumed, events)


def shown(events: list[Event]) -> list[Event]:
    """The entries of a history: no undoing, and none that was undone and at once made again, as adding a note does."""
    deed = attrgetter("action", "label", "size", "count")
    replaced = {
        first.id
        for first, undoing, again in zip(events, events[1:], events[2:], strict=False)
        if undoing.undoes == first.id and deed(again) == deed(first)
    }
    return [each for each in events if not each.undoes and each.id not in replaced]


def cellar_csv(cellar: Cellar) -> str:
    """A row for each lot, which reads back as the same lot. What was only guessed of a wine is left blank."""
    rows = [_row(lot) for lot in cellar.bottles]
    header = [name for name in dict.fromkeys(name for row in rows for name in row) if any(row[name] for row in rows)]
    return csv_text(header or ["Wine", "Quantity"], ([row[name] for name in header] for row in rows))


def _row(lot: Bottle) -> dict[str, object]:
    wine, is_read = lot.wine, not lot.wine.guesses
    return {
        "Wine": lot.label,
        "Quantity": lot.quantity,
        "Size": f"{lot.size} ml",
        "Price": lot.price and round(lot.price, 2),
        "Glass": lot.glass_price,
        "Currency": lot.currency,
        "Location": lot.location,
        "Type": "" if wine.kind_guessed else wine.kind,
        "Grape": ", ".join([wine.grape, *wine.other_grapes]) * is_read,
        "Region": ", ".join(wine.places) * is_read,
        "Country": wine.country * is_read,
        "Tags": ", ".join(wine.claims),
        "Drink from": lot.drink_from,
        "Drink by": lot.drink_by,
        "Opened at": lot.opened,
        "Last rating and remark": lot.last_note,
    }
