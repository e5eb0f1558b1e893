"""The embedded graph: ingredients, compounds and wines."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from winegraph.arguments import check_count, check_type
from winegraph.errors import BadInput, NotUnderstood
from winegraph.taste import Array
from winegraph.text import fold, listed, nearest_names, quoted
from winegraph.vectors import best, unit

KINDS = ("ingredient", "wine", "compound")
"""In the order in which they win a shared name."""


class Neighbour(NamedTuple):
    name: str
    similarity: float


def spoken(name: str) -> str:
    """FlavorGraph writes goat_cheese."""
    return name.replace("_", " ")


@dataclass(frozen=True)
class Graph:
    names: list[str]
    kinds: Array
    """Each node's position in `KINDS`."""
    vectors: Array
    structural: int
    """This many leading dimensions come from the graph alone."""
    link_starts: Array
    link_ends: Array
    """CSR of each node's strongest links, the strongest first."""
    positions: Array
    """On a t-SNE map, from 0 to 1."""
    foods: dict[str, list[tuple[int, float]]]
    """For each food of the pantry, the nodes that stand for it and their shares."""
    affinity: Array = field(default_factory=lambda: np.zeros((0, 0), np.float16))
    """A dish's vector times this times a wine's is how likely people are to pair them. Empty if it was not learned."""
    chosen_ends: Array = field(default_factory=lambda: np.zeros((0, 2), np.int32))
    chosen_strengths: Array = field(default_factory=lambda: np.zeros(0, np.float16))
    """All the edges that people's pairings made, each from a node to a position in the catalogue."""

    def vector(self, name: str, kind: str | None = None) -> Array:
        return np.asarray(self.vectors[self.row(name, kind)], np.float32)

    def neighbours(self, name: str, kind: str | None = None, top: int = 10) -> list[Neighbour]:
        """The nodes, of one `kind` if that is given, whose vectors are most like this one's."""
        return self.nearest(self.row(name), kind, top)

    def row(self, name: str, kind: str | None = None) -> int:
        check_type("A node's name", name, str, "text")
        rows = [row for row in self._rows.get(_key(name), []) if kind is None or self.kinds[row] == _number(kind)]
        if not rows:
            raise NotUnderstood(
                f"The graph has no {kind or 'node'} called {quoted(name)}.", nearest_names(name, self.names)
            )
        return min(rows, key=lambda row: (self.kinds[row], spoken(self.names[row]) != spoken(name)))

    def kind(self, row: int) -> str:
        return KINDS[int(self.kinds[row])]

    def of_kind(self, kind: str | None) -> Array:
        return np.arange(len(self.names)) if kind is None else np.flatnonzero(self.kinds == _number(kind))

    def nearest(self, row: int, kind: str | None, top: int) -> list[Neighbour]:
        check_count("top", top)
        others = np.setdiff1d(self.of_kind(kind), row, assume_unique=True)
        likeness = (self._units @ self._units[row])[others]
        return [Neighbour(self.names[others[each]], round(float(likeness[each]), 4)) for each in best(likeness, top)]

    def links(self, row: int, kind: str | None = None) -> list[int]:
        ends = self.link_ends[self.link_starts[row] : self.link_starts[row + 1]]
        return list((ends if kind is None else ends[self.kinds[ends] == _number(kind)]).tolist())

    def shared_compounds(self, row: int, other: int) -> list[str]:
        """Among the two nodes' strongest links."""
        theirs = set(self.links(other, "compound"))
        return [self.names[each] for each in self.links(row, "compound") if each in theirs]

    def food_vector(self, named: Mapping[str, float]) -> Array:
        """The sum of some foods' vectors, in which the main one counts as one."""
        most = max(named.values())
        parts = [(row, part * share / most) for name, share in named.items() for row, part in self.foods[name]]
        return np.asarray(np.array([share for _, share in parts], np.float32) @ self.vectors[[row for row, _ in parts]])

    @cached_property
    def _units(self) -> Array:
        return unit(self.vectors)

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, name in enumerate(self.names):
            rows.setdefault(_key(name), []).append(row)
        return rows


def _key(name: str) -> str:
    return fold(spoken(name)).strip()


def _number(kind: str) -> int:
    if kind not in KINDS:
        raise BadInput(f"There is no kind of node called {kind!r}. Choose {listed(KINDS, 'or')}.")
    return KINDS.index(kind)
