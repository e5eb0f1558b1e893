"""Section 3.3: wine nodes and their edges."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from winegraph.errors import BadInput
from winegraph.food import Pantry
from winegraph.graph import spoken
from winegraph.pairing import Method
from winegraph.text import term
from winegraph.train import inputs
from winegraph.train.graph.foods import node_foods, plainest_nodes, understudies
from winegraph.train.graph.network import COMPOUND, HUB, INGREDIENT, Network
from winegraph.train.inputs import Paths
from winegraph.train.settings import GraphSettings
from winegraph.vectors import best
from winegraph.wine import Catalogue

PAIRING, AROMA, SCENT = "ingr-wine", "aroma-wine", "comp-wine"
"""The kinds of edge: a food that suits the wine, and an ingredient or a compound that one of its aromas names."""

_OWN_FOODS = 8
_COMPOUNDS_AN_AROMA = 4

Edge = tuple[int, int, float, str]


@dataclass(frozen=True)
class Scents:
    """The compounds that smell of each term, the most single-minded first."""

    compounds: dict[str, list[int]]


def read_scents(network: Network, flavour_words: Paths, wine_compounds: Paths) -> Scents:
    """Given a list of the compounds found in wine, only those. Without flavour words, a hub's rarest smell of it."""
    if not flavour_words:
        held = network.arcs.filter(network.kinds[network.arcs["source"]] == COMPOUND)
        rarest = held.sort(pl.len().over("source"), "source").group_by("target", maintain_order=True).agg("source")
        return Scents({term(spoken(network.names[hub])): compounds for hub, compounds in rarest.rows()})
    described = inputs.read_flavour_words(flavour_words)
    if wine_compounds:
        described = described.join(inputs.read_wine_compounds(wine_compounds), on="node_id", how="semi")
    compounds = defaultdict(list)
    for node_id, words in sorted(described.rows(), key=lambda row: (len(row[1]), row[0])):
        if node_id in network.rows:
            for word in dict.fromkeys(map(term, words)):
                compounds[word].append(network.rows[node_id])
    return Scents(dict(compounds))


def with_wines(
    network: Network, pantry: Pantry, catalogue: Catalogue, method: Method, scents: Scents, settings: GraphSettings
) -> Network:
    foods, shelf = node_foods(network, pantry), catalogue.shelf
    if not (plain := list(plainest_nodes(network, foods).values())):
        raise BadInput("FlavorGraph's nodes name no known food that has an edge.")
    scores = dict(zip(foods, method.scores(list(foods.values()), shelf), strict=True))
    scores |= {row: scores[other] for row, other in understudies(network, foods).items()}
    edges: list[Edge] = [
        (row, wine, 1 / rank, PAIRING)
        for row in sorted(scores)
        if settings.whole or network.kinds[row] == HUB
        for rank, wine in enumerate(best(scores[row], settings.pairings), 1)
    ]
    if settings.whole:
        # A wine's own foods are those on whose lists it stands highest, and nobody pairs a wine with parsley.
        plain = [
            row
            for row in plain
            if pantry.entries[pantry.names.index(next(iter(foods[row].named)))]["prominence"] >= 0.3
        ] or plain
        standing = np.array(
            [(scores[row] - scores[row].mean()) / (np.ptp(scores[row]) + 1e-9) + scores[row] / 4 for row in plain]
        )
        for wine, column in enumerate(standing.T):
            edges += [
                (plain[each], wine, 1 + 1 / rank, PAIRING) for rank, each in enumerate(best(column, _OWN_FOODS), 1)
            ]
        edges += _aroma_edges(network, catalogue, scents)
    wines = sorted({wine for _, wine, _, _ in edges})
    rows = {wine: row for row, wine in enumerate(wines, len(network))}
    table = pl.DataFrame(
        [(source, rows[wine], score, kind) for source, wine, score, kind in edges], network.edges.schema, orient="row"
    )
    strongest = table.sort("score", descending=True, maintain_order=True).unique(
        ["source", "target"], keep="first", maintain_order=True
    )
    return network.grown([shelf.wines[wine].name for wine in wines], strongest)


def _aroma_edges(network: Network, catalogue: Catalogue, scents: Scents) -> Iterator[Edge]:
    rows = np.concatenate([np.flatnonzero(network.kinds == kind) for kind in (INGREDIENT, HUB)]).tolist()
    ingredients = {term(spoken(network.names[row])): row for row in rows}
    for position, wine in enumerate(catalogue.shelf.wines):
        for rank, aroma in enumerate(wine.aromas, 2):
            # "Black cherry" falls back on "cherry", then on its category of the wheel.
            names = [term(aroma), term(aroma.split()[-1]), term(catalogue.wheel[aroma][0])]
            if named := [ingredients[name] for name in names[:2] if name in ingredients]:
                yield named[0], position, 0.5 / rank, AROMA
            smelling = next((scents.compounds[name] for name in names if name in scents.compounds), [])
            yield from ((compound, position, 0.5 / rank, SCENT) for compound in smelling[:_COMPOUNDS_AN_AROMA])
