"""A cellar as it stands: its file's lots, less what was drunk, with what was added."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from winegraph.journal.labels import Words, are_similar, words_of
from winegraph.journal.tally import Tally, tally
from winegraph.lists.events import Event
from winegraph.lists.lots import Assumed, Bottle, Cellar, Drunk, Skipped, only_currency
from winegraph.quantity.money import given_price
from winegraph.quantity.stock import DRUNK
from winegraph.text import counted

ReadLot = Callable[[str, str, int], Bottle | None]
"""From a label, a kind such as "red", and a size, to a lot of such wine. None if it is no wine."""


@dataclass
class Held:
    """One wine in one size: the lots that the file has of it, if any, and its events."""

    example: Bottle
    listed: list[Bottle] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    seen: dict[str, list[int]] = field(default_factory=dict)
    """As `tally` takes it."""

    @property
    def last_listed(self) -> int:
        """The last count that the journal knows the file to have had."""
        return self.seen[self.events[-1].id][-1] if self.seen[self.events[-1].id] else self.events[-1].listed

    @property
    def in_file(self) -> int:
        """A row with no count is one bottle."""
        return sum(lot.quantity or 1 for lot in self.listed)

    @property
    def has_changed(self) -> bool:
        """Whether it has events, and the file has come to give another count since."""
        return bool(self.events) and self.last_listed != self.in_file

    @cached_property
    def tally(self) -> Tally:
        return tally(self.events, self.seen, self.in_file) if self.events else Tally(self.in_file)

    @cached_property
    def lots(self) -> list[Bottle]:
        """The file's in their order, perhaps emptied, and then any new ones."""
        if not self.events and len({(lot.label, lot.price, lot.location) for lot in self.listed}) == len(self.listed):
            return self.listed  # Only rows that are repeated are known to be a bottle each.
        lots = [replace(lot, quantity=lot.quantity or 1) for lot in self.listed]
        for event, count in self._latest("add", self.tally.added):
            self._put(lots, event, count)
        for event, count in self._latest("drink", self.tally.drunk):
            self._take(lots, event, count)
        if opened := self.tally.opened:
            for at in _nearest_first(lots, opened)[:1]:
                lots[at] = replace(lots[at], opened=opened.date)
        remarks = [event.remark for event in self.events if event.note or event.rating]
        return [replace(lot, last_note=remarks[-1]) for lot in lots] if remarks else lots

    def _latest(self, action: str, bottles: int) -> Iterator[tuple[Event, int]]:
        """The events that so many bottles are put down to, newest first, each with its share."""
        for event in reversed(self.events):
            if bottles and event.action in (action, "count"):
                share = bottles if event.action == "count" else min(event.count, bottles)
                bottles -= share
                yield event, share

    def _put(self, lots: list[Bottle], event: Event, count: int) -> None:
        price, currency = given_price("price", event.price or None)
        for at, lot in sorted(enumerate(lots), key=lambda each: each[1].label != event.label):
            if lot.location == event.location and price in (0, lot.price):
                lots[at] = replace(lot, quantity=(lot.quantity or 0) + count)
                return
        new = replace(self.example, row=0, quantity=count, location=event.location, opened="", origin=None)
        lots.append(replace(new, price=price, currency=currency or new.currency) if price else new)

    def _take(self, lots: list[Bottle], event: Event, count: int) -> None:
        for at in _nearest_first(lots, event):
            if taken := min(there := lots[at].quantity or 0, count):
                lots[at] = replace(lots[at], quantity=there - taken, opened="")
                count -= taken


def _nearest_first(lots: Sequence[Bottle], event: Event) -> list[int]:
    """The positions of the lots that have bottles: first those with the event's label and location, and are open."""

    def distance(at: int) -> tuple[bool, ...]:
        return lots[at].label != event.label, lots[at].location != event.location, not lots[at].opened

    return sorted((at for at, lot in enumerate(lots) if lot.quantity), key=distance)


