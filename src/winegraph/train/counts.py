"""Counting people's choices, so that a reason can say how often a wine was chosen for a food."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from winegraph.food import Food, Pantry
from winegraph.food.pantry import Entry
from winegraph.pairing.choices import Choices, food_names, wine_names
from winegraph.train.choices import Choice

_LOOSE = ("cuisine", "occasion", "form")
"""The kinds of food whose ingredients are only typical."""
_LEAST_TIMES = 5
_OFTEN, _SELDOM = 1.5, 1 / 3
"""The lifts from which a wine is said to be chosen often for a food, and up to which seldom."""
_SURPRISE = 2.5
"""The standard deviations by which the weighted count must differ from chance.

By weight, a text that a shop prints on fifty bottles is not fifty opinions.
"""


def count_choices(choices: Sequence[Choice], pantry: Pantry) -> Choices:
    """Only the counts that support a claim. Chance is worked out for each source, so its stock is no affinity."""
    entries = {entry["name"]: entry for entry in pantry.entries}
    rows = [
        (each.source, each.weight, _meant(each.food, entries, pantry), list(wine_names(each.wine)))
        for each in choices
        if not each.held_out
    ]
    names = pl.List(pl.String)
    schema = pl.Schema({"source": pl.String(), "weight": pl.Float64(), "food": names, "wine": names})
    cells = _cells(pl.DataFrame(rows, schema, orient="row"))
    lift, surprise = pl.col("lift"), pl.col("surprise")
    often = (pl.col("times") >= _LEAST_TIMES) & (lift >= _OFTEN) & (surprise >= _SURPRISE)
    kept = cells.filter(often | ((lift <= _SELDOM) & (surprise <= -_SURPRISE))).sort("food", "wine")
    foods, starts = np.unique(kept["food"].to_list(), return_index=True)
    wines, columns = np.unique(kept["wine"].to_list(), return_inverse=True)
    return Choices(
        foods=foods.tolist(),
        wines=wines.tolist(),
        starts=np.append(starts, len(kept)).astype(np.int32),
        columns=columns.astype(np.int32),
        times=kept["times"].to_numpy().astype(np.int32),
        lifts=kept["lift"].to_numpy().astype(np.float32),
    )


def _meant(food: Food, entries: Mapping[str, Entry], pantry: Pantry) -> list[str]:
    """What a dish counts for. Whoever says "lasagne" means beef, but whoever says "Thai food" has not said chicken."""
    named = [entries[name] for name in food.named]
    parts = [pantry.entries[row] for entry in named if entry["kind"] not in _LOOSE for row, _ in entry["parts"]]
    sure = {name for entry in (*named, *parts) for name in (entry["name"], entry["family"], entry["group"])}
    return [name for name in food_names(food) if name in sure]


def _cells(choices: pl.DataFrame) -> pl.DataFrame:
    """For each food and wine that were ever chosen together: how many times, the lift, and how far from chance."""

    def totals(*by: str) -> pl.DataFrame:
        table = choices
        for column in by:
            table = table.explode(column).drop_nulls(column)
        return table.group_by("source", *by).agg(times=pl.len().cast(pl.Float64), weight=pl.col("weight").sum())

    def by_chance(column: str) -> pl.Expr:
        return (pl.col(column) * pl.col(f"{column}_wine") / pl.col(f"{column}_all")).sum()

    seen = totals("food", "wine").group_by("food", "wine").agg(pl.col("times", "weight").sum())
    chance = (
        seen.select("food", "wine")
        .join(totals("food"), on="food")
        .join(totals("wine"), on=["source", "wine"], suffix="_wine")
        .join(totals(), on="source", suffix="_all")
        .group_by("food", "wine")
        .agg(chance_times=by_chance("times"), chance_weight=by_chance("weight"))
    )
    return seen.join(chance, on=["food", "wine"]).with_columns(
        lift=(pl.col("times") / pl.col("chance_times")).round(3),
        # The square root steadies a count's variance at a quarter, however small the count.
        surprise=2 * (pl.col("weight").sqrt() - pl.col("chance_weight").sqrt()),
    )
