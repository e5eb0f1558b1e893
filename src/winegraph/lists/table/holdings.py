"""How many bottles of a row are in hand, from all the columns that bear on it."""

import re
from typing import NamedTuple

from winegraph.documents import Row
from winegraph.lists.bottles import CASES_ASSUMED
from winegraph.lists.entry import Holding, NoLot
from winegraph.lists.table import headings
from winegraph.lists.table.columns import Columns, cell_at
from winegraph.quantity import sizes, stock
from winegraph.quantity.counts import Count, count
from winegraph.quantity.numbers import number
from winegraph.quantity.stock import ABSENCES, DRUNK, NO, NONE_LEFT, PENDING, YES, absence_in, answer_in, stock_word
from winegraph.quantity.years import years_in
from winegraph.text import quoted

_COUNTS = ("left", "quantity", "bought", "cases", "size_count", "location_count")
_STATES = ("state", "location", "delivered", "archived", "wanted", "offered", "published")
_BOTTLE_STATES = {"0": DRUNK, "-1": PENDING}  # CellarTracker's
_DRAFT = "-1"  # WooCommerce's
_SMALLEST_CASE = 6
_DATE_HEADING = re.compile(r"(?i)date|fecha|\bdata\b|datum| (?:on|le|il|am)$")


class _Drunk(NamedTuple):
    bottles: int = 0
    all: bool = False
    """A date or a yes, and no number."""


