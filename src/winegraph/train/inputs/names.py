"""Lists of foods' names in several languages, and of dishes with what is in them."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.train.inputs.table import read_table

_NAMES = ("language", "name", "english")
_DISHES = ("language", "dish", "ingredients", "description", "finer_kind", "course", "id")


def read_food_names(paths: Sequence[Path]) -> pl.DataFrame:
    """language, name, english: a row for each name and for each of its `synonyms`, which are parted by |."""
    tables = [pl.DataFrame(schema=dict.fromkeys(_NAMES, pl.String))]
    for path in paths:
        table = read_table(path, _NAMES, optional=["synonyms"])
        names = pl.concat_str("name", "synonyms", separator="|").str.split("|")
        table = table.with_columns(name=names).explode("name").with_columns(pl.col("name").str.strip_chars())
        tables.append(table.filter(pl.col("name") != "", pl.col("english") != "").select(_NAMES))
    return pl.concat(tables)


def read_dish_lists(paths: Sequence[Path]) -> pl.DataFrame:
    """language (English unless stated), dish, ingredients (parted by commas), description, finer_kind, course, id."""
    tables = [read_table(path, ["dish"], optional=_DISHES).select(_DISHES) for path in paths]
    dishes = pl.concat([pl.DataFrame(schema=dict.fromkeys(_DISHES, pl.String)), *tables])
    return dishes.with_columns(pl.col("language").replace("", "en"))
