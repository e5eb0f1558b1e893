"""The paper's Figure 1 as data for the page to draw, and each of its nodes by name and kind."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from winegraph.answers.similar import NodeAnswer
from winegraph.errors import WineGraphError
from winegraph.graph import Graph, spoken
from winegraph.model import Model

_STAND_INS = 5
"""How many of a food's nearest neighbours may be paired in its place."""
_ALIKE = 0.7
"""The least similarity of such a neighbour."""


@dataclass(frozen=True)
class MapAnswer:
    """One item of each list for each node. The most linked-to nodes come first, and so are labelled first."""

    names: list[str]
    kinds: list[str]
    x: list[float]
    y: list[float]

    @classmethod
    def of(cls, graph: Graph) -> Self:
        rows = np.argsort(-np.bincount(graph.link_ends, minlength=len(graph.names)), kind="stable").tolist()
        x, y = graph.positions[rows].astype(float).round(4).T.tolist()
        return cls([graph.names[row] for row in rows], [graph.kind(row) for row in rows], x, y)


@dataclass(frozen=True)
class MapNodeAnswer(NodeAnswer):
    dish: str | None
    """For a food, what to ask wines for: its own name if that is understood, or else a food much like it, if any."""


@dataclass(frozen=True)
class Map:
    model: Model

    @cached_property
    def whole(self) -> MapAnswer:
        return MapAnswer.of(self._graph)

    def node(self, name: str, kind: str | None, top: int) -> MapNodeAnswer:
        """The node that has just this name and kind."""
        row = self._graph.row(name, kind)
        node = NodeAnswer.of(self._graph, row, top)
        return MapNodeAnswer(**vars(node), dish=self._dish(row) if node.kind == "ingredient" else None)

    @cached_property
    def _graph(self) -> Graph:
        """The model's graph, where no two nodes of a kind share a name. FlavorGraph has three called Phytol."""
        graph = self.model.graph
        seen: Counter[tuple[str, str]] = Counter()
        names = []
        for row, name in enumerate(graph.names):
            key = (spoken(name), graph.kind(row))
            seen[key] += 1
            names.append(name if seen[key] == 1 else f"{name} ({seen[key]})")
        return replace(graph, names=names)

    def _dish(self, row: int) -> str | None:
        own = spoken(self._graph.names[row])
        if self._is_understood(own):
            return own
        nearest = self._graph.nearest(row, "ingredient", _STAND_INS)
        alike = (spoken(name) for name, similarity in nearest if similarity >= _ALIKE)
        return next(filter(self._is_understood, alike), None)

    def _is_understood(self, dish: str) -> bool:
        with suppress(WineGraphError):
            food = self.model.food(dish)
            return food.match != "rough" and not food.corrections  # Cherry Heering is no misspelt herring.
        return False
