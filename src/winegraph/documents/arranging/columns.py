"""Cutting a page into its columns of text, and leaving the columns of a table together."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, compress, count, groupby, islice, pairwise, zip_longest
from typing import NamedTuple

from winegraph.documents.arranging.pieces import Piece, Row, baseline, ends_in_phrase, last_figure, level
from winegraph.documents.arranging.sides import FEWEST_TEXTS, IN_LINE, worth_of_cut
from winegraph.documents.lines import Style

# Distances are in heights of the type.
_NARROWEST = 4.0  # column
_NUMBERING = 5.0  # from a line's number to its words, at most
_OVERRUN, _OVERRUN_SHARE = 2.0, 0.15  # how far a piece may reach over a gutter, and what share of its width
_NEXT_LINE = 2.5  # from one baseline of an entry to the next, at most
_INDENT = 1.5
_TITLE = 1.2

_FEW = 3  # rows
_FULL_WIDTH = 0.75  # of the page or column, that what a title heads must fill
_MOST_CUTS = 20


class _Cut(NamedTuple):
    worth: float
    first: int
    end: int
    x: float


def columns(rows: list[Row], height: float, cuts: int = _MOST_CUTS) -> list[list[Row]]:
    """Cut a page into columns: first under each title that spans its width, then at the gutters."""
    titles = _wide_titles(rows, height)
    found: list[list[Row]] = []
    was_whole = False
    for start, stop in pairwise(sorted({0, *titles, *(at + 1 for at in titles), len(rows)})):
        parts = _cut(rows[start:stop], height, cuts)
        if was_whole and len(parts) == 1:
            found[-1] += parts[0]
        else:
            found += parts
        was_whole = len(parts) == 1
    return found


def _wide_titles(rows: list[Row], height: float) -> list[int]:
    """The positions of the titles that span the page. Their style stands out, and nothing is ever beside them."""
    looks: dict[tuple[Style, bool], list[int]] = defaultdict(list)
    for at, row in enumerate(rows):
        for piece in row:
            if piece.apart and not piece.has_figure:
                looks[piece.words[0].style, piece.text.isupper()].append(at)
    start = min(row[0].left for row in rows)
    ends = list(accumulate((row[-1].right for row in reversed(rows)), max))[::-1]  # of each row and those below
    titles = []
    for (style, capitals), ats in looks.items():
        first = rows[ats[0]][0]
        stands_out = style.bold or capitals or first.bottom - first.top > _TITLE * height
        is_alone = stands_out and all(_stands_alone(rows, at, height) for at in ats)
        if is_alone and _misalignment([rows[at][0] for at in ats], start, ends[0]) < _INDENT * height:
            titles += ats
    # One in the longer of two columns, below the end of the other, heads only that.
    return [at for at in titles if ends[at] - start > _FULL_WIDTH * (ends[0] - start)]


def _misalignment(titles: list[Piece], start: float, end: float) -> float:
    """How far some titles are from all starting or being centred at one place, or at the page's start or middle."""
    lefts, middles = [title.left for title in titles], [(title.left + title.right) / 2 for title in titles]
    from_usual = (min(left - start, abs(x - (start + end) / 2)) for left, x in zip(lefts, middles, strict=True))
    return min(max(lefts) - min(lefts), max(middles) - min(middles), max(from_usual))


def _stands_alone(rows: list[Row], at: int, height: float) -> bool:
    title, *beside = rows[at]
    is_clear_above = not at or max(piece.bottom for piece in rows[at - 1]) < title.top - height / 2
    is_clear_below = at + 1 == len(rows) or min(piece.top for piece in rows[at + 1]) >= title.bottom
    return not beside and is_clear_above and is_clear_below


def _cut(rows: list[Row], height: float, cuts: int) -> list[list[Row]]:
    """The rows, cut at the best gutter that parts two texts, and each part cut again."""
    if not (cut := cuts and len(rows) >= FEWEST_TEXTS and _best_cut(rows, height)):
        return [rows]
    left, right = _parted(rows[cut.first : cut.end], cut.x)
    end = _own_rows(left, right, rows[cut.end :], height)
    parts = [rows[: cut.first]]
    for start, stop in pairwise([0, *(at for at in range(end) if _restarts_both(at, left, right, height)), end]):
        parts += [level(piece for row in side[start:stop] for piece in row) for side in (left, right)]
    parts.append(rows[cut.first + end :])
    return [column for part in parts if part for column in columns(part, height, cuts - 1)]


def _best_cut(rows: list[Row], height: float) -> _Cut | None:
    """The best gutter to cut at. A cut is worth at most its number of rows, so the longest are tried first."""
    best = None
    gutters = [(run, x) for x in _starts(rows, height) for run in _runs([_is_clear(row, x, height) for row in rows])]
    for gutter, x in sorted(gutters, key=lambda each: (-len(each[0]), -each[1])):
        if best and len(gutter) <= best.worth:
            break
        left, right = _parted(rows[gutter.start : gutter.stop], x)
        for run in _runs(_unbridged(left, right, x, height)):
            worth = worth_of_cut(left[run.start : run.stop], right[run.start : run.stop], height)
            if worth > (best.worth if best else 0):
                best = _Cut(worth, gutter.start + run.start, gutter.start + run.stop, x)
    return best


