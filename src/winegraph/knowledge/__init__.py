"""General knowledge of food and wine, as tables that a sommelier could edit. All of it is model-labelled.

Training bakes these tables into the model, so that a model folder answers alike in every release.
The exceptions, such as `rules.csv` and `shop_names.csv`, are read when a question is asked.
"""

import csv
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent

Row = dict[str, str]


def table(name: str) -> list[Row]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def items(cell: str) -> list[str]:
    """The members of a list cell, such as `Shiraz|Serine`."""
    return [item.strip() for item in cell.split("|") if item.strip()]


def names(row: Row, column: str = "name") -> list[str]:
    """A row's name, then its synonyms."""
    return [row[column], *items(row["synonyms"])]


@cache
def phrases(name: str, meaning: str) -> tuple[str, ...]:
    """Those of a table of word lists that have this meaning. Such a table has the columns `meaning` and `phrases`."""
    (row,) = (row for row in table(name) if row["meaning"] == meaning)
    return tuple(items(row["phrases"]))
