"""What a list in columns and a list in lines have in common: headings, reasons to skip a row, and making its lots."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from winegraph.documents import Row
from winegraph.lists import goods
from winegraph.lists.lots import STANDARD, Bottle, Skipped
from winegraph.quantity import currencies, numbers, sizes
from winegraph.quantity.prices import Offer
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas, label_words
from winegraph.wine.claims import claims_named, without_claims
from winegraph.wine.stated import Stated, mentioned

Identify = Callable[[str, str, Stated, str], Wine | None]
"""From a label, other words about it, what the columns state, and a tasting note."""

NO_WINE = "no wine recognised"
CASES_ASSUMED = f"A case of no stated size was taken to hold {sizes.USUAL_CASE} bottles."
LONGEST_LABEL = 300

_SMALL_BOTTLES = (100, 200, 250)  # Glasses are poured to these sizes too.
_PICCOLO = 200
_HEADING_WORDS = frozenset(
    {"glass", "bottle", "international", "other", "vino", "vinos", "vini", "vin", "vins", "weine", "ice", "postre"}
)


class NoLot(Exception):
    """Why a row gives no lot."""

    def __init__(self, reason: str, unreadable: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.unreadable = reason, unreadable


class Holding(NamedTuple):
    """Bottles in hand. What it leaves empty is as the row says."""

    quantity: int | None = None
    size: int | None = None
    location: str = ""


def lots_of(wine: Bottle, size: int | None, holdings: Sequence[Holding], offers: Sequence[Offer]) -> list[Bottle]:
    """A lot for each holding of a row, and one for each other size that it gives a price for.

    `size` is the one that the row states, and `offers` are for one bottle or glass each, the most telling first.
    """
    lots = _with_one_glass(wine, size, holdings, offers)
    glasses: dict[int | None, Offer] = {}
    for offer in offers:
        if offer.is_glass:
            glasses.setdefault(offer.size, offer)
    for glass in list(glasses.values())[1:]:
        lots.append(_with_glass(replace(wine, size=glass.size or sizes.GLASS, as_bottle=False), glass))
    return lots


def _with_one_glass(
    wine: Bottle, size: int | None, holdings: Sequence[Holding], offers: Sequence[Offer]
) -> list[Bottle]:
    glass = next((offer for offer in offers if offer.is_glass), None)
    in_hand = any(holding.quantity for holding in holdings)
    if size and _is_poured(size, in_hand, wine.wine):
        if glass is None or all(offer.is_glass for offer in offers):
            return [_with_glass(replace(wine, size=size, as_bottle=False, as_glass=True), next(iter(offers), None))]
        size = None
    by_size: dict[int, Offer] = {}
    for offer in offers:
        if not offer.is_glass:
            by_size.setdefault(offer.size or size or STANDARD, offer)
    own = size or (STANDARD if STANDARD in by_size else next(iter(by_size), STANDARD))
    held = {holding.size or own for holding in holdings}
    lots = []
    for holding in [*holdings, *(Holding(size=other) for other in by_size if other not in held)]:
        priced = by_size.get(holding.size or own)
        lots.append(
            replace(
                wine,
                quantity=holding.quantity,
                size=holding.size or own,
                location=holding.location or wine.location,
                price=priced.amount if priced else None,
                currency=currencies.spelt(priced.currency) if priced else "",
            )
        )
    if glass is None:
        return lots
    first = lots[0]
    if first.currency and glass.currency and first.currency != currencies.spelt(glass.currency):
        return [*lots, _with_glass(replace(wine, size=sizes.GLASS, as_bottle=False), glass)]
    return [_with_glass(replace(first, as_bottle=in_hand or first.price is not None), glass), *lots[1:]]


def _is_poured(size: int, in_hand: bool, wine: Wine) -> bool:
    """Whether a size is a glass's. What is counted is a bottle, and so is a piccolo of sparkling wine."""
    if size in _SMALL_BOTTLES and (in_hand or (size == _PICCOLO and wine.sparkling)):
        return False
    return sizes.is_glass(size)


def _with_glass(lot: Bottle, glass: Offer | None) -> Bottle:
    if glass is None:
        return lot
    currency = lot.currency or currencies.spelt(glass.currency)
    return replace(lot, glass_price=glass.amount, as_glass=True, currency=currency)


def by_the_bottle(offers: Sequence[Offer], case_size: Callable[[], int]) -> list[Offer]:
    """With each case's price shared among its bottles, and put after the prices of single bottles."""
    single = [offer for offer in offers if offer.bottles == 1]
    priced = {offer.size or STANDARD for offer in single}
    cases = [offer for offer in offers if offer.bottles != 1 and (offer.size or STANDARD) not in priced]
    return single + [each._replace(amount=each.amount / (each.bottles or case_size()), bottles=1) for each in cases]


def check_size(size: int | None, text: str) -> None:
    if size is not None and not sizes.SMALLEST <= size <= sizes.LARGEST:
        raise NoLot(f"the size {text[:40]!r} is not that of a bottle or a glass", unreadable=True)


def check_is_wine(name: str, categories: Sequence[str], atlas: Atlas) -> None:
    """`categories` is what `goods.by_category` makes of each of a row's types and headings."""
    if goods.ALCOHOL_FREE in categories and goods.names_wine(name, atlas):
        categories = [kind for kind in categories if kind != goods.ALCOHOL_FREE]
    other = next((kind for kind in categories if kind not in ("", goods.WINE)), "")
    if other := other or goods.by_name(name, atlas, goods.WINE in categories):
        raise NoLot(f"not a wine: {other}")


def is_heading(text: str, atlas: Atlas) -> bool:
    """Such as "Red Canadian" or "Champagne & Sparkling": kinds of wine, and no wine in particular."""
    claims = claims_named(text)
    words = label_words(without_claims(text) if claims else text[:LONGEST_LABEL])
    if any(word not in atlas.words and word not in _HEADING_WORDS for word in words) or numbers.years(text):
        return False
    said = mentioned(text[:LONGEST_LABEL], atlas)
    particular = [grape for grape in said.grapes if grape != "Rosé" and "Blend" not in grape] or said.places
    plain = claims or said.words or said.country or not _HEADING_WORDS.isdisjoint(words)
    return bool(re.search(r" (&|and) ", text) or (plain and not particular))


def skip(row: Row, reason: str, name: str = "") -> Skipped:
    return Skipped(row.number, reason, name or row.text[:80])
