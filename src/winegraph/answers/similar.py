"""A node of the graph and its neighbours."""

from dataclasses import dataclass
from typing import Self

from winegraph.graph import KINDS, Graph


@dataclass(frozen=True)
class Near:
    name: str
    similarity: float


@dataclass(frozen=True)
class NodeAnswer:
    name: str
    kind: str
    nearest: dict[str, list[Near]]
    """By kind of node."""
    goes_with: list[str]
    """The ingredients that it is most strongly linked to."""
    other: str | None
    shared_compounds: list[str]

    @classmethod
    def of(cls, graph: Graph, row: int, top: int, kind: str | None = None, other: int | None = None) -> Self:
        return cls(
            name=graph.names[row],
            kind=graph.kind(row),
            nearest={
                each: [Near(*near) for near in graph.nearest(row, each, top)] for each in ([kind] if kind else KINDS)
            },
            goes_with=[graph.names[each] for each in graph.links(row, "ingredient")[:top]],
            other=None if other is None else graph.names[other],
            shared_compounds=[] if other is None else graph.shared_compounds(row, other),
        )
