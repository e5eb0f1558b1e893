"""Shops' price lists, which all have one layout."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from winegraph.errors import BadInput
from winegraph.market.countries import countries, country_named
from winegraph.quantity import currencies, sizes
from winegraph.train.inputs.bottles import read_bottles
from winegraph.train.inputs.folder import table_name
from winegraph.train.inputs.numbers import identifiers, numbers
from winegraph.train.inputs.table import keep, read_table, refuse

_TEXTS = ("wine", "producer", "kind", "grapes", "region", "country")
_FIGURES = {"year": pl.Int64, "size_ml": pl.Int64, "price": pl.Float64}
_SCHEMA = pl.Schema(dict.fromkeys(("shop", "market", *_TEXTS), pl.String) | _FIGURES)
_YEARS = (1990, 2100)
_MONOPOLIES = {"alko_2025": ("FI", 2025), "systembolaget": ("SE", 2021), "systembolaget_2026": ("SE", 2026)}
"""The catalogues of bottles/ that are also a country's shelves, each with its market and year."""


def read_markets(paths: Sequence[Path], catalogues: Sequence[Path] = ()) -> pl.DataFrame:
    """shop (the file's name without its endings), then the columns that docs/training.md explains.

    `market` is a country's code, and `size_ml` is null where it is not given. No files give no rows.
    """
    tables = [*map(_read_list, paths), *(_of_monopoly(path) for path in catalogues if table_name(path) in _MONOPOLIES)]
    return pl.concat([pl.DataFrame(schema=_SCHEMA), *(table.select(*_SCHEMA).cast(_SCHEMA) for table in tables)])


def _read_list(path: Path) -> pl.DataFrame:
    table = read_table(path, ["market", "year", "wine", "price"], optional=[*_TEXTS[1:], "size_ml", "currency"])
    table = keep(table, pl.col("wine") != "", path, "with no wine")
    if table.is_empty():
        raise BadInput(f"{path} names no wine.")
    codes = [country.code if (country := country_named(name)) else "EU" for name in table["market"]]
    refuse(table, pl.Series(codes) == "EU", path, "market {market!r} is no country of knowledge/markets.csv")
    own = [countries()[code].currency for code in codes]
    named = zip(table["currency"], table["price"], own, strict=True)
    foreign = [currencies.settled(currencies.found_in(f"{unit} {price}"), code) != code for unit, price, code in named]
    refuse(table, pl.Series(foreign), path, "the price is not in the currency of {market}")
    years = identifiers(table, "year", path)
    refuse(table, ~years.is_between(*_YEARS), path, "year {year!r} is not a year")
    amounts = table.with_columns(pl.Series("price", [currencies.removed(cell) for cell in table["price"]], pl.String))
    table = table.with_columns(
        shop=pl.lit(table_name(path)),
        market=pl.Series(codes),
        year=years,
        price=numbers(amounts, "price", path),
        size_ml=pl.Series([sizes.millilitres(cell) for cell in table["size_ml"]], dtype=pl.Int64),
    )
    return keep(table, pl.col("price") > 0, path, "with no price")


def _of_monopoly(path: Path) -> pl.DataFrame:
    market, year = _MONOPOLIES[table_name(path)]
    bottles = read_bottles([path]).filter(pl.col("price") > 0)
    return bottles.with_columns(shop="catalogue", market=pl.lit(market), year=year, size_ml=None)
