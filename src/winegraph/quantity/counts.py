"""Reading a count of bottles, such as "6", "2 cases of 6", "1 case + 3" or "none"."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from winegraph.quantity import sizes
from winegraph.quantity.numbers import is_blank, number
from winegraph.quantity.patterns import key, pattern, unaccented, values
from winegraph.quantity.sizes import USUAL_CASES
from winegraph.quantity.stock import DRUNK, NO, NONE_LEFT, PENDING, YES, absence_in, stock_word
from winegraph.text import fold

_MOST = 1_000_000
_PADDING = r"\b(?:{left}|{beside a count})\b\.?|[~>?]|\(\W*\)"
_BETWEEN_TERMS = r"\+|&|, |\b{and}\b|(?<=[a-z]) (?=\d+ ?(?:bo|bt|fl))"
_NUMBER_SIGN = r"^{count sign}[.: ]*(?=\d)"
_ASIDE = r"(?:\( ?\+?|\+|[,;] ) ?\d{1,3} ([^()+,;]*)\)?|\( ?\+ ?\d{1,3}\)"
_PART = (
    r"(?P<whole>[^()]*?[^\s(,;+-])(?: bought)?(?: ?[(,;-] ?| (?=\d))"
    r"(?:(?P<before>\d{1,3}) )?(?P<said>[a-z :]+)(?(before)|(?P<after>\d{1,3}))\)?"
)

# A singular after another number, as in "36 bottle", is rather a price's or follows a bin's number.
_HELD = (
    r"(?:(?:1|one|a|une?|una|eine) {one container}|(?:\d{1,3}|(?!{half}){numeral}) ?{containers})(?!\w)"
    r"(?: {of} (?:3|6|12)\b)?"
)
_IN_LINE = (
    r"^(\d{1,3}) ?x ",
    r"^(" + _HELD + r") (?:(?:of|de|di) |d')?",
    r" x ?(\d{1,3})(?=$|,? (?![mc]?l\b))",
    r" \((\d\d?)\)$| \(x ?(\d{1,3})\)",
    r"(?: \(|,? | [-–—] )(?:(" + _HELD + r")(?: {left})?|(\d{1,3}) {left}|{there remain} (\d{1,3})\b)"
    r"(?:\)|$|(?=,? [^\w\s]|, ))",
)
"""How a line of text counts its wine. The group of each is the count."""


class Count(NamedTuple):
    """What a cell says of the stock. With no field set, it says nothing."""

    bottles: int | None = None
    cases: float = 0
    """Besides the bottles: cases whose size the cell does not give."""
    absence: str = ""
    """Why there are none."""
    gone: int = 0
    """The bottles that were taken off, as in "6 (2 drunk)"."""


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
    text = re.sub(r" and a half\b", ".5", pattern(_NUMBER_SIGN).sub("", fold(re.sub("[°º]", " ", cell))))
    if part := _part_left(text):
        return part
    if found := pattern(r"(\d{1,3}) ?{case} ?\((\d{1,3}) ?{bottle}\.?\)").fullmatch(text):
        return _in_cases(int(found[1]), int(found[2]))
    awaited = absence_in(text) == PENDING
    text = pattern(_ASIDE).sub(_unless_absent, text)
    text = re.sub(r"\(\d+ [a-z ]+\)", "", text).strip()  # A remark, as in "4 (2 upstairs)".
    if absence := absence_in(text):
        return Count(0, absence=absence)
    bottles = cases = 0.0
    for term in [text] if number(text) is not None else filter(str.strip, pattern(_BETWEEN_TERMS).split(text)):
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
    if not (found := pattern("|".join(_IN_LINE)).search(unaccented(line))):
        return line, ""
    return line[: found.start()] + line[found.end() :], next(filter(None, found.groups()))


def _part_left(text: str) -> Count | None:
    """The 4 that are left in "6 (2 drunk)", "6 (4 left)" or "4 of 6 left". In "2 (4 drunk)", 2 are left."""
    if found := pattern(r"(\d{1,3})(?: {left})? (?:(?:out )?of|sur|von|su) (\d{1,3})(?: {left})?").fullmatch(text):
        return _less(Count(int(found[2])), int(found[2]) - int(found[1]))
    if not (found := pattern(_PART).fullmatch(text)) or not (whole := count(found["whole"])):
        return None
    part, said = int(found["before"] or found["after"]), found["said"].strip(" :")
    if whole.bottles is None or whole.absence:
        return None
    if pattern("{left}|{there remain}").fullmatch(said) and not whole.cases:
        return _less(whole, whole.bottles - part)
    if absence_in(said) in (DRUNK, NONE_LEFT) or pattern("{no longer whole}").fullmatch(said):
        return _less(whole, part) or whole
    return None


def _less(whole: Count, gone: int) -> Count | None:
    left = (whole.bottles or 0) - gone
    if gone < 0 or (left < 0 and not whole.cases):
        return None
    return Count(left, whole.cases, "" if left or whole.cases else NONE_LEFT, gone)


def _unless_absent(aside: re.Match[str]) -> str:
    """Nothing for bottles that are not in hand, as in "1 (+6 on order)", and any other aside as it is."""
    return "" if aside[1] is None or absence_in(aside[1]) else aside[0]


def _in_cases(cases: int, bottles: int) -> Count | None:
    """In "2 cases (6 bottles)" the bottles are each case's, and in "2 cases (24 bottles)" they are all of them.

    None if they could be either.
    """
    if not cases or not bottles:
        return Count(0, absence=NONE_LEFT)
    if cases == 1 or bottles not in USUAL_CASES:
        return Count(bottles) if bottles % cases == 0 else None
    return None if bottles / cases in USUAL_CASES else Count(cases * bottles)


def _numeral(text: str) -> float | None:
    return values("numerals", "value").get(key(text)) if pattern("{numeral}").fullmatch(text) else number(text)


def _amount(term: str) -> float | None:
    """How many bottles or cases one term counts. Its numbers multiply, as in "2 x 6"."""
    rest = pattern(_PADDING).sub(" ", sizes.removed(term)).strip(" .()")
    if not rest:
        return 1 if term.strip() != rest and not pattern(_PADDING).fullmatch(term.strip()) else None
    factors = [part.strip() for part in re.split(r"(?<![a-z])x|\*", rest) if part.strip()]
    amounts = [_numeral(factor) for factor in factors]
    known = [amount for amount in amounts if amount is not None]
    return math.prod(known) if known and len(known) == len(amounts) else None
