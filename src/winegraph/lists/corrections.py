"""Changing a list as a person says: its names and wines before they are read, and its figures afterwards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from winegraph.lists.correction import PRICES, Correction, Given
from winegraph.lists.entry import Entry
from winegraph.lists.lots import DOUBTFUL, LEVELS, SURE, Bottle, Cellar, Corrected, Origin, Skipped, only_currency
from winegraph.lists.origins import RowFinder, origin_of, words_in
from winegraph.quantity import sizes
from winegraph.quantity.money import written
from winegraph.quantity.stock import ABSENCES
from winegraph.quantity.years import years_in
from winegraph.text import quoted
from winegraph.text.doubt import ROUGH
from winegraph.wine import Wine
from winegraph.wine.reader import WineReader

LEFT_OUT = "left out by a correction"

_CALLED = {"price": "price", "glass_price": "glass price"}


class Corrections:
    """Those of one list. Its entries go through `corrected`, and the cellar that they make through `applied`."""

    def __init__(self, given: Given, reader: WineReader) -> None:
        self._all, self._reader = Correction.all_of(given), reader
        self._of_row: defaultdict[Origin | None, list[int]] = defaultdict(list)
        """For each row that has any, the positions of its corrections."""
        self._notes: list[str] = []

    def corrected(self, parts: Sequence[Iterable[Entry | Skipped]]) -> list[Iterable[Entry | Skipped]]:
        """The entries of each part of a list, with their origins, and with the names and wines that were said."""
        if not self._all:
            return [_with_origins(part) for part in parts]
        entries = [list(_with_origins(part)) for part in parts]
        rows = RowFinder([origin_of(each) for part in entries for each in part])
        for number, correction in enumerate(self._all):
            if not (found := rows.meant_by(correction.of)):
                self._notes.append(f"Your correction to {quoted(correction.label)} finds no row in this list.")
            for origin in found:
                self._of_row[origin].append(number)
        return [[self._renamed(each) for each in part] for part in entries]

    def applied(self, cellar: Cellar) -> Cellar:
        """The cellar with its corrected prices and sizes, and without the rows that are left out."""
        if not self._all:
            return cellar
        currency = only_currency(cellar.bottles)
        sizes_of_row = defaultdict(list)
        for lot in cellar.bottles:
            sizes_of_row[lot.origin].append(lot.size)
        read = [self._lot(lot, sizes_of_row[lot.origin], currency) for lot in cellar.bottles]
        lots = [each for each in read if isinstance(each, Bottle)]
        left_out = dict.fromkeys(each for each in read if isinstance(each, Skipped))
        skipped = [*map(self._marked, cellar.skipped), *left_out]
        remarks = [lot.corrected.note for lot in lots if lot.corrected and lot.corrected.note]
        return replace(
            cellar,
            bottles=tuple(lots),
            skipped=tuple(sorted(skipped, key=lambda each: each.row)),
            notes=tuple(dict.fromkeys([*cellar.notes, *self._notes, *remarks])),
            extra_lots=cellar.extra_lots - (len(read) - len(lots) - len(left_out)),
        )

    def _renamed(self, row: Entry | Skipped) -> Entry | Skipped:
        for number in self._of_row.get(origin_of(row), ()):
            correction = self._all[number]
            if correction.leave_out or (isinstance(row, Skipped) and row.reason in ABSENCES):
                continue  # A wine that has run out stays skipped, whatever wine it is.
            row = self._restored(row, correction) if isinstance(row, Skipped) else _readable(row)
            if correction.name:
                row = self._named(row, correction.name)
            if correction.wine:
                row = replace(row, wine=self._wine(correction.wine, row.name))
        return row

    def _restored(self, row: Skipped, correction: Correction) -> Entry:
        """An entry for a row that was skipped whole, such as a supposed heading."""
        entry = Entry(row.row, row.text, page=row.page, doubt=LEVELS[DOUBTFUL], origin=origin_of(row))
        if not correction.prices:
            self._notes.append(f"Only the name of {quoted(row.text)} is known: no price or count was read.")
        return entry

    def _named(self, entry: Entry, name: str) -> Entry:
        """A name that tells of no wine leaves the row the wine that it was."""
        if self._reader.row(name):
            return replace(entry, name=name, wine=None, is_stray=False)
        return replace(entry, name=name, details=f"{entry.name} {entry.details}", is_stray=False)

    def _wine(self, meant: str, label: str) -> Wine:
        """The wine that a row was corrected to. It keeps the label's vintage, and nothing else that the row says."""
        wine = self._reader.label(meant)  # First, so that a refusal quotes what the person wrote.
        years = years_in(label)
        return self._reader.label(f"{meant} {years[0]}") if years and not years_in(meant) else wine

    def _marked(self, row: Skipped) -> Skipped:
        numbers = self._of_row.get(origin_of(row))
        return replace(row, corrected=Corrected(numbers[-1])) if numbers else row

    def _lot(self, lot: Bottle, sizes_of_row: list[int], currency: str) -> Bottle | Skipped:
        """Figures are for the lots of one size: that which was corrected, or else the row's first."""
        row, origin = lot.origin, origin_of(lot)
        for number in self._of_row.get(row, ()):
            correction = self._all[number]
            if correction.leave_out:
                return Skipped(lot.row, LEFT_OUT, lot.label, lot.page, row, Corrected(number))
            size = None if isinstance(correction.of, str) else correction.of.size
            if origin.size == (size if size in sizes_of_row else sizes_of_row[0]):
                lot, note = _with_figures(lot, origin, correction, currency)
                lot = replace(lot, origin=origin, corrected=Corrected(number, note))
        return lot


