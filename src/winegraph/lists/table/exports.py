"""The columns of shops' and tills' exports whose meaning the program fixes, whatever their words suggest."""

import re
from collections.abc import Sequence

from winegraph import knowledge
from winegraph.lists.table.headings import IGNORE, key

_OF_A_LOCATION = {
    "current quantity": "left",
    "in stock": "left",
    "price": "price",
    "enabled": "offered",
    "available for sale": "offered",
    **dict.fromkeys(("new quantity", "stock alert enabled", "stock alert count", "low stock", "optimal stock"), IGNORE),
}
_LOCATED = re.compile(rf"(?i)({'|'.join(_OF_A_LOCATION).replace(' ', '[ _]')})[ _]\[?(.+?)\]?")
_COUNTED_AT = re.compile(r"(?i)current[ _]quantity[ _]\[?([^(].*?)\]?|in stock \[(.+)\]")


def fixed_roles(titles: Sequence[str]) -> dict[int, str]:
    """The role of each column that a known export fixes, by the column's position."""
    keys = [key(title) for title in titles]
    fixed = {at: role for at, (role, _) in _located(titles).items()}
    for row in knowledge.table("export_columns"):
        if {key(heading) for heading in knowledge.items(row["has"])} <= set(keys):
            headings = {key(heading) for heading in knowledge.items(row["headings"])}
            fixed |= {at: row["role"] for at, each in enumerate(keys) if each in headings}
    if "handle" in keys or "urlhandle" in keys:
        # Shopify's "Price / Canada" is for another market, and in its currency.
        fixed |= {at: IGNORE for at, title in enumerate(titles) if re.match(r"(?i)(?:price|included) / ", title)}
    if "handle" in keys and "coo" in keys and "location" not in keys:
        fixed |= dict.fromkeys(range(keys.index("coo") + 1, len(keys)), "location_count")
    return fixed


def locations(titles: Sequence[str]) -> dict[int, str]:
    """The location of each column that is about one, as Square's "Price Main Bar" is."""
    return {at: location for at, (_, location) in _located(titles).items()}


def _located(titles: Sequence[str]) -> dict[int, tuple[str, str]]:
    """The role and the location of each such column. A location has stock, or a switch and a price."""
    known = {found[1] or found[2] for title in titles if (found := _COUNTED_AT.fullmatch(title))}
    switched = [title.removeprefix("Enabled ") for title in titles if title.startswith("Enabled ")]
    known |= {location for location in switched if f"Price {location}" in titles}
    return {
        at: (_OF_A_LOCATION[found[1].lower().replace("_", " ")], found[2])
        for at, title in enumerate(titles)
        if (found := _LOCATED.fullmatch(title)) and found[2] in known
    }
