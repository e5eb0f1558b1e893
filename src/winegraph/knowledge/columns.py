"""What a column of a table may hold."""

from collections.abc import Callable
from typing import NamedTuple


class Column(NamedTuple):
    wanted: str
    """What a cell should be, in words."""
    accepts: Callable[[str], bool] = bool
    may_be_empty: bool = False
    is_key: bool = False
    """Whether no two rows may have the same cell."""
    names_from: str = ""
    """The table whose first column has every name that a cell lists."""


TEXT = Column("some text")
KEY = TEXT._replace(is_key=True)


def optional(column: Column = TEXT) -> Column:
    return column._replace(may_be_empty=True)


def one_of(*words: str) -> Column:
    return Column(f"one of {', '.join(words)}", words.__contains__)


def names_from(table: str) -> Column:
    return TEXT._replace(names_from=table)


def number(least: float, most: float) -> Column:
    def accepts(cell: str) -> bool:
        try:
            return least <= float(cell) <= most
        except ValueError:
            return False

    return Column(f"a number from {least:g} to {most:g}", accepts)
