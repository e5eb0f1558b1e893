"""Weighing each price of a restaurant's list against the others: a lone one may be a glass's, or a misreading."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from winegraph.lists.entry import Entry
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.text.doubt import LIKELY, ROUGH, SURE

_FEWEST = 3  # prices to compare with
_NEAR = 3  # entries on either side
_FAR_BELOW = 3.0  # times less than the cheapest neighbour
_DEARER_GLASS, _CHEAPER_BOTTLE = 1.2, 0.75  # how far a price may lie beyond those of its kind
_IN_ORDER, _FEWEST_IN_ORDER = 0.75, 6  # the share of a section's prices that rise, and how many it must have

_TAKEN_FOR_GLASS = "A lone price as low as the list's glasses was taken for a glass's."
_OUT_OF_LINE = "A price that is out of line with those around it is marked as doubtful."


def weigh_prices(entries: Sequence[Entry]) -> None:
    """Change the entries whose lone price is no bottle's, or may be none. Bottles that are counted are left alone."""
    entries = [each for each in entries if each.offers and each.holdings[0].quantity is None]
    _find_glasses(entries)
    for _, section in groupby(entries, key=lambda each: each.above.headings):
        printed = [each for each in section if each.page and _bottle_price(each)]
        for entry in _out_of_line(printed):
            entry.doubt = entry.doubt.at_most(ROUGH, _OUT_OF_LINE)


def _bottle_price(entry: Entry) -> float:
    """The price of a standard bottle, or 0."""
    sizes = ((offer.amount, offer.size or entry.size or STANDARD) for offer in entry.offers if offer.bottles == 1)
    return next((amount for amount, size in sizes if size == STANDARD), 0)


def _find_glasses(entries: Sequence[Entry]) -> None:
    """Where some wines have both prices, a lone one that is like their glasses and unlike their bottles is a glass."""
    both = [each for each in entries if each.offers[0].is_glass and _bottle_price(each)]
    if len(both) < _FEWEST - 1:
        return
    limit = min(
        _DEARER_GLASS * max(each.offers[0].amount for each in both), _CHEAPER_BOTTLE * min(map(_bottle_price, both))
    )
    for entry in entries:
        offer, *others = entry.offers
        if not (others or offer.size) and 0 < _bottle_price(entry) < limit:
            entry.offers, entry.size = [offer._replace(size=GLASS)], GLASS
            entry.doubt = entry.doubt.at_most(LIKELY, _TAKEN_FOR_GLASS)


def _out_of_line(section: Sequence[Entry]) -> list[Entry]:
    """The entries far cheaper than all their neighbours, and those of a photo that break a rising order of prices."""
    prices = list(map(_bottle_price, section))
    rises = [one <= other for one, other in pairwise(prices)]
    is_ordered = len(prices) >= _FEWEST_IN_ORDER and sum(rises) >= _IN_ORDER * len(rises)
    found = []
    for at, (entry, price) in enumerate(zip(section, prices, strict=True)):
        near = prices[max(at - _NEAR, 0) : at] + prices[at + 1 : at + 1 + _NEAR]
        is_far_below = len(near) >= _FEWEST and price * _FAR_BELOW < min(near) and price < median(prices) / _FAR_BELOW
        is_between_rising = 0 < at < len(rises) and prices[at - 1] <= prices[at + 1]
        breaks_order = is_ordered and is_between_rising and not all(rises[at - 1 : at + 1])
        if is_far_below or (breaks_order and entry.doubt.confidence < SURE):
            found.append(entry)
    return found
