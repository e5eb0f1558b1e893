"""The paper's Figure 1 as data for the page to draw."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from winegraph.graph import Graph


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
