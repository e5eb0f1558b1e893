"""Weighing what stands on the two sides of a gutter: two texts, or the cells of one table."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median, mode

from winegraph.documents.arranging.pieces import Piece, Row, baseline, ends_in_phrase, last_figure

# Distances are in heights of the type.
_WIDE = 1.3  # gutter
_WRAPPED = 1.5  # between the baselines of one cell
IN_LINE = 0.2
"""How far apart two edges or baselines may be, if they are meant to be in line."""

FEWEST_TEXTS = 2
"""That differ, on each side."""
_FEW = 3  # rows
_LONGEST_LABEL = 13  # characters, as in "by the glass"
_OWN_FIGURES, _SPARSE_FIGURES = 0.2, 0.08  # for each text of a column: if it has one figure, and if it has more
_NUMBERED = 0.2  # the share of rows that start with a figure, if entries do
_OUT_OF_STEP = 0.3  # the share of rows on the emptier side with nothing across the gutter
_MOSTLY = 0.75
_EVEN, _SAME_WIDTH = 0.6, 0.9  # the width of the narrower of two columns of text, as a share of the wider
_WEAK = 0.5  # what a row counts for, beside a gutter that figures do not vouch for

_BARE = re.compile(r"\d+(?:[.,]\d)?")
_DIGIT = re.compile(r"\d")


class _Side:
    """What stands to one side of a gutter. It has a row, perhaps empty, for each row of the page."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.filled = [row for row in rows if row]
        worded = [(piece, piece.text.strip("0123456789 .,")) for piece in map(_first_text, self.filled) if piece]
        counts = Counter(wording for _, wording in worded)
        names = {wording for wording, count in counts.items() if count == 1 or len(wording) > _LONGEST_LABEL}
        self.texts = [piece for piece, wording in worded if wording in names] if len(names) >= FEWEST_TEXTS else []
        """The first of each row, without labels that come again and again, such as "Bottle"."""
        self.edge = mode([round(piece.left) for piece in self.texts] or [0])
        """Where most of them start."""
        ends = ((at, last) for at, row in enumerate(rows) if (last := last_figure(row)))
        self.figures = {at: last for at, last in ends if not (last.text.isdigit() and last.right < self.edge)}
        """The figure that ends each row that has one. A bare number in the margin only numbers what is beside it."""

    @property
    def has_figures(self) -> bool:
        if len(self.figures) == 1 and not _first_text(self.rows[min(self.figures)]):
            return False  # A page's number.
        return len(self.figures) >= (_SPARSE_FIGURES if len(self.figures) > 1 else _OWN_FIGURES) * len(self.texts)

    @property
    def numbered(self) -> float:
        """From 0 to 1: how plainly its entries start with a figure."""
        numbered = sum(
            row[0].is_number and bool(_first_text(row) or row[0].left < self.edge + 1) for row in self.filled
        )
        return min(numbered / len(self.filled) / _NUMBERED, 1)

    @property
    def scraps(self) -> int:
        """How many of its rows start with what only trails a figure, such as "EUR"."""
        return sum(not (row[0].apart or row[0].is_text or _DIGIT.search(row[0].text)) for row in self.filled)

    @property
    def beyond_figures(self) -> list[Piece]:
        """What ends a row further right than any figure, but for units that trail them."""
        numbers = [piece for piece in self.figures.values() if piece.is_number]
        ends = numbers if len(numbers) > len(self.figures) / 2 else self.figures.values()  # Not one in the odd name.
        end = max(piece.right for piece in ends)
        lasts = {row[-1].text: row[-1] for row in self.filled if row[-1].left > end}
        return [last for last in lasts.values() if last.apart or last.is_text or _DIGIT.search(last.text)]

    @property
    def sets_figures_apart(self) -> bool:
        apart = (any(each.apart and each.is_number for each in self.rows[at]) for at in self.figures)
        return sum(apart) > len(self.figures) / 2

    @property
    def reach(self) -> float:
        """How far a row usually goes, from its start to the first figure after its words."""
        return median(_first_figure(self.rows[at]).right - self.rows[at][0].left for at in self.figures)

    @property
    def width(self) -> float:
        """Of its longest text."""
        return max(piece.width for piece in self.texts)


