"""What an entry's prices buy: by the sizes beside them, by those over their columns, or by their section."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from winegraph.quantity import currencies, prices, sizes
from winegraph.quantity.prices import DEAREST_GLASS, FEWEST_GLASSES, Offer
from winegraph.quantity.scanner import BLANK, CASE, PRICE, SIZE, Quantity, scan
from winegraph.quantity.sizes import STANDARD
from winegraph.text.doubt import LIKELY, ROUGH, SURE

_LEAST_MAGNUM = 1.8  # times a bottle's price
# In heights of the type: a price further than this from a size is not under it.
_OFF_COLUMN, _OFF_OLD_COLUMN = 3.0, 1.0
_CHEAPEST_SMALL = 0.5  # what a millilitre of a smaller size costs at least, as a share of one of a larger


class PriceColumn(NamedTuple):
    size: int
    x: float


class SizesAbove(NamedTuple):
    """What the lines above an entry say of sizes."""

    columns: Sequence[PriceColumn] = ()
    current: bool = True
    """False once the section that the columns were given in has ended."""
    size: int | None = None
    """That of the section."""


class Priced(NamedTuple):
    offers: list[Offer]
    size: int | None = None
    """The one that the entry states, if it has no price."""
    confidence: float = SURE
    """Less if the amounts alone told which price is for which size."""


def columns_of(figures: Sequence[Quantity]) -> list[PriceColumn]:
    """The price columns that a line such as "125ml 175ml Bottle" heads. "Glass 175ml" is one column."""
    columns: list[PriceColumn] = []
    named = False
    for figure in figures:
        if figure.kind != SIZE or not (size := int(figure.value)):
            continue
        is_volume = sizes.in_figures(figure)
        if named and size == STANDARD < columns[-1].size:
            continue  # "Magnum bottles" are of one size.
        if named and is_volume and _may_be(columns[-1].size, size):
            columns[-1] = PriceColumn(size, (columns[-1].x + figure.x) / 2)
        else:
            columns.append(PriceColumn(size, figure.x))
        named = not is_volume
    return columns


def _may_be(named: int, volume: int) -> bool:
    return sizes.is_glass(volume) if named == sizes.GLASS else named == volume or named / 2 <= volume < named < STANDARD


def priced(figures: Sequence[Quantity], above: SizesAbove, mark: str, height: float) -> Priced:
    """The offers that an entry's figures make. `mark` is the decimal mark, and `height` that of the entry's type."""
    figures = [each._replace(value=scan(each.text, mark)[0].value) if each.kind == PRICE else each for each in figures]
    sums = [each for each in figures if each.kind == PRICE and each.value]
    amounts = {each: Offer(each.value, currencies.found_in(each.text)) for each in sums}
    measures = [each for each in figures if each.kind in (SIZE, CASE)]
    stated = int(measures[0].value) if len(measures) == 1 and measures[0].kind == SIZE else None
    if not amounts:
        return Priced([], stated)
    offers = _by_columns(figures, amounts, above, height)
    if offers and stated and not sizes.is_glass(stated):
        dearest = max(offers)
        return Priced([offer._replace(size=stated) if offer is dearest else offer for offer in offers])
    if _are_two_series(figures, len(sums)):
        paired = zip(sorted(amounts.values()), sorted(int(each.value) for each in measures), strict=False)
        return Priced([offer._replace(size=size) for offer, size in paired])
    if measures:
        return Priced(prices.offers_among(figures, currencies.settled(*(each.currency for each in amounts.values()))))
    if offers:
        return Priced(offers)
    has_unnamed_column = len(above.columns) == 1 and above.current and figures[0].kind == BLANK
    guessed = _by_amounts(sorted(set(amounts.values())), above.size)
    return guessed._replace(confidence=ROUGH) if has_unnamed_column else guessed


def _are_two_series(figures: Sequence[Quantity], length: int) -> bool:
    """Whether several prices and as many sizes come one series after the other, as in "9/14  3oz/5oz"."""
    kinds = [each.kind for each in figures if each.kind in (PRICE, SIZE, CASE)]
    return length > 1 and [PRICE] * length + [SIZE] * length in (kinds, kinds[::-1])


def _by_columns(
    figures: Sequence[Quantity], amounts: dict[Quantity, Offer], above: SizesAbove, height: float
) -> list[Offer]:
    """The offers, each with the size of its column. There are none if the prices do not fit the columns."""
    columns = above.columns
    slots = [each for each in figures if each in amounts or each.kind == BLANK]
    has_bottle = any(column.size == STANDARD for column in columns)
    if len(slots) == len(columns) and (above.current or len(columns) > 1):
        placed = dict(zip(slots, columns, strict=True))
    elif columns and columns[0].x and slots[0].x and (above.current or has_bottle):
        placed = {each: min(columns, key=lambda column: abs(column.x - each.x)) for each in amounts}
        reach = _OFF_COLUMN if above.current else _OFF_OLD_COLUMN
        astray = any(abs(column.x - each.x) > reach * height for each, column in placed.items())
        lone = [column.size for column in placed.values()] if len(placed) == 1 and not above.current else []
        astray = astray or any(size != STANDARD and not sizes.is_glass(size) for size in lone)
        if astray or len(set(placed.values())) < len(placed):
            return []
    else:
        return []
    offers = [offer._replace(size=placed[each].size) for each, offer in amounts.items()]
    for one, other in combinations(sorted(offers, key=lambda offer: offer.size or STANDARD), 2):
        in_proportion = other.amount * (one.size or STANDARD) / (other.size or STANDARD)
        if not _CHEAPEST_SMALL * in_proportion <= one.amount <= other.amount:
            return []
    return offers


def _by_amounts(offers: list[Offer], section_size: int | None) -> Priced:
    """Of several prices with no size, the lowest is a glass's and the highest a bottle's. Others cannot be told."""
    low, high = offers[0], offers[-1]
    by_the_glass = section_size is not None and sizes.is_glass(section_size)
    if len(offers) == 1:
        return Priced([low._replace(size=section_size)])
    glass = low._replace(size=section_size if by_the_glass else sizes.GLASS)
    if low.amount > DEAREST_GLASS * high.amount:
        return Priced([glass], confidence=LIKELY) if by_the_glass else Priced([high], confidence=ROUGH)
    may_be_magnum = offers[-2].amount > low.amount * FEWEST_GLASSES and high.amount > offers[-2].amount * _LEAST_MAGNUM
    if may_be_magnum or not prices.are_glass_and_bottle(low.amount, high.amount):
        return Priced([glass, high], confidence=ROUGH)
    bottle = high._replace(size=None if by_the_glass else section_size)
    return Priced([glass, bottle], confidence=LIKELY if len(offers) > 2 else SURE)
