"""Which wines are like which, so that a wine that nobody has paired can borrow from those that somebody has."""

from collections.abc import Callable, Iterator

import numpy as np

from winegraph.taste import Array
from winegraph.vectors import distances
from winegraph.wine import Shelf, Wine

_TASTE = 2
"""What a difference in taste costs, where the cosine of the aromas counts for 1."""
_IN_COMMON: tuple[tuple[Callable[[Wine], str], float], ...] = (
    (lambda wine: wine.kind, 2),
    (lambda wine: wine.grape, 0.5),
    (lambda wine: (*wine.places, wine.country)[0], 0.3),
    (lambda wine: (wine.country, *wine.places)[-1], 0.2),
    (lambda wine: wine.country, 0.2),
)
"""What two wines gain for having the same kind, grape, appellation, region and country."""
_SHARPNESS = 5
"""How strongly a wine prefers to borrow from those most like it."""
_WINES_AT_ONCE = 1_000


def likeness(these: Shelf, those: Shelf) -> Array:
    """From each of these wines to each of those; the higher the more alike."""
    table = these.vectors @ those.vectors.T - _TASTE * distances(these.tastes, those.tastes)
    for attribute, gain in _IN_COMMON:
        numbers: dict[str, int] = {}
        ours, theirs = (
            np.array([numbers.setdefault(attribute(wine), len(numbers)) for wine in shelf.wines])
            for shelf in (these, those)
        )
        table += gain * (ours[:, None] == theirs)
    return np.asarray(table)


def blended(shelf: Shelf, known: Shelf, vectors: Array) -> Array:
    """For each wine, a mean of the known wines' vectors, in which those most like it count most."""
    return np.vstack([shares @ vectors for shares in _shares(shelf, known)])


def borrowed(shelf: Shelf, known: Shelf, vectors: Array) -> Array:
    """For each wine, the vector of the known wine with its name, or else a blend of those like it."""
    if not vectors.size:
        return np.zeros((len(shelf), 0), np.float32)
    if shelf is known:
        return vectors
    rows = np.array([known.positions.get(wine.name, -1) for wine in shelf.wines], int)
    found = vectors[rows].astype(np.float32)
    if len(strangers := np.flatnonzero(rows < 0)):
        found[strangers] = blended(shelf.part(strangers), known, vectors.astype(np.float32))
    return np.asarray(found)


def nearest(shelf: Shelf, known: Shelf) -> Array:
    """For each wine, the position of the known wine most like it."""
    return np.concatenate([shares.argmax(axis=1) for shares in _shares(shelf, known)])


def _shares(shelf: Shelf, known: Shelf) -> Iterator[Array]:
    """A few wines at a time, to bound memory: how much each borrows from each known wine."""
    for start in range(0, len(shelf), _WINES_AT_ONCE):
        table = likeness(shelf.part(np.arange(start, min(start + _WINES_AT_ONCE, len(shelf)))), known)
        weights = np.exp(_SHARPNESS * (table - table.max(axis=1, keepdims=True)), dtype=np.float32)
        yield weights / weights.sum(axis=1, keepdims=True)
