"""The paper's measure of an embedding: how well its clusters match categories of food."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score
from threadpoolctl import threadpool_limits

from winegraph.errors import BadInput
from winegraph.graph import KINDS, Graph
from winegraph.tables import left_out
from winegraph.taste import Array
from winegraph.train import inputs
from winegraph.vectors import unit

RUNS = 10
"""Of k-means for one figure, each from other starting points."""
LISTS = {"hub_categories": "the paper's list", "categories": "FlavorGraph's wider list"}


@dataclass(frozen=True)
class Spread:
    """The mean and the standard deviation of some runs."""

    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Sequence[float] | Array) -> Self:
        deviation = np.std(values, ddof=1) if len(values) > 1 else 0
        return cls(round(float(np.mean(values)), 3), round(float(deviation), 3))

    def __str__(self) -> str:
        return f"{self.mean:.3f} ± {self.deviation:.3f}"


@dataclass(frozen=True)
class Categories:
    """Some ingredients, as rows of a graph, and what each is."""

    rows: list[int]
    labels: list[str]

    @classmethod
    def read(cls, paths: inputs.Paths, names: Sequence[str], ingredient: Array) -> Self:
        rows = {name: row for row, name in enumerate(names) if ingredient[row]}
        table = inputs.read_categories(paths).rows()
        known = [(rows[name], category) for name, category in table if name in rows]
        left_out(paths[0], len(table) - len(known), "with an ingredient that is not in the graph")
        if len({category for _, category in known}) < 2:
            raise BadInput(f"{paths[0]} must give the graph's ingredients two categories or more.")
        return cls([row for row, _ in known], [category for _, category in known])

    def clusters(self, vectors: Array, seed: int = 0) -> Array:
        """Cosine k-means, with as many clusters as there are categories."""
        with threadpool_limits(1):  # Threads only get in each other's way on so few points.
            means = KMeans(len(set(self.labels)), n_init=10, random_state=seed)
            return np.asarray(means.fit_predict(unit(vectors[self.rows]).astype(float)))

    def nmi(self, vectors: Array) -> Spread:
        """The normalised mutual information between the clusters and the categories, over runs of k-means."""
        return Spread.of(
            [normalized_mutual_info_score(self.labels, self.clusters(vectors, run)) for run in range(RUNS)]
        )


@dataclass(frozen=True)
class Clustering:
    categories: str
    ingredients: int
    nmi: Spread
    graph_alone: Spread


def clustering(graph: Graph, data: Path) -> list[Clustering]:
    """The NMI on each list of categories in the data folder, with its spread over runs of k-means."""
    found, results = inputs.find(data, required=()), []
    for name, title in LISTS.items():
        if name in found:
            known = Categories.read(found[name], graph.names, graph.kinds == KINDS.index("ingredient"))
            alone = known.nmi(graph.vectors[:, : graph.structural])
            results.append(Clustering(title, len(known.rows), known.nmi(graph.vectors), alone))
    return results
