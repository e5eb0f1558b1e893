"""Figures. They need the `plot` extra."""

from winegraph.plots.network import clusters, graph_map, walk
from winegraph.plots.radar import radar
from winegraph.plots.saving import rendered, save

__all__ = ["clusters", "graph_map", "radar", "rendered", "save", "walk"]
