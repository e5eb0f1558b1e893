"""A number, with whichever marks it has for decimals and thousands."""

import re
from collections.abc import Iterable
from functools import lru_cache

from winegraph.quantity.patterns import pattern, words

_LONGEST = 40


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Whether a cell is empty, says that it has nothing to say, or holds a spreadsheet's error."""
    return not cell or cell.lower() in words("blank") or bool(re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d{3}", cell))


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that some cell of a column gives away, as 12,50 does and 1,250 does not."""
    decimals = pattern(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,]*\d)")
    marks = {found[1] for cell in set(cells) if (found := decimals.search(cell))}
    return marks.pop() if len(marks) == 1 else ""


@lru_cache(maxsize=4096)
def number(text: str, mark: str = "") -> float | None:
    """The number that is the whole text. A mark before three digits parts thousands, unless it is `mark`."""
    if len(text) > _LONGEST:
        return None
    if text.isdecimal() or pattern(r"\d(?:[.,]\d+)?e[+-]?\d\d?").fullmatch(text):
        return float(text.replace(",", "."))
    if not pattern("{number}").fullmatch(text):
        return None
    digits = re.sub(r"\D", "", text)
    if not (found := re.fullmatch(r"(.*)([.,])(\d+)", text)):
        return float(digits)
    whole, last_mark, decimals = found.groups()
    is_repeated = last_mark in whole
    may_be_thousands = last_mark != mark and whole not in ("", "0") and whole.isdigit()
    if len(decimals) == 3 and (is_repeated or may_be_thousands):
        return float(digits)
    return None if is_repeated else float(f"{digits[: -len(decimals)]}.{decimals}")


def decimal(text: str) -> float:
    """The first number of a text in which a mark can only start the decimals, as in "1.500 l"."""
    found = re.search(r"\d+(?:[.,]\d+)?|(?<![\w.])[.,]\d+", text)
    return float(found[0][:_LONGEST].replace(",", ".")) if found else 0
