"""Tables of the dishes that a shop, a cookbook or anybody else names for a wine."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.train.inputs.folder import table_name
from winegraph.train.inputs.table import keep, read_table

_COLUMNS = ("source", "language", "dish", "wine")


def read_pairings(paths: Sequence[Path]) -> pl.DataFrame:
    """source, language, dish, wine. A row with no source takes its file's name. No files give no rows."""
    return pl.concat([pl.DataFrame(schema=dict.fromkeys(_COLUMNS, pl.String)), *map(_read_file, paths)])


def _read_file(path: Path) -> pl.DataFrame:
    table = read_table(path, ["dish", "wine"], ["food", "wine"], optional=["source", "language"])
    table = table.with_columns(
        dish=pl.col("dish" if "dish" in table.columns else "food"),
        source=pl.col("source").replace("", table_name(path)),
        language=pl.col("language").str.to_lowercase(),
    )
    is_whole = (pl.col("dish") != "") & (pl.col("wine") != "")
    return keep(table, is_whole, path, "with no dish or no wine").select(_COLUMNS)
