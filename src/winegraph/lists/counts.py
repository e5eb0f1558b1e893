"""Reading a count of bottles, such as "6", "2 cases of 6", "1 case + 3" or "none"."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from winegraph.lists import sizes
from winegraph.lists.numbers import is_blank, number
from winegraph.lists.vocabulary import NO, NONE_LEFT, PENDING, YES, absence_in, stock_word
from winegraph.text import fold

_MOST = 1_000_000
_SPELT = {
    word: str(value)
    for value, words in enumerate(
        [
            "one a un une uno una ein eine",
            "two deux dos due zwei",
            "three trois tres tre drei",
            "four quatre cuatro quattro vier",
            "five cinq cinco cinque funf",
            "six seis sei sechs",
            *"seven eight nine ten eleven twelve".split(),
        ],
        1,
    )
    for word in words.split()
}
_PADDING = re.compile(
    r"\b(?:left|remaining|in stock|en stock|only|about|approx|ca|circa|loose|units?|pcs|pieces?|uds?|unidades|stk"
    r"|stuck|pz|pezzi|restantes?|rimaste|ubrig)\b\.?|[~>?]|\(\W*\)"
)
_TERMS = re.compile(r"\+|&|, |\b(?:and|et|y|e|und)\b|(?<=[a-z]) (?=\d+ ?(?:bo|bt|fl))")


class Count(NamedTuple):
    """What a cell says of the stock. With no field set, it says nothing."""

    bottles: int | None = None
    cases: float = 0
    """Besides the bottles: cases whose size the cell does not give."""
    absence: str = ""
    """Why there are none."""


@lru_cache(maxsize=4096)
def count(cell: str) -> Count | None:
    """None if the cell cannot be read as a count. A part of a bottle is an open one, and is not counted."""
    cell = cell.partition("\n")[0][:100]
    if is_blank(cell) or stock_word(cell) == YES:
        return Count()
    if stock_word(cell) == NO or re.fullmatch(r"[-–—−/]+|[-−]\d[\d.,]*", cell):
        return Count(0, absence=NONE_LEFT)
    if found := re.match(r"(\d{1,4}) ?\+ ?\d+(?: \(|$| on order| pending)", cell):  # In hand + to come.
        return Count(int(found[1]), absence="" if int(found[1]) else PENDING)
    text = re.sub(r"\(\d+ [a-z ]+\)", "", fold(cell)).strip()  # A remark, as in "4 (2 drunk)".
    if absence := absence_in(text):
        return Count(0, absence=absence)
    bottles = cases = 0.0
    for term in [text] if number(text) is not None else filter(str.strip, _TERMS.split(text)):
        if (amount := _amount(term)) is None:
            return None
        if (case := sizes.case_in(term)) == 0:
            cases += amount
        else:
            bottles += amount * (case or 1)
    if bottles + cases > _MOST:
        return None
    return Count(int(bottles), cases, "" if int(bottles) or cases else NONE_LEFT)


def _amount(term: str) -> float | None:
    """How many bottles or cases one term counts. Its numbers multiply, as in "2 x 6"."""
    rest = _PADDING.sub(" ", sizes.removed(term)).strip(" .()")
    if not rest:
        return 1 if term.strip() != rest and not _PADDING.fullmatch(term.strip()) else None
    factors = [part.strip() for part in re.split(r"(?<![a-z])x|\*", rest) if part.strip()]
    amounts = [number(_SPELT.get(factor, factor)) for factor in factors]
    known = [amount for amount in amounts if amount is not None]
    return math.prod(known) if known and len(known) == len(amounts) else None
