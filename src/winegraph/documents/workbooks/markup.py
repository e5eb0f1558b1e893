"""What the XML of an xlsx or ods file says of its cells that calamine, which reads their values, does not tell."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

Place = tuple[int, int]
"""A cell's row and column, from 0."""
Merge = tuple[Place, Place]
"""The first and the last cell of a merged range."""


@dataclass
class Markup:
    """That of one sheet."""

    currencies: dict[Place, str] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    """Only for ods. Calamine tells those of the other formats."""
    unstruck: dict[Place, str] = field(default_factory=dict)
    """What is left of each cell that has text struck through."""
    uncalculated: list[Place] = field(default_factory=list)
    """The formulas that were saved with no value."""


def xml_in(archive: ZipFile, path: str) -> bytes:
    """The XML of one part of a workbook. A part that is missing is one empty element."""
    xml = archive.read(path) if path in archive.namelist() else b"<none/>"
    if b"<!ENTITY" in xml.replace(b"\0", b""):  # In UTF-16 too.
        raise ValueError("Entities may expand, or name other files.")
    return xml


def tag_of(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    """An element's attributes by their names, without any namespace."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
