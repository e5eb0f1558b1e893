"""The prices of a row, from all the columns that hold one, each with its size and currency."""

from typing import NamedTuple

from winegraph.documents import Row
from winegraph.lists import currencies, headings, numbers, prices, sizes
from winegraph.lists.columns import Columns, cell_at
from winegraph.lists.prices import Offer

_CURRENCY_WORDS = frozenset("currency code ccy devise monnaie moneda divisa valuta wahrung moeda de d di".split())
_PRICE_WORDS = frozenset("price prix precio prezzo preis".split())


class _PriceColumn(NamedTuple):
    at: int
    mark: str
    currency: str
    """The one that its heading names."""
    currency_at: int | None
    size: int | None
    bottles: int


class Pricing:
    """Reads the prices of each row of one table. A cost counts only in a table with no selling prices."""

    def __init__(self, columns: Columns, usual_mark: str) -> None:
        self._columns, self._usual_mark, self._body = columns, usual_mark, columns.body()
        selling = self._of_role("price")
        sold = any(prices.offers(cell_at(row, each.at)) for each in selling for row in self._body)
        self._priced = selling if sold else self._of_role("cost")
        self._priced += [*self._of_role("case_price"), *self._of_role("value"), *self._of_role("glass")]
        self.unused = columns.roles.get("cost", []) if sold else []

    def of(self, row: Row) -> list[Offer]:
        """The most telling first."""
        found = []
        for column in self._priced:
            beside = "" if column.currency_at is None else _stated_currency(cell_at(row, column.currency_at))
            offers = prices.offers(cell_at(row, column.at), column.mark)
            for offer in offers:
                currency = currencies.settled(offer.currency, column.currency, beside)
                bottles = column.bottles if offer.bottles == 1 else offer.bottles
                found.append(Offer(offer.amount, currency, offer.size or column.size, bottles))
        return found

    def _of_role(self, role: str) -> list[_PriceColumn]:
        found = []
        for at in self._columns.roles.get(role, ()):
            heading = self._columns.heading(at)
            size = headings.size_in(heading)
            if role == "glass" and not (size and sizes.is_glass(size)):
                size = sizes.GLASS
            case = sizes.case_in(heading.replace("_", " "))
            if case is None:
                case = 0 if role == "case_price" else 1
            mark = numbers.decimal_mark(cell_at(row, at) for row in self._body) or self._usual_mark
            found.append(_PriceColumn(at, mark, currencies.found_in(heading), self._currency_column(at), size, case))
        return found

    def _currency_column(self, price: int) -> int | None:
        """The one named after a price column, as "Purchase Currency" is, or else one that is named after no column."""

        def subject(column: int) -> set[str]:
            return set(headings.words_of(self._columns.heading(column))) - _CURRENCY_WORDS

        candidates = self._columns.roles.get("currency", [])
        for at in sorted(candidates, key=lambda at: -len(subject(at))):
            if subject(at) and subject(at) <= subject(price):
                return at
        others = [subject(at) for at in range(self._columns.width) if at not in candidates] if candidates else []
        for at in sorted(candidates, key=lambda at: len(subject(at))):
            own = subject(at) - _PRICE_WORDS
            if not own or not any(own <= other for other in others):
                return at
        return None


def _stated_currency(cell: str) -> str:
    """A currency column's cell. One that is not known is still unlike the others."""
    return (
        ""
        if numbers.is_blank(cell) or cell == "-"
        else currencies.named(cell) or currencies.found_in(cell) or cell[:20]
    )
