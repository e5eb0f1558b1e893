"""Figures. They need the `plot` extra."""

from winegraph.plots.radar import radar
from winegraph.plots.saving import save

__all__ = ["radar", "save"]
