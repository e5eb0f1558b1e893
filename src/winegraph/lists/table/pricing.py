"""The prices of a row, from all the columns that hold one, each with its size and currency."""

import re
from collections.abc import Callable
from typing import NamedTuple

from winegraph.documents import Row
from winegraph.lists.table import headings
from winegraph.lists.table.columns import Columns, cell_at
from winegraph.quantity import currencies, numbers, prices, sizes
from winegraph.quantity.patterns import words
from winegraph.quantity.prices import Offer
from winegraph.text import quoted

_FIGURE = re.compile("[1-9]")


class _PriceColumn(NamedTuple):
    at: int
    mark: str
    currency: str
    """The one that its heading names."""
    currency_at: int | None
    size: int | None
    bottles: int
    doubtful: set[str]
    """The cells that may be read in two ways."""


class Pricing:
    """Reads the prices of each row of one table. A cost counts only in a table with no selling prices."""

    def __init__(self, columns: Columns, usual_mark: str) -> None:
        self._columns, self._usual_mark, self._body = columns, usual_mark, columns.body()
        selling = self._of_role("price")
        self._local = [each for each in selling if each.at in columns.locations]
        sold = any(prices.offers(cell_at(row, each.at)) for each in selling for row in self._body)
        self._priced = [each for each in selling if each not in self._local] if sold else self._of_role("cost")
        self._priced += [*self._of_role("case_price"), *self._of_role("glass")]
        self._totals, self._values = self._of_role("total_price"), self._of_role("value")
        self.notes: dict[str, None] = {}
        self.unread: dict[int, str] = {}
        """By row, a cell with figures that gave no price."""
        self.unused = columns.roles.get("cost", []) if sold else []

    def of(self, row: Row) -> list[Offer]:
        """A row's offers, the most telling first."""
        return self._offers(row, self._priced)

    def by_location(self, row: Row) -> dict[str, list[Offer]]:
        """The prices of the locations that have their own."""
        own = [column for column in self._local if cell_at(row, column.at)]
        return {self._columns.locations[column.at]: self._offers(row, [column]) for column in own}

    def from_totals(self, row: Row, paid_for: Callable[[], int | None], case: int) -> list[Offer]:
        """For a row with no bottle's price: its total shared among the bottles `paid_for`, or else its valuation.

        `case` is how many bottles the row's item is.
        """
        for column in self._totals:
            if totals := self._offers(row, [column]):
                heading = quoted(self._columns.heading(column.at))
                if bottles := paid_for():
                    self.notes[f"A bottle's price is {heading} divided by the number bought."] = None
                    return [Offer(totals[0].amount / bottles, totals[0].currency)]
                self.notes[f"{heading} gives no price where the file does not say how many were bought."] = None
        for column in self._values:
            if values := self._offers(row, [column]):
                heading = quoted(self._columns.heading(column.at))
                self.notes[f"Where a row has no price, its valuation under {heading} was used."] = None
                return [each._replace(bottles=case) if each.bottles == 1 else each for each in values]
        return []

    def _offers(self, row: Row, columns: list[_PriceColumn]) -> list[Offer]:
        found = []
        for column in columns:
            beside = "" if column.currency_at is None else _stated_currency(cell_at(row, column.currency_at))
            cell = cell_at(row, column.at)
            offers = () if cell in column.doubtful else prices.offers(cell, column.mark)
            if not offers and _FIGURE.search(cell):
                self.unread[row.number] = cell
            # Under "Split", 9/36 is a glass and a bottle: no piccolo costs as much as several glasses.
            size = None if len(offers) > 1 and column.size in sizes.QUARTER_BOTTLES else column.size
            if offers and column.at in self._columns.sized_by:
                size = self._columns.size_beside(row, column.at) or size
            for offer in offers:
                currency = currencies.settled(offer.currency, column.currency, beside)
                bottles = column.bottles if offer.bottles == 1 else offer.bottles
                found.append(Offer(offer.amount, currency, offer.size or size, bottles))
        return found

    def _of_role(self, role: str) -> list[_PriceColumn]:
        found = []
        for at in self._columns.roles.get(role, ()):
            heading = self._columns.heading(at)
            if at in self._columns.locations:
                heading = ""  # "Price Glass House" is not a glass's.
            size = headings.size_in(heading)
            if role == "glass" and not (size and sizes.is_glass(size)):
                size = sizes.GLASS
            case = sizes.case_in(heading.replace("_", " "))
            if case is None:
                case = 0 if role == "case_price" else 1
            cells = {cell_at(row, at) for row in self._body}
            mark = numbers.decimal_mark(cells) or self._usual_mark
            currency, doubtful = currencies.found_in(heading), self._doubtful(cells, mark)
            found.append(_PriceColumn(at, mark, currency, self._currency_column(at), size, case, doubtful))
        return found

    def _doubtful(self, cells: set[str], mark: str) -> set[str]:
        """The cells that may be read in two ways: beside 18.50, 3.250 may be thousands, unless a formula made it."""
        if not mark:
            return set()
        is_worked_out = self._usual_mark or re.search(rf"\d[{mark}]\d{{4}}", "\n".join(cells))
        last = "0" if is_worked_out else r"\d"
        thousands = re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}[{mark}]\d\d{last}(?![\d.,]|[eE][+-]?\d| ?m?l\b)")
        return set(filter(thousands.search, cells))

    def _currency_column(self, price: int) -> int | None:
        """The column of currencies for a price column: one named after it, or else one named after no column."""

        def subject(column: int) -> set[str]:
            return set(headings.words_of(self._columns.heading(column))) - set(words("currency heading"))

        candidates = self._columns.roles.get("currency", [])
        for at in sorted(candidates, key=lambda at: -len(subject(at))):
            if subject(at) and subject(at) <= subject(price):
                return at
        others = [subject(at) for at in range(self._columns.width) if at not in candidates] if candidates else []
        for at in sorted(candidates, key=lambda at: len(subject(at))):
            own = subject(at) - set(words("price heading"))
            if not own or not any(own <= other for other in others):
                return at
        return None


def _stated_currency(cell: str) -> str:
    """A currency column's cell. One that is not known is still unlike the others."""
    if numbers.is_blank(cell) or cell == "-":
        return ""
    return currencies.named(cell) or currencies.found_in(cell) or cell[:20]
