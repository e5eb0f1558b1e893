"""Matching a column of figures in a photograph to the rows of text that they belong to, as two ordered sequences.

A page is never made quite level, so a column may lie a row too high or too low. But that offset changes only slowly
down the column. It is the hidden state of a Markov chain, which is likely where it puts every figure beside a row.
Distances are in heights of the usual type.
"""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Word
from winegraph.host import UNREAD
from winegraph.taste import Array

_OFFSETS = np.linspace(-4, 4, 161)
_ROW_ERROR = 0.14  # between the middles of two boxes of one row
_STRAY = 0.02  # how well a figure fits beside no row, where beside one is 1
_BESIDE_HEADING = 0.25
_INDENT, _LARGER = 5, 1.3  # A heading starts further from where most rows do, or is so many times their size.
_PARAGRAPH = 1.18  # times the space between two lines
_LONGEST_ENTRY = 4  # rows
_SURPRISES = ((1, 0.8), (2.5, 0.17), (6, 0.03))  # how many times the expected error the offset may be, and how often
_DRIFT_LENGTH = 120  # down the column, over which an offset is forgotten
_LEAST_DRIFT = 0.04  # from one figure to the next
_SHORT_UNIT, _LONGEST_UNIT = 3, 9  # letters beside a bare figure, and beside one with a currency
_SAME_ROW = 0.6
_COLUMN_BREAK = 30  # down the page, between two figures
_AROUND = 3  # above and below a column, within which its rows lie
_BESIDE = 4  # from a number to the words that it may lead


class Match(NamedTuple):
    row: Word | None
    """The text that a figure stands to the right of, or None if it has a line to itself."""
    chance: float


def is_text(word: Word) -> bool:
    """Whether it is more than figures with their units."""
    letters = sum(map(str.isalpha, word.text))
    most = _LONGEST_UNIT if currency_sign(word.text) else _SHORT_UNIT
    return letters > max(most, 2 * sum(map(str.isdigit, word.text)))


def currency_sign(text: str) -> str:
    """The first in a text, or nothing."""
    return next((each for each in text if unicodedata.category(each) == "Sc"), "")


def middle(word: Word) -> complex:
    return complex(word.left + word.right, word.top + word.bottom) / 2


def columns_of(words: Sequence[Word]) -> list[list[Word]]:
    """The figures that stand under one another, from the top down."""
    columns: list[list[Word]] = []
    figures = [word for word in words if not is_text(word) and re.search(rf"[\d{UNREAD}]", word.text)]
    for word in sorted(figures, key=lambda word: word.top):
        above = [each for each in columns if _is_under(word, each[-1])]
        if above:
            max(above, key=lambda each: each[-1].top).append(word)
        else:
            columns.append([word])
    return columns


def _is_under(word: Word, other: Word) -> bool:
    return (
        max(word.left, other.left) < min(word.right, other.right) and _SAME_ROW < word.top - other.top < _COLUMN_BREAK
    )


def nearest(word: Word, others: Sequence[Word], side: int) -> tuple[float, Word]:
    """The gap to the nearest word of its row, to the left if `side` is -1 or the right if it is 1, and that word."""
    place = middle(word)
    row = [each for each in others if abs((to := middle(each) - place).imag) < 1 and to.real * side > 0]
    gaps = [(max(each.left - word.right, word.left - each.right), each) for each in row]
    return min(gaps, key=lambda pair: pair[0], default=(np.inf, word))


def numbers_rows(column: Sequence[Word], texts: Sequence[Word], words: Sequence[Word], figures: Figures) -> bool:
    """Whether the figures number the rows to their right, since those to their left have ended in figures."""
    before = [nearest(word, words, -1) for word in column]
    gap_after = median(nearest(word, texts, 1)[0] for word in column)
    is_closer = gap_after < min(_BESIDE, median(gap for gap, _ in before))
    return is_closer and sum(figures.ends(word.text) for _, word in before) > len(column) / 2


