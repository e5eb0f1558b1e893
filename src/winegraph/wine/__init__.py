"""What a wine is. Its other modules read labels, and are imported only by a question that has one."""

from winegraph.wine.wine import COLOURS, Catalogue, Shelf, Wine

__all__ = ["COLOURS", "Catalogue", "Shelf", "Wine"]
