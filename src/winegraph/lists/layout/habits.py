"""Parting all the lines of a document, whose habits tell what a bare number is where one line cannot."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from winegraph.documents.lines import Cell, Line
from winegraph.lists.layout.figures import Parted, has_letters, parted
from winegraph.quantity.prices import are_glass_and_bottle
from winegraph.quantity.scanner import PRICE, SIZE, VINTAGE

_HABIT = 0.85  # the share of a document's lines that makes a habit
_FEWEST_ALIKE = 3
_SAME_EDGE, _SAME_COLUMN = 6.0, 12.0  # in the page's units
_SHORT_YEAR = r"[0-2]\d|[7-9]\d"
_ODD_SHARE = 0.3  # If this share of a column does not behave as glasses or bins do, it holds none.


def all_parted(lines: Sequence[Line]) -> list[Parted]:
    return _without_stray_numbers(_with_years_first(_with_years_last([parted(line) for line in lines])))


def _with_years_last(lines: list[Parted]) -> list[Parted]:
    """The 19 of "Chablis  19  80" is a vintage if it stands among vintages, or if its column is unlike glasses."""
    columns = {round(figure.x / _SAME_COLUMN) for each in lines for figure in each.of_kind(VINTAGE) if figure.x}
    found = {}
    for at, each in enumerate(lines):
        prices = each.of_kind(PRICE)
        if len(prices) > 1 and not each.vintage and re.fullmatch(_SHORT_YEAR, prices[0].text):
            found[at] = prices
    odd = sum(not are_glass_and_bottle(first.value, last.value) for first, *_, last in found.values())
    priced = sum(bool(each.words and each.of_kind(PRICE)) for each in lines)
    are_years = len(found) >= max(_HABIT * priced, _FEWEST_ALIKE) and odd >= _ODD_SHARE * len(found)
    return [
        _as_year(each, found[at][0].text, last=True)
        if at in found and (are_years or round(found[at][0].x / _SAME_COLUMN) in columns)
        else each
        for at, each in enumerate(lines)
    ]


def _with_years_first(lines: list[Parted]) -> list[Parted]:
    """The 19 of "19 Chablis" is a vintage if the lines' numbers all may be, and do not rise as those of bins do."""
    found = {
        at: first[1]
        for at, each in enumerate(lines)
        if (first := re.match(r"(\d{1,4}) \w", each.line.text)) and each.priced
    }
    numbers = list(found.values())
    falls = sum(one >= other for one, other in pairwise(numbers))
    may_be_years = all(re.fullmatch(_SHORT_YEAR, each) for each in numbers)
    if not may_be_years or falls < max(_ODD_SHARE * len(numbers), _FEWEST_ALIKE):
        return lines
    return [
        _as_year(each, found[at], last=False) if at in found and not each.vintage else each
        for at, each in enumerate(lines)
    ]


def _as_year(line: Parted, digits: str, last: bool) -> Parted:
    """The line parted again, with these digits marked as a vintage by an apostrophe."""
    cells, number = list(line.line.cells), re.compile(rf"(?<!\S){digits}(?!\S)")
    for at in sorted(range(len(cells)), reverse=last):
        if number.search(cells[at].text):
            cells[at] = Cell(
                tuple(span._replace(text=number.sub(f"’{digits}", span.text, 1)) for span in cells[at].spans)
            )
            return parted(line.line._replace(cells=tuple(cells)))
    return line


def _without_stray_numbers(lines: list[Parted]) -> list[Parted]:
    """Where printed prices have a currency, cents or a column of their own, a number with none is no price."""
    priced = [each for each in lines if each.of_kind(PRICE) and each.line.page]
    ends = Counter((each.line.page, round(each.line.cells[-1].right / _SAME_EDGE)) for each in priced)

    def is_marked(each: Parted) -> bool:
        last = each.line.cells[-1]
        in_column = bool(last.right) and ends[each.line.page, round(last.right / _SAME_EDGE)] >= _FEWEST_ALIKE
        first, *others = each.of_kind(PRICE, SIZE, VINTAGE)
        return in_column or not has_letters(last.text) or first.is_money or bool(others)

    if sum(map(is_marked, priced)) < max(_HABIT * len(priced), _FEWEST_ALIKE):
        return lines
    return [
        parted(each.line, has_prices=False) if each.of_kind(PRICE) and not is_marked(each) else each for each in lines
    ]
