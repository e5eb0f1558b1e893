"""The markup of an OpenDocument spreadsheet."""

from io import BytesIO
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from winegraph.documents.workbooks.markup import Markup, attributes_of, tag_of, xml_in

_CONTENT = "content.xml"


def is_ods(archive: ZipFile) -> bool:
    return _CONTENT in archive.namelist()


def ods_markup(archive: ZipFile) -> dict[str, Markup]:
    """The markup of each sheet, by its title."""
    markups: dict[str, Markup] = {}
    markup, rows = Markup(), range(0)
    struck: set[str] = set()  # the names of styles
    for event, element in iterparse(BytesIO(xml_in(archive, _CONTENT)), ("start", "end")):
        step = event, tag_of(element)
        if step == ("end", "style"):
            if any(attributes_of(each).get("text-line-through-style", "none") != "none" for each in element):
                struck.add(attributes_of(element)["name"])
        elif step == ("start", "table"):
            markup, rows = markups.setdefault(attributes_of(element).get("name", ""), Markup()), range(0)
        elif step == ("end", "table-row"):
            rows = range(rows.stop, rows.stop + int(attributes_of(element).get("number-rows-repeated", 1)))
            _add_row(markup, element, rows, struck)
            element.clear()
    return markups


def _add_row(markup: Markup, row: Element, rows: range, struck: set[str]) -> None:
    """One element may stand for several `rows` that are alike, and one of its cells for several columns."""
    columns = range(0)
    for cell in row:
        attributes = attributes_of(cell)
        columns = range(columns.stop, columns.stop + int(attributes.get("number-columns-repeated", 1)))
        if spanned := attributes.get("number-rows-spanned"):
            markup.merges.append(((rows.start, columns.start), (rows.start + int(spanned) - 1, columns.start)))
        if currency := attributes.get("currency"):
            markup.currencies |= dict.fromkeys(product(rows, columns), currency)
        if struck and len(cell) and any(attributes_of(each).get("style-name") in struck for each in cell.iter()):
            markup.unstruck |= dict.fromkeys(product(rows, columns), _unstruck(cell, struck).strip())


def _unstruck(element: Element, struck: set[str]) -> str:
    if attributes_of(element).get("style-name") in struck:
        return ""
    return (element.text or "") + "".join(_unstruck(child, struck) + (child.tail or "") for child in element)
