"""Cutting a box that OCR found where its letters stand far apart, and putting back the spaces that it lost."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

from winegraph.documents.lines import stretch_of
from winegraph.host import Box, Letter

# In sizes of the type.
_NARROW, _SMALL, _CAPITAL = 0.28, 0.52, 0.68
_LOST_SPACE, _BETWEEN_FIGURES = 0.35, 0.55
_CELL_GAP = 1.1
_MARGIN = 0.3  # between a box's edge and its text
_WIDEST_MARGIN = 1.5  # A wider one holds something that was not read, such as a row of dots.

_FEWEST_STEPS = 4  # from letter to letter, whose lengths then tell the size of their type
_LEADER = re.compile(r"(?:[.·_…] ?){3,}|\.\.|…|^[. ]+")
_RUN_TOGETHER = re.compile(r"(?<=[a-zà-ÿ]{3})(?=[A-ZÀ-Þ][a-zà-ÿ]|[A-Z]{2})|(?<=[^\W\d],)(?=\w)|(?<=\d{4},)(?=[^\W\d])")


def phrases(box: Box) -> list[Box]:
    """Cut a box at its wide gaps and rows of dots. One that does not tell where its letters are stays whole."""
    if not box.letters or box.letters[-1].place > 1:  # The recogniser may put off letters until after the line's end.
        return [box]
    text = _LEADER.sub(lambda dots: "\t" * len(dots[0]), box.text)
    length = max(abs(box.along), 1)
    size = (size_by_width(box) or box.height) / length
    runs: list[list[tuple[str, Letter]]] = []
    lost = {found.start() for found in _RUN_TOGETHER.finditer(text)}
    printed = [at for at, character in enumerate(text) if not character.isspace()]
    for before, at in pairwise([-1, *printed]):
        between, letter = text[before + 1 : at], box.letters[at]
        gap = (letter.place - box.letters[before].place) / size - width_of(text[before] + text[at]) / 2
        if not runs or "\t" in between or gap > _CELL_GAP:
            runs.append([])
        elif between or at in lost or gap > _least_space(text[before], text[at]):
            runs[-1].append((" ", letter))
        runs[-1].append((text[at], letter))
    return [_part(box, run, size) for run in runs]


def _least_space(before: str, after: str) -> float:
    """The gap between two characters that shows a lost space. Within a word, one may be a letter that was missed."""
    if before.isdigit() and after.isdigit():
        return _BETWEEN_FIGURES if before != after else _CELL_GAP  # The recogniser sets a doubled digit apart.
    is_capital = before.islower() and after.isupper()
    is_figure = (before + after).isalnum() and before.isdigit() != after.isdigit()
    return _LOST_SPACE if is_capital or is_figure else _CELL_GAP


def _part(box: Box, run: Sequence[tuple[str, Letter]], size: float) -> Box:
    """The part of a box that holds these characters, whose `size` is a share of its length."""
    text = "".join(character for character, _ in run)
    start = run[0][1].place - size * (width_of(text[0]) / 2 + _MARGIN)
    end = run[-1][1].place + size * (width_of(text[-1]) / 2 + _MARGIN)
    start = 0 if start < size * _WIDEST_MARGIN and run[0][1] is box.letters[0] else start
    end = 1 if 1 - end < size * _WIDEST_MARGIN and run[-1][1] is box.letters[-1] else end
    letters = tuple(Letter((letter.place - start) / (end - start), letter.chance) for _, letter in run)
    corners, outline = stretch_of(box.corners, start, end), stretch_of(box.outline, start, end)
    return Box(text, corners, fmean(letter.chance for letter in letters), outline, letters)


def size_by_width(box: Box) -> float:
    """The size of its type in pixels, as the width of its letters tells it, or 0 if it has too few."""
    if not box.letters:
        return abs(box.along) / width_of(box.text) if len(box.text) > _FEWEST_STEPS and ".." not in box.text else 0
    steps = [
        (after.place - before.place, width_of(pair) / 2)
        for at, (before, after) in enumerate(pairwise(box.letters))
        if (pair := box.text[at : at + 2]).isalnum()
    ]
    if len(steps) < _FEWEST_STEPS:
        return 0
    longest = 2 * median(step for step, _ in steps)
    lengths, widths = zip(*(each for each in steps if each[0] <= longest), strict=True)
    return abs(box.along) * float(sum(lengths) / sum(widths))


def width_of(text: str) -> float:
    """The usual width of a text, in sizes of the type."""
    return sum(
        _NARROW if letter in " .,:;'’|!-()/Iijlftr" else _CAPITAL if letter.isupper() or letter in "mw" else _SMALL
        for letter in text
    )
