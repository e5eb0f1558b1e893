"""Reading a count of bottles, such as "6", "2 cases of 6", "1 case + 3" or "none"."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from winegraph.quantity import sizes
from winegraph.quantity.numbers import is_blank, number
from winegraph.quantity.stock import NO, NONE_LEFT, PENDING, YES, absence_in, stock_word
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
_NUMBER_SIGN = re.compile(r"^(?:n|nr|no|nb|num|qty|qte|qta|cant|anz)(?:deg)?[.: ]*(?=\d)")  # "°" folds to "deg".
_ASIDE = re.compile(r"(?:\( ?\+?|\+|[,;] ) ?\d{1,3} ([^()+,;]*)\)?|\( ?\+ ?\d{1,3}\)")
_BOTTLES = r"(?:bottles|btls|bouteilles|botellas|bottiglie|flaschen|fl|bt|btl|bott?)\b\.?"
_CASES_AND_BOTTLES = re.compile(rf"(\d{{1,3}}) ?{sizes.CASES} ?\((\d{{1,3}}) ?{_BOTTLES}\)")
_USUAL_CASES = (6, 12)

# How a line of text counts its wine. A singular, as in "36 bottle", is rather a price's or follows a bin's number.
_ONE = (
    r"(?:1|one|a|une?|una|eine) (?:half[- ]bottle|bottle|bouteille|botella|bottiglia|flasche|magnum"
    r"|case|caisse|caja|cassa|kiste)\b"
)
_SEVERAL = (
    rf"(?:\d{{1,3}}|{'|'.join(_SPELT)}) ?(?:half[- ]bottles|halves|bottles|btls|bouteilles|botellas|bottiglie|flaschen"
    r"|magnums|cases|caisses|cartons|cajas|casse|kisten|kartons|fl\.)(?!\w)"
)
_HELD = rf"(?:{_ONE}|{_SEVERAL})(?: (?:of|de|da|à) (?:3|6|12)\b)?"
_LEFT = r"(?:left|remaining|in stock|en stock|restante?s?|rimast[ae]|übrig)\b"
_IN_LINE = re.compile(
    rf"(?i)^(\d{{1,3}}) ?[x×] |^({_HELD}) (?:(?:of|de|di) |d')?"
    r"| [x×] ?(\d{1,3})(?=$|,? (?![mc]?l\b))| \((\d{1,2})\)$| \([x×] ?(\d{1,3})\)"
    rf"|(?: \(|,? | [-–—] )(?:({_HELD})(?: {_LEFT})?|(\d{{1,3}}) {_LEFT}|(?:quedan|reste|restano|noch) (\d{{1,3}})\b)"
    r"(?:\)|$|(?=,? [^\w\s]|, ))"
)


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
    text = re.sub(r" and a half\b", ".5", _NUMBER_SIGN.sub("", fold(cell)))
    if found := _CASES_AND_BOTTLES.fullmatch(text):
        return _in_cases(int(found[1]), int(found[2]))
    awaited = absence_in(text) == PENDING
    text = _ASIDE.sub(_unless_absent, text)
    text = re.sub(r"\(\d+ [a-z ]+\)", "", text).strip()  # A remark, as in "4 (2 upstairs)".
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
    if int(bottles) or cases:
        return Count(int(bottles), cases)
    return Count(0, absence=PENDING if awaited else NONE_LEFT)


def split_off(line: str) -> tuple[str, str]:
    """A line of text without its count, and that count: "x2", "6 bottles of", "1 magnum" or "(4 left)"."""
    if not (found := _IN_LINE.search(line)):
        return line, ""
    return line[: found.start()] + line[found.end() :], next(filter(None, found.groups()))


def _unless_absent(aside: re.Match[str]) -> str:
    """Nothing for bottles that are not in hand, as in "1 (+6 on order)", and any other aside as it is."""
    return "" if aside[1] is None or absence_in(aside[1]) else aside[0]


def _in_cases(cases: int, bottles: int) -> Count | None:
    """In "2 cases (6 bottles)" the bottles are each case's, and in "2 cases (24 bottles)" they are all of them.

    None if they could be either.
    """
    if not cases or not bottles:
        return Count(0, absence=NONE_LEFT)
    if cases == 1 or bottles not in _USUAL_CASES:
        return Count(bottles) if bottles % cases == 0 else None
    return None if bottles / cases in _USUAL_CASES else Count(cases * bottles)


def _amount(term: str) -> float | None:
    """How many bottles or cases one term counts. Its numbers multiply, as in "2 x 6"."""
    rest = _PADDING.sub(" ", sizes.removed(term)).strip(" .()")
    if not rest:
        return 1 if term.strip() != rest and not _PADDING.fullmatch(term.strip()) else None
    factors = [part.strip() for part in re.split(r"(?<![a-z])x|\*", rest) if part.strip()]
    amounts = [number(_SPELT.get(factor, factor)) for factor in factors]
    known = [amount for amount in amounts if amount is not None]
    return math.prod(known) if known and len(known) == len(amounts) else None
