"""The `graph` method: the wines nearest to a dish in the embedded graph.

Nearness is learned from people's choices. A graph that has learned none uses distance, as the paper's Table 5 does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar

import numpy as np

from winegraph.food import Food
from winegraph.graph import Graph, spoken
from winegraph.pairing.aromas import Wheel, echo
from winegraph.pairing.kin import borrowed
from winegraph.pairing.reason import Reason
from winegraph.pairing.scorers.scores import Scores, Term, batches
from winegraph.pairing.shown import shown
from winegraph.taste import Array
from winegraph.text import listed
from winegraph.vectors import distances, unit
from winegraph.wine import Shelf, Wine

_TASTE_OVER_AROMA = 2
"""In finding the wine most like one that has no node."""
_MOST_NAMED = 3
_ROUNDING = 1e-5


@dataclass(frozen=True)
class GraphScorer:
    near_tie: ClassVar[float] = 0.05
    spreads: ClassVar[bool] = False

    graph: Graph
    catalogue: Shelf
    wheel: Wheel

    def score(self, foods: Sequence[Food], shelf: Shelf) -> Iterator[Scores]:
        return self._by_links(foods, shelf) if self.graph.affinity.size else self._by_distance(foods, shelf)

    def _by_links(self, foods: Sequence[Food], shelf: Shelf) -> Iterator[Scores]:
        known, affinity = self._with_nodes, self.graph.affinity.astype(np.float32)
        vectors = self.graph.vectors[[self._rows[wine.name] for wine in known.wines]].astype(np.float32)
        own = borrowed(shelf, known, vectors)
        for food in foods:
            dish = sum(share * unit(self.graph.food_vector({name: 1})) for name, share in food.shares.items())
            pull = dish @ affinity
            nearness = (own @ pull)[shelf.originals]
            yield Scores(food, nearness, partial(_terms, nearness, vectors @ pull))

    def _by_distance(self, foods: Sequence[Food], shelf: Shelf) -> Iterator[Scores]:
        own = np.searchsorted(self._wine_nodes, self.nodes(shelf))
        # In the paper's graph most wines have no node, and would only tie with the one that they borrow.
        eligible = np.array([wine.name in self._rows for wine in shelf.wines]) if shelf is self.catalogue else None
        for batch in batches(foods, len(self._wine_nodes)):
            dishes = np.array([self.graph.food_vector(food.named) for food in batch])
            for food, nearness in zip(batch, -distances(dishes, self.graph.vectors[self._wine_nodes]), strict=True):
                yield Scores(food, nearness[own], partial(_terms, nearness[own], nearness), eligible)

    def reasons(self, food: Food, wine: Wine, terms: Sequence[Term], verdict: str) -> list[Reason]:
        graph, (node,) = self.graph, self.nodes(Shelf.of([wine]))
        dish = shown(food)
        subject = "It" if wine.name in self._rows else f"Its stand-in, {graph.names[node]},"
        reasons = [Reason(f"{subject} is {terms[0].about} by nearness to the dish in the graph.", "nearness", "note")]
        words = {graph.foods[name][0][0]: word for name, word in dish.spoken.items() if _has_own_node(graph, name)}
        if linked := [words[row] for row in graph.links(node, "ingredient") if row in words][:_MOST_NAMED]:
            reasons.append(Reason(f"The graph links it to the {listed(linked)}.", "linked", "for"))
        for row, word in list(words.items())[:1]:
            if compounds := [spoken(name) for name in graph.shared_compounds(node, row)[:_MOST_NAMED]]:
                reasons.append(Reason(f"It shares {listed(compounds)} with the {word}.", "compounds", "for"))
        if shared := echo(food, dish, wine, self.wheel):
            reasons.append(shared)
        return reasons

    def nodes(self, shelf: Shelf) -> list[int]:
        """Each wine's node, or that of the wine most like it."""
        nodes = [self._rows.get(wine.name, -1) for wine in shelf.wines]
        if strangers := [each for each, node in enumerate(nodes) if node < 0]:
            known = self._with_nodes
            likeness = shelf.vectors[strangers] @ known.vectors.T
            likeness = likeness - _TASTE_OVER_AROMA * distances(shelf.tastes[strangers], known.tastes)
            for each, nearest in zip(strangers, likeness.argmax(axis=1), strict=True):
                nodes[each] = self._rows[known.wines[nearest].name]
        return nodes

    @cached_property
    def _wine_nodes(self) -> Array:
        return self.graph.of_kind("wine")

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {self.graph.names[row]: row for row in self._wine_nodes.tolist()}

    @cached_property
    def _with_nodes(self) -> Shelf:
        return self.catalogue.where([wine.name in self._rows for wine in self.catalogue.wines])


def _has_own_node(graph: Graph, food: str) -> bool:
    """Whether one node stands for the food, and not a blend of others."""
    return len(graph.foods.get(food, ())) == 1


def _terms(nearness: Array, of_known: Array, wine: int) -> list[Term]:
    """From the nearness to a dish of the wines on a shelf, and of all those in the graph."""
    rank = f"number {(of_known > nearness[wine] + _ROUNDING).sum() + 1} of {len(of_known):,} wines"
    return [Term("nearness in the graph", float(nearness[wine]), "nearness", rank)]