def _with_origins(rows: Iterable[Entry | Skipped]) -> Iterator[Entry | Skipped]:
    for row in rows:
        if isinstance(row, Entry):
            row.origin = origin_of(row)
        yield row


def _readable(entry: Entry) -> Entry:
    """The entry without any unreadable figure that would have it skipped."""
    if entry.size is not None and not sizes.is_possible(entry.size):
        entry = replace(entry, size=None)
    if not entry.fault:
        return entry
    return replace(entry, fault="", doubt=entry.doubt.at_most(ROUGH, f"For {quoted(entry.name)}, {entry.fault}."))


def _with_figures(lot: Bottle, origin: Origin, correction: Correction, currency: str) -> tuple[Bottle, str]:
    """The lot with its corrected prices and size, and sentences on any price that is not as it was said or read."""
    prices, notes = dict(correction.prices), []
    for name in _changed_since(correction, origin):
        said, now = prices.pop(name), written(getattr(origin, name), lot.currency)
        notes.append(
            f"The list now gives {quoted(lot.label)} the {_CALLED[name]} {now}, which is used. "
            f"You had said {written(said, lot.currency) if said else 'that it has none'}."
        )
    if prices:
        for name in PRICES:
            if name not in correction.prices and lot.reading == DOUBTFUL and getattr(lot, name):
                prices[name] = None  # Or it would pass for sure, with the other.
                notes.append(f"The {_CALLED[name]} of {quoted(lot.label)} is left out, as it may be misread.")
        doubt = lot.doubt if len(prices) < len(correction.prices) else LEVELS[SURE]
        lot = replace(lot, doubt=doubt, currency=correction.currency or lot.currency or currency)
    return (_sold_as(lot, prices, correction.size) if prices or correction.size else lot), " ".join(notes)


def _changed_since(correction: Correction, now: Origin) -> list[str]:
    """The corrected prices for which the file has come to give a new amount."""
    then = correction.of
    if isinstance(then, str) or not then.text or words_in(then.text) == words_in(now.text):
        return []
    return [
        name for name, said in correction.prices.items() if getattr(now, name) not in (None, said, getattr(then, name))
    ]


def _sold_as(lot: Bottle, prices: dict[str, float | None], size: int | None) -> Bottle:
    """The lot with these prices, sold by the bottle, by the glass or both, as they imply."""
    price, glass_price = prices.get("price", lot.price), prices.get("glass_price", lot.glass_price)
    as_glass = glass_price is not None or (lot.as_glass and "glass_price" not in prices)
    as_bottle = bool(price or lot.quantity or not as_glass or (size and not sizes.is_glass(size)))
    usual = sizes.STANDARD if as_bottle else sizes.GLASS
    return replace(
        lot,
        price=price,
        glass_price=glass_price,
        size=size or (lot.size if as_bottle == lot.as_bottle else usual),
        as_bottle=as_bottle,
        as_glass=as_glass,
        larger_glasses=() if "glass_price" in prices and glass_price != lot.glass_price else lot.larger_glasses,
    )
