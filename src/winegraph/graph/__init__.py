"""The heterogeneous graph and its vectors."""

from winegraph.graph.graph import KINDS, Graph, Neighbour, spoken

__all__ = ["KINDS", "Graph", "Neighbour", "spoken"]
