"""Tables as Polars frames, and checks on their rows."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

import polars as pl

from winegraph.errors import BadInput
from winegraph.tables import left_out, records

BATCH = 20_000  # rows held as Python objects at a time


def read_table(path: Path, *layouts: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    """A file's `records` as a frame of text, with each row's `line` as a number."""
    rows = records(path, *layouts, optional=optional)
    first = next(rows)
    table = frame((tuple(row.values()) for row in chain([first], rows)), dict.fromkeys(first, pl.String()))
    return table.cast({"line": pl.Int64})


def frame(rows: Iterator[Sequence[object]], schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    """Rows as a frame, built in batches to bound memory."""
    batches = [pl.DataFrame(schema=schema)]
    while batch := list(islice(rows, BATCH)):
        batches.append(pl.DataFrame(dict(zip(schema, map(list, zip(*batch, strict=True)), strict=True)), schema=schema))
    return pl.concat(batches, rechunk=False)


def keep(table: pl.DataFrame, wanted: pl.Expr, source: object, why: str, level: int = logging.WARNING) -> pl.DataFrame:
    """The wanted rows, with a count of the others in the log."""
    kept = table.filter(wanted)
    left_out(source, table.height - kept.height, why, level)
    return kept


def refuse(table: pl.DataFrame, wrong: pl.Expr | pl.Series, path: Path, message: str) -> None:
    """Raise for the first wrong row, if there is one. The message may name its cells, as in "{node_id}"."""
    for row in table.filter(wrong).head(1).iter_rows(named=True):
        raise BadInput(f"{path}, line {row['line']}: {message.format_map(row)}.")
