"""Which of FlavorGraph's ingredients are which of the pantry's foods."""

import numpy as np
import polars as pl

from winegraph.errors import BadInput
from winegraph.food import Food, Pantry, compose, read_dish
from winegraph.graph import spoken
from winegraph.train.graph.network import HUB, INGREDIENT, Network

StandIns = dict[str, list[tuple[int, float]]]
"""For each food of the pantry, the nodes that stand for it and their shares."""


def node_foods(network: Network, pantry: Pantry) -> dict[int, Food]:
    """The ingredients whose names are understood, by node."""
    rows = np.flatnonzero(np.isin(network.kinds, (HUB, INGREDIENT))).tolist()
    orders = {row: read_dish(spoken(network.names[row]), pantry, mend=False) for row in rows}
    return {row: compose(network.names[row], order, pantry) for row, order in orders.items() if order.plates}


def plainest_nodes(network: Network, foods: dict[int, Food]) -> dict[str, int]:
    """For a food of the pantry, the node that names it and nothing else: salmon, and not salmon_fillet."""
    links = np.bincount(network.arcs["source"].to_numpy(), minlength=len(network))

    def merit(row: int) -> tuple[bool, bool, int]:
        return spoken(network.names[row]) in foods[row].named, bool(network.kinds[row] == HUB), int(links[row])

    plain = [row for row, food in foods.items() if len(food.named) == 1 and not food.unknown and links[row]]
    if not plain:
        raise BadInput("FlavorGraph's nodes name no known food that has an edge.")
    return {next(iter(foods[row].named)): row for row in sorted(plain, key=merit)}


def stand_ins(network: Network, pantry: Pantry) -> StandIns:
    """A food with no node stands on its ingredients, or on the ingredient most like it."""
    nodes = plainest_nodes(network, node_foods(network, pantry))
    known = [row for row, name in enumerate(pantry.names) if name in nodes]
    vectors = pantry.vectors.astype(np.float32)
    families = np.array([entry["family"] for entry in pantry.entries])
    likeness = vectors @ vectors[known].T + (families[:, None] == families[known])
    node = [
        nodes.get(name, nodes[pantry.names[known[row]]])
        for name, row in zip(pantry.names, likeness.argmax(1), strict=True)
    ]
    return {
        entry["name"]: [(node[part], share) for part, share in entry["parts"]]
        if entry["parts"] and entry["name"] not in nodes
        else [(node[row], 1.0)]
        for row, entry in enumerate(pantry.entries)
    }


def closest_understood(network: Network, foods: dict[int, Food]) -> dict[int, int]:
    """For each ingredient whose name is not understood, such as a brand, its closest neighbour that is."""
    arcs = network.arcs.filter(pl.col("target").is_in(list(foods))).sort("score", "target")
    closest = dict(arcs.select("source", "target").iter_rows())
    commonest = int(arcs["target"].mode().sort()[0])
    strangers = np.flatnonzero(np.isin(network.kinds, (HUB, INGREDIENT))).tolist()
    return {row: closest.get(row, commonest) for row in strangers if row not in foods}
