"""Shops' and magazines' catalogues of bottles, which all have one layout."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.train.inputs.folder import table_name
from winegraph.train.inputs.numbers import numbers
from winegraph.train.inputs.table import keep, read_table, refuse

KINDS = ("red", "white", "rosé", "orange", "sparkling", "sweet or fortified", "not wine")
_LABEL = ("producer", "name", "grapes", "appellation", "region", "country")
"""What makes up the whole label of a bottle, in a file with no column `wine`."""
TEXTS = ("source", "wine", *_LABEL, "kind", "vintage", "oak", "body", "sweetness", "maturation", "currency")
NUMBERS = (
    *("alcohol", "sugar", "acid", "keeps", "price"),
    *("sweet_12", "acid_12", "body_12", "tannin_12", "sweetness_code"),
)


def read_bottles(paths: Sequence[Path]) -> pl.DataFrame:
    """catalogue (the file's name without its endings), then TEXTS and NUMBERS, which docs/training.md explains.

    `wine` is the whole label, `kind` is one of KINDS or empty, and `vintage` is a year or null. No files give no rows.
    """
    schema = dict.fromkeys(("catalogue", *TEXTS), pl.String) | dict.fromkeys(NUMBERS, pl.Float64)
    return pl.concat([pl.DataFrame(schema=schema).cast({"vintage": pl.Int64}), *map(_read_catalogue, paths)])


def _read_catalogue(path: Path) -> pl.DataFrame:
    table = read_table(path, ["wine"], ["name"], optional=[*TEXTS, *NUMBERS])
    parts = pl.concat_str((pl.col(part).replace("", None) for part in _LABEL), separator=", ", ignore_nulls=True)
    table = table.with_columns(
        catalogue=pl.lit(table_name(path)),
        wine=pl.col("wine").replace("", None).fill_null(parts),
        kind=pl.col("kind").str.to_lowercase().replace("rose", "rosé"),
        vintage=pl.col("vintage").str.extract(r"^(\d{4})\b").cast(pl.Int64),
        alcohol=pl.col("alcohol").str.strip_suffix("%"),
    )
    refuse(table, ~pl.col("kind").is_in(["", *KINDS]), path, f"kind {{kind!r}} is none of {', '.join(KINDS)}")
    table = keep(table, pl.col("wine") != "", path, "with no wine or name")
    return table.select("catalogue", *TEXTS, *(numbers(table, column, path).alias(column) for column in NUMBERS))
