"""The tables of a sheet: where each one's header is, and which of its columns says what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from winegraph.documents import HEADER_LINES, Row, Sheet
from winegraph.errors import BadInput
from winegraph.lists.lots import Column
from winegraph.lists.table import exports, roles
from winegraph.lists.table.headings import HOLDS, IGNORE, Chosen, choices, key, known_headings, known_roles, words_of
from winegraph.lists.table.totals import with_totals
from winegraph.quantity import counts, sizes
from winegraph.quantity.numbers import is_blank, number
from winegraph.text import listed

_SAMPLE_ROWS, _SAMPLE_VALUES = 300, 30
_SHOWN_ROWS, _SHOWN_VALUES, _SHOWN_LENGTH = 50, 3, 60  # of the values that a column is known by
_MOST_BREAKS = 500  # places below the top of a sheet where a header is looked for
_MOST_TABLES = 50


_NO_CELL = dict.fromkeys(HOLDS, "")
_NO_CELLS: dict[str, tuple[str, ...]] = dict.fromkeys(HOLDS, ())


class Cells(NamedTuple):
    """For every role, the cells of one row that say something."""

    first: dict[str, str]
    all: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Columns:
    """One table."""

    header: Row | None
    rows: list[Row]
    """All but the header, with any that stand above it."""
    roles: dict[str, list[int]]
    """The columns of each role, the most telling first."""
    guessed: list[int]
    """The columns whose values alone gave them their role."""
    width: int

    def heading(self, column: int) -> str:
        return cell_at(self.header, column) if self.header else ""

    @cached_property
    def locations(self) -> dict[int, str]:
        """The location of each column that is about only one."""
        return exports.locations(self.header.cells if self.header else [])

    @cached_property
    def sized_by(self) -> dict[int, int]:
        """The column of sizes that each column goes with, where they repeat: "Size", "Price", "Size 2", "Price 2"."""
        alike: dict[tuple[str, ...], list[int]] = {}
        for at in sorted(at for columns in self.roles.values() for at in columns if self.heading(at)):
            alike.setdefault(tuple(word for word in words_of(self.heading(at)) if len(word) > 1), []).append(at)
        repeated = [columns for columns in alike.values() if len(columns) > 1]
        of_sizes = next((columns for columns in repeated if columns[0] in self.roles.get("size", ())), [])
        return {at: of_sizes[nth] for each in repeated if len(each) == len(of_sizes) for nth, at in enumerate(each)}

    @cached_property
    def units(self) -> dict[int, float | None]:
        """For each column of sizes, the millilitres that its bare numbers count in, if that is known."""
        cells = {at: [cell_at(row, at) for row in self.rows] for at in self.roles.get("size", ())}
        together = [cell for at in cells if at in self.sized_by for cell in cells[at]]
        return {at: sizes.unit_of(self.heading(at), together if at in self.sized_by else cells[at]) for at in cells}

    def size_beside(self, row: Row, column: int) -> int | None:
        """The size that goes with a column of `sized_by`."""
        at = self.sized_by[column]
        return sizes.millilitres(cell_at(row, at), self.units[at]) or None

    def all(self, row: Row, role: str) -> list[str]:
        """The cells of a role that say something."""
        return [cell for at in self.roles.get(role, ()) if _says_something(cell := cell_at(row, at))]

    def first(self, row: Row, role: str) -> str:
        for at in self.roles.get(role, ()):
            if at < len(row.cells) and _says_something(row.cells[at]):
                return row.cells[at]
        return ""

    def cells(self, row: Row) -> Cells:
        first, every = _NO_CELL.copy(), _NO_CELLS.copy()
        cells, width = row.cells, len(row.cells)
        for role, columns in self.roles.items():
            for at in columns:
                if at < width and _says_something(cell := cells[at]):
                    first[role], every[role] = first[role] or cell, every[role] + (cell,)
        return Cells(first, every)

    def is_in_body(self, row: Row) -> bool:
        """Whether a row is under the header and does not repeat it."""
        return not self.header or (row.number > self.header.number and row.cells != self.header.cells)

    def body(self) -> list[Row]:
        return list(filter(self.is_in_body, self.rows))

    def why_no_entry(self, row: Row) -> str:
        """Why a row's cells cannot be taken by their columns, if they cannot."""
        if not self.header:
            return ""
        if not self.is_in_body(row):
            return "above the header" if row.number < self.header.number else "the header again"
        return "more cells than the header, so its columns cannot be told" if any(row.cells[self.width :]) else ""

    def described(self, sheet: str, unused: Sequence[int]) -> list[Column]:
        """Every column, with its role unless it went `unused`."""
        held = {at: role for role, columns in self.roles.items() for at in columns if at not in unused}
        shown, described = list(islice(filter(self.is_in_body, self.rows), _SHOWN_ROWS)), []
        for at in range(self.width):
            values = tuple(dict.fromkeys(cell[:_SHOWN_LENGTH] for row in shown if (cell := cell_at(row, at))))
            described.append(Column(sheet, at + 1, self.heading(at), held.get(at, ""), values[:_SHOWN_VALUES]))
        return described