def rows_beside(column: Sequence[Word], texts: Sequence[Word]) -> list[Word]:
    """The last text of each row before the column, from the top down, but none of another column of text."""
    top, bottom, edge = column[0].top - _AROUND, column[-1].bottom + _AROUND, median(word.left for word in column)
    last: list[Word] = []
    for word in sorted(texts, key=lambda word: -word.left):
        is_before = word.left < edge and top < word.top and word.bottom < bottom
        if is_before and all(abs(middle(word).imag - middle(each).imag) > _SAME_ROW for each in last):
            last.append(word)
    margin = min((word.left for word in last[: max(len(column), len(last) // 2)]), default=0)
    return sorted((word for word in last if word.right > margin), key=lambda word: word.top)


def matched(column: Sequence[Word], rows: Sequence[Word], error: float) -> list[Match]:
    """The likeliest row for each figure, where the page was levelled to within about `error` between the two.

    Beside a short paragraph that has no other figure, any of its rows will do, so their chances are added up.
    """
    downs, row_downs = (np.array([middle(word).imag for word in words]) for words in (column, rows))
    is_clear = np.array([[row.right < middle(word).real for row in rows] for word in column])
    misses = (downs[:, None, None] - _OFFSETS[:, None] - row_downs) / _ROW_ERROR  # by figure, offset and row
    fits = np.exp(-(misses**2) / 2) * is_clear[:, None] * _chances_of_a_figure(rows)
    fits = np.concatenate([fits, np.full((*fits.shape[:2], 1), _STRAY)], axis=2)
    totals = fits.sum(axis=2)
    chains = [_offsets(downs, totals, np.hypot(_ROW_ERROR, times * error)) for times, _ in _SURPRISES]
    logs = np.array([log for log, _ in chains]) + np.log([share for _, share in _SURPRISES])
    shares = np.exp(logs - np.logaddexp.reduce(logs))
    offsets = sum(share * chances for share, (_, chances) in zip(shares, chains, strict=True))
    chances = np.einsum("fo,for->fr", offsets / totals, fits)
    best, paragraphs = chances.argmax(axis=1), np.append(_paragraphs(row_downs), -1)
    chances[best < len(rows), -1] = 0  # Only another row is a rival to a row.
    chances /= chances.sum(axis=1, keepdims=True)
    found = []
    for at, each in zip(best, chances, strict=True):
        paragraph = paragraphs == paragraphs[at]
        is_one_entry = paragraph[best].sum() == 1 and paragraph.sum() <= _LONGEST_ENTRY
        found.append(Match([*rows, None][at], float(each[paragraph].sum() if is_one_entry else each[at])))
    return found


def _paragraphs(row_downs: Array) -> Array:
    """A number for each row, which changes at a space that is wider than most."""
    spaces = np.diff(row_downs, prepend=row_downs[0])
    usual = np.quantile(spaces[1:], 0.25) if len(spaces) > 1 else 0
    return np.cumsum(spaces > _PARAGRAPH * usual)


def _chances_of_a_figure(rows: Sequence[Word]) -> Array:
    """How well a figure fits beside each row: badly, if the row is larger than most or starts elsewhere."""
    lefts, sizes = np.array([(row.left, row.style.size) for row in rows]).T
    is_heading = (abs(lefts - np.median(lefts)) > _INDENT) | (sizes > _LARGER * np.median(sizes))
    return np.where(is_heading, _BESIDE_HEADING, 1)


def _offsets(downs: Array, fits: Array, spread: float) -> tuple[float, Array]:
    """The log of how well offsets of this spread explain the column, and each figure's chances of each offset."""
    steps = []
    for kept in np.exp(-abs(np.diff(downs, prepend=-np.inf)) / _DRIFT_LENGTH):
        variance = spread**2 * (1 - kept**2) + _LEAST_DRIFT**2
        step = np.exp(-((_OFFSETS - kept * _OFFSETS[:, None]) ** 2) / (2 * variance))
        steps.append(step / step.sum(axis=1, keepdims=True))
    chances, log, before = np.empty_like(fits), 0.0, np.full(len(_OFFSETS), 1 / len(_OFFSETS))
    for at, step in enumerate(steps):
        before = before @ step * fits[at]
        log += np.log(before.sum())
        chances[at] = before = before / before.sum()
    after = np.ones(len(_OFFSETS))
    for at in range(len(steps) - 1, 0, -1):
        after = steps[at] @ (after * fits[at])
        after /= after.sum()
        chances[at - 1] *= after
    return log, chances / chances.sum(axis=1, keepdims=True)