def _starts(rows: list[Row], height: float) -> list[float]:
    """Where a column may start: at words that are set apart, or at a number just before words."""
    margin = min((piece.left for row in rows for piece in row if piece.is_text), default=0) + _NARROWEST * height
    starts: dict[tuple[float, bool], float] = {}
    for row in rows:
        words_at = None
        for at in range(len(row) - 1, -1, -1):
            piece = row[at]
            if piece.left < margin:
                break
            words_at = piece.left if piece.is_text else words_at
            is_apart = piece.apart or not row[at - 1].is_text
            if is_apart and words_at is not None and words_at - piece.right < _NUMBERING * height:
                place = piece.left // height, piece.is_text
                starts[place] = min(piece.left, starts.get(place, piece.left))
    return list(starts.values())


def _is_clear(row: Row, x: float, height: float) -> bool:
    for piece in row:
        if piece.left < x < piece.right:
            allowed = min(_OVERRUN * height, _OVERRUN_SHARE * piece.width)
            return min(x - piece.left, piece.right - x) <= allowed
    return True


def _runs(marks: list[bool]) -> Iterator[range]:
    """Each run of rows that are marked, if it is long enough to hold two texts."""
    start = 0
    for is_marked, run in groupby(marks):
        stop = start + len(list(run))
        if is_marked and stop - start >= FEWEST_TEXTS:
            yield range(start, stop)
        start = stop


def _parted(rows: list[Row], x: float) -> tuple[list[Row], list[Row]]:
    left = [[piece for piece in row if piece.left + piece.right < 2 * x] for row in rows]
    return left, [row[len(part) :] for row, part in zip(rows, left, strict=True)]


def _unbridged(left: list[Row], right: list[Row], x: float, height: float) -> list[bool]:
    """Whether each row may be cut at `x`. It may not if that parts an entry's name from its figure."""
    free = [
        not (one and other and _are_one_phrase(one, other[0], x, height))
        for one, other in zip(left, right, strict=True)
    ]
    filled = [at for at, row in enumerate(right) if row]
    owned = None  # the baseline of the last row on the right that is of an entry there
    for at, after in zip_longest(filled, filled[1:]):
        base = baseline(right[at][0])
        follows = owned is not None and base - owned < _NEXT_LINE * height
        leads = after is not None and right[after][0].is_text and baseline(right[after][0]) - base < _INDENT * height
        if any(piece.is_text for piece in right[at]) or follows or leads:
            owned = base
        elif last_figure(right[at]):
            free[at] = False
    for run in _table_rows(left, right, x, height):
        free[run.start : run.stop] = [False] * len(run)
    return free


def _table_rows(left: list[Row], right: list[Row], x: float, height: float) -> Iterator[range]:
    """Each run of a table's rows, in which all the figures are on the right, and each has words to its left.

    If the left has figures beside the right elsewhere, rows that start again at `x` are a column's all the same.
    """
    has_figure = [bool(last_figure(row)) for row in left]
    beside = sum(
        any(right[max(at - _FEW, 0) : at + 1]) and any(right[at : at + _FEW + 1])
        for at in compress(count(), has_figure)
    )
    for run in _runs([not each for each in has_figure]):
        figured = [at for at in run if last_figure(right[at]) and any(piece.is_text for piece in right[at])]
        firsts = [right[at][0] for at in figured]
        starts_again = any(first.left <= x + _INDENT * height and not first.is_number for first in firsts)
        if len(figured) >= _FEW and all(left[at] for at in figured) and not (beside > 1 and starts_again):
            yield range(figured[0], figured[-1] + 1)


def _are_one_phrase(row: Row, after: Piece, x: float, height: float) -> bool:
    """Whether the end of a row and the piece after it are one phrase, which has a figure near `x` by chance."""
    return not after.apart and abs(after.left - x) > IN_LINE * height and ends_in_phrase(row)


def _own_rows(left: list[Row], right: list[Row], after: list[Row], height: float) -> int:
    """How many rows two columns have, without the heading of what comes `after` them."""
    last = max(at for at, row in enumerate(left) if right[at] or last_figure(row))
    if not after or last == len(left) - 1:
        return len(left)
    tail = [left[last] or right[last], *left[last + 1 :], after[0]]
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(tail)]
    return len(left) if gaps[-1] > _NEXT_LINE * height else last + 1 + gaps.index(max(gaps))


def _restarts_both(at: int, left: list[Row], right: list[Row], height: float) -> bool:
    """Whether a row on the left is a large title, under which both columns start again at the same level."""
    if right[at] or not left[at] or last_figure(left[at]):
        return False
    title = left[at][0]
    size = (title.bottom - title.top) / _TITLE
    if size <= height or any(row[0].bottom > title.top - height for row in right[:at] if row):
        return False
    firsts = [row[0] for side in (left, right) for row in islice(filter(None, side[at + 1 :]), 1)]
    plainer = [first.top for first in firsts if first.bottom - first.top <= size]
    return len(plainer) > 1 and max(plainer) - min(plainer) <= height / 2
