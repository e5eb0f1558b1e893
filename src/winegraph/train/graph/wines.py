"""Section 3.3: wine nodes and their edges."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from winegraph.food import Pantry
from winegraph.graph import spoken
from winegraph.pairing.scorers import Scorer, totals
from winegraph.taste import Array
from winegraph.text import term
from winegraph.train import inputs
from winegraph.train.graph.foods import closest_understood, node_foods, plainest_nodes
from winegraph.train.graph.network import COMPOUND, HUB, INGREDIENT, Network
from winegraph.train.inputs import Paths
from winegraph.train.settings import GraphSettings
from winegraph.vectors import best
from winegraph.wine import Catalogue, Shelf

PAIRING, CHOSEN, AROMA, SCENT = "ingr-wine", "chosen-wine", "aroma-wine", "comp-wine"
"""The kinds of edge: a food that suits the wine, one that people choose it for, and an ingredient or a compound that
one of its aromas names."""

_OWN_FOODS = 8
"""The foods that each wine is joined to, besides those that chose it."""
_MIN_PROMINENCE = 0.3
"""A food that counts for less on a plate is no wine's own: nobody pairs a wine with parsley."""
_MERIT = 0.25
"""In choosing a wine's own foods, the weight of the score itself beside its place among the food's other scores."""
_COMPOUNDS_AN_AROMA = 4
_AROMA_STRENGTH = 0.5
"""Of an edge made by an aroma, where a pairing's is 1. Both fall with their rank."""


class Edge(NamedTuple):
    """From a node of the network to a wine, given as its position on the shelf."""

    node: int
    wine: int
    score: float
    kind: str


class Chosen(NamedTuple):
    """The edges that people's pairings make."""

    ends: Array
    """For each, a node and a position on the shelf."""
    strengths: Array


Scents = dict[str, list[int]]
"""The compounds that smell of each term, the most single-minded first."""


def read_scents(network: Network, flavour_words: Paths, wine_compounds: Paths) -> Scents:
    """Given a list of the compounds found in wine, only those. Without flavour words, a hub's rarest smell of it."""
    if not flavour_words:
        held = network.arcs.filter(network.kinds[network.arcs["source"]] == COMPOUND)
        rarest = held.sort(pl.len().over("source"), "source").group_by("target", maintain_order=True).agg("source")
        return {term(spoken(network.names[hub])): compounds for hub, compounds in rarest.rows()}
    described = inputs.read_flavour_words(flavour_words)
    if wine_compounds:
        described = described.join(inputs.read_wine_compounds(wine_compounds), on="node_id", how="semi")
    compounds = defaultdict(list)
    for node_id, words in sorted(described.rows(), key=lambda row: (len(row[1]), row[0])):
        if node_id in network.rows:
            for word in dict.fromkeys(map(term, words)):
                compounds[word].append(network.rows[node_id])
    return dict(compounds)


def with_wines(
    network: Network,
    pantry: Pantry,
    catalogue: Catalogue,
    scorer: Scorer,
    scents: Scents,
    chosen: Chosen,
    settings: GraphSettings,
) -> Network:
    """FlavorGraph, with each food joined to the wines that score highest with it, and that people choose."""
    foods, shelf = node_foods(network, pantry), catalogue.shelf
    plain = list(plainest_nodes(network, foods).values())
    scores = dict(zip(foods, totals(scorer, list(foods.values()), shelf), strict=True))
    scores |= {row: scores[other] for row, other in closest_understood(network, foods).items()}
    edges = [
        Edge(row, wine, 1 / rank, PAIRING)
        for row in sorted(scores)
        if settings.whole or network.kinds[row] == HUB
        for rank, wine in enumerate(best(scores[row], settings.pairings), 1)
    ]
    if settings.whole:
        prominence = {entry["name"]: entry["prominence"] for entry in reversed(pantry.entries)}
        prominent = [row for row in plain if prominence[next(iter(foods[row].named))] >= _MIN_PROMINENCE]
        edges += _own_foods(prominent or plain, scores)
        edges += aroma_edges(network, catalogue, scents)
        people = zip(chosen.ends.tolist(), chosen.strengths.tolist(), strict=True)
        edges += [Edge(node, wine, strength, CHOSEN) for (node, wine), strength in people]
    return joined(network, shelf, edges)


def _own_foods(rows: list[int], scores: dict[int, Array]) -> Iterator[Edge]:
    """Edges from each wine to the foods on whose lists it stands highest."""
    standing = np.array(
        [(scores[row] - scores[row].mean()) / (np.ptp(scores[row]) + 1e-9) + _MERIT * scores[row] for row in rows]
    )
    for wine, column in enumerate(standing.T):
        for rank, each in enumerate(best(column, _OWN_FOODS), 1):
            yield Edge(rows[each], wine, 1 + 1 / rank, PAIRING)


def joined(network: Network, shelf: Shelf, edges: list[Edge]) -> Network:
    """The network with these edges, and a node for each wine that has one. Of a repeated edge, the strongest stays."""
    wines = sorted({edge.wine for edge in edges})
    rows = {wine: row for row, wine in enumerate(wines, len(network))}
    table = pl.DataFrame(
        [(edge.node, rows[edge.wine], edge.score, edge.kind) for edge in edges], network.edges.schema, orient="row"
    )
    strongest = table.sort("score", descending=True, maintain_order=True).unique(
        ["source", "target"], keep="first", maintain_order=True
    )
    return network.grown([shelf.wines[wine].name for wine in wines], strongest)


def aroma_edges(network: Network, catalogue: Catalogue, scents: Scents) -> Iterator[Edge]:
    """Edges from each wine to the ingredients that its aromas name, and to the compounds that smell of them."""
    rows = np.concatenate([np.flatnonzero(network.kinds == kind) for kind in (INGREDIENT, HUB)]).tolist()
    ingredients = {term(spoken(network.names[row])): row for row in rows}
    for position, wine in enumerate(catalogue.shelf.wines):
        for rank, aroma in enumerate(wine.aromas, 2):
            # "Black cherry" falls back on "cherry", then on its category of the wheel.
            names = [term(aroma), term(aroma.split()[-1]), term(catalogue.wheel[aroma][0])]
            if named := [ingredients[name] for name in names[:2] if name in ingredients]:
                yield Edge(named[0], position, _AROMA_STRENGTH / rank, AROMA)
            smelling = next((scents[name] for name in names if name in scents), [])
            for compound in smelling[:_COMPOUNDS_AN_AROMA]:
                yield Edge(compound, position, _AROMA_STRENGTH / rank, SCENT)
