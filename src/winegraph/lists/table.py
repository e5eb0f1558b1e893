"""A cellar or a wine list in columns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from winegraph.documents.sheets import Row, Sheet
from winegraph.lists import numbers
from winegraph.lists.bottles import (
    DRUNK,
    LONGEST_LABEL,
    NO_WINE,
    NONE_LEFT,
    PENDING,
    Identify,
    is_heading,
    size_in,
    skip,
    with_prices,
)
from winegraph.lists.columns import Columns
from winegraph.lists.lots import Bottle, Skipped
from winegraph.text import fold
from winegraph.wine import Atlas, Stated
from winegraph.wine.atlas import label_words
from winegraph.wine.stated import mentioned

_GONE = re.compile(r"0|consumed|drunk|drank|sold( out)?|empty|finished|bue?|bebid[oa]|bevut[oa]|getrunken")
_COMING = re.compile(r"-1|\(?pending\)?|on order|ordered|en primeur|bestellt")


@dataclass
class Table:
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
                yield skip(row, "a heading")
            elif header and row.number < header.number:
                yield skip(row, "above the header")
            elif header and row.cells == header.cells:
                yield skip(row, "the header again")
            elif header and any(row.cells[len(header.cells) :]):
                yield skip(row, "more cells than the header, so its columns cannot be told")
            elif reason := self._absence(row):
                yield skip(row, reason)
            else:
                yield self._bottle(row, section) or skip(row, NO_WINE)

    def _is_section(self, row: Row) -> bool:
        if sum(map(bool, row.cells)) > 1 or not any(map(str.isalpha, row.text)):
            return False
        # Alone in the name's column, "Barolo" is a wine with no price, and "BLANCOS" is not.
        return (
            is_heading(row.text, self.atlas)
            or (self.wide and not self.columns.first(row, "name"))
            or (self.wide and row.text.isupper())
        )

    def _absence(self, row: Row) -> str:
        cell = partial(self.columns.first, row)
        if _COMING.fullmatch(fold(cell("state"))) or _COMING.fullmatch(fold(cell("location"))):
            return PENDING
        if _GONE.fullmatch(fold(cell("state"))) or (cell("consumed") and numbers.count(cell("consumed")) != 0):
            return DRUNK
        if self.scanned or ((count := self._count(row)) is None and not self.history) or count:
            return ""
        # On CellarTracker's pages, 0+3 is none in hand and three to come.
        return PENDING if numbers.count(cell("pending")) or "+" in cell("quantity") else NONE_LEFT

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
        size = numbers.millilitres(cell("size") or _in_brackets(cell("quantity"))) or size_in(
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
        priced = with_prices(
            bottle, size, numbers.amounts(price, self.marks["price"]), numbers.currency(price) or self.currency
        )
        if glass := next(filter(None, numbers.amounts(cell("glass"), self.marks["glass"])), None):
            return replace(priced, glass_price=glass, as_glass=True, as_bottle=priced.price is not None)
        return priced


def _in_brackets(cell: str) -> str:
    return cell.partition("(")[2].partition(")")[0]


def _label(vintage: str, producer: str, name: str) -> str:
    year = [str(year) for year in numbers.years(vintage)[:1] if str(year) not in name and (producer or name)]
    maker = [producer] * (not set(label_words(producer.partition("(")[0])) <= set(label_words(name)))
    return " ".join(" ".join([*year, *maker, name]).split())[:LONGEST_LABEL]


def guess_role(atlas: Atlas, cells: list[str]) -> str:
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
    if mostly(lambda cell: is_heading(cell, atlas) and mentioned(cell, atlas).words):
        return "type"
    return "name" if spelt(r"(?!http|[\d.]+ points).*[a-z]{3}") else ""
