"""From the rows of price lists to single bottles of known wines."""

import logging
import zlib
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

import polars as pl

from winegraph.lists.goods import by_name
from winegraph.quantity import sizes
from winegraph.tables import left_out
from winegraph.train.evidence import describer
from winegraph.train.wines import without_frills
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import ALCOHOL_FREE_STYLE
from winegraph.wine.describe import Evidence
from winegraph.wine.identity import Identity
from winegraph.wine.label import Interpretation, LabelReader
from winegraph.wine.names import Names
from winegraph.wine.stated import Stated
from winegraph.wine.wine import is_kind_guessed

_MOST_ROWS = 1000
"""A longer list is sampled, since no ordinary shop has more and reading takes time."""
_SMALLEST, _LARGEST = 375, 1000
"""In millilitres. The prices of other sizes say little about a bottle's."""
_TOO_CHEAP = 0.3
"""At this share of what its shop would ask for a wine of its place, a bottle is misread: that is no Champagne."""
_VAGUE = ("", "sweet or fortified")
"""The kinds that settle nothing about a wine."""


class Offer(NamedTuple):
    """A bottle in a shop."""

    shop: str
    market: str
    year: int
    label: str
    price: float
    """For 750 ml."""
    wine: Wine
    identity: Identity
    spelling: str
    """The label's own name for the grape."""
    is_sure: bool
    """Whether it is known to be this kind of wine, with its alcohol."""
    maker: str
    """As its row gives it."""


def read_offers(lists: pl.DataFrame, atlas: Atlas, names: Names, evidence: Evidence) -> list[Offer]:
    """`lists` is from `read_markets`. The rows that cannot be used are counted in the log."""
    reader = LabelReader(atlas, lambda: names, mend=False)
    described = describer(atlas, evidence)
    offers = []
    for (shop,), table in lists.group_by("shop", maintain_order=True):
        rows = list(_single_bottles(table))
        left_out(shop, table.height - len(rows), "that are cases, boxes or of an odd size", logging.INFO)
        rows = sorted(rows, key=lambda row: zlib.crc32(row["wine"].encode()))[:_MOST_ROWS]
        read = [(row, found) for row in rows if (found := _read(row, reader))]
        left_out(shop, len(rows) - len(read), "that could not be read as wine", logging.INFO)
        wines = [described(found.identity, found.spelling) for _, found in read]
        markups = [row["price"] / max(wine.price, 1) for (row, _), wine in zip(read, wines, strict=True)]
        least = _TOO_CHEAP * median(markups or [0])
        for (row, found), wine, markup in zip(read, wines, markups, strict=True):
            identity, is_too_cheap = without_frills(found.identity, atlas), bool(wine.places) and markup < least
            is_sure = not (is_too_cheap or is_kind_guessed(found.doubt) or ALCOHOL_FREE_STYLE in found.identity.words)
            listed = (row[column] for column in ("shop", "market", "year", "wine", "price"))
            offers.append(Offer._make([*listed, wine, identity, found.spelling, is_sure, row["producer"]]))
    return offers


def _single_bottles(table: pl.DataFrame) -> Iterator[dict[str, Any]]:
    """Each priced for 750 ml."""
    for row in table.iter_rows(named=True):
        size = row["size_ml"] or sizes.in_name(row["wine"]) or sizes.STANDARD
        if _SMALLEST <= size <= _LARGEST:
            yield row | {"price": row["price"] * sizes.STANDARD / size}


def _read(row: dict[str, Any], reader: LabelReader) -> Interpretation | None:
    label, kind = row["wine"], row["kind"].lower()
    if kind == "not wine" or sizes.is_box(label) or sizes.case_in(label):
        return None
    if by_name(label, reader.atlas, listed_as_wine=False):
        return None
    place = ", ".join(filter(None, (row["region"], row["country"])))
    return reader.read(label, Stated(() if kind in _VAGUE else (kind,), row["grapes"], place))
