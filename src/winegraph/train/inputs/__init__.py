"""Find the inputs in a data folder and read each as a Polars frame. Missing text is "", never null."""

from winegraph.train.inputs.ageing import read_vintages, read_windows
from winegraph.train.inputs.bottles import read_bottles
from winegraph.train.inputs.corpora import read_food_reviews, read_recipes, read_wine_reviews
from winegraph.train.inputs.credits import credit_for
from winegraph.train.inputs.flavorgraph import (
    read_categories,
    read_edges,
    read_fingerprints,
    read_flavour_words,
    read_nodes,
    read_wine_compounds,
)
from winegraph.train.inputs.folder import COLLECTIONS, FILES, Paths, find
from winegraph.train.inputs.foods import read_nutrients, read_panel
from winegraph.train.inputs.markets import read_markets
from winegraph.train.inputs.names import read_dish_lists, read_food_names
from winegraph.train.inputs.pairings import read_pairings

__all__ = [
    "COLLECTIONS",
    "FILES",
    "Paths",
    "credit_for",
    "find",
    "read_bottles",
    "read_categories",
    "read_dish_lists",
    "read_edges",
    "read_fingerprints",
    "read_flavour_words",
    "read_food_names",
    "read_food_reviews",
    "read_markets",
    "read_nodes",
    "read_nutrients",
    "read_pairings",
    "read_panel",
    "read_recipes",
    "read_vintages",
    "read_windows",
    "read_wine_compounds",
    "read_wine_reviews",
]
