"""From an entry to its lots: whether it is a wine in hand, which wine, and in what sizes at what prices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from winegraph.lists.corrections import Corrections
from winegraph.lists.entry import Entry, Holding, NoLot
from winegraph.lists.filed import Filed, Filing
from winegraph.lists.lots import Bottle, Skipped
from winegraph.lists.other_goods import NO_WINE, OtherGoods
from winegraph.lists.own_words import OwnWords
from winegraph.lists.sections import house_name
from winegraph.quantity import currencies, sizes
from winegraph.quantity.prices import Offer
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.wine import Wine
from winegraph.wine.names import Names
from winegraph.wine.reader import WineReader

CASES_ASSUMED = f"A case of no stated size was taken to hold {sizes.USUAL_CASE} bottles."

_SMALL_BOTTLES = (100, 200, 250)  # Glasses are poured to these sizes too.
_PICCOLO = 200


class LotMaker:
    """Turns the entries of one list into lots, and keeps what it met on the way."""

    def __init__(self, reader: WineReader, corrections: Corrections) -> None:
        self._reader, self.atlas = reader, reader.atlas
        self.corrected = corrections.corrected
        """Takes all the entries of the list at once, part by part, before they are `read`."""
        self.identify = cache(reader.row)
        self._other_goods, self._filing = OtherGoods(self.atlas, self.names), Filing(self.atlas, self.names)
        self.notes: dict[str, None] = {}
        """What was assumed of the entries that gave lots."""
        self.unreadable: list[Skipped] = []
        """The wines whose figures could not be read."""

    def names(self) -> Names:
        """The names of producers and foods, which are loaded when they are first needed."""
        return self._reader.labels.names

    def read(self, entries: Iterable[Entry | Skipped]) -> list[Bottle | Skipped]:
        """The lots of each entry, or why it has none."""
        entries = list(entries)
        house = house_name([each.above.headings for each in entries if isinstance(each, Entry)], self.atlas)
        said = [
            OwnWords(each, self.atlas, self.identify, house) if isinstance(each, Entry) else each for each in entries
        ]
        unknown = [own for own in said if isinstance(own, OwnWords) and not own.entry.wine]
        reasons = dict(zip(unknown, self._other_goods.reasons(unknown), strict=True))
        wines = [own for own in unknown if not reasons[own]]
        filed = dict(zip(wines, self._filing.of(wines), strict=True))
        read: list[Bottle | Skipped] = []
        for own in said:
            if isinstance(own, Skipped):
                read.append(own)
            elif reason := reasons.get(own) or own.entry.above.absence or own.entry.absence:
                read.append(own.entry.skipped(reason))
            else:
                try:
                    read += self._lots(own.entry, own.entry.wine or self._wine(own, filed[own]))
                except NoLot as error:
                    read.append(skipped := own.entry.skipped(error.reason))
                    if error.unreadable:
                        self.unreadable.append(skipped)
        return read

    def _lots(self, entry: Entry, wine: Wine | None) -> list[Bottle]:
        if not wine:
            raise NoLot(NO_WINE)
        if entry.fault:
            raise NoLot(entry.fault, unreadable=True)
        check_size(entry.size)
        for offer in entry.offers:
            check_size(offer.size)
        for guess in entry.doubt.guesses:
            self.notes[guess] = None
        return _lots_of(entry, wine, self._by_the_bottle(entry))

    def _wine(self, own: OwnWords, filed: Filed) -> Wine | None:
        """The wine that an entry is, under its headings. A heading alone must not turn a stray line into a wine."""
        entry = own.entry
        if not entry.name or (entry.is_stray and not self.identify(entry.name)):
            return None
        stated = self._filing.stated(own, filed)
        wine = self.identify(entry.name, entry.details, stated, entry.note)
        return wine.changed(doubt=wine.doubt.joined(filed.doubt)) if wine and filed.doubt.guesses else wine

    def _by_the_bottle(self, entry: Entry) -> list[Offer]:
        """Its offers, where a case's price is shared among its bottles unless single bottles have their own."""
        single = [offer for offer in entry.offers if offer.bottles == 1]
        shared = []
        for offer in entry.offers:
            if offer.bottles != 1 and all((each.size or STANDARD) != (offer.size or STANDARD) for each in single):
                if not (bottles := offer.bottles or entry.case_size):
                    self.notes[CASES_ASSUMED] = None
                shared.append(offer._replace(amount=offer.amount / (bottles or sizes.USUAL_CASE), bottles=1))
        return single + shared


