"""A label as typed -> Wine."""

from winegraph.wine.atlas import Atlas
from winegraph.wine.describe import Evidence, describe
from winegraph.wine.identity import Identity
from winegraph.wine.label import Reading, read_label
from winegraph.wine.stated import Stated
from winegraph.wine.wine import COLOURS, Catalogue, Shelf, Wine

__all__ = [
    "COLOURS",
    "Atlas",
    "Catalogue",
    "Evidence",
    "Identity",
    "Reading",
    "Shelf",
    "Stated",
    "Wine",
    "describe",
    "read_label",
]