@lru_cache(maxsize=16_384)
def _says_something(cell: str) -> bool:
    return not is_blank(cell) and cell.lower() not in ("-", "none")


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def tables_of(sheet: Sheet, chosen: Chosen, is_type: roles.Test) -> list[Columns]:
    """The tables of a sheet, or none if it is to be read by its lines."""
    if sheet.has_pages and not chosen:  # Columns that were chosen are checked all the same.
        return []
    tables = tables_in(sheet.rows, chosen, is_type)
    return [] if is_laid_out(sheet, tables, chosen) else tables


def tables_in(rows: list[Row], chosen: Chosen, is_type: roles.Test) -> list[Columns]:
    """Cut rows into tables at their headers. `is_type` tells whether a cell is a kind of wine, such as "Red"."""
    headers = _headers(rows, chosen)
    if not headers:
        return [_table(None, rows, chosen, is_type)]
    # A title just above a later header belongs to that table.
    starts = [0, *(at - 1 if filled(rows[at - 1]) == 1 and at - 1 not in headers else at for at in headers[1:])]
    return [
        _table(rows[at], rows[start:at] + rows[at + 1 : stop], chosen, is_type)
        for at, start, stop in zip(headers, starts, [*starts[1:], len(rows)], strict=True)
    ]


def is_laid_out(sheet: Sheet, tables: list[Columns], chosen: Chosen) -> bool:
    """Whether a sheet is to be read by its lines.

    A web page is read as a table only under a header that has the name, or if it has a column of stock.
    """
    if not sheet.lines:
        return tables[0].header is None and all(len(row.cells) == 1 for row in sheet.rows)
    if sheet.has_pages:
        return True
    headers = [table.header for table in tables if table.header and filled(table.header) > 1]
    is_named = any({"name", "producer"} & set(known_roles(header.cells, chosen)) for header in headers)
    is_stock = any(_has_stock(table) for table in tables)
    return not (is_named or is_stock or (chosen and any(len(row.cells) > 1 for row in sheet.rows)))


def _has_stock(table: Columns) -> bool:
    """Whether cells such as "3 (750ml)" count bottles. They could be prices, but no bottle costs 0 or 1."""
    sized = filter(sizes.has_volume, (table.first(row, "quantity") for row in table.rows))
    return any(found and found.bottles in (0, 1) for found in map(counts.count, sized))


def _headers(rows: list[Row], chosen: Chosen) -> list[int]:
    """Where the likeliest header is, and any other that plainly starts a table with different columns."""
    breaks = [
        at
        for at, (above, row) in enumerate(pairwise(rows), 1)
        if (row.number > above.number + 1 or filled(above) == 1 or len(above.cells) != len(row.cells))
        and filled(row) > 1
        and not any(map(str.isdigit, row.cells))
    ][:_MOST_BREAKS]
    top = range(min(len(rows), HEADER_LINES))
    known = {at: known_headings(rows[at].cells, chosen) for at in top}
    known |= {at: known_headings(rows[at].cells, chosen) for at in breaks if _names_wines(rows[at], chosen)}
    best = max(known, key=lambda at: (known[at] > 0 and not _has_numbers(rows[at]), known[at]))
    if known[best] < 2:
        widest = max(filled(rows[at]) for at in top)
        return [best] if known[best] and filled(rows[best]) >= widest and not _has_numbers(rows[best]) else []
    plain = [at for at in [0, *breaks] if 2 * known.get(at, 0) > filled(rows[at]) and _names_wines(rows[at], chosen)]
    headers: list[int] = []
    for at in sorted({best, *plain}):
        if not headers or rows[at].cells != rows[headers[-1]].cells:
            headers.append(at)
    if len(headers) > _MOST_TABLES:
        raise BadInput(f"A sheet may hold at most {_MOST_TABLES} tables with different headers.")
    return headers


def _has_numbers(row: Row) -> bool:
    return any(number(cell) is not None for cell in row.cells)


def _names_wines(row: Row, chosen: Chosen) -> bool:
    """Whether a row could be the header of a table of wines: it has a heading for the name, and for something else."""
    found = set(known_roles([cell for cell in row.cells if not cell[:1].isdigit()], chosen))
    return len(found) > 1 and bool(found & {"name", "producer"}) and not _has_numbers(row)


