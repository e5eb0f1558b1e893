"""FlavorGraph's nodes and edges, and what is known of its compounds and ingredients."""

import logging
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.train.inputs.numbers import identifiers, numbers
from winegraph.train.inputs.table import keep, read_table, refuse

FINGERPRINT_BITS = 881
HUB_CATEGORIES = (
    "Bakery/Dessert/Snack",
    "Beverage Alcoholic",
    "Cereal/Crop/Bean",
    "Dairy",
    "Fruit",
    "Meat/Animal Product",
    "Plant/Vegetable",
    "Seafood",
)


def read_nodes(paths: Sequence[Path]) -> pl.DataFrame:
    """node_id, name, kind, hub, cid."""
    (path,) = paths
    table = read_table(path, ["node_id", "name", "id", "node_type", "is_hub"])
    table = table.with_columns(
        node_id=identifiers(table, "node_id", path),
        cid=identifiers(table, "id", path, required=False),
        kind=pl.col("node_type").str.to_lowercase(),
    )
    refuse(table, ~pl.col("kind").is_in(["ingredient", "compound"]), path, "{kind!r} is not ingredient or compound")
    refuse(table, ~pl.col("node_id").is_first_distinct(), path, "node {node_id} is listed twice")
    refuse(table, pl.col("name") == "", path, "node {node_id} has no name")
    hub = (pl.col("kind") == "ingredient") & (pl.col("is_hub").str.to_lowercase() == "hub")
    return table.select("node_id", "name", "kind", hub.alias("hub"), "cid")


def read_edges(paths: Sequence[Path], nodes: pl.DataFrame) -> pl.DataFrame:
    """source and target (row numbers in `nodes`), score, kind."""
    (path,) = paths
    table = read_table(path, ["id_1", "id_2", "score", "edge_type"])
    rows = pl.int_range(nodes.height, eager=True)
    table = table.with_columns(
        identifiers(table, column, path).replace_strict(nodes["node_id"], rows, default=None).alias(end)
        for column, end in (("id_1", "source"), ("id_2", "target"))
    )
    table = table.with_columns(unknown=pl.when(pl.col("source").is_null()).then("id_1").otherwise("id_2"))
    refuse(table, pl.any_horizontal(pl.col("source", "target").is_null()), path, "there is no node {unknown}")
    refuse(table, pl.col("edge_type") == "", path, "the edge has no edge_type")
    score = numbers(table, "score", path).fill_null(1.0)
    return table.select("source", "target", score=score, kind=pl.col("edge_type").str.to_lowercase())


def read_fingerprints(paths: Sequence[Path]) -> pl.DataFrame:
    """node_id, bits."""
    (path,) = paths
    table = _by_node(path, ["bits"]).with_columns(length=pl.col("bits").str.len_chars())
    wrong_length = f"node {{node_id}} has a fingerprint of {{length}} bits, not {FINGERPRINT_BITS}"
    refuse(table, pl.col("length") != FINGERPRINT_BITS, path, wrong_length)
    refuse(table, pl.col("bits").str.contains("[^01]"), path, "the fingerprint of node {node_id} is not all 0 and 1")
    return table.select("node_id", "bits")


def read_flavour_words(paths: Sequence[Path]) -> pl.DataFrame:
    """node_id, words."""
    (path,) = paths
    words = pl.col("flavor_profile").str.extract_all(r"[^@\s](?:[^@]*[^@\s])?")
    return _by_node(path, ["flavor_profile"]).select("node_id", words=words)


def read_wine_compounds(paths: Sequence[Path]) -> pl.DataFrame:
    """entity, node_id: each compound of each kind of wine or grape, once."""
    entity = pl.nth(1).str.to_lowercase().str.replace_all(r"[_\s]+", " ").alias("entity")
    tables = (_by_node(path, ["entity"], ["ingredient"]).select(entity, "node_id") for path in paths)
    once = pl.struct("entity", "node_id").is_first_distinct()
    return keep(pl.concat(tables), once, "wines' compounds", "listed before", logging.INFO)


def read_categories(paths: Sequence[Path]) -> pl.DataFrame:
    """ingredient, category: from a row for each ingredient, or a column for each category."""
    (path,) = paths
    table = read_table(path, ["ingredient", "category"], HUB_CATEGORIES).drop("line")
    if "category" not in table.columns:
        table = table.unpivot(variable_name="category", value_name="ingredient").filter(pl.col("ingredient") != "")
    table = keep(table, pl.all_horizontal(pl.all() != ""), path, "with no ingredient or no category")
    return table.select("ingredient", "category")


def _by_node(path: Path, *layouts: Sequence[str]) -> pl.DataFrame:
    table = read_table(path, *([*layout, "node_id"] for layout in layouts))
    table = table.with_columns(node_id=identifiers(table, "node_id", path, required=False))
    return keep(table, pl.col("node_id").is_not_null(), path, "with no node in the graph", logging.INFO)