class Holdings:
    """Reads the stock of each row of one table, and keeps notes of what it had to assume."""

    def __init__(self, columns: Columns) -> None:
        self._columns, roles, body = columns, columns.roles, columns.body()
        self.notes: dict[str, None] = {}
        cells = {cell_at(row, at) for role in _COUNTS for at in roles.get(role, ()) for row in body}
        counts = [found for cell in cells if (found := count(cell))]
        self._has_decimals = all(re.fullmatch(r"\d{1,3}[.,]000", cell) for cell in cells if cell)  # as tills write 12
        some = any(found.bottles or found.cases for found in counts)
        # Vivino's full list is a history of scans. It is a cellar only if some of it is counted.
        self.scanned = "scanned" in roles and not some
        numbered = "bottle_id" in roles or {"barcode", "location"} <= roles.keys()
        dated = any(_DATE_HEADING.search(columns.heading(at)) for at in roles.get("consumed", ()))
        self._row_a_bottle = not cells and (numbered or dated)
        if self._row_a_bottle and not numbered:
            self.notes["No column counts the bottles, and a date tells when one is gone, so each row is one."] = None
        only_yes_or_no = any(stock_word(cell) in (YES, NO) for cell in cells)
        none = any(found.bottles == 0 for found in counts) and not only_yes_or_no
        self.counted = some or self._row_a_bottle or (none and not self.scanned)
        self._has_counts = not roles.keys().isdisjoint((*_COUNTS, "consumed"))
        self._counted_at = {at: columns.heading(at) for at in roles.get("location_count", ())}
        self._counted_at |= {at: place for at, place in columns.locations.items() if at in roles.get("left", ())}
        self._offered_at = {place: at for at, place in columns.locations.items() if at in roles.get("offered", ())}
        self._by_size = [at for at in roles.get("left", roles.get("quantity", [])) if at in columns.sized_by]
        self._has_state = not roles.keys().isdisjoint(_STATES)
        self._drunk_comes_off = {"quantity", "consumed"} <= roles.keys() and self._is_before_drinking(body)
        self._cases_are_extra = "cases" in roles and any(map(self._has_loose_bottles, body))

    def of(self, row: Row) -> list[Holding]:
        """What a row has in hand: at least one holding. Raises NoLot if it has nothing."""
        if self._has_state and (absence := self._absence(row)):
            raise NoLot(absence)
        if not self._has_counts:
            return [Holding(1 if self._row_a_bottle else None)]
        roles, drunk = self._columns.roles, self._drunk(row)
        found = self._by_location(row) or self._of_sizes(row) or [Holding(self._in_hand(row, drunk))]
        for at in roles.get("size_count", ()):
            if quantity := self._bottles(row, at):
                found = [each for each in found if each.quantity]
                found.append(Holding(quantity, headings.size_in(self._columns.heading(at))))
        if kept := [each for each in found if each.quantity != 0]:
            return kept
        if "tracked" in roles and answer_in(self._columns.first(row, "tracked") or "no") == NO:
            self.notes["Where the shop does not track a wine's stock, it is offered with no count."] = None
            return [Holding()]
        raise NoLot(self._why_none(row, drunk))

    def locations(self, row: Row) -> list[str]:
        """The locations with columns of their own at which the row is offered."""
        closed = {place for place, at in self._offered_at.items() if answer_in(cell_at(row, at)) == NO}
        places = dict.fromkeys([*self._counted_at.values(), *self._offered_at])
        return [place for place in places if place not in closed]

    def sizes_run_out(self, row: Row) -> list[int | None]:
        """The sizes that have a count of their own, which is 0."""
        return [each.size for each in self._of_sizes(row) if each.quantity == 0]

    def case_size(self, row: Row) -> int:
        """The bottles in a row's case, where the cell that speaks of cases does not say."""
        cell = self._columns.first(row, "case_size")
        if stated := int(number(cell) or sizes.case_in(cell) or (count(cell) or Count()).bottles or 0):
            return stated
        if any(sizes.is_box(self._columns.first(row, role)) for role in ("size", "name", "variant")):
            return 1
        self.notes[CASES_ASSUMED] = None
        return sizes.USUAL_CASE

    def paid_for(self, row: Row) -> int | None:
        """How many a row's total price bought. What is left of them does not tell."""
        if bought := self._of_role(row, "bought"):
            return bought
        if (quantity := self._of_role(row, "quantity")) is not None:
            quantity += (count(self._columns.first(row, "quantity")) or Count()).gone
        if (cases := self._in_cases(row)) and (self._cases_are_extra or quantity is None):
            return cases + (quantity or 0)
        return None if self._drunk(row).bottles and not self._drunk_comes_off else quantity

    def _by_location(self, row: Row) -> list[Holding]:
        """A holding for each column that counts the bottles in one location, unless its cell is blank."""
        if not self._counted_at:
            return []
        roles, offered = self._columns.roles, self.locations(row)
        found = [
            Holding(self._bottles(row, at), None, place) for at, place in self._counted_at.items() if place in offered
        ]
        quantities = [each.quantity for each in found]
        if self._offered_at and None in quantities and not any(quantities):
            return found  # It is on sale somewhere that does not count it.
        found = [each for each in found if each.quantity is not None]
        if found and "location_count" in roles:
            total = self._of_role(row, "left" if "left" in roles else "quantity")
            if total is not None and total != sum(each.quantity or 0 for each in found):
                self.notes["Where a total is not the sum of its locations, the locations were believed."] = None
        return found

    def _of_sizes(self, row: Row) -> list[Holding]:
        """A holding for each size that has a column of counts."""
        found = (Holding(self._bottles(row, at), self._columns.size_beside(row, at)) for at in self._by_size)
        return [each for each in found if each.size or each.quantity is not None]

    def _in_hand(self, row: Row, drunk: _Drunk) -> int | None:
        if self.scanned:
            return None
        left = self._of_role(row, "left")
        if left is None and drunk.all:
            return 0
        quantity = self._of_role(row, "quantity") if left is None else left
        if (cases := self._in_cases(row)) is not None and (self._cases_are_extra or quantity is None):
            quantity = cases + (quantity or 0)
        if quantity is not None:
            if left is None and drunk.bottles and self._drunk_comes_off:
                self.notes["The bottles drunk were taken off the quantity."] = None
                return max(quantity - drunk.bottles, 0)
            return quantity
        roles = self._columns.roles
        if "consumed" in roles or roles.keys().isdisjoint({"left", "quantity"}):
            bought = self._of_role(row, "bought")
            if bought is not None:
                if "consumed" not in roles:
                    self.notes["No column says what is left, so all the bottles bought are counted."] = None
                return max(bought - drunk.bottles, 0)
        if drunk.bottles or "scanned" in roles:
            return 0
        return 1 if self._row_a_bottle else None

    def _of_role(self, row: Row, role: str) -> int | None:
        columns = self._columns.roles.get(role)
        return self._bottles(row, columns[0]) if columns else None

    def _bottles(self, row: Row, column: int) -> int | None:
        cell = cell_at(row, column)[: -len(",000") if self._has_decimals else None]
        if (found := count(cell)) is None:
            raise NoLot(f"the count {quoted(cell)} cannot be read", unreadable=True)
        if found.cases:
            return (found.bottles or 0) + int(found.cases * self.case_size(row))
        return found.bottles

    def _in_cases(self, row: Row) -> int | None:
        """The bottles that a column of cases counts."""
        cases = number(self._columns.first(row, "cases"))
        return int(cases * self.case_size(row)) if cases else self._of_role(row, "cases")

    def _has_loose_bottles(self, row: Row) -> bool:
        """Whether a row counts too few bottles for them to include its cases."""
        cases = number(self._columns.first(row, "cases")) or 0
        size = number(self._columns.first(row, "case_size")) or _SMALLEST_CASE
        bottles = number(self._columns.first(row, "left") or self._columns.first(row, "quantity"))
        return (bottles or 0) < cases * size

    def _is_before_drinking(self, body: list[Row]) -> bool:
        """Whether the quantity may be what was bought: no other column says that, and no row has drunk more."""
        quantities = ((number(self._columns.first(row, "quantity")), self._drunk(row).bottles) for row in body)
        return "bought" not in self._columns.roles and all(held is None or held >= drunk for held, drunk in quantities)

    def _drunk(self, row: Row) -> _Drunk:
        cells = [cell for cell in self._columns.all(row, "consumed") if stock_word(cell) != NO]
        for cell in cells:
            found = count(cell)
            if found and found.bottles is not None and found.absence != DRUNK and not years_in(cell):
                return _Drunk(found.bottles + int(found.cases * self.case_size(row) if found.cases else 0))
        return _Drunk(all=bool(cells))

    def _absence(self, row: Row) -> str:
        def says(role: str, answer: str) -> bool:
            return answer_in(self._columns.first(row, role)) == answer

        state = self._columns.first(row, "state")
        if absence := _BOTTLE_STATES.get(state) or absence_in(state):
            return absence
        if (place := stock_word(self._columns.first(row, "location"))) in ABSENCES:
            return place
        if stock_word(state) == NO or (not self.locations(row) if self._offered_at else says("offered", NO)):
            return NONE_LEFT
        if self._columns.first(row, "published") == _DRAFT or says("published", NO):
            return stock.ARCHIVED
        if says("delivered", NO):
            return PENDING
        if says("archived", YES):
            return absence_in(self._columns.heading(self._columns.roles["archived"][0])) or stock.ARCHIVED
        return stock.WISHED if says("wanted", YES) else ""

    def _why_none(self, row: Row, drunk: _Drunk) -> str:
        if (count(self._columns.first(row, "pending")) or Count()).bottles:
            return PENDING
        if drunk.all or drunk.bottles:
            return DRUNK
        stated = count(self._columns.first(row, "left") or self._columns.first(row, "quantity"))
        return (stated and stated.absence) or NONE_LEFT
