"""A model's whole graph. The model keeps only the strongest links, so the rest comes from its training data."""

from pathlib import Path

import networkx as nx
import polars as pl

from winegraph.errors import BadInput
from winegraph.model import Model, parts_of
from winegraph.model.choosing import scorer_of
from winegraph.train import inputs, paper
from winegraph.train.graph.network import Network, read_network
from winegraph.train.graph.wines import Chosen, read_scents, with_wines
from winegraph.train.settings import GraphSettings


def whole_graph(model: Model, data: Path) -> dict[str, str]:
    """By file name: FlavorGraph's two tables, and GraphML."""
    parts, found = parts_of(model), inputs.find(data, required=("nodes", "edges"))
    settings = GraphSettings(**parts.manifest["settings"]["graph"])
    flavorgraph = read_network(found["nodes"], found["edges"])
    if flavorgraph.names != model.graph.names[: len(flavorgraph)]:
        raise BadInput(f"{found['nodes'][0]} does not have the nodes that this model was trained on.")
    if settings.strict:
        network = paper.with_wines(flavorgraph, parts.pantry, parts.catalogue, settings.pairings)
    else:
        used = {name: paths for name, paths in found.items() if name in parts.manifest["inputs"]}
        scents = read_scents(flavorgraph, used.get("flavour_words", ()), used.get("wine_compounds", ()))
        chosen, scorer = (
            Chosen(model.graph.chosen_ends, model.graph.chosen_strengths),
            scorer_of(parts, settings.method),
        )
        network = with_wines(flavorgraph, parts.pantry, parts.catalogue, scorer, scents, chosen, settings)
    nodes, edges = _tables(network)
    graph = nx.Graph()
    graph.add_nodes_from(
        (row["node_id"], {key: row[key] for key in ("name", "node_type", "is_hub")}) for row in nodes.to_dicts()
    )
    graph.add_edges_from((one, other, {"score": score, "edge_type": kind}) for one, other, score, kind in edges.rows())
    graphml = "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph)])
    return {"nodes.csv": nodes.write_csv(), "edges.csv": edges.write_csv(), "graph.graphml": graphml}


def _tables(network: Network) -> tuple[pl.DataFrame, pl.DataFrame]:
    ids = network.nodes["node_id"]
    drugs = ids.gather(network.arcs.filter(kind="ingr-dcomp")["source"])
    role = (
        pl.when(kind="compound").then(pl.when(pl.col("node_id").is_in(drugs.to_list())).then(pl.lit("drug")).otherwise(pl.lit("food")))
        .when("hub").then(pl.lit("hub"))
        .otherwise(pl.lit("no_hub"))
    )  # fmt: skip
    nodes = network.nodes.select("node_id", "name", id="cid", node_type="kind", is_hub=role)
    ends = {"id_1": ids.gather(network.edges["source"]), "id_2": ids.gather(network.edges["target"])}
    return nodes, network.edges.select(**ends, score="score", edge_type="kind")
