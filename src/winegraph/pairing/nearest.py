"""The paper's Table 5: the wines nearest to a dish in the embedded graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from winegraph.food import Food
from winegraph.graph import Graph, spoken
from winegraph.pairing.aromas import Wheel, echo, shared_aromas
from winegraph.pairing.method import Pairing
from winegraph.taste import Array
from winegraph.text import listed
from winegraph.vectors import best, distances
from winegraph.wine import Shelf


@dataclass(frozen=True)
class GraphMethod:
    near_tie: ClassVar[float] = 0.05

    graph: Graph
    catalogue: Shelf
    wheel: Wheel

    def scores(self, foods: Sequence[Food], shelf: Shelf) -> Array:
        dishes = np.array([self.graph.food_vector(food.named) for food in foods])
        return -distances(dishes, self.graph.vectors[self.nodes(shelf)])

    def offer(self, scores: Array, shelf: Shelf, top: int) -> list[int]:
        if shelf is self.catalogue and len(self._rows) < len(shelf):
            # In the paper's graph most wines have no node, and would only tie with the one that they borrow.
            scores = np.where([wine.name in self._rows for wine in shelf.wines], scores, -np.inf)
        return [each for each in best(scores, top) if np.isfinite(scores[each])]

    def explain(self, food: Food, wines: Shelf) -> list[Pairing]:
        every = np.sort(
            -distances(self.graph.food_vector(food.named)[None], self.graph.vectors[list(self._rows.values())])[0]
        )
        main = self.graph.foods[next(iter(food.named))][0][0]
        pairings = []
        for wine, node, score in zip(wines.wines, self.nodes(wines), self.scores([food], wines)[0], strict=True):
            rank = len(every) - int(np.searchsorted(every, score + 1e-9)) + 1
            subject = "It" if wine.name in self._rows else f"Its stand-in, {self.graph.names[node]},"
            reasons = [f"{subject} is number {rank} of {len(every):,} wines by nearness to the dish in the graph."]
            if linked := [spoken(self.graph.names[row]) for row in self.graph.links(node, "ingredient")[:3]]:
                reasons.append(f"The graph links it to {listed(linked)}.")
            if compounds := [spoken(name) for name in self.graph.shared_compounds(node, main)[:3]]:
                reasons.append(f"It shares {listed(compounds)} with {spoken(self.graph.names[main])}.")
            if shared := shared_aromas(food, wine, self.wheel):
                reasons.append(echo(shared))
            pairings.append(Pairing(wine, float(score), tuple(reasons), tuple(shared)))
        return pairings

    def nodes(self, shelf: Shelf) -> list[int]:
        """Each wine's node, or that of the wine most like it."""
        nodes = [self._rows.get(wine.name, -1) for wine in shelf.wines]
        if strangers := [each for each, node in enumerate(nodes) if node < 0]:
            known = self._known
            likeness = shelf.vectors[strangers] @ known.vectors.T - 2 * distances(shelf.tastes[strangers], known.tastes)
            for each, nearest in zip(strangers, likeness.argmax(axis=1), strict=True):
                nodes[each] = self._rows[known.wines[nearest].name]
        return nodes

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {self.graph.names[row]: row for row in self.graph.of_kind("wine").tolist()}

    @cached_property
    def _known(self) -> Shelf:
        return Shelf.of([wine for wine in self.catalogue.wines if wine.name in self._rows])
