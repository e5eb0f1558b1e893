"""From scattered words to rows of pieces: runs of words that no gutter can pass through."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TypeVar

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Word

# Distances are in heights of the type.
_APART = 0.65  # wider than any space between words
_SAME_ROW = 0.45  # between baselines
_DESCENT = 0.2
_OVERLAP = 0.3  # that words side by side may have
_UPWARDS = 0.2  # how much nearer the row below must be, to get what stands between two rows
_FULL_LINE = 10.0  # the shortest that may reach the next column
_EDGES = 20  # how many places within a height are told apart
_FEWEST_ALIGNED = 3
_FEWEST_DOTS = 3
_LETTERS_A_DIGIT = 2

_LEADER = re.compile(r"(?:[.·_…] ?){4,}|…{2,}|-{4,}")
_DOTS = frozenset([*".·_…•", "..", "..."])
_LETTERS = re.compile(r"[^\W\d_]{4}|[^\W\d_]{2,}[ -][^\W\d_]{2}")
_LEFT, _WIDTH = attrgetter("left"), attrgetter("width")
_DIGIT = re.compile(r"\d")
_NO_AMOUNT = re.compile(r"['‘’~#]\d+\W?$|\d['’]$|^\d{1,3}\.$|^0[.,]\d+$")  # as in '19, #4, 12. and 0.75


class Piece:
    """Words that follow one another closely. A figure ends a piece, since another column may start right after it."""

    def __init__(self, words: list[Word], apart: bool, has_figure: bool, figures: Figures) -> None:
        self.words, self.apart, self.has_figure = words, apart, has_figure
        self.left, self.top, self.right, self.bottom = words[0].left, words[0].top, words[-1].right, words[0].bottom
        self.width = self.right - self.left
        self.text = text = " ".join([word.text for word in words])
        letters = _LETTERS.search(text)
        self.is_text = letters is not None and (
            not _DIGIT.search(text, 0, letters.start())
            or sum(map(str.isalpha, text)) > _LETTERS_A_DIGIT * figures.digits(text)
        )
        """Whether it is more than figures with their units."""
        self.is_number = has_figure and not self.is_text


Row = list[Piece]
_Placed = TypeVar("_Placed", Word, Piece)


def rows_of_words(words: Iterable[Word], height: float, figures: Figures) -> list[Row]:
    """Group a page's words into rows of pieces, from the top down. `height` is that of most words."""
    rows = [_without_dots(row) for row in level(_without_leaders(words))]
    starts = Counter(
        round(_EDGES * word.left / height)
        for row in rows
        for at, word in enumerate(row)
        if not at or word.left - row[at - 1].right >= _APART * height
    )
    edges = {place for place, count in starts.items() if count >= _FEWEST_ALIGNED}
    return [list(_pieces(row, edges, height, figures)) for row in rows if row]


def level(things: Iterable[_Placed]) -> list[list[_Placed]]:
    """Group words or pieces into rows by their baselines, from the top down and from left to right."""
    rows: list[list[_Placed]] = []
    first_base = first_height = 0.0
    for base, thing in sorted([(baseline(thing), thing) for thing in things], key=itemgetter(0)):
        height = thing.bottom - thing.top
        if rows and (base == first_base or base - first_base <= _SAME_ROW * min(height, first_height)):
            rows[-1].append(thing)
        else:
            rows.append([thing])
            first_base, first_height = base, height
    return [sorted(row, key=_LEFT) for row in rows]


def baseline(thing: Word | Piece) -> float:
    return thing.bottom - _DESCENT * (thing.bottom - thing.top)


def with_near_rows_joined(rows: list[Row]) -> list[Row]:
    """Join what is set a little above or below a row of one column, or between two, to the row that has room."""
    done: list[Row] = []
    for at, row in enumerate(rows):
        above = _distance(done[-1], row) if done else None
        below = _distance(row, rows[at + 1]) if above is not None and at + 1 < len(rows) else None
        if above is None or (below is not None and below + _UPWARDS < above):
            done.append(row)
        else:
            done[-1] = sorted(done[-1] + row, key=_LEFT)
    return done


def last_figure(row: Row) -> Piece | None:
    """The piece whose figure ends the row, but for any marks after it."""
    for piece in reversed(row):
        if piece.has_figure or piece.is_text:
            return piece if piece.has_figure else None
    return None


def ends_in_phrase(row: Row) -> bool:
    """Whether a row ends in its words, and not in figures that are set apart, after which a gutter may be tight."""
    return next((piece.is_text for piece in reversed(row) if piece.is_text or piece.apart), False)


def _distance(above: Row, below: Row) -> float | None:
    """From middle to middle of two rows, or None if they cannot be one: they are not abreast, or would collide."""
    one, other = max(above, key=_WIDTH), max(below, key=_WIDTH)
    if other.top >= one.bottom:
        return None
    height = min(one.bottom - one.top, other.bottom - other.top)
    uppers, lowers = ([word for piece in row for word in piece.words] for row in (above, below))
    if any(collide(upper, lower, _OVERLAP * height) for upper in uppers for lower in lowers):
        return None
    return abs(other.top + other.bottom - one.top - one.bottom) / 2 / height


def collide(one: Word, other: Word, allowed: float) -> bool:
    """Whether two words share more of the page's width than is `allowed`."""
    return min(one.right, other.right) - max(one.left, other.left) > allowed


def _without_leaders(words: Iterable[Word]) -> Iterator[Word]:
    """The words without rows of dots, which only lead the eye to a price."""
    for word in words:
        if not _LEADER.search(word.text):
            yield word
            continue
        edges = [0, *(edge for found in _LEADER.finditer(word.text) for edge in found.span()), len(word.text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if text := word.text[start:end].strip(" ."):
                yield word.part(start, end)._replace(text=text)


def _without_dots(row: list[Word]) -> list[Word]:
    """A row without any run of dots that came as separate words."""
    if _DOTS.isdisjoint([word.text for word in row]):
        return row
    runs = [(are_dots, list(run)) for are_dots, run in groupby(row, key=lambda word: word.text in _DOTS)]
    return [word for are_dots, run in runs if not are_dots or len(run) < _FEWEST_DOTS for word in run]


def _pieces(row: Sequence[Word], edges: set[int], height: float, figures: Figures) -> Iterator[Piece]:
    """Cut a row at its gaps, after its figures, and where a word starts just where many other lines do."""
    words: list[Word] = []
    apart, has_figure = True, False
    for word in row:
        is_sign = has_figure and len(word.text) == 1 and not word.text.isalnum()
        if words:
            is_apart = word.left - words[-1].right >= _APART * (word.bottom - word.top)
            is_long = word.left - words[0].left > _FULL_LINE * height
            if is_apart or (has_figure and not is_sign) or (is_long and round(_EDGES * word.left / height) in edges):
                yield Piece(words, apart, has_figure, figures)
                words, apart, is_sign = [], is_apart, False
        words.append(word)
        has_figure = is_sign or bool(
            _DIGIT.search(word.text) and figures.ends(word.text) and not _NO_AMOUNT.search(word.text)
        )
    yield Piece(words, apart, has_figure, figures)
