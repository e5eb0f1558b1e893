"""A wine list in plain text: one wine a line, perhaps among headings and paragraphs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from winegraph.documents import Row, Sheet
from winegraph.lists import counts, goods, numbers, prices, sizes
from winegraph.lists.bottles import (
    CASES_ASSUMED,
    NO_WINE,
    Holding,
    Identify,
    NoLot,
    by_the_bottle,
    check_is_wine,
    check_size,
    is_heading,
    lots_of,
    skip,
)
from winegraph.lists.lots import STANDARD, Bottle, Skipped
from winegraph.lists.numbers import years
from winegraph.lists.vocabulary import NONE_LEFT, absence_heading, absence_marked
from winegraph.text import STOP_WORDS, quoted
from winegraph.wine import Atlas, Stated
from winegraph.wine.atlas import label_words

_REMARK = re.compile(r"(?: [-–—] |: )(?=[a-z])")
_LONGEST = 400


class Line(NamedTuple):
    row: Row
    name: str
    prose: bool = False
    price: str = ""
    quantity: str = ""
    note: str = ""
    grapes: str = ""

    @property
    def marked(self) -> bool:
        """Whether it has what only an entry has: a price, a count, a year or parts between dashes."""
        return bool(self.price or self.quantity or " - " in self.name or years(self.name))


def read_lines(rows: Sequence[Row], atlas: Atlas) -> Iterator[Line]:
    in_paragraph = False
    for at, row in enumerate(rows):
        line = _parts(row)
        runs_on = in_paragraph and rows[at - 1].number == row.number - 1 and not line.marked
        prose = (
            _is_prose(line.name if line.marked else row.text, atlas) or runs_on or row.text.startswith(("(", "100%"))
        )
        in_paragraph = prose and not row.text.endswith((".", "!", ")", '"')) and len(row.text) > 45
        below = rows[at + 1].text if at + 1 < len(rows) else ""
        yield line._replace(prose=prose, grapes=below if below.startswith("(") else "")


def _parts(row: Row) -> Line:
    name, count = counts.split_off(re.sub(r"^(?:[-*•·]|\d{1,3}[.)]) +", "", row.text[:_LONGEST]))
    rest, price = prices.split_off(name)
    if price.isdigit() and years(price):
        price = ""
    else:
        name = rest
    if price and not count:
        name, count = counts.split_off(name.rstrip(" ,;|–—-@"))
    name, *remark = _REMARK.split(name.strip(" ,;|.–—-…@"), maxsplit=1)
    if remark and name.islower():
        name, remark = f"{name} - {remark[0]}", []
    return Line(row, name, price=price, quantity=count, note="".join(remark))


def _is_prose(text: str, atlas: Atlas) -> bool:
    """Names have capitals. In a list typed without any, it is the small words that give a sentence away."""
    spelt = re.findall(r"[^\W\d_]{2,}", text)
    small = [word for word in spelt if word.islower() and (key := label_words(word)) and key[0] not in atlas.words]
    if len(text) >= _LONGEST or (text.endswith(":") and len(spelt) > 4):
        return True
    if text.islower():
        return sum(word in STOP_WORDS for word in spelt) >= 2 + ("the" in spelt) or len(small) > 5
    return len(small) >= (2 if text.endswith(".") else 3)


class Lines:
    """Reads the lines of one sheet into lots."""

    def __init__(self, sheet: Sheet, atlas: Atlas, identify: Identify) -> None:
        self.title, self.rows, self.atlas, self.identify = sheet.title, sheet.rows, atlas, identify
        self._category = cache(partial(goods.by_category, atlas=atlas))
        self._notes: dict[str, None] = {}

    def read(self, rows: Sequence[Row]) -> Iterator[Bottle | Skipped]:
        lines, section = list(read_lines(rows, self.atlas)), self.title
        mark, wordy = numbers.decimal_mark(line.price for line in lines), any(line.prose for line in lines)
        priced = sum(bool(line.price) for line in lines) > len(lines) / 2
        for line in lines:
            short = len(line.name.split()) <= 2 and not line.marked
            if line.prose:
                yield skip(line.row, "prose, not a wine")
            elif not line.price and (self._is_heading(line.name) or (short and (priced or wordy))):
                section = line.name
                yield skip(line.row, "a heading")
            else:
                try:
                    yield from self._lots(line, section, mark)
                except NoLot as error:
                    yield skip(line.row, error.reason, line.name)

    def notes(self) -> list[str]:
        """What was assumed in the lines read so far."""
        return list(self._notes)

    def _is_heading(self, text: str) -> bool:
        return is_heading(text, self.atlas) or goods.is_category(text) or bool(absence_heading(text))

    def _case_size(self) -> int:
        self._notes[CASES_ASSUMED] = None
        return sizes.USUAL_CASE

    def _quantity(self, line: Line) -> int | None:
        if (found := counts.count(line.quantity)) is None:
            raise NoLot(f"the count {quoted(line.quantity)} cannot be read")
        if found.absence:
            raise NoLot(NONE_LEFT)
        if line.price and sizes.case_in(line.quantity) is not None and sizes.case_in(line.price) is None:
            self._notes["A price beside a count of cases was taken as one bottle's."] = None
        return (found.bottles or 0) + int(found.cases * self._case_size()) if found.cases else found.bottles

    def _lots(self, line: Line, section: str, mark: str) -> list[Bottle]:
        marked = absence_marked(line.row.text) or absence_marked(line.name) or absence_marked(f"({line.note})")
        if absence := absence_heading(section) or marked:
            raise NoLot(absence)
        check_is_wine(line.name, [self._category(section)], self.atlas)
        # A heading alone must not turn the odd line under it into a wine.
        named = line.marked or self.identify(line.name, "", Stated(), "")
        if not (wine := named and self.identify(line.name, line.grapes, Stated((section,)), line.note)):
            raise NoLot(NO_WINE)
        quantity = self._quantity(line)
        size = sizes.in_name(f"{line.name} {section}")
        if not line.quantity.isdigit() and (counted := sizes.millilitres(line.quantity)) not in (None, STANDARD):
            size = counted
        check_size(size, f"{size} ml")
        offers = by_the_bottle(prices.offers(line.price, mark), self._case_size)
        return lots_of(Bottle(line.row.number, line.name, wine), size, [Holding(quantity)], offers)
