"""Headings that stand beside what they head, in a margin: each becomes a row above it."""

import re
from itertools import pairwise
from statistics import median

from winegraph.documents.arranging.pieces import Piece, Row, baseline, last_figure
from winegraph.documents.lines import Word

# Distances are in heights of the type.
_WRAPPED = 1.9  # between the baselines of one heading
_LEVEL = 0.05
_TALL = 1.5
_SLACK = 0.3
_TOP = 2.0  # the gap that the top of a column counts as
_FEW = 3  # rows
_SMALLER = 0.75

_WORDING = re.compile(r"\D*[^\W\d_]{3}\D*")


def with_margin_lifted(rows: list[Row], height: float) -> list[Row]:
    """Make each heading in the margin a row of its own. The margin lies left of where most priced rows start."""
    starts = [row[0].left for row in rows if last_figure(row) and any(piece.is_text for piece in row)]
    if len(starts) < _FEW:
        return rows
    edge = median(starts) - _SLACK * height
    in_margin = [row[0].right < edge and bool(_WORDING.fullmatch(row[0].text)) for row in rows]
    if not any(in_margin) or sum(row[0].left < edge < row[0].right for row in rows if last_figure(row)) >= _FEW:
        return rows
    lifted: list[Row] = []
    place, last = 0, None
    for row, is_in_margin in zip(rows, in_margin, strict=True):
        heading, *rest = row
        if not (is_in_margin and (not rest or _heads(heading, rest, edge))):
            lifted.append(row)
            continue
        place, last = place + 1 if last and _goes_on(last, heading, rest) else len(lifted), heading
        lifted.insert(place, [heading])
        lifted += [rest] if rest else []
    return lifted


def _goes_on(above: Piece, heading: Piece, rest: Row) -> bool:
    """Whether a line in the margin is more of the heading above, and not that of the entry which it is level with."""
    height = above.bottom - above.top
    is_level = bool(last_figure(rest)) and abs(baseline(rest[0]) - baseline(heading)) < _LEVEL * height
    return baseline(heading) - baseline(above) < _WRAPPED * height and not (is_level and above.text[-1].isalpha())


def _heads(heading: Piece, rest: Row, edge: float) -> bool:
    """Whether some words are a heading, and neither the name of the entry beside them nor a small tag."""
    name = next((piece for piece in rest if piece.is_text), None)
    if not name or rest[0].left < edge:
        return False
    own, other = heading.words[0].style, name.words[0].style
    differs = own != other or heading.text.isupper() != name.text.isupper()
    return not last_figure(rest) or (differs and own.size >= _SMALLER * other.size)


def is_on_its_side(word: Word) -> bool:
    """Whether a word runs up or down the page, so that its box is as wide as its type is high."""
    height = word.bottom - word.top
    return len(word.text) >= _FEW and height > _TALL * max(word.right - word.left, word.style.size)


def add_turned(heading: Piece, columns: list[list[Row]], height: float) -> None:
    """Put a heading that is on its side into the nearest column, after the widest gap above it."""

    def distance(column: list[Row]) -> float:
        across = min(row[0].left for row in column) - heading.right
        down = max(column[0][0].top - heading.bottom, heading.top - column[-1][0].bottom, 0)
        return abs(across) + down

    column = min(columns, key=distance)
    gaps = [_TOP * height, *(below[0].top - above[0].bottom for above, below in pairwise(column))]
    middle = (heading.top + heading.bottom) / 2
    taken = max((at + 2 for at, row in enumerate(column) if row[0].left == heading.left), default=0)
    places = [at for at in range(taken, len(column)) if column[at][0].top < middle] or [min(taken, len(column) - 1)]
    place = max(places, key=lambda at: (round(gaps[at] / (_SLACK * height)), -abs(column[at][0].top - heading.top)))
    heading.bottom = column[place][0].top
    heading.top = heading.bottom - heading.words[0].style.size
    heading.words = [word._replace(top=heading.top, bottom=heading.bottom) for word in heading.words]
    column.insert(place, [heading])
