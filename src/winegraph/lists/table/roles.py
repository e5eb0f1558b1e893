"""Giving each column its role, by weighing its heading and its values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from winegraph import clock, knowledge
from winegraph.lists.table import headings
from winegraph.lists.table.headings import HOLDS, IGNORE, RoleMatch
from winegraph.quantity import currencies, patterns, prices, sizes
from winegraph.quantity.counts import count
from winegraph.quantity.numbers import number
from winegraph.quantity.stock import NO, YES, answer_in
from winegraph.quantity.strength import alcohol_in_cell
from winegraph.quantity.years import years_in
from winegraph.text import plain

Test = Callable[[str], object]

# A role's score is its heading's weight, and _VALUES times the share of the column's values that suit it. So a sure
# heading is enough, a hint needs half the values, and values alone must nearly all agree.
_SURE, _HINT, _VALUES, _ENOUGH = 0.5, 0.2, 0.6, 0.5
_PER_WORD = 0.01
_MOST = 0.7
_ONE_COLUMN = {"quantity", "left", "bought", "cases", "case_size", "vintage", "state", "delivered", "handle"}
_ANY_NUMBER = {"place", "glass", "price", "currency"}
"""Roles that a hint may give to one more column, though another's heading names them outright."""
_BARE_SIZES = {0.375, 0.5, 0.75, 1.5, 37.5, 187, 375, 750, 1500}
_USUAL_MILLILITRES = range(100, 3001)
_STORAGE_WORDS = {plain(word) for row in knowledge.table("storage_words") for word in knowledge.items(row["words"])}
_SHELF_MARK = re.compile(r"[a-z]|[a-z]?\d{1,3}[a-z]?")


class Candidate(NamedTuple):
    score: float
    column: int
    role: str
    match: RoleMatch | None
    """None if only the values speak for the role."""
    has_values: bool


def _is_text(cell: str) -> bool:
    return bool(re.match(r"(?i)(?!http|[\d.]+ points).*[^\W\d_]{2}", cell)) and not sizes.is_volume(cell)


def _is_size(cell: str, unit: float | None = None) -> bool:
    """`unit` is the millilitres of the one that the column's heading names."""
    if (bare := number(cell)) is not None:
        return bare in _BARE_SIZES or (unit is not None and sizes.millilitres(cell, unit) in _USUAL_MILLILITRES)
    return not sizes.removed(cell).strip(" ()")


def _is_count(cell: str) -> bool:
    return count(cell) is not None and not years_in(cell) and not sizes.is_volume(cell)


def _is_worded_count(cell: str) -> bool:
    """Such as "6 bottles" or "3 (750ml)". "9 glass" is a price, and "6x75cl" a size."""
    is_worded = cell[0].isdigit() and any(map(str.isalpha, cell)) and not _is_size(cell)
    return is_worded and _is_count(cell) and not sizes.is_glass(sizes.millilitres(cell) or sizes.STANDARD)


def _is_price(cell: str) -> bool:
    words = re.findall("[a-z]{4,}", sizes.removed(currencies.removed(cell[:100])))
    return number(cell) is not None or (bool(prices.offers(cell)) and not words)


def _is_storage(cell: str) -> bool:
    """Such as "Rack A" or "Keller, Regal 2"."""
    words = [word for word in plain(cell).split() if not _SHELF_MARK.fullmatch(word)]
    return bool(words) and _STORAGE_WORDS.issuperset(words)


def _is_vintage(cell: str) -> bool:
    return cell.upper() == "NV" or (cell.isdigit() and any(year <= clock.today().year for year in years_in(cell)))


_SUITS: dict[str, Test] = {
    "anything": lambda cell: True,
    "text": _is_text,
    "currency": currencies.named,
    "count": _is_count,
    "price": _is_price,
    "size": _is_size,
    "year": lambda cell: years_in(cell) or cell.upper() == "NV",
    "per cent": lambda cell: alcohol_in_cell(cell) is not None,
    "yes or no": lambda cell: answer_in(cell) in (YES, NO),
    "drunk": lambda cell: _is_count(cell) or years_in(cell),
}
_TELLS: dict[str, Test] = {
    "vintage": _is_vintage,
    "quantity": _is_worded_count,
    "size": lambda cell: _is_size(cell) and number(cell) is None,
    "price": lambda cell: currencies.found_in(cell) and prices.offers(cell) and _is_price(cell),
    "currency": lambda cell: currencies.named(cell) and not cell.istitle(),
    "location": _is_storage,
}
"""Values that give a role away with no heading."""


