"""What a spreadsheet's XML says of its cells that calamine, which reads their values, does not tell."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from lxml import etree

Place = tuple[int, int]
"""A cell's row and column, from 0."""
Merge = tuple[Place, Place]
"""The first and the last cell of a merged range."""


@dataclass
class Markup:
    currencies: dict[Place, str] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)


def elements(xml: IO[bytes], *names: str) -> Iterator[Any]:
    """Each element of these names, in any namespace, as it ends. It is then emptied, so memory stays flat."""
    for _, element in etree.iterparse(xml, tag=[f"{{*}}{name}" for name in names], resolve_entities=False):
        yield element
        element.clear()
