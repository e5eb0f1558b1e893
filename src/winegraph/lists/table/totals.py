"""A column headed "Total": the sum of the counts in several locations, or what a row cost."""

from collections.abc import Sequence
from itertools import combinations

from winegraph.lists.table import headings
from winegraph.quantity import currencies
from winegraph.quantity.numbers import is_blank, number
from winegraph.quantity.patterns import words

_MAY_BE_LOCATIONS = ("location", "producer")  # "Cave" and "Cantina" head either.
_AGREEING = 2 / 3  # the share of rows that must add up
_MOST_LOCATIONS = 20

Roles = dict[str, list[int]]


def with_totals(roles: Roles, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Roles:
    """The roles of a table's columns, with those that a total gives away. `rows` are as wide as `titles`."""
    taken = {at for role, columns in roles.items() if role not in _MAY_BE_LOCATIONS for at in columns}
    free = [at for at in range(len(titles)) if at not in taken]
    totals = [at for at in free if " ".join(headings.words_of(titles[at])) in words("total heading")]
    counts = [*roles.get("left", ()), *roles.get("quantity", ())]
    parts = [at for at in free if at not in totals and headings.words_of(titles[at]) and _holds_counts(at, rows)]
    for total in [*totals, *counts]:
        if places := _adding_up(parts[:_MOST_LOCATIONS], total, rows):
            others = {role: [at for at in columns if at not in places] for role, columns in roles.items()}
            found = {role: columns for role, columns in others.items() if columns} | {"location_count": places}
            return found if total in counts else found | {"left": [total]}
    for total in totals:
        if any(currencies.found_in(text) for text in (titles[total], *(row[total] for row in rows))):
            return {"total_price": [total]} | roles
    return roles


def _bottles(cell: str) -> int | None:
    if is_blank(cell) or cell == "-":
        return 0
    value = number(cell)
    return int(value) if value is not None and value.is_integer() else None


def _holds_counts(column: int, rows: Sequence[Sequence[str]]) -> bool:
    return all(_bottles(row[column]) is not None for row in rows)


def _adding_up(parts: list[int], total: int, rows: Sequence[Sequence[str]]) -> list[int]:
    """The longest run of two or more neighbours among `parts` whose sum is the total."""
    counted = [row for row in rows if _bottles(row[total])]
    runs = [parts[first : last + 1] for first, last in combinations(range(len(parts)), 2)]
    for run in sorted(runs, key=len, reverse=True):
        used = [at for at in run if any(row[at] for row in counted)]
        if len(used) > 1 and run[-1] - run[0] == len(run) - 1:
            agreeing = sum(sum(_bottles(row[at]) or 0 for at in used) == _bottles(row[total]) for row in counted)
            if agreeing >= _AGREEING * len(counted):
                return used
    return []
