"""Making whole the words whose letters are S P A C E D out, which PDFium cuts at random."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise
from statistics import median_high, median_low
from typing import NamedTuple

from winegraph.documents.lines import Style

# Distances are in heights of the type.
_NARROWEST_SPACE = 0.18  # between ordinary words
_SPACED = 0.04  # between letters
_WORD_GAP = 0.17  # more than between letters
_ALIKE = 0.05
_FEWEST_LETTERS = 3

# No figure is 0 by itself.
_ONE_NUMBER = re.compile(r"19\d\d|\d+0\d*|[£€$]\d+(?:[.,]\d\d?)?|\d+[.,]\d\d?[£€$]?")


class Run(NamedTuple):
    """Characters with no space among them: their indexes in the page's text, and where they lie along their line."""

    text: str
    start: int
    end: int
    left: float
    right: float


Phrase = tuple[tuple[complex, float, Style], list[Run]]
"""The direction, baseline and style of some runs that follow one another, and those runs."""


def respaced(phrases: Iterable[Phrase], letters_of: Callable[[Run, complex], list[Run]]) -> Iterator[Phrase]:
    """The phrases with one run for each word. `letters_of` splits a run into its letters."""
    spacings: dict[float, float] = {}  # how far apart the letters on each baseline have been
    for (turn, base, style), runs in phrases:
        if len(runs) > 1 and style.size and not _are_words(runs, style.size):
            words: list[list[Run]] = []
            spelt = [letters_of(run, turn) for run in runs]
            for is_spaced, found in groupby(spelt, key=partial(_is_spaced, size=style.size)):
                group = list(found)
                if is_spaced and len(group) > 1 and (spacing := _spacing(group, style.size, spacings.get(base))):
                    spacings[base] = spacing
                    group = _cut([letter for each in group for letter in each], (spacing + _WORD_GAP) * style.size)
                words += group
            runs = [whole(letters) for letters in words]
        yield (turn, base, style), runs


def _are_words(runs: list[Run], size: float) -> bool:
    """Whether some runs are plainly words, which saves asking where each of their letters is."""
    for one, other in pairwise(runs):
        lengths = len(one.text), len(other.text)
        is_close = other.left - one.right < _NARROWEST_SPACE * size
        is_short = min(lengths) <= _FEWEST_LETTERS if is_close else max(lengths) < _FEWEST_LETTERS
        if is_short and one.text[-1].isalnum() and other.text[0].isalnum():
            return False
    return True


def _spacing(runs: list[list[Run]], size: float, before: float | None) -> float | None:
    """How far apart the letters of one word are, or None if the runs are only single figures or marks in a row.

    `before` is the spacing of other words on their line.
    """
    if within := [gap for letters in runs for gap in _gaps(letters, size)]:
        return median_high(within)
    letters = [letter for (letter,) in runs]
    gap, text = median_low(_gaps(letters, size)), "".join(letter.text for letter in letters)
    is_number = _ONE_NUMBER.fullmatch(text) or (gap < _NARROWEST_SPACE and text[-1].isdigit())
    is_as_before = before is not None and abs(gap - before) < _ALIKE
    return gap if is_number or is_as_before or sum(map(str.isalpha, text)) >= _FEWEST_LETTERS else None


def _gaps(letters: list[Run], size: float) -> list[float]:
    return [(other.left - one.right) / size for one, other in pairwise(letters)]


def _is_spaced(letters: list[Run], size: float) -> bool:
    return len(letters) == 1 or median_high(_gaps(letters, size)) > _SPACED


def _cut(letters: list[Run], widest: float) -> list[list[Run]]:
    words = [letters[:1]]
    for before, letter in pairwise(letters):
        if letter.left - before.right > widest:
            words.append([])
        words[-1].append(letter)
    return words


def whole(letters: list[Run]) -> Run:
    first, last = letters[0], letters[-1]
    text = unicodedata.normalize("NFC", "".join([letter.text for letter in letters]))
    return Run(text, first.start, last.end, first.left, last.right)
