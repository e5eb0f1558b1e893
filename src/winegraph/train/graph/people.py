"""People's pairings as edges of the graph, and the wines' places among the foods that are chosen for them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from winegraph.pairing.kin import blended, nearest
from winegraph.taste import Array
from winegraph.train.choices import Choice
from winegraph.train.graph.factorise import Embedding, wine_dimensions
from winegraph.train.graph.foods import StandIns
from winegraph.train.graph.network import Network
from winegraph.train.graph.wines import Chosen, Scents, aroma_edges
from winegraph.vectors import unit
from winegraph.wine import Catalogue, Shelf

_LEAST_EXCESS = 0.05
"""A food and a wine are joined if the weight of their choices is this much more than chance would give."""
_AROMAS = 0.3
"""In placing a wine, the weight of the foods and compounds that it smells of, beside 1 for the foods chosen for it."""
_TASTE_WEIGHT = 2
"""Of a wine's tastes beside its aromas."""


class Space(NamedTuple):
    """The graph's vectors of the pantry's foods and of the catalogue's wines."""

    names: list[str]
    """Of the foods."""
    foods: Array
    wines: Array


def chosen_edges(choices: Sequence[Choice], stand_ins: StandIns, network: Network, catalogue: Catalogue) -> Chosen:
    """Each food is joined to the wines that people choose for it more often than their source's habits explain.

    A wine that is not in the catalogue counts for the one most like it. Held-out choices make no edge.
    """
    shape = (len(network), len(catalogue.shelf))
    excess = np.zeros(shape, np.float32)
    kept = [each for each in choices if not each.held_out]
    wines = {each.wine.name: each.wine for each in kept}
    rows = dict(zip(wines, nearest(Shelf.of(list(wines.values())), catalogue.shelf), strict=True)) if wines else {}
    for source in sorted({each.source for each in kept}):
        votes = np.zeros(shape, np.float32)
        for choice in (each for each in kept if each.source == source):
            for name, share in choice.food.named.items():
                for node, part in stand_ins[name]:
                    votes[node, rows[choice.wine.name]] += choice.weight * share * part
        excess += votes - np.outer(votes.sum(axis=1), votes.sum(axis=0) / votes.sum())
    ends = np.argwhere(excess >= _LEAST_EXCESS)
    return Chosen(ends.astype(np.int32), np.log1p(excess[tuple(ends.T)]).astype(np.float16))


def space_of(
    embedding: Embedding, stand_ins: StandIns, chosen: Chosen, network: Network, catalogue: Catalogue, scents: Scents
) -> Space:
    """Each wine lies among the foods chosen for it and for wines like it, and the things that it smells of.

    Its last dimensions, which are zero for every food, hold its own aromas and tastes: they tell like wines apart.
    """
    shelf, vectors = catalogue.shelf, embedding.vectors
    shape = (len(shelf), len(vectors))
    nodes, wines = chosen.ends.T
    eaten = csr_array((chosen.strengths.astype(np.float32), (wines, nodes)), shape) @ vectors
    smelt = np.zeros_like(eaten)
    for edge in aroma_edges(network, catalogue, scents):
        smelt[edge.wine] += edge.score * vectors[edge.node]
    placed = unit(unit(blended(shelf, shelf, eaten)) + _AROMAS * unit(smelt))
    profiles = np.hstack([shelf.vectors, _TASTE_WEIGHT * shelf.tastes])
    own = wine_dimensions(placed.shape[1])
    axes, scales, _ = randomized_svd(profiles - profiles.mean(axis=0), min(own, *profiles.shape), random_state=0)
    placed[:, -own:] = np.pad(unit(axes * scales), ((0, 0), (0, own - len(scales))))
    foods = [sum(share * vectors[node] for node, share in parts) for parts in stand_ins.values()]
    return Space(list(stand_ins), unit(np.array(foods)), unit(placed))


def with_wine_vectors(foods: Embedding, space: Space, network: Network, catalogue: Catalogue) -> Embedding:
    """The vectors of all the network's nodes, of which the wines come last."""
    rows = [catalogue.shelf.positions[name] for name in network.names[len(foods.vectors) :]]
    return Embedding(np.vstack([foods.vectors, space.wines[rows]]), foods.structural)
