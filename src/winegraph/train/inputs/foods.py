"""What has been measured about foods: nutrients, and a trained panel's tastes."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.train.inputs.numbers import numbers
from winegraph.train.inputs.table import keep, read_table, refuse

# USDA's food group is left unread on purpose: models are checked against it.
NUTRIENTS = {
    "water": "Water_(g)",
    "energy": "Energ_Kcal",
    "protein": "Protein_(g)",
    "fat": "Lipid_Tot_(g)",
    "carbohydrate": "Carbohydrt_(g)",
    "fibre": "Fiber_TD_(g)",
    "sugar": "Sugar_Tot_(g)",
    "sodium": "Sodium_(mg)",
    "vitamin_c": "Vit_C_(mg)",
}
PANEL_TASTES = ("sweet", "acid", "salt", "fat", "bitter")


def read_nutrients(paths: Sequence[Path]) -> pl.DataFrame:
    """description, then NUTRIENTS per 100 g: energy in kcal, sodium and vitamin C in mg, the rest in g."""
    (path,) = paths
    table = read_table(path, ["Long_Desc", *NUTRIENTS.values()])
    table = keep(table, pl.col("Long_Desc") != "", path, "with no description")
    amounts = {name: numbers(table, column, path) for name, column in NUTRIENTS.items()}
    return table.select(description="Long_Desc", **amounts)


def read_panel(paths: Sequence[Path]) -> pl.DataFrame:
    """food, then PANEL_TASTES from 0 to 1."""
    (path,) = paths
    table = read_table(path, ["food", *PANEL_TASTES])
    table = table.with_columns(numbers(table, taste, path) for taste in PANEL_TASTES)
    for taste in PANEL_TASTES:
        refuse(table, ~pl.col(taste).is_between(0, 1), path, f"{taste} is {{{taste}}}, not from 0 to 1")
    whole = (pl.col("food") != "") & pl.all_horizontal(pl.col(PANEL_TASTES).is_not_null())
    return keep(table, whole, path, "with no food or a missing taste").drop("line")
