"""Telling a photo of one bottle's label from one of a list, and making one entry of it."""

from collections.abc import Sequence

from winegraph.documents import Sheet
from winegraph.documents.lines import Line, plain_line
from winegraph.lists import wording
from winegraph.lists.entry import LONGEST_LABEL
from winegraph.lists.layout.figures import parted
from winegraph.quantity import sizes
from winegraph.quantity.scanner import PRICE, SIZE, STRENGTH, scan
from winegraph.quantity.years import year_in
from winegraph.text.tokens import plain, tokens
from winegraph.wine.atlas import Atlas
from winegraph.wine.stated import mentioned

_MOST_LINES = 30
_MOST_PRICES = 1  # A bottle's number looks like one.
_MOST_NAMING = 2  # lines that name a grape or a place, on a label that shows neither its strength nor its volume
_LONGEST_LINE = 8  # words
_YEAR_DIGITS = 4
_WHOLE = 100  # per cent, as in "100% Merlot"
_BOTTLES = (375, 500, 750, 1500)  # millilitres


def as_one_wine(sheet: Sheet, atlas: Atlas) -> Sheet:
    """A label's sheet as one line, and any other sheet as it is."""
    lines = sheet.lines
    if not lines or len(lines) > _MOST_LINES or lines[0].confidence == 1 or lines[-1].page != 1:
        return sheet
    names = [line.text for line in lines if _is_name(line)]
    if not names or not _is_label(lines, names, atlas):
        return sheet
    small_print = " ".join(line.text for line in lines)
    year = _vintage(small_print)
    name = " ".join(dict.fromkeys(names))[:LONGEST_LABEL]
    figures = _strengths(small_print)[:1] + _volumes(small_print)[:1]
    line = plain_line(1, name if year in name else f"{name} {year}", *figures)
    whole = line._replace(page=1, confidence=max(line.confidence for line in lines))
    return Sheet.of([whole])._replace(stands_alone=True)


def _strengths(text: str) -> list[str]:
    return [each.text for each in scan(text) if each.kind == STRENGTH and each.value < _WHOLE]


def _volumes(text: str) -> list[str]:
    return [each.text for each in scan(text) if each.kind == SIZE and each.value in _BOTTLES and sizes.in_figures(each)]


def _founding_years(text: str) -> list[str]:
    numbers = [each for each in tokens(text) if each.kind == "number" and len(each.text) == _YEAR_DIGITS]
    return [each.text for each in numbers if wording.ends_with(text[: each.start], "founded")]


def _vintage(text: str) -> str:
    for year in _founding_years(text):
        text = text.replace(year, "", 1)
    return year_in(text)


def _is_name(line: Line) -> bool:
    text = line.text
    is_figures = _strengths(text) or _volumes(text) or _founding_years(text) or not parted(line).words
    return not (is_figures or wording.says(text, "on a label") or len(text.split()) > _LONGEST_LINE)


def _is_label(lines: Sequence[Line], names: list[str], atlas: Atlas) -> bool:
    split = [parted(line) for line in lines]
    years = {_vintage(line.text) for line in lines} - {""}
    priced = [each for each in split if each.of_kind(PRICE) and not wording.says(each.line.text, "on a label")]
    if len(years) > 1 or len(priced) > _MOST_PRICES or any(each.words for each in priced if len(each.line.cells) > 1):
        return False
    if any(figure.is_money for each in priced for figure in each.figures):
        return False
    text = " ".join(line.text for line in lines)
    naming = {plain(name) for name in names if (said := mentioned(name, atlas)).grapes or said.places}
    is_marked = len(_volumes(text)) == 1 or sum(len(each.of_kind(STRENGTH)) for each in split) == 1
    return len(naming) <= _MOST_NAMING * (2 if is_marked else 1)
