"""Telling the pages of one photograph apart: two that face each other, and the scrap of a neighbour at the side.

Distances are in heights of the usual type.
"""

from collections.abc import Collection, Sequence
from itertools import chain, takewhile
from statistics import fmean, median

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Word
from winegraph.documents.pictures.matching import currency_sign, is_text, nearest, numbers_rows

_FOLD = 1.5  # the least blank between a page and a scrap
_MARGINS = 3  # and between two whole pages
_WIDEST = 0.36  # a scrap's width, as a share of that of all the text
_CUT = 0.25  # the share of a scrap's texts that are cut short, at least
_FEWEST_CUT = 2
_SAME_ROW, _OUT_OF_STEP = 0.3, 0.65
_FEWEST_TEXTS = 4  # on the page that is kept
_FURTHEST_NUMBER = 5  # from a line's number to its words
_WITH_FIGURES = 0.25  # the share of a band's words that end in a figure, where the lines of a page end

Band = list[Word]
"""The words between two blanks that run from top to bottom."""


def scraps(words: Sequence[Word], clipped: Collection[Word], figures: Figures) -> list[Word]:
    """The words of a narrow strip at either side whose lines are cut short. The `clipped` touch the picture's edge."""
    bands = _bands(words)
    left, right = bands[0][0].left, max(word.right for word in words)
    widest = _WIDEST * (right - left)
    on_left = [band for band in bands[:-1] if max(word.right for word in band) < left + widest]
    on_right = [band for band in bands[1:] if band[0].left > right - widest]
    found = [*_endings(on_left, words, clipped, figures), *_beginnings(on_right, words, clipped, figures)]
    return found if sum(map(is_text, set(words) - set(found))) >= _FEWEST_TEXTS else []


def facing_pages(words: Sequence[Word], figures: Figures) -> list[list[Word]]:
    """The words of each page, from the left. A fold is a wide blank between two texts that have their own figures."""
    bands = _bands(words)
    for at in range(1, len(bands)):
        left, right = list(chain(*bands[:at])), list(chain(*bands[at:]))
        is_wide = right[0].left - max(word.right for word in left) > _MARGINS
        texts = [[word for word in side if is_text(word)] for side in (left, right)]
        if not (is_wide and min(map(len, texts)) >= _FEWEST_CUT and _has_figures(bands[at - 1], figures)):
            continue
        is_worded = len(_worded(bands[at])) >= _CUT * len(bands[at])
        starts_anew = is_worded or numbers_rows(bands[at], texts[1], words, figures)
        has_own_money = all(any(currency_sign(word.text) for word in side) for side in (bands[at - 1], right))
        is_apart = has_own_money or _in_step(texts[1], left) < _OUT_OF_STEP
        if starts_anew and is_apart and _has_figures(bands[-1], figures):
            return [left, *facing_pages(right, figures)]
    return [list(words)]


def _bands(words: Sequence[Word]) -> list[Band]:
    bands: list[Band] = []
    reach = -float("inf")
    for word in sorted(words, key=lambda word: word.left):
        if word.left - reach > _FOLD:
            bands.append([])
        bands[-1].append(word)
        reach = max(reach, word.right)
    return bands


def _endings(bands: list[Band], words: Sequence[Word], clipped: Collection[Word], figures: Figures) -> list[Word]:
    """What the bands on the left hold of the page before: the ends of its lines, as far as their figures."""
    if not bands:
        return []
    worded = _worded(bands[0])
    last = max((at for at, band in enumerate(bands) if _has_figures(band, figures)), default=0)
    if _is_cut(worded, clipped):
        start_midway = sum(word.text[0].islower() for word in worded) >= _CUT * len(worded)
        return list(chain(*bands[: last + 1])) if start_midway or _has_figures(bands[last], figures) else []
    strip = list(chain(*takewhile(lambda band: len(_worded(band)) < _CUT * len(band), bands)))
    rest = list(set(words) - set(strip))
    if len(strip) < _FEWEST_CUT or sum(figures.ends(word.text) for word in rest) < len(strip) / 2:
        return []
    return strip if median(nearest(word, rest, 1)[0] for word in strip) > _FURTHEST_NUMBER else []


def _beginnings(bands: list[Band], words: Sequence[Word], clipped: Collection[Word], figures: Figures) -> list[Word]:
    """What the bands on the right hold of the page after: all that follows this page's own figures."""
    if not bands or len(worded := _worded(bands[-1])) < max(len(bands[-1]) / 2, _FEWEST_CUT):
        return []
    texts = [word for word in words if is_text(word)]
    *inner, outer = _bands(words)[-len(bands) - 1 :]
    own = [
        at
        for at, band in enumerate(inner)
        if _has_figures(band, figures) and not numbers_rows(band, texts, words, figures)
    ]
    if not own:
        return outer if _is_cut(worded, clipped) else []
    is_unpriced = any(word in clipped for word in worded) and not _has_figures(outer, figures)
    if _is_cut(worded, clipped) or (is_unpriced and _in_step(worded, inner[own[-1]]) < _OUT_OF_STEP):
        return list(chain(*inner[own[-1] + 1 :], outer))
    return []


def _worded(band: Band) -> list[Word]:
    return [word for word in band if is_text(word) or word.text.isalpha()]


def _is_cut(words: Sequence[Word], clipped: Collection[Word]) -> bool:
    return sum(word in clipped for word in words) >= max(_CUT * len(words), _FEWEST_CUT)


def _in_step(words: Sequence[Word], others: Sequence[Word]) -> float:
    """The share of the words that are on a row with one of the others, as nearly all are in one table."""
    return fmean(any(abs(word.top - other.top) < _SAME_ROW for other in others) for word in words)


def _has_figures(band: Band, figures: Figures) -> bool:
    return sum(figures.ends(word.text) or bool(currency_sign(word.text)) for word in band) >= _WITH_FIGURES * len(band)