def _table(header: Row | None, rows: list[Row], chosen: Chosen, is_type: roles.Test) -> Columns:
    titles = header.cells if header else []
    body = Columns(header, rows, {}, [], 0).body()
    samples = _samples(body, len(titles) or max(len(row.cells) for row in rows))
    asked = _checked(chosen, titles, len(samples))
    held, guessed = _inferred(titles, samples, asked, is_type)
    found = dict(asked)
    for column, role in held.items():
        found[role] = [*found.get(role, ()), column]
    # In a shop's export the vendor is the maker. In a person's own list it is the shop.
    if "handle" in found and "vendor" in found:
        found.setdefault("producer", found["vendor"])
    found = {role: columns for role, columns in found.items() if role not in (IGNORE, "vendor")}
    if header:
        # A column that was asked for keeps its role, so the search for totals does not see its heading.
        open_titles = ["" if any(at in each for each in asked.values()) else title for at, title in enumerate(titles)]
        found = with_totals(
            found, open_titles, [[cell_at(row, at) for at in range(len(titles))] for row in _spread(body)]
        )
    return Columns(header, rows, found, guessed, len(samples))


def _inferred(
    titles: list[str], samples: list[list[str]], asked: dict[str, list[int]], is_type: roles.Test
) -> tuple[dict[int, str], list[int]]:
    """The roles of the columns that were not asked for, and those of them that were guessed from values alone."""
    taken = {column for columns in asked.values() for column in columns}
    fixed = {at: role for at, role in exports.fixed_roles(titles).items() if at not in taken}
    open_titles = ["" if at in fixed else title for at, title in enumerate(titles)]
    weighed = roles.weigh(open_titles, [[] if at in fixed else cells for at, cells in enumerate(samples)], is_type)
    found = fixed | {each.column: each.role for each in weighed if each.column not in taken}
    held = {at: role for at, role in found.items() if not _overruled(role, asked)}
    headed = {*fixed, *(each.column for each in weighed if each.match)}

    def lacks(*wanted: str) -> bool:
        return {*asked, *held.values()}.isdisjoint(wanted)

    def unused() -> dict[int, list[str]]:
        return {at: cells for at, cells in enumerate(samples) if cells and at not in taken and at not in held}

    if lacks("name", "producer"):  # A column headed "Wine" holds names after all, though they look like types.
        names = [at for at, title in enumerate(titles) if at in held and known_roles([title], {}) == ["name"]]
        held |= {at: "name" for at in names if at not in headed}
        headed.update(names)
    if lacks("name", "producer"):
        held |= {at: role for at, cells in unused().items() if (role := roles.last_resort(cells)) not in ("", *asked)}
    if not titles and lacks("quantity", "left"):
        held |= dict.fromkeys(roles.counting_columns(unused(), has_locations=not lacks("location")), "quantity")
    if titles and lacks("quantity", "left") and not lacks("price", "cost", "value", "total_price", "location"):
        held |= {at: "quantity" for at, cells in unused().items() if roles.is_amount_held(titles[at], cells)}
    return held, [column for column in held if column not in headed]


def _overruled(role: str, asked: dict[str, list[int]]) -> bool:
    """Whether a role is taken by a column that was asked for, or would outrank one."""
    if role in asked:
        return role != IGNORE
    return (role == "left" and "quantity" in asked) or (role == "price" and "cost" in asked)


def _spread(body: Sequence[Row]) -> Sequence[Row]:
    """Some rows from all over the table, and none of its section headings."""
    spread = body[:: len(body) // _SAMPLE_ROWS + 1]
    return [row for row in spread if filled(row) > 1] or spread


def _samples(body: Sequence[Row], width: int) -> list[list[str]]:
    """Some values of each column."""
    samples: list[list[str]] = [[] for _ in range(width)]
    for row in _spread(body):
        for cell, values in zip(row.cells, samples, strict=False):
            if cell and len(values) < _SAMPLE_VALUES and not is_blank(cell):
                values.append(cell[:200])
    return samples


def _checked(chosen: Chosen, titles: list[str], width: int) -> dict[str, list[int]]:
    keys = [key(title) for title in titles] if chosen else []
    columns: dict[str, list[int]] = {}
    for given, column in choices(chosen):
        role = given.lower() if given.lower() in HOLDS else next(iter(known_roles([given], {})), "")
        if not role:
            raise BadInput(f"A column cannot be the {given!r}. Choose from {listed(sorted(HOLDS), 'or')}.")
        if (wanted := key(str(column))) in keys:
            columns.setdefault(role, []).append(keys.index(wanted))
        elif re.fullmatch(r"[0-9]{1,4}", str(column)) and 1 <= int(column) <= width:
            columns.setdefault(role, []).append(int(column) - 1)
        else:
            raise BadInput(f"The file has no column {column!r}.")
    return columns
