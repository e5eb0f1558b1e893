"""A heterogeneous graph as arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from winegraph.taste import Array
from winegraph.train import inputs
from winegraph.train.inputs import Paths

LETTERS = "CHNW"
"""A compound, a hub ingredient (one with compounds), any other ingredient, a wine."""
COMPOUND, HUB, INGREDIENT, WINE = range(len(LETTERS))


@dataclass(frozen=True)
class Network:
    nodes: pl.DataFrame
    """node_id, name, kind, hub, cid."""
    edges: pl.DataFrame
    """source and target (rows of `nodes`), score, kind. Edges have no direction."""

    def __len__(self) -> int:
        return self.nodes.height

    @cached_property
    def names(self) -> list[str]:
        return self.nodes["name"].to_list()

    @cached_property
    def rows(self) -> dict[int, int]:
        """By node_id."""
        return {node_id: row for row, node_id in enumerate(self.nodes["node_id"])}

    @cached_property
    def kinds(self) -> Array:
        """Each node's position in `LETTERS`."""
        kind = self.nodes["kind"].to_numpy()
        cases = [kind == "compound", kind == "wine", self.nodes["hub"].to_numpy()]
        return np.select(cases, [COMPOUND, WINE, HUB], INGREDIENT).astype(np.int8)

    @cached_property
    def arcs(self) -> pl.DataFrame:
        """Each edge once in each direction."""
        backwards = self.edges.with_columns(source="target", target="source")
        both = pl.concat([self.edges, backwards]).filter(pl.col("source") != pl.col("target"))
        return both.unique(["source", "target"], keep="first", maintain_order=True)

    @cached_property
    def adjacency(self) -> tuple[Array, Array]:
        """CSR with a row for each node and kind: row `node * 4 + kind` has those neighbours, in order."""
        source, target = self.arcs["source"].to_numpy(), self.arcs["target"].to_numpy()
        rows = source * len(LETTERS) + self.kinds[target]
        starts = np.r_[0, np.bincount(rows, minlength=len(self) * len(LETTERS)).cumsum()]
        return starts, target[np.lexsort((target, rows))].astype(np.int32)

    def grown(self, wines: list[str], edges: pl.DataFrame) -> Self:
        """With wine nodes after the last, and more edges."""
        first = int(self.nodes["node_id"].to_numpy().max()) + 1
        added = pl.DataFrame({"node_id": range(first, first + len(wines)), "name": wines, "kind": "wine", "hub": False})
        nodes = pl.concat([self.nodes, added], how="diagonal_relaxed")
        return type(self)(nodes, pl.concat([self.edges, edges], how="vertical_relaxed"))


def read_network(nodes: Paths, edges: Paths) -> Network:
    table = inputs.read_nodes(nodes)
    return Network(table, inputs.read_edges(edges, table))