class Stock:
    """`events` are those that stand, oldest first."""

    def __init__(self, file: Cellar, events: Sequence[Event], read_lot: ReadLot) -> None:
        self._file, self._events, self._read_lot = file, events, read_lot
        self._by_label: dict[tuple[Words, int], dict[str, Held]] = {}
        for lot in file.bottles:
            self._place(lot).listed.append(lot)
        self._in_file = self.wines
        counts = sorted(f"{sorted(words_of(lot.label))} {lot.size} {lot.quantity}" for lot in file.bottles)
        self.export = "x" + hashlib.sha256("\n".join(counts).encode()).hexdigest()[:10]
        """The same for two files that have the same wines and counts."""
        self._unread: list[Skipped] = []
        seen = defaultdict[str, list[int]](list)
        for id, count in re.findall(r"(\S+)=(\d{1,9})", " ".join(event.seen for event in events)):
            seen[id].append(int(count))
        for event in events:
            if held := self._held_by(event):
                held.events.append(event)
                held.seen[event.id] = seen[event.id]
            else:
                self._unread.append(Skipped(0, "the journal's label is not recognised as wine", event.label))

    @property
    def wines(self) -> list[Held]:
        return [held for kinds in self._by_label.values() for held in kinds.values()]

    def held(self, lot: Bottle) -> Held:
        """The wine that a lot is of, which may be new."""
        return self._by_label.get((words_of(lot.label), lot.size), {}).get(lot.wine.kind) or Held(lot)

    def similar(self, lot: Bottle) -> list[Held]:
        """The file's wines that may be this one under another label."""
        return [held for held in self._in_file if are_similar(held.example, lot)]

    def _place(self, lot: Bottle) -> Held:
        return self._by_label.setdefault((words_of(lot.label), lot.size), {}).setdefault(lot.wine.kind, Held(lot))

    def _held_by(self, event: Event) -> Held | None:
        """A newer export may have a wine under a longer or a shorter label."""
        if kinds := self._by_label.get((words_of(event.label), event.size)):
            colour = event.kind.split()[-1:]
            alike = [held for kind, held in kinds.items() if kind.split()[-1:] == colour or held.example.wine.guesses]
            if held := kinds.get(event.kind) or next(iter(alike), None):
                return held
        if not (lot := self._read_lot(event.label, event.kind, event.size)):
            return None
        similar = self.similar(lot) if not event.similar and event.export != self.export else []
        return similar[0] if len(similar) == 1 else self._place(lot)

    @cached_property
    def cellar(self) -> Cellar:
        file, touched = self._file, [held for held in self.wines if held.events]
        now = {id(was): lot for held in self.wines for was, lot in zip(held.listed, held.lots, strict=False)}
        lots = [now.get(id(lot), lot) for lot in file.bottles]
        lots += [lot for held in touched for lot in held.lots[len(held.listed) :] if lot.quantity]
        currency = only_currency(file.bottles) or only_currency(lots)
        lots = [replace(lot, currency=lot.currency or currency) if not lot.row else lot for lot in lots]
        emptied = [Skipped(lot.row, DRUNK, lot.label, lot.page, lot.origin) for lot in lots if lot.quantity == 0]
        return replace(
            file,
            bottles=tuple(lot for lot in lots if lot.quantity != 0),
            skipped=(*file.skipped, *emptied, *dict.fromkeys(self._unread)),
            notes=(*file.notes, *self._notes(touched)),
            has_counts=file.has_counts or bool(touched),
            journal=tuple(self._events),
            drunk=tuple(
                Drunk(replace(held.example, quantity=held.tally.left), tuple(held.events))
                for held in touched
                if any(event.action == "drink" for event in held.events)
            ),
            assumed=self._assumed,
        )

    @cached_property
    def _assumed(self) -> tuple[Assumed, ...]:
        """Of each wine whose count a newer export has changed, or that it still lags behind."""
        return tuple(
            Assumed(held.example.called, held.tally.left, _assumption(held))
            for held in self.wines
            if held.events and held.events[-1].export != self.export
            if held.has_changed or held.tally.drunk or held.tally.added
        )

    def _notes(self, touched: Sequence[Held]) -> Iterator[str]:
        drunk, added = sum(held.tally.drunk for held in touched), sum(held.tally.added for held in touched)
        if self._file.bottles and (drunk or added):
            yield f"With its journal: {counted(drunk, 'bottle')} taken off, and {added:,} added."
        if self._assumed and self._events[-1].export != self.export:
            wines = counted(len(self._assumed), "wine")
            yield f"The file has changed since the journal's last entry. Its history says what was assumed of {wines}."


def _assumption(held: Held) -> str:
    found, was = held.tally, held.last_listed
    file = f"the file still has {was}" if was == found.listed else f"the file had {was} and now has {found.listed}"
    behind = [f"the {count} {what}" for count, what in ((found.drunk, "drunk"), (found.added, "added")) if count]
    taken = f"not to know of {' or '.join(behind)}" if behind else "to be up to date"
    return f"{held.example.label}: {file}, so it is taken {taken}. That leaves {found.left}."
