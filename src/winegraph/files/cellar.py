"""A cellar or a wine list, row by row."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from winegraph.errors import BadInput
from winegraph.files import numbers
from winegraph.files.columns import Chosen, Columns, known_headings
from winegraph.files.lines import read_lines
from winegraph.files.sheets import Row, Sheet, read_sheets
from winegraph.files.source import Source
from winegraph.text import fold
from winegraph.wine import Atlas, Bottle, Cellar, Skipped, Stated, Wine
from winegraph.wine.atlas import label_words
from winegraph.wine.bottle import STANDARD
from winegraph.wine.stated import mentioned

Identify = Callable[[str, str, Stated, str], Wine | None]
"""From a label, other words about it, what the columns state, and a tasting note."""

_LARGEST_GLASS = 250
_LONGEST_LABEL = 300
_WINE_COLUMNS = {"grape", "vintage", "place", "producer"}
_GONE = re.compile(r"0|consumed|drunk|drank|sold( out)?|empty|finished|bue?|bebid[oa]|bevut[oa]|getrunken")
_COMING = re.compile(r"-1|\(?pending\)?|on order|ordered|en primeur|bestellt")
_HEADING_WORDS = frozenset(
    {"glass", "bottle", "international", "other", "vino", "vinos", "vini", "vin", "vins", "weine", "ice", "postre"}
)


def read_cellar(source: Source, atlas: Atlas, identify: Identify, chosen: Chosen) -> Cellar:
    read: list[Bottle | Skipped] = []
    scanned = wine_columns = False
    for sheet in read_sheets(source, partial(known_headings, chosen=chosen)):
        columns = Columns.of(sheet.rows, chosen, partial(_guess_role, atlas))
        if columns.header is None and all(len(row.cells) == 1 for row in sheet.rows):
            read += _from_lines(sheet, atlas, identify)
        else:
            table = _Table(sheet, columns, atlas, identify)
            read += table.read()
            scanned |= table.scanned
            wine_columns |= columns.header is not None and len(_WINE_COLUMNS & columns.roles.keys()) > 1
    bottles = tuple(each for each in read if isinstance(each, Bottle))
    skipped = tuple(each for each in read if isinstance(each, Skipped))
    strange = sum(each.reason == _NO_WINE for each in skipped)
    named = sum(bottle.wine.confidence >= 0.3 for bottle in bottles)
    if not read:
        raise BadInput(f"{source.name} has a header but no rows.")
    if not any(each.reason in _OUT_OF_STOCK for each in skipped) and not (
        bottles and (wine_columns or 2 * named >= strange)
    ):
        raise BadInput(
            f"{source.name} does not look like a wine list: {named:,} of its {len(read):,} rows name a wine."
        )
    return Cellar(source.name, bottles, skipped, scanned)


_NO_WINE = "no wine recognised"
_OUT_OF_STOCK = _DRUNK, _PENDING, _NONE_LEFT = "already drunk", "not yet delivered", "none in stock"


@dataclass
class _Table:
    sheet: Sheet
    columns: Columns
    atlas: Atlas
    identify: Identify

    def __post_init__(self) -> None:
        rows, columns = [row for row in self.sheet.rows if row is not self.columns.header], self.columns
        self.rows, self.wide = rows, any(sum(map(bool, row.cells)) > 1 for row in rows)
        self.marks = {
            role: numbers.decimal_mark(columns.first(row, role) for row in rows) for role in ("price", "glass")
        }
        # Vivino's full list is a history of scans. It is a cellar only if some of it is counted.
        self.history = "scanned" in columns.roles
        self.scanned = self.history and not any(numbers.count(columns.first(row, "quantity")) for row in rows)
        headings = columns.header.cells if columns.header else []
        self.currency = numbers.currency(
            " ".join(headings[each] for each in columns.roles.get("price", ()) if each < len(headings))
        )

    def read(self) -> Iterator[Bottle | Skipped]:
        header, section = self.columns.header, self.sheet.title
        for row in self.rows:
            if self._is_section(row):
                section = row.text
                yield _skipped(row, "a heading")
            elif header and row.number < header.number:
                yield _skipped(row, "above the header")
            elif header and row.cells == header.cells:
                yield _skipped(row, "the header again")
            elif header and any(row.cells[len(header.cells) :]):
                yield _skipped(row, "more cells than the header, so its columns cannot be told")
            elif reason := self._absence(row):
                yield _skipped(row, reason)
            else:
                yield self._bottle(row, section) or _skipped(row, _NO_WINE)

    def _is_section(self, row: Row) -> bool:
        if sum(map(bool, row.cells)) > 1 or not any(map(str.isalpha, row.text)):
            return False
        # Alone in the name's column, "Barolo" is a wine with no price, and "BLANCOS" is not.
        return (
            _is_heading(row.text, self.atlas)
            or (self.wide and not self.columns.first(row, "name"))
            or (self.wide and row.text.isupper())
        )

    def _absence(self, row: Row) -> str:
        cell = partial(self.columns.first, row)
        if _COMING.fullmatch(fold(cell("state"))) or _COMING.fullmatch(fold(cell("location"))):
            return _PENDING
        if _GONE.fullmatch(fold(cell("state"))) or (cell("consumed") and numbers.count(cell("consumed")) != 0):
            return _DRUNK
        if self.scanned or ((count := self._count(row)) is None and not self.history) or count:
            return ""
        # On CellarTracker's pages, 0+3 is none in hand and three to come.
        return _PENDING if numbers.count(cell("pending")) or "+" in cell("quantity") else _NONE_LEFT

    def _count(self, row: Row) -> int | None:
        if "quantity" not in self.columns.roles and {"barcode", "location"} <= self.columns.roles.keys():
            return 1  # CellarTracker's inventory has a row for each bottle.
        column = self.columns.roles.get("quantity", [len(row.cells)])[0]
        return numbers.count(row.cells[column]) if column < len(row.cells) else None

    def _bottle(self, row: Row, section: str) -> Bottle | None:
        cell, cells = partial(self.columns.first, row), partial(self.columns.all, row)
        name, *details = [line for each in cells("name") for line in each.splitlines()] or [""]
        label = _label(cell("vintage"), cell("producer"), name) or " ".join([cell("grape"), cell("place")]).strip()
        grapes = " ".join(cells("grape"))
        stated = Stated(
            (*cells("type"), *[section] * (not cells("type") or not self.sheet.title)),
            grapes,
            ", ".join([*cells("place"), cell("country")]),
        )
        if not (wine := label and self.identify(label, " ".join([*details, *cells("details")]), stated, cell("note"))):
            return None
        size = numbers.millilitres(cell("size") or _in_brackets(cell("quantity"))) or _size_in(
            f"{name} {' '.join(cells('type'))} {section}"
        )
        price = next((each for each in cells("price") if any(numbers.amounts(each))), "")
        window = numbers.years(cell("window"))
        bottle = Bottle(
            row.number,
            label,
            wine,
            quantity=None if self.scanned else self._count(row),
            drink_from=next(iter(numbers.years(cell("from")) or window[:-1]), None),
            drink_by=next(iter(numbers.years(cell("to")) or window[-1:]), None),
        )
        priced = _priced(
            bottle, size, numbers.amounts(price, self.marks["price"]), numbers.currency(price) or self.currency
        )
        if glass := next(filter(None, numbers.amounts(cell("glass"), self.marks["glass"])), None):
            return replace(priced, glass_price=glass, as_glass=True, as_bottle=priced.price is not None)
        return priced


def _from_lines(sheet: Sheet, atlas: Atlas, identify: Identify) -> Iterator[Bottle | Skipped]:
    lines, section = list(read_lines(sheet.rows, atlas)), sheet.title
    mark, wordy = numbers.decimal_mark(line.price for line in lines), any(line.prose for line in lines)
    priced = sum(bool(line.price) for line in lines) > len(lines) / 2
    for line in lines:
        marked = line.price or line.quantity or " - " in line.name or numbers.years(line.name)
        short = len(line.name.split()) <= 2 and not marked
        if line.prose:
            yield _skipped(line.row, "prose, not a wine")
        elif not line.price and (_is_heading(line.name, atlas) or (short and (priced or wordy))):
            section = line.name
            yield _skipped(line.row, "a heading")
        # A heading alone must not turn the odd line under it into a wine.
        elif (marked or identify(line.name, "", Stated(), "")) and (
            wine := identify(line.name, line.grapes, Stated((section,)), line.note)
        ):
            bottle = Bottle(line.row.number, line.name, wine, quantity=numbers.count(line.quantity))
            size = _size_in(f"{line.name} {section}")
            yield (
                _skipped(line.row, _NONE_LEFT)
                if bottle.quantity == 0
                else _priced(bottle, size, numbers.amounts(line.price, mark), numbers.currency(line.price))
            )
        else:
            yield _skipped(line.row, _NO_WINE)


def _priced(bottle: Bottle, size: int, prices: list[float], currency: str) -> Bottle:
    """Of two prices, as in 9/36, the lower is a glass's."""
    low, high = (min(prices) or None, max(prices) or None) if prices else (None, None)
    if size <= _LARGEST_GLASS and len(prices) < 2:
        return replace(bottle, size=size, glass_price=low, currency=currency, as_bottle=False, as_glass=True)
    several = len(prices) > 1
    size = STANDARD if size <= _LARGEST_GLASS else size
    return replace(
        bottle, size=size, price=high, glass_price=low if several else None, as_glass=several, currency=currency
    )


