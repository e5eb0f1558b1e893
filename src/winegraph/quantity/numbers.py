"""Numbers and years, however they are spelt."""

import re
from collections.abc import Iterable
from functools import lru_cache

from price_parser import Price

from winegraph.quantity.strength import alcohol_in_cell

NUMBER = r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3}(?!\d| ?(?i:ml|cl)\b))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])[.,]\d+"
"""A pattern. "1 250" is one number, and "9 175ml" is two."""

_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE][+-]?\d{1,2}")
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d{3}")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)")
_SURE_DECIMALS = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,]*\d)")
_THREE_DECIMALS = re.compile(r"(.*)([.,])\d{3}")
_BLANKS = frozenset({"unknown", "n/a", "(n/a)", "null", "nan", "?", "tbc", "tbd"})


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, says that it has nothing to say, or holds a spreadsheet's error."""
    return not cell or cell.lower() in _BLANKS or (cell[0] in "#E" and bool(_ERROR.fullmatch(cell)))


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that some cell of a column gives away, as 12,50 does and 1,250 does not."""
    marks = {found[1] for cell in set(cells) if (found := _SURE_DECIMALS.search(cell))}
    return marks.pop() if len(marks) == 1 else ""


@lru_cache(maxsize=4096)
def number(text: str, mark: str = "") -> float | None:
    """The number that is the whole text. A mark before three digits parts thousands, unless it is the column's."""
    if _EXPONENT.fullmatch(text):
        return float(text.replace(",", "."))
    if len(text) > 40 or not re.fullmatch(NUMBER, text):
        return None
    digits, decimal = re.sub(r"[^\d.,]", "", text), None
    if found := _THREE_DECIMALS.fullmatch(digits):
        whole, last_mark = found.groups()
        if last_mark not in whole and (last_mark == mark or whole in ("", "0") or not whole.isdigit()):
            decimal = last_mark
    return Price.fromstring(f"0{digits}", decimal_separator=decimal).amount_float


alcohol = alcohol_in_cell


def years(cell: str) -> list[int]:
    """The years in a cell. A spreadsheet may have written one as a number: 2,003."""
    found = _YEAR.findall(cell)
    if not found and cell and (value := number(cell)) and value.is_integer():
        found = _YEAR.findall(f"{value:.0f}")
    return [int(year) for year in found]
