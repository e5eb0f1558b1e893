"""Which column of a table says what: by its heading in five languages, or by what is in it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from winegraph import knowledge
from winegraph.documents import HEADER_LINES, key
from winegraph.documents.sheets import Row
from winegraph.errors import BadInput
from winegraph.text import fold, listed, words

Chosen = Mapping[str, str | int]
"""For some roles, a column's heading or its number from 1."""

_ALIASES = {
    "colour": "type",
    "color": "type",
    "sweetness": "type",
    "region": "place",
    "wine": "name",
    "dish": "name",
    "label": "name",
}
_LOOSE = (
    "glass",
    "price",
    "size",
    "quantity",
    "country",
    "place",
    "grape",
    "producer",
    "vintage",
    "type",
    "note",
    "name",
)
_NEVER = frozenset("id uuid url link image date rating ratings count code store sort currency is location".split())
_SAMPLE = 200


@cache
def _headings() -> dict[str, tuple[str, int]]:
    """Each heading's role, and its rank among that role's headings."""
    rows = reversed(knowledge.table("headings"))
    return {
        key(fold(name)): (row["role"], rank)
        for row in rows
        for rank, name in enumerate(knowledge.items(row["synonyms"]))
    }


def known_headings(cells: Sequence[str], chosen: Chosen) -> int:
    """How like a header a row is. One known heading is chance, unless it is the name's or was asked for."""
    named = {key(fold(str(column))) for column in chosen.values()}
    roles = [
        "name" if key(fold(cell)) in named else found[0] if (found := _exact(cell)) else "" for cell in cells if cell
    ]
    known = len(list(filter(None, roles)))
    return known if known > 1 or "name" in roles else 0


@dataclass(frozen=True)
class Columns:
    header: Row | None
    roles: dict[str, list[int]]
    """The columns of each role, the most telling first."""

    @classmethod
    def of(cls, rows: Sequence[Row], chosen: Chosen, guess: Callable[[list[str]], str]) -> Self:
        """`guess` gives the role of a column that no heading explains, from some of its cells."""
        header = max(rows[:HEADER_LINES], key=lambda row: known_headings(row.cells, chosen))
        known, filled = known_headings(header.cells, chosen), sum(map(bool, header.cells))
        widest = max(sum(map(bool, row.cells)) for row in rows[:HEADER_LINES])
        found = (
            header
            if known >= 2 or (known == 1 and filled >= widest and not any(map(str.isdigit, header.cells)))
            else None
        )
        roles = _by_heading(found.cells) if found else {}
        for role, own in _checked(chosen, found, max(len(row.cells) for row in rows[:HEADER_LINES])).items():
            roles = {other: [each for each in columns if each not in own] for other, columns in roles.items()} | {
                role: own
            }
        roles = {role: columns for role, columns in roles.items() if columns}
        if not roles.keys() & {"name", "producer"}:
            body = [
                row.cells
                for row in rows[: _SAMPLE + HEADER_LINES]
                if row is not found and sum(map(bool, row.cells)) >= min(widest, 2)
            ]
            used = {column for columns in roles.values() for column in columns}
            for column in sorted(set(range(max(map(len, body), default=0))) - used):
                cells = [cells[column] for cells in body if column < len(cells) and cells[column]]
                if cells and (role := guess(cells)):
                    roles.setdefault(role, []).append(column)
        return cls(found, roles)

    def all(self, row: Row, role: str) -> list[str]:
        cells = (row.cells[column] for column in self.roles.get(role, ()) if column < len(row.cells))
        return [cell for cell in cells if cell and cell.lower() not in ("unknown", "n/a", "(n/a)", "null", "-", "none")]

    def first(self, row: Row, role: str) -> str:
        return next(iter(self.all(row, role)), "")


def _exact(heading: str) -> tuple[str, int] | None:
    bare = fold(re.sub(r"\(.*?\)|\[.*?\]|[€£$]", "", heading[:100]))
    return _headings().get(key(bare))


def _by_heading(headings: Sequence[str]) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {}
    exact = {column: found for column, heading in enumerate(headings) if (found := _exact(heading))}
    for column in sorted(exact, key=lambda column: exact[column][1]):
        roles.setdefault(exact[column][0], []).append(column)
    # A role that no heading names outright goes to one that holds its word: "origin_country", "Precio por copa".
    settled = roles.keys() - {"place"}
    for column, heading in enumerate(headings):
        held = {found[0] for word in words(heading[:100]) if (found := _exact(word))}
        role = next((role for role in _LOOSE if role in held), None)
        if role and role not in settled and column not in exact and _NEVER.isdisjoint(words(heading[:100])):
            roles.setdefault(role, []).append(column)
    return roles


def _checked(chosen: Chosen, header: Row | None, width: int) -> dict[str, list[int]]:
    roles, headings = (
        {role for role, _ in _headings().values()},
        [key(fold(cell)) for cell in header.cells] if header else [],
    )
    columns: dict[str, list[int]] = {}
    for given, column in chosen.items():
        if (role := _ALIASES.get(given.lower(), given.lower())) not in roles:
            raise BadInput(f"A column cannot be the {given!r}. Choose from {listed(sorted(roles), 'or')}.")
        if key(fold(str(column))) in headings:
            columns.setdefault(role, []).append(headings.index(key(fold(str(column)))))
        elif re.fullmatch(r"[0-9]{1,4}", str(column)) and 1 <= int(column) <= width:
            columns.setdefault(role, []).append(int(column) - 1)
        else:
            raise BadInput(f"The file has no column {column!r}.")
    return columns
