"""OpenDocument spreadsheets: their merged cells and currencies."""

from itertools import product
from zipfile import ZipFile

from winegraph.documents.markup import Markup, elements

CONTENT = "content.xml"

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CURRENCY = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}currency"
_ROWS_REPEATED = f"{_TABLE}number-rows-repeated"
_COLUMNS_REPEATED = f"{_TABLE}number-columns-repeated"
_ROWS_SPANNED = f"{_TABLE}number-rows-spanned"


def read_markup(archive: ZipFile) -> dict[str, Markup]:
    """By each sheet's title."""
    markups, markup, row = {}, Markup(), 0
    for element in elements(archive.open(CONTENT), "table-row", "table"):
        if element.tag == f"{_TABLE}table":
            markups[element.get(f"{_TABLE}name")] = markup
            markup, row = Markup(), 0
            continue
        height, column = int(element.get(_ROWS_REPEATED, 1)), 0
        for cell in element.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            width = int(cell.get(_COLUMNS_REPEATED, 1))
            if spanned := cell.get(_ROWS_SPANNED):
                markup.merges.append(((row, column), (row + int(spanned) - 1, column)))
            if currency := cell.get(_CURRENCY):
                places = product(range(row, row + height), range(column, column + width))
                markup.currencies.update(dict.fromkeys(places, currency))
            column += width
        row += height
    return markups
