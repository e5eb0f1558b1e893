"""The entries of a menu in columns."""

from collections.abc import Iterator

from winegraph.lists import wording
from winegraph.lists.courses import A_HEADING, DRINKS
from winegraph.lists.entry import LONGEST_LABEL, SHOWN, Above, Entry
from winegraph.lists.lots import Skipped
from winegraph.lists.menu_sections import is_drinks, is_section
from winegraph.lists.table.columns import Columns, filled
from winegraph.quantity import prices
from winegraph.quantity.stock import ARCHIVED, YES, absence_in, stock_word


def dishes_of_table(title: str, columns: Columns) -> Iterator[Entry | Skipped]:
    """`title` is that of its sheet."""
    section = title if is_section(title) else ""
    wide = bool(columns.header) and len(columns.roles) > 1
    for row in columns.rows:
        cells = columns.cells(row)
        name, *details = cells.all["name"] or [""]
        if filled(row) == 1 and (is_section(row.text) or (wide and not name)):
            section = row.text
            yield Skipped(row.number, A_HEADING, row.text)
        elif is_drinks(cells.first["type"]):
            yield Skipped(row.number, DRINKS, name)
        elif columns.is_in_body(row):
            yield Entry(
                row.number,
                _without_price(name) or row.text[:SHOWN],
                note=", ".join([*details, *cells.all["note"]]),
                above=Above((cells.first["type"] or section,)),
                absence=ARCHIVED if stock_word(cells.first["archived"]) == YES else absence_in(cells.first["state"]),
            )


def _without_price(name: str) -> str:
    name = " ".join(name.split())[:LONGEST_LABEL]
    words, _ = prices.split_off(name)
    return name if wording.ends_in_limit(words) else words.rstrip(" .,|–—-")