def check_size(size: int | None, written: str = "") -> None:
    if size is not None and not sizes.is_possible(size):
        shown = written[:40] or f"{size} ml"
        raise NoLot(f"the size {shown!r} is not that of a bottle or a glass", unreadable=True)


def _lots_of(entry: Entry, wine: Wine, offers: Sequence[Offer]) -> list[Bottle]:
    """A lot for each holding, and one for each other size that has a price. The first glass goes with the first."""
    glasses: dict[int | None, Offer] = {}
    bottles = []
    for offer in offers:
        if offer.is_glass:
            glasses.setdefault(offer.size, offer)
        else:
            bottles.append(offer)
    glass = next(iter(glasses.values()), None)
    other_glasses = [_glass(entry, wine, size, offer) for size, offer in glasses.items() if offer is not glass]
    size, in_hand = entry.size, any(holding.quantity for holding in entry.holdings)
    if size and _is_poured(size, in_hand, wine):
        if not (glass and bottles):
            return [_glass(entry, wine, size, offers[0] if offers else None), *other_glasses]
        size = None
    prices: dict[int, Offer] = {}
    for offer in bottles:
        prices.setdefault(offer.size or size or STANDARD, offer)
    own = size or (STANDARD if STANDARD in prices else next(iter(prices), STANDARD))
    lots = [_bottle(entry, wine, each.size or own, each, prices.get(each.size or own)) for each in entry.holdings]
    for other, offer in prices.items():
        if all(lot.size != other for lot in lots):
            lots.append(_bottle(entry, wine, other, Holding(), offer))
    first = lots[0]
    if glass and first.currency and glass.currency and first.currency != currencies.spelt(glass.currency):
        lots.append(_glass(entry, wine, GLASS, glass))
    elif glass:
        lots[0] = _with_glass(first, entry, glass, as_bottle=in_hand or first.price is not None)
    return lots + other_glasses


def _is_poured(size: int, in_hand: bool, wine: Wine) -> bool:
    """Whether a size is a glass's. What is counted is a bottle, and so is a piccolo of sparkling wine."""
    if size in _SMALL_BOTTLES and (in_hand or (size == _PICCOLO and wine.sparkling)):
        return False
    return sizes.is_glass(size)


def _bottle(entry: Entry, wine: Wine, size: int, holding: Holding, offer: Offer | None) -> Bottle:
    return Bottle(
        entry.row,
        entry.name,
        wine,
        quantity=holding.quantity,
        size=size,
        price=offer.amount if offer else None,
        currency=currencies.spelt(offer.currency) if offer else "",
        drink_from=entry.window[0],
        drink_by=entry.window[1],
        location=holding.location or entry.location,
        opened=entry.opened,
        page=entry.page,
        doubt=entry.doubt,
        outlines=entry.outlines,
        origin=entry.origin,
    )


def _glass(entry: Entry, wine: Wine, size: int | None, offer: Offer | None) -> Bottle:
    """A lot that is only poured."""
    return _with_glass(_bottle(entry, wine, size or GLASS, Holding(), None), entry, offer, as_bottle=False)


def _with_glass(lot: Bottle, entry: Entry, offer: Offer | None, as_bottle: bool) -> Bottle:
    return replace(
        lot,
        glass_price=offer.amount if offer else None,
        currency=lot.currency or (currencies.spelt(offer.currency) if offer else ""),
        as_bottle=as_bottle,
        as_glass=True,
        larger_glasses=entry.larger_glasses,
    )
