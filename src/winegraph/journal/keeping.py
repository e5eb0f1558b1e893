"""Journal: recording what is drunk and added, and taking it back."""

import datetime
import os
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from winegraph import clock
from winegraph.arguments import check_count, check_type, is_number
from winegraph.documents import Source
from winegraph.errors import BadInput, NotUnderstood
from winegraph.journal import file
from winegraph.journal.labels import lot_meant, lot_to_join, words_of
from winegraph.journal.stock import ReadLot, Stock
from winegraph.lists.events import Action, Event
from winegraph.lists.lots import Bottle, Cellar
from winegraph.quantity import sizes
from winegraph.quantity.money import given_price, written
from winegraph.text import check_length, counted, nearest_names, quoted

MAX_COUNT = 10_000

Day = str | datetime.date | None
"""A date, or text such as "2026-12-31" or "yesterday". None is today."""


@dataclass(frozen=True)
class Recorded:
    event: Event
    message: str
    left: int
    """Of that wine in that size."""


class Journal:
    """A cellar that remembers. Its events are kept in a file, or else in this object alone."""

    def __init__(
        self,
        listed: Cellar,
        kept: Path | Sequence[Event],
        read_lot: ReadLot,
        read_photo: Callable[[Path | Source], str],
    ) -> None:
        self._listed, self._read_lot, self._read_photo = listed, cache(read_lot), read_photo
        self.path = kept if isinstance(kept, Path) else None
        self._events = [] if isinstance(kept, Path) else file.in_order(kept)

    @property
    def events(self) -> list[Event]:
        """All of them, oldest first: those that were undone too."""
        return file.read_events(self.path) if self.path else list(self._events)

    @property
    def cellar(self) -> Cellar:
        """As it stands now, for any question."""
        if not (events := standing(self.events)):
            return self._listed
        if not self._listed.held:
            return replace(
                self._listed, notes=(*self._listed.notes, f"Its journal was not used. {self._listed.not_held}")
            )
        return self._stock(events).cellar

    def drink(
        self,
        label: str,
        count: int = 1,
        *,
        date: Day = None,
        dish: str = "",
        note: str = "",
        rating: float | None = None,
        opened: bool = False,
    ) -> Recorded:
        """Take bottles off, an opened one first. With `opened`, one bottle is only marked as opened."""
        check_count("count", count, MAX_COUNT)
        if opened and count > 1:
            raise BadInput("One bottle at a time can be marked as opened.")

        def event(stock: Stock) -> Event:
            lot = _found(label, stock)
            if (left := stock.held(lot).tally.left) < count:
                raise BadInput(f"You have {counted(left, 'bottle')} of {lot.label}. If not, use `count` first.")
            said = {"dish": dish, "note": note, "rating": _rating(rating)}
            return _event("open" if opened else "drink", lot, stock, date, count=count, **said)

        return self._record(event)

    def add(
        self,
        label: str | Path | Source,
        count: int = 1,
        *,
        price: float | str | None = None,
        size: int | str | None = None,
        location: str | None = None,
        date: Day = None,
        note: str = "",
        new: bool = False,
    ) -> Recorded:
        """Add bottles by their label or its photo. Unless they are `new`, they join a lot that has all its words."""
        check_count("count", count, MAX_COUNT)
        check_type("label", label, str | Path | Source, "text, or a photo's Path")
        text = " ".join((label if isinstance(label, str) else self._read_photo(label)).split())
        check_length(text, "A wine's label")
        paid, volume = given_price("price", price), _size(size) or sizes.in_name(text) or sizes.STANDARD

        def event(stock: Stock) -> Event:
            known = [lot for held in stock.wines for lot in held.lots or [held.example] if lot.size == volume]
            if location is not None:
                known = [replace(lot, location=location) for lot in known]
            typed = self._read_lot(text, "", volume)
            if not (lot := typed if new else lot_to_join(text, typed, known) or typed):
                raise NotUnderstood(f"{quoted(text)} is not known as a wine. Add a grape, an appellation or a colour.")
            lot = lot if location is None else replace(lot, location=location)
            return _event("add", lot, stock, date, count=count, note=note, price=written(*paid) if price else "")

        done = self._record(event)
        if words_of(text) < words_of(done.event.label):
            return replace(done, message=f"{done.message} If you meant another wine, undo this and add it as new.")
        return done

    def count(self, label: str, bottles: int) -> Recorded:
        """Say how many there are of a wine, whatever the file and the journal make it."""
        if bottles != 0:
            check_count("bottles", bottles, MAX_COUNT)
        return self._record(lambda stock: _event("count", _found(label, stock), stock, None, count=bottles))

    def undo(self, id: str | None = None) -> Recorded:
        """Take back the last entry that stands, or the one with this `id`. The journal keeps both."""

        def event(stock: Stock) -> Event:
            if not (meant := [each for each in stock.cellar.journal if id in (None, each.id)]):
                raise BadInput("There is nothing to undo." if id is None else "That entry is not there, or is undone.")
            was = meant[-1]
            return Event("", _day(None), "undo", was.label, was.kind, was.size, count=was.count, undoes=was.id)

        return self._record(event)

    def _record(self, event_for: Callable[[Stock], Event]) -> Recorded:
        if not self._listed.held:
            raise BadInput(f"{self._listed.not_held} A journal is for a cellar of your own.")
        with file.locked(self.path) if self.path else nullcontext():
            events = self.events
            before = self._stock(standing(events))
            event = replace(event_for(before), id=_next_id(events))
            events = file.in_order([*events, event])
            after = self._stock(standing(events))
            if self.path:
                file.append(self.path, event)
            self._events = events
        return self._told(event, events, before, after)

    def _told(self, event: Event, events: Sequence[Event], before: Stock, after: Stock) -> Recorded:
        about = next((each for each in events if each.id == event.undoes), event)
        held = next((each for stock in (after, before) for each in stock.wines if about in each.events), None)
        left = after.held(held.example).tally.left if held else 0
        said = [f"{'Undone: ' * bool(event.undoes)}{about.text}", f"You now have {left or 'none'}."]
        if held and held.events == [event]:
            if any(lot.quantity is None for lot in held.listed):
                said.append("The file gives no count for it, so its row was taken to be one bottle.")
            if not held.listed:
                said += [f"It is read as {held.example.wine.name}.", *held.example.wine.guesses]
        if self.path and len(events) == 1:
            said.append(f"The journal is {self.path}.")
        return Recorded(event, " ".join(said), left)

    def _stock(self, events: Sequence[Event]) -> Stock:
        return Stock(self._listed, events, self._read_lot)