def _share(test: Test, cells: Sequence[str]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0.5


def _candidates(column: int, heading: str, cells: Sequence[str], is_type: Test) -> Iterator[Candidate]:
    suits: dict[str, Test] = {
        **_SUITS,
        "name": lambda cell: _is_text(cell) and not is_type(cell),
        "size": partial(_is_size, unit=sizes.unit_of(heading, ())),
    }
    matches = headings.matches(heading)
    for match in matches:
        weight = (_SURE if match.sure else _HINT) + _PER_WORD * match.words
        score = weight + _VALUES * _share(suits[HOLDS[match.role]], cells)
        yield Candidate(score, column, match.role, match, bool(cells))
    for role, tells in (_TELLS | {"type": is_type}).items():
        if cells and not (matches and role == "vintage"):  # Years under "Bought" are no vintages.
            yield Candidate(_VALUES * _share(tells, cells), column, role, None, True)


def weigh(header: Sequence[str], samples: Sequence[Sequence[str]], is_type: Test) -> list[Candidate]:
    """The role of each column that gets one, the most telling column of a role first.

    `samples` has some values of each column, and `is_type` knows a kind of wine, such as "Red", when it sees one.
    """
    order, best = list(HOLDS), []
    for column, cells in enumerate(samples):
        found = _candidates(column, header[column] if column < len(header) else "", cells, is_type)
        winner = max(found, key=lambda each: (round(each.score, 3), -order.index(each.role)), default=None)
        if winner and round(winner.score, 3) >= _ENOUGH:
            best.append(winner)
    kept: list[Candidate] = []
    leaders: dict[str, Candidate] = {}
    has_sizes = sum(each.role == "size" for each in best) > 1
    for each in sorted(best, key=_precedence):
        if each.role == IGNORE or _joins(each, leaders.setdefault(each.role, each), header, has_sizes):
            kept.append(each)
    return _with_glass(kept, samples)


def _with_glass(kept: list[Candidate], samples: Sequence[Sequence[str]]) -> list[Candidate]:
    """Of two columns of prices that no heading explains, one that is far cheaper than the other is by the glass."""

    def usual_price(each: Candidate) -> float:
        return median(offer.amount for cell in samples[each.column] for offer in prices.offers(cell))

    priced = sorted((each for each in kept if each.role == "price" and each.match is None), key=usual_price)
    if len(priced) != 2 or usual_price(priced[0]) * prices.FEWEST_GLASSES > usual_price(priced[1]):
        return kept
    return [each._replace(role="glass") if each is priced[0] else each for each in kept]


def _precedence(each: Candidate) -> tuple[bool, bool, bool, bool, int]:
    if each.match is None:
        return True, True, True, True, 0
    misfit = each.match.sure and each.score < _SURE + _VALUES / 2
    return False, not each.has_values and each.role in _ONE_COLUMN, misfit, not each.match.sure, each.match.rank


def _joins(each: Candidate, leader: Candidate, header: Sequence[str], has_sizes: bool) -> bool:
    """Whether a column keeps its role beside the most telling column of that role. Each size may have its count."""
    if each is leader:
        return True
    if each.match is None or leader.match is None:
        return leader.match is None and each.role in ("price", "type")
    if each.role in _ONE_COLUMN:
        is_alike = headings.words_of(header[each.column]) == headings.words_of(header[leader.column])
        return is_alike and has_sizes and each.role in ("quantity", "left")
    return each.match.sure or not leader.match.sure or each.role in _ANY_NUMBER


def is_amount_held(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column such as "Amount", which may be of money too, counts bottles."""
    is_small = _share(re.compile(r"[12]?\d(?: \D.*)?").fullmatch, cells) >= _MOST
    return headings.key(heading) in patterns.words("amount heading") and is_small and _share(_is_count, cells) >= _MOST


def last_resort(cells: Sequence[str]) -> str:
    """The role of a column that nothing else explains, in a table with no column known to hold names."""
    if _share(lambda cell: _is_price(cell) and not any(map(str.isalpha, cell)), cells) >= _MOST:
        return "" if _are_small_numbers(cells) else "price"
    if _share(lambda cell: _is_storage(cell) or re.fullmatch(r"[A-Z]-?\d{1,2}", cell), cells) >= _MOST:
        return "location"
    return "name" if _share(_is_text, cells) >= _MOST else ""


def _are_small_numbers(cells: Sequence[str]) -> bool:
    return _share(re.compile(r"1?\d$").match, cells) >= _MOST


def counting_columns(unused: dict[int, list[str]], has_locations: bool) -> list[int]:
    """Which of the columns of a table with no header counts its bottles, if their values tell.

    Small whole numbers may also be bins, which rise, or the prices of glasses, which are never 0 or 1 and have no rack.
    """
    small = [column for column, cells in unused.items() if _are_small_numbers(cells)]
    if len(small) != 1:
        return []
    values = [int(cell) for cell in unused[small[0]] if cell.isdecimal()]
    rising = all(one < other for one, other in pairwise(values))
    return small if 0 in values or (not rising and (1 in values or has_locations)) else []
