"""What a list in columns and a list in lines have in common: headings, sizes, prices and reasons to skip a row."""

import re
from collections.abc import Callable
from dataclasses import replace

from winegraph.documents.sheets import Row
from winegraph.lists import numbers
from winegraph.lists.lots import STANDARD, Bottle, Skipped
from winegraph.wine import Atlas, Stated, Wine
from winegraph.wine.atlas import label_words
from winegraph.wine.stated import mentioned

Identify = Callable[[str, str, Stated, str], Wine | None]
"""From a label, other words about it, what the columns state, and a tasting note."""

NO_WINE = "no wine recognised"
OUT_OF_STOCK = DRUNK, PENDING, NONE_LEFT = "already drunk", "not yet delivered", "none in stock"


_LARGEST_GLASS = 250
LONGEST_LABEL = 300
_HEADING_WORDS = frozenset(
    {"glass", "bottle", "international", "other", "vino", "vinos", "vini", "vin", "vins", "weine", "ice", "postre"}
)


def with_prices(bottle: Bottle, size: int, prices: list[float], currency: str) -> Bottle:
    """Of two prices, as in 9/36, the lower is a glass's."""
    low, high = (min(prices) or None, max(prices) or None) if prices else (None, None)
    if size <= _LARGEST_GLASS and len(prices) < 2:
        return replace(bottle, size=size, glass_price=low, currency=currency, as_bottle=False, as_glass=True)
    several = len(prices) > 1
    size = STANDARD if size <= _LARGEST_GLASS else size
    return replace(
        bottle, size=size, price=high, glass_price=low if several else None, as_glass=several, currency=currency
    )


def size_in(text: str) -> int:
    """A name may hold any number, and a Demi-Sec is no half bottle, so only a plain statement counts."""
    found = re.search(
        r"(?i)\b(\d[\d.,]* ?(ml|cl)|\d[.,]\d+ ?l|(double )?magnums?|half bottles?"
        r"|(by the|por|au|al) (glass|copa|verre|calice))\b",
        text,
    )
    return (found and numbers.millilitres(found[0])) or STANDARD


def is_heading(text: str, atlas: Atlas) -> bool:
    """Such as "Red Canadian" or "Champagne & Sparkling": kinds of wine, and no wine in particular."""
    words = label_words(text[:LONGEST_LABEL])
    if any(word not in atlas.words and word not in _HEADING_WORDS for word in words) or numbers.years(text):
        return False
    said = mentioned(text[:LONGEST_LABEL], atlas)
    particular = [grape for grape in said.grapes if grape != "Rosé" and "Blend" not in grape] or said.places
    plain = said.words or said.country or not _HEADING_WORDS.isdisjoint(words)
    return bool(re.search(r" (&|and) ", text) or (plain and not particular))


def skip(row: Row, reason: str) -> Skipped:
    return Skipped(row.number, reason, row.text[:80])