def standing(events: Sequence[Event]) -> list[Event]:
    """Without those that were undone, and those that undid them."""
    undone = {event.undoes for event in events}
    return [event for event in events if event.action != "undo" and event.id not in undone]


def _found(label: str, stock: Stock) -> Bottle:
    """A lot that is in hand, or else one that has run out."""
    check_length(label, "A wine's label")
    in_hand = stock.cellar.bottles
    if lot := lot_meant(label, in_hand) or lot_meant(label, [held.example for held in stock.wines]):
        return lot
    nearest = nearest_names(label, [lot.label for lot in in_hand])
    raise NotUnderstood(f"No wine in {stock.cellar.name} is called {quoted(label)}.", nearest)


def _event(action: Action, lot: Bottle, stock: Stock, date: Day, **said: Any) -> Event:
    for name in said.keys() & {"dish", "note"}:
        check_length(said[name], f"A {name}")
        said[name] = " ".join(said[name].split())
    check_length(lot.location, "A location")
    held = stock.held(lot)
    said |= {"listed": held.in_file, "similar": sum(each is not held for each in stock.similar(lot))}
    facts = (lot.label, lot.wine.kind, lot.size, " ".join(lot.location.split()))
    seen = " ".join(f"{held.events[-1].id}={held.in_file}" for held in stock.wines if held.has_changed)
    return Event("", _day(date), action, *facts, export=stock.export, seen=seen, **said)


def _next_id(events: Sequence[Event]) -> str:
    """The time in microseconds, and a random mark. It comes after the last event's even if the clock was put back."""
    last = int(events[-1].id[1:].split("-")[0]) if events else 0
    return f"e{max(time.time_ns() // 1000, last + 1):016}-{os.urandom(3).hex()}"


def _day(date: Day) -> str:
    today, one_day = clock.today(), datetime.timedelta(1)
    text = str(date or "today").strip().lower()
    try:
        day = {"today": today, "yesterday": today - one_day}.get(text) or datetime.datetime.fromisoformat(text).date()
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a date. Write it like {today}, or yesterday.") from None
    if day > today + one_day:  # A server may be in another time zone.
        raise BadInput(f"{day} is in the future.")
    return day.isoformat()


def _rating(rating: float | None) -> float | None:
    if rating is not None and not (is_number(rating) and 1 <= rating <= 5):
        raise BadInput("A rating is a number from 1 to 5.")
    return rating


def _size(size: int | str | None) -> int | None:
    volume = None if size is None else sizes.millilitres(str(size))
    if size is not None and not (volume and sizes.is_possible(volume)):
        raise BadInput(f"{quoted(str(size))} is not the size of a bottle. Write it like 375 ml or magnum.")
    return volume
