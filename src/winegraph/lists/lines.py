"""A wine list in plain text: one wine a line, perhaps among headings and paragraphs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from winegraph.documents.sheets import Row, Sheet
from winegraph.lists import numbers
from winegraph.lists.bottles import (
    NO_WINE,
    NONE_LEFT,
    Identify,
    is_heading,
    size_in,
    skip,
    with_prices,
)
from winegraph.lists.lots import Bottle, Skipped
from winegraph.lists.numbers import years
from winegraph.text import STOP_WORDS
from winegraph.wine import Atlas, Stated
from winegraph.wine.atlas import label_words

_MONEY = r"(?:[€£$]|R\$|[A-Z]{3} )? ?\d[\d.,]{0,9}(?:-| ?[€£$]| (?:EUR|USD|GBP|CHF|MXN))?"
_PRICE = re.compile(rf"(?<=[\s,;|.–—-])(?<!\d[.,])(?<!No\.\s)(?<!Bin\s)({_MONEY}(?: ?[/|] ?{_MONEY}){{0,2}})$")
_COUNT = re.compile(r"^(\d{1,3}) ?[x×] |(?: [x×] ?| \((?=\d{1,2}\)$))(\d{1,3})\)?$")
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


def read_lines(rows: Sequence[Row], atlas: Atlas) -> Iterator[Line]:
    in_paragraph = False
    for at, row in enumerate(rows):
        line = _parts(row)
        marked = bool(line.price or line.quantity or years(line.name) or line.name.count(" - "))
        runs_on = in_paragraph and rows[at - 1].number == row.number - 1 and not marked
        prose = _is_prose(line.name if marked else row.text, atlas) or runs_on or row.text.startswith(("(", "100%"))
        in_paragraph = prose and not row.text.endswith((".", "!", ")", '"')) and len(row.text) > 45
        below = rows[at + 1].text if at + 1 < len(rows) else ""
        yield line._replace(prose=prose, grapes=below if below.startswith("(") else "")


def _parts(row: Row) -> Line:
    name, price, count = re.sub(r"^(?:[-*•·]|\d{1,3}[.)]) +", "", row.text[:_LONGEST]), "", ""
    if found := _COUNT.search(name):
        name, count = _COUNT.sub("", name), found[1] or found[2]
    if (found := _PRICE.search(name)) and not (found[1].strip().isdigit() and years(found[1])):
        name, price = name[: found.start()], found[1]
    name, *remark = _REMARK.split(name.strip(" ,;|.–—-…"), maxsplit=1)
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


def from_lines(sheet: Sheet, atlas: Atlas, identify: Identify) -> Iterator[Bottle | Skipped]:
    lines, section = list(read_lines(sheet.rows, atlas)), sheet.title
    mark, wordy = numbers.decimal_mark(line.price for line in lines), any(line.prose for line in lines)
    priced = sum(bool(line.price) for line in lines) > len(lines) / 2
    for line in lines:
        marked = line.price or line.quantity or " - " in line.name or numbers.years(line.name)
        short = len(line.name.split()) <= 2 and not marked
        if line.prose:
            yield skip(line.row, "prose, not a wine")
        elif not line.price and (is_heading(line.name, atlas) or (short and (priced or wordy))):
            section = line.name
            yield skip(line.row, "a heading")
        # A heading alone must not turn the odd line under it into a wine.
        elif (marked or identify(line.name, "", Stated(), "")) and (
            wine := identify(line.name, line.grapes, Stated((section,)), line.note)
        ):
            bottle = Bottle(line.row.number, line.name, wine, quantity=numbers.count(line.quantity))
            size = size_in(f"{line.name} {section}")
            yield (
                skip(line.row, NONE_LEFT)
                if bottle.quantity == 0
                else with_prices(bottle, size, numbers.amounts(line.price, mark), numbers.currency(line.price))
            )
        else:
            yield skip(line.row, NO_WINE)
