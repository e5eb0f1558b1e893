"""What a column's heading says of its role, in five languages."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from winegraph import knowledge
from winegraph.arguments import is_number, shown
from winegraph.errors import BadInput
from winegraph.lists import wording
from winegraph.quantity import currencies, sizes
from winegraph.quantity.sizes import STANDARD
from winegraph.text import plain, words

Chosen = Mapping[str, str | int | Sequence[str | int]]
"""For some roles, a column's heading or its number from 1, or a list of such columns."""

IGNORE = "ignore"
_TABLE = knowledge.table("headings")
HOLDS = {row["role"]: row["holds"] for row in _TABLE}
"""The kind of value that each role's cells hold. Of two roles that are as likely, the earlier wins."""

_LONGEST_PHRASE = 4


class RoleMatch(NamedTuple):
    """A role that a heading may stand for."""

    role: str
    sure: bool
    """Whether the heading is one of the role's synonyms, and no mere hint or phrase within it."""
    rank: int
    """Among the role's headings, the most telling first."""
    words: int = 0
    """The length of the phrase, if it is only part of the heading."""


def _index() -> dict[str, list[RoleMatch]]:
    matches: dict[str, list[RoleMatch]] = {}
    for row in _TABLE:
        synonyms = knowledge.items(row["synonyms"])
        for rank, name in enumerate([*synonyms, *knowledge.items(row["hints"])]):
            matches.setdefault(key(name), []).append(RoleMatch(row["role"], rank < len(synonyms), rank))
    return matches


def key(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    return plain(heading).replace(" ", "")


_MATCHES = _index()
_LAST = 1_000  # a rank


def words_of(heading: str) -> list[str]:
    """A heading's words without its currency: bottle and cost for "BottleCost (EUR)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    return words(currencies.removed(spaced))


@lru_cache(maxsize=4096)
def _of_whole(heading: str) -> tuple[RoleMatch, ...]:
    """The roles that a whole heading names, with or without its brackets and padding: "Wine Year", "Qty bought"."""
    padding = wording.phrases("column padding")
    for text in dict.fromkeys([heading, re.sub(r"\(.*?\)|\[.*?\]", " ", heading[:100])]):
        own = words_of(text)
        for dropped in ((), padding, wording.phrases("column padding", "column counting")):
            found = _MATCHES.get("".join(word for word in own if word not in dropped), [])
            if found and not (sizes.has_volume(text) and not any(match.sure for match in found)):
                return tuple(found)
    size = size_in(heading)
    if size and set(words_of(sizes.removed(heading))) <= wording.phrases("column padding", "column size"):
        return (RoleMatch("glass" if sizes.is_glass(size) else "price", True, _LAST),)
    return ()


def matches(heading: str) -> list[RoleMatch]:
    """Every role that a heading may stand for."""
    if whole := _of_whole(heading):
        is_question = heading.endswith("?") and whole[0].role == "left"  # Under "In stock?", 1 is a yes.
        return [RoleMatch("offered", True, 0), *whole] if is_question else list(whole)
    own = words_of(heading)
    return [
        match._replace(sure=False, words=length)
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(own) - length + 1)
        for match in _MATCHES.get("".join(own[start : start + length]), [])
        if match.sure
    ]


def size_in(heading: str) -> int | None:
    """The size that a heading such as "Magnum" or "Price 175ml" names. A plain "Bottle" may be of any size."""
    text = heading.replace("_", " ")
    size = sizes.millilitres(text) if re.search("[A-Za-z]", text) else None
    return None if size == STANDARD and not re.search(r"\d", text) else size


def choices(chosen: Chosen) -> list[tuple[str, str | int]]:
    """Each role with each of its columns."""
    pairs: list[tuple[str, str | int]] = []
    for role, given in chosen.items():
        columns = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        pairs += [(role, column) for column in columns]
    for _, column in pairs:
        if not (isinstance(column, str) or is_number(column)):
            raise BadInput(f"A column is a heading or a position, not {shown(column)}.")
    return pairs


def known_roles(cells: Sequence[str], chosen: Chosen) -> list[str]:
    """The role of each cell of a row that is a known heading, or one that was asked for."""
    asked = {key(str(column)) for _, column in choices(chosen)}
    roles = []
    for cell in filter(None, cells):
        if asked and key(cell) in asked:
            roles.append("name")
        elif not cell.isdigit() and (found := _of_whole(cell)):
            roles.append(max(found, key=lambda match: match.sure).role)
    return [role for role in roles if role != IGNORE]


def known_headings(cells: Sequence[str], chosen: Chosen) -> int:
    """How like a header a row is. One known heading is chance, unless it is the name's or was asked for."""
    roles = known_roles(cells, chosen)
    return len(roles) if len(roles) > 1 or "name" in roles else 0