def _size_in(text: str) -> int:
    """A name may hold any number, and a Demi-Sec is no half bottle, so only a plain statement counts."""
    found = re.search(
        r"(?i)\b(\d[\d.,]* ?(ml|cl)|\d[.,]\d+ ?l|(double )?magnums?|half bottles?"
        r"|(by the|por|au|al) (glass|copa|verre|calice))\b",
        text,
    )
    return (found and numbers.millilitres(found[0])) or STANDARD


def _in_brackets(cell: str) -> str:
    return cell.partition("(")[2].partition(")")[0]


def _label(vintage: str, producer: str, name: str) -> str:
    year = [str(year) for year in numbers.years(vintage)[:1] if str(year) not in name and (producer or name)]
    maker = [producer] * (not set(label_words(producer.partition("(")[0])) <= set(label_words(name)))
    return " ".join(" ".join([*year, *maker, name]).split())[:_LONGEST_LABEL]


def _is_heading(text: str, atlas: Atlas) -> bool:
    """Such as "Red Canadian" or "Champagne & Sparkling": kinds of wine, and no wine in particular."""
    said = mentioned(text[:_LONGEST_LABEL], atlas)
    rest = [
        word for word in label_words(text[:_LONGEST_LABEL]) if word not in atlas.words and word not in _HEADING_WORDS
    ]
    particular = [grape for grape in said.grapes if grape != "Rosé" and "Blend" not in grape] or said.places
    plain = said.words or said.country or not _HEADING_WORDS.isdisjoint(label_words(text[:_LONGEST_LABEL]))
    return (
        not rest and not numbers.years(text) and (bool(re.search(r" (&|and) ", text)) or bool(plain and not particular))
    )


def _guess_role(atlas: Atlas, cells: list[str]) -> str:
    def mostly(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, cells))) >= 0.7 * len(cells)

    def spelt(pattern: str) -> bool:
        return mostly(re.compile(pattern, re.IGNORECASE).match)

    if spelt(r"((19|20)\d\d|NV)$"):
        return "vintage"
    if spelt(r"\d+ ?\(\d[\d.,]* ?m?l\)"):
        return "quantity"
    if spelt(r"\d[\d.,]* ?(ml|cl|l)$"):
        return "size"
    if spelt(r"\W{0,2}\d[\d.,/ ]*\W?$"):
        # Small whole numbers could be bottles, bins or prices, so they are left for --columns to name.
        return "" if spelt(r"(1?\d)$") else "price"
    if mostly(lambda cell: _is_heading(cell, atlas) and mentioned(cell, atlas).words):
        return "type"
    return "name" if spelt(r"(?!http|[\d.]+ points).*[a-z]{3}") else ""


def _skipped(row: Row, reason: str) -> Skipped:
    return Skipped(row.number, reason, row.text[:80])
