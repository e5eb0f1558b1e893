"""From words scattered over pages to lines in reading order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from statistics import median

from winegraph.documents.arranging.columns import columns
from winegraph.documents.arranging.margins import add_turned, is_on_its_side, with_margin_lifted
from winegraph.documents.arranging.pieces import (
    Piece,
    Row,
    baseline,
    collide,
    last_figure,
    rows_of_words,
    with_near_rows_joined,
)
from winegraph.documents.figures import ANY_NUMBER, Figures
from winegraph.documents.lines import Cell, Line, Span, Word, outline_over

# Distances are in heights of the type.
_CELL_GAP, _FIGURE_GAP = 1.0, 0.5
_TOUCHING = 0.25
_RAISED = 0.15
_SMALL = 0.8
_OVERPRINTED = 0.4  # the share of its width that a figure has in common with another that hides it
_SHORTEST_NAME = 10  # letters
_MIXED = 0.7  # the confidence of a line that may hold the text of two entries

_FIGURE = re.compile(r"\W?\d[\d.,]*(?:\w\w|\W)?")
_CENTS = re.compile(r"\d[059]")
_REFERENCES = re.compile(r"\d\d?(?:,\d\d?)*,?")


def arranged(pages: Iterable[Sequence[Word]], figures: Figures = ANY_NUMBER) -> list[Line]:
    """The lines of all the pages, column by column. Each page's words may come in any order."""
    lines: list[Line] = []
    blocks = count(1)
    for page, words in enumerate(pages, 1):
        for column in _columns_of([word for word in words if word.bottom > word.top and word.text.strip()], figures):
            block = next(blocks)
            for row in column:
                lines.append(_line(row, len(lines) + 1, page, block))
    return lines


def _columns_of(words: list[Word], figures: Figures) -> list[list[Row]]:
    turned = [word for word in words if is_on_its_side(word)]
    upright = [word for word in words if not is_on_its_side(word)] if turned else words
    height = median([word.bottom - word.top for word in upright] or [0])
    if not (rows := rows_of_words(upright, height, figures)):
        return [[[Piece([word], True, False, figures)]] for word in turned]
    found = [with_margin_lifted(with_near_rows_joined(column), height) for column in columns(rows, height)]
    for word in sorted(turned, key=lambda word: word.top):
        add_turned(Piece([word], True, False, figures), found, height)
    return found


def _line(row: Row, number: int, page: int, block: int) -> Line:
    words = sorted([word for piece in row for word in piece.words], key=lambda word: word.left)
    _, _, tops, _, bottoms, _, confidences, _ = zip(*words, strict=True)
    confidence = min(*confidences, _MIXED if _is_mixed(row) else 1.0)
    outline = outline_over(words[0].outline, words[-1].outline)
    return Line(number, tuple(_cells(words)), page, min(tops), max(bottoms), block, confidence, outline)


def _is_mixed(row: Row) -> bool:
    """Whether a row has a name and a figure and then another of each, or a figure that is printed over another."""
    has_name = has_entry = False
    for piece, after in pairwise(row):
        has_name = has_name or _is_name(piece)
        has_entry = has_entry or (has_name and piece.is_number and piece.apart)
        if has_entry and _is_name(after) and last_figure(row):
            return True
        if after.left < piece.right and piece.has_figure and after.has_figure:
            figure = piece.words[-1]
            if collide(figure, after.words[-1], _OVERPRINTED * (figure.right - figure.left)):
                return True
    return False


def _is_name(piece: Piece) -> bool:
    return piece.is_text and sum(map(str.isalpha, piece.text)) >= _SHORTEST_NAME


def _cells(words: list[Word]) -> Iterator[Cell]:
    spans: list[Span] = []
    first = words[0]
    text = first.text
    for before, word in pairwise(words):
        height = max(before.bottom - before.top, word.bottom - word.top)
        gap = (word.left - before.right) / height
        ends_cell = gap >= _CELL_GAP or (gap >= _FIGURE_GAP and not spans and _is_own_cell(text, before, word))
        if not ends_cell and word.style == first.style:
            text += f" {word.text}"
        elif not ends_cell and (small := _as_small_figure(before, word)):
            text += small
        else:
            spans.append(Span(text, first.style, first.left, before.right))
            first, text = word, word.text if ends_cell else f" {word.text}"
            if ends_cell:
                yield Cell(tuple(spans))
                spans = []
    yield Cell((*spans, Span(text, first.style, first.left, words[-1].right)))


def _is_own_cell(text: str, last: Word, after: Word) -> bool:
    """Whether a text is one figure, which is followed by another or by a change of style. It then needs less room."""
    return bool(_FIGURE.fullmatch(text) and (_FIGURE.fullmatch(after.text) or after.style != last.style))


def _as_small_figure(before: Word, word: Word) -> str:
    """Small digits right after a number are its cents. Other raised ones refer to a note, and are put in brackets."""
    height = before.bottom - before.top
    if word.style.size > _SMALL * before.style.size or word.left - before.right > _TOUCHING * height:
        return ""
    if _CENTS.fullmatch(word.text) and re.fullmatch(r"\D?\d{1,3}[.,]?", before.text):
        return f".{word.text}" if before.text[-1].isdigit() else word.text
    is_raised = baseline(before) - baseline(word) > _RAISED * height
    return f" ({word.text})" if is_raised and word.confidence == 1 and _REFERENCES.fullmatch(word.text) else ""
