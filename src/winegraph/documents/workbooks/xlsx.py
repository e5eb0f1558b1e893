"""The markup of an Excel workbook."""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from winegraph.documents.workbooks.markup import Markup, Place, attributes_of, tag_of, xml_in

# As in [$€-407], [$CHF], "R$", "kr" or a bare £. [$-409] only names a language.
_CURRENCY = re.compile(
    r"""\[\$(?P<tagged>[^\]-]*)[^\]]*\]
    | "\ ?(?P<named>[A-Z]{1,2}\$|USD|EUR|GBP|CHF|JPY|AUD|CAD|NZD|SEK|NOK|DKK|kr\.?|zł|Kč|Ft)\ ?"
    | (?<![_*])(?P<sign>[$£¥\u20a0-\u20bf])""",
    re.VERBOSE,
)
_NO_VALUE = re.compile(rb"(?:</f>|<f\b[^<>]*/>)\s*(?:<v ?/>|<v>0?</v>|</c>)")


def xlsx_markup(archive: ZipFile) -> dict[str, Markup]:
    """The markup of each sheet, by its title."""
    book, shared = fromstring(xml_in(archive, "xl/workbook.xml")), _Shared(archive)
    # A program that works out no formulas may save 0 for each, and ask for them to be worked out on opening.
    is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    links = fromstring(xml_in(archive, "xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))) for link in links}
    return {
        sheet["name"]: _of_sheet(xml_in(archive, targets[sheet["id"]].lstrip("/")), shared, is_stale)
        for sheet in map(attributes_of, book.iterfind("{*}sheets/*"))
    }


class _Shared:
    """The styles and the texts that the cells of every sheet refer to by number."""

    def __init__(self, archive: ZipFile) -> None:
        root, texts = fromstring(xml_in(archive, "xl/styles.xml")), xml_in(archive, "xl/sharedStrings.xml")
        styles, fonts = _by_number(root.find("{*}cellXfs")), _by_number(root.find("{*}fonts"))
        formats = {each.get("numFmtId"): _currency(each) for each in root.iterfind("{*}numFmts/*")}
        self.currencies = {at: sign for at, style in styles.items() if (sign := formats.get(style.get("numFmtId")))}
        """Of the styles that show one."""
        struck_fonts = {at for at, font in fonts.items() if _has_strike(font)}
        self.struck = {at for at, style in styles.items() if style.get("fontId") in struck_fonts}
        self.texts = _by_number(fromstring(texts)) if b"<strike" in texts else {}
        """Only if some are struck through."""


def _by_number(parent: Element | None) -> dict[str | None, Element]:
    return {} if parent is None else {str(at): child for at, child in enumerate(parent)}


def _currency(number_format: Element) -> str:
    matches = _CURRENCY.finditer(number_format.get("formatCode", ""))
    return next(filter(None, (match["tagged"] or match["named"] or match["sign"] for match in matches)), "")


def _of_sheet(xml: bytes, shared: _Shared, is_stale: bool) -> Markup:
    """Parsing a sheet is slow, so its text is first searched for anything that needs it."""
    has_strike = shared.struck or shared.texts or b"<strike" in xml
    lacks_values = b"<f" in xml and _NO_VALUE.search(xml)
    markup, results = Markup(), {}
    for place, cell in _cells(xml) if shared.currencies or has_strike or lacks_values else ():
        if currency := shared.currencies.get(cell.get("s")):
            markup.currencies[place] = currency
        if has_strike and (left := _unstruck(cell, shared)) is not None:
            markup.unstruck[place] = left
        if lacks_values and cell.find("{*}f") is not None and cell.get("t") != "str":
            results[place] = cell.findtext("{*}v", "")
    are_all_zero = is_stale and set(results.values()) <= {"", "0"}
    markup.uncalculated = [place for place, value in results.items() if are_all_zero or not value]
    return markup


def _cells(xml: bytes) -> Iterator[tuple[Place, Element]]:
    number = 0
    for _, row in iterparse(BytesIO(xml)):
        if tag_of(row) == "row":
            number, column = int(row.get("r", number + 1)), 0
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789").upper()
                column = sum((ord(each) - ord("A") + 1) * 26**at for at, each in enumerate(letters[::-1])) or column + 1
                yield (number - 1, column - 1), cell
            row.clear()


def _unstruck(cell: Element, shared: _Shared) -> str | None:
    """What is left of a cell's text, or None if none of it is struck through."""
    is_struck = cell.get("s") in shared.struck
    text = shared.texts.get(cell.findtext("{*}v"), cell) if cell.get("t") == "s" else cell
    if not (runs := text.findall(".//{*}r")):
        return "" if is_struck else None
    kept = [run for run in runs if not (is_struck if (font := run.find("{*}rPr")) is None else _has_strike(font))]
    return "".join(run.findtext("{*}t", "") for run in kept).strip() if len(kept) < len(runs) else None


def _has_strike(font: Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))
