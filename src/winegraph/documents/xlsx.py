"""Excel's xlsx: the currencies that its number formats show."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import IO
from zipfile import ZipFile

from winegraph.documents.markup import Markup, Place, elements

_STYLES, _BOOK, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
# As in [$€-407], [$CHF], "R$", "kr" or a bare £. [$-409] only names a language.
_CURRENCY = re.compile(
    r"""\[\$(?P<tagged>[^\]-]*)[^\]]*\]
    | "\ ?(?P<named>[A-Z]{1,2}\$|USD|EUR|GBP|CHF|JPY|AUD|CAD|NZD|SEK|NOK|DKK|kr\.?|zł|Kč|Ft)\ ?"
    | (?<![_*])(?P<sign>[$£¥\u20a0-\u20bf])""",
    re.VERBOSE,
)


def read_markup(archive: ZipFile) -> dict[str, Markup]:
    """By each sheet's title."""
    parts = set(archive.namelist())
    if not parts.issuperset((_STYLES, _BOOK, _LINKS)) or not (styles := _currency_styles(archive)):
        return {}
    links = {link.get("Id"): link.get("Target", "") for link in elements(archive.open(_LINKS), "Relationship")}
    markups = {}
    for sheet in elements(archive.open(_BOOK), "sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        if (part := posixpath.normpath(posixpath.join("/xl", links[link])).lstrip("/")) in parts:
            markups[sheet.get("name")] = Markup(currencies=dict(_currencies(archive.open(part), styles)))
    return markups


def _currency_styles(archive: ZipFile) -> dict[str, str]:
    """The currency of each cell style that shows one, by the style's number."""
    formats, styles = {}, {}
    for element in elements(archive.open(_STYLES), "numFmts", "cellXfs"):
        for number, child in enumerate(element):
            if code := child.get("formatCode"):
                shown = (match["tagged"] or match["named"] or match["sign"] for match in _CURRENCY.finditer(code))
                formats[child.get("numFmtId")] = next(filter(None, shown), "")
            elif currency := formats.get(child.get("numFmtId")):
                styles[str(number)] = currency
    return styles


def _currencies(sheet: IO[bytes], styles: Mapping[str, str]) -> Iterator[tuple[Place, str]]:
    number = 0
    for row in elements(sheet, "row"):
        number = int(row.get("r", number + 1))
        for position, cell in enumerate(row):
            if (currency := styles.get(cell.get("s"))) and len(cell):
                yield (number - 1, _column(cell.get("r")) if cell.get("r") else position), currency


def _column(reference: str) -> int:
    """The column of a reference such as AB12, from 0."""
    number = 0
    for letter in filter(str.isalpha, reference.upper()):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