def worth_of_cut(left_rows: list[Row], right_rows: list[Row], height: float) -> float:
    """About how many rows speak for a cut. The columns of one table share their rows and figures; two texts do not."""
    left, right = _Side(left_rows), _Side(right_rows)
    if not (left.texts and right.texts and _is_gutter(left, right, height)):
        return 0
    if left.has_figures and _is_numbered_table(left, right):
        return 0
    # Columns start alike, and end with their figures.
    beyond = left.beyond_figures if left.has_figures else []
    if sum(piece.is_text for piece in beyond) > max(_MOSTLY * len(right.figures), _FEW) and right.has_figures:
        return 0
    worth = len(left.rows) - len(beyond) - right.scraps - abs(left.numbered - right.numbered) * len(right.filled) / 2
    if left.has_figures and right.has_figures:
        return max(worth - _WEAK * sum(piece.right < right.edge for piece in right.texts), _WEAK)
    return _WEAK * worth if _are_separate_texts(left, right, height) else 0


def _is_gutter(left: _Side, right: _Side, height: float) -> bool:
    """Whether what parts two sides is more than spaces between words that happen to line up."""
    pairs = [(one, other[0]) for one, other in zip(left.rows, right.rows, strict=True) if one and other]
    narrow = [
        after
        for row, after in pairs
        if after.left - row[-1].right < _WIDE * (after.bottom - after.top) and ends_in_phrase(row)
    ]
    if len(narrow) <= (1 - _MOSTLY) * len(pairs):
        return True
    aligned = sum(abs(row[0].left - narrow[0].left) < IN_LINE * height for row in right.filled)
    return aligned > _FEW and any(after.apart for _, after in pairs)


def _is_numbered_table(left: _Side, right: _Side) -> bool:
    """Whether the figures on the left are only numbers within entries, such as ages, bins or scores."""
    bare = [at for at, piece in left.figures.items() if _BARE.fullmatch(piece.words[-1].text)]
    if sum(not _first_text(left.rows[at]) for at in bare) >= _MOSTLY * len(left.figures):
        return left.width < _EVEN * right.width  # All that is worded on the left is short headings.
    if sum(at in right.figures for at in bare) < _MOSTLY * len(left.figures):
        return False
    are_few = len(left.figures) < sum(bool(left.rows[at]) for at in right.figures) / 2
    if left.sets_figures_apart:
        return min(left.reach, right.reach) < (_SAME_WIDTH if are_few else _EVEN) * max(left.reach, right.reach)
    return right.sets_figures_apart or are_few


def _are_separate_texts(left: _Side, right: _Side, height: float) -> bool:
    """Whether two sides that do not both have prices are two columns of text, by their widths and their rows."""
    if left.numbered == right.numbered == 1 and not (left.has_figures or right.has_figures):
        return True
    fewer = min(len(left.texts), len(right.texts))
    if fewer < _FEW or (right.has_figures and _are_level(left, right, height)):
        return False
    alone = min(left.rows.count([]), right.rows.count([])) / fewer
    if min(left.width, right.width) < _EVEN * max(left.width, right.width):
        return left.has_figures and alone >= _MOSTLY
    is_unpriced = not right.has_figures and len(left.figures) < _OWN_FIGURES * len(left.texts)
    if is_unpriced and all(len(row) <= 1 for row in (*left.rows, *right.rows)):
        return True
    return alone >= _OUT_OF_STEP


def _are_level(left: _Side, right: _Side, height: float) -> bool:
    """Whether the figures on the right stand beside rows on the left, or midway between two, as a table's do."""
    bases = [baseline(row[0]) for row in left.filled]
    bases += [(one + other) / 2 for one, other in pairwise(bases) if other - one < _WRAPPED * height]
    beside = sum(
        bool(left.rows[at] and abs(baseline(left.rows[at][0]) - baseline(piece)) < 2 * IN_LINE * height)
        or any(abs(base - baseline(piece)) < IN_LINE * height for base in bases)
        for at, piece in right.figures.items()
    )
    return beside >= _MOSTLY * len(right.figures)


def _first_text(row: Row) -> Piece | None:
    return next((piece for piece in row if piece.is_text), None)


def _first_figure(row: Row) -> Piece:
    words_at = next((at for at, piece in enumerate(row) if piece.is_text), 0)
    return next(piece for piece in row[words_at:] if piece.has_figure)
