"""From the slanted boxes that OCR finds to upright words, each figure on the row that it belongs to."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from statistics import median, mode
from typing import NamedTuple

import numpy as np

from winegraph.documents.figures import Figures
from winegraph.documents.lines import Style, Word
from winegraph.documents.pictures.folds import facing_pages, scraps
from winegraph.documents.pictures.levelling import INK, Slopes, Upright
from winegraph.documents.pictures.matching import (
    Match,
    columns_of,
    currency_sign,
    is_text,
    matched,
    middle,
    numbers_rows,
    rows_beside,
)
from winegraph.documents.pictures.phrases import phrases, size_by_width
from winegraph.host import NOISE, UNREAD, Box

_TYPE = 10.0  # the usual size of a page's type, to which every picture is scaled
_SAME_SIZE = (0.82, 1.16)  # Measured sizes within these shares of the usual one are taken to be it.
_SAME_HEIGHT = (0.75, 1.25)  # The same for a short text, of which only the height is measured.
_BEST = 0.9  # the most confidence that anything read from a picture gets
_DOUBTED = 0.7  # the most for a word that may make a price wrong
_SURE_DIGIT = 0.9
_SURE_ROW, _LIKELY_ROW = 0.99, 0.5  # A figure that is less likely than the second to be on any one row is withheld.
_AT_EDGE = 0.1  # of a box's height, from the side of the picture
_MOSTLY = 0.7  # of a column's figures


class Page(NamedTuple):
    words: list[Word]
    has_scrap: bool = False
    """Whether some text was left out, for being part of a neighbouring page."""


def upright_words(boxes: Sequence[Box], figures: Figures) -> Page:
    """The words of a photo, placed as if the page had been taken flat, straight on and from a standard distance."""
    parts = [part for box in boxes for part in phrases(box) if _is_print(part)]
    if not parts:
        return Page([])
    upright = Upright.of(parts)
    extent, lines = np.hstack(upright.ends(parts)), upright.lines([box for box in boxes if box.confidence >= NOISE])
    slopes = Slopes(extent, lines)
    found = dict(zip(_words(parts, upright, slopes, figures), parts, strict=True))
    scrap = set(scraps(list(found), {word for word, box in found.items() if any(_clipped_ends(box))}, figures))
    kept = {word: box for word, box in found.items() if word not in scrap}
    middles = upright(np.array([box.middle for box in kept.values()])).tolist()

    # The figures that are sure of their rows show the slopes where no line is long enough to. They help the rest.
    places = dict(zip(kept, middles, strict=True))
    for word, (row, chance) in _matches(places, slopes, figures).items():
        if row and chance >= _SURE_ROW:
            lines.append((places[row], places[word]))
    slopes = Slopes(extent, lines)
    places = dict(zip(_words(list(kept.values()), upright, slopes, figures), middles, strict=True))

    placed = {word: _placed(word, match) for word, match in _matches(places, slopes, figures).items()}
    pages = [[placed.get(word, word) for word in page] for page in facing_pages(list(places), figures)]
    words = list(_stacked(pages))
    checked = {
        word: _without_extra_digit(_signed(word, column), column) for column in columns_of(words) for word in column
    }
    return Page([_scaled(checked.get(word, word)) for word in words], bool(scrap))


def _is_print(box: Box) -> bool:
    """An ornament is read as one unsure character. An illegible figure is kept, to be marked as unread."""
    text = box.text.strip()
    if len(text) <= 1 and not text.isdigit() and text != UNREAD:
        return bool(text) and box.confidence >= _SURE_DIGIT
    return box.confidence >= NOISE or (len(text) > 1 and text.isdigit())


def _words(boxes: Sequence[Box], upright: Upright, slopes: Slopes, figures: Figures) -> Iterator[Word]:
    """A level word for each box, measured in heights of the usual type."""
    starts, ends = map(slopes.level, upright.ends(boxes))
    for box, start, end, size in zip(boxes, starts.tolist(), ends.tolist(), _sizes(boxes, upright), strict=True):
        centre, width = (start + end) / 2, max(abs(end - start) - size * (1 / INK - 1), size / 2)
        edges = (centre.real - width / 2, centre.imag - size / 2, centre.real + width / 2, centre.imag + size / 2)
        sureness = _sureness(box, figures)
        text = figures.mended(unicodedata.normalize("NFKC", box.text).strip(), sureness)
        is_unread = text == UNREAD or text.count(UNREAD) > box.text.count(UNREAD)
        is_doubted = is_unread or (figures.ends(text) and (sureness < _SURE_DIGIT or _loses_digits(box)))
        yield Word(text, *edges, Style(size), min(box.confidence, _DOUBTED if is_doubted else _BEST), box.outline)


def _sureness(box: Box, figures: Figures) -> float:
    """The chance of the least sure digit of its figures."""
    if not box.letters:
        return box.confidence
    chances, start = [1.0], 0
    for token in box.text.split(" "):
        if figures.digits(token):
            chances += [box.letters[at].chance for at, each in enumerate(token, start) if each.isdigit()]
        start += len(token) + 1
    return min(chances)


def _clipped_ends(box: Box) -> tuple[bool, bool]:
    """Whether its start lies at a side of the picture, and whether its end does."""
    if not box.outline:
        return False, False
    first, second, third, fourth = box.outline
    inward = (second + third - first - fourth) / 2 * _AT_EDGE * box.height / max(abs(box.along), 1)
    start, end = (
        any(not (0 < (point := corner + step).real < 1 and 0 < point.imag < 1) for corner in corners)
        for corners, step in (((first, fourth), -inward), ((second, third), inward))
    )
    return start, end


def _loses_digits(box: Box) -> bool:
    """Whether the side of the picture may have cut off a part of its last figure."""
    start, end = _clipped_ends(box)
    return end or (start and " " not in box.text)


def _sizes(boxes: Sequence[Box], upright: Upright) -> list[float]:
    """The size of each box's type. Its height varies with its letters' tails, so their width counts too."""
    scales = [
        abs(end - start) / max(abs(box.along), 1) for box, start, end in zip(boxes, *upright.ends(boxes), strict=True)
    ]
    heights = [max(box.height * scale, 1e-3) for box, scale in zip(boxes, scales, strict=True)]
    widths = [size_by_width(box) * scale for box, scale in zip(boxes, scales, strict=True)]
    usual_height, usual_width = median(heights), median([width for width in widths if width] or [1])
    sizes = []
    for height, width in zip(heights, widths, strict=True):
        ratio = math.sqrt(height / usual_height * width / usual_width) if width else height / usual_height
        least, most = _SAME_SIZE if width else _SAME_HEIGHT
        sizes.append(1.0 if least < ratio < most else float(ratio))
    return sizes


def _matches(places: dict[Word, complex], slopes: Slopes, figures: Figures) -> dict[Word, Match]:
    """Each figure of a column, with its row. `places` has where each word was before it was levelled."""
    matches: dict[Word, Match] = {}
    for page in facing_pages(list(places), figures):
        texts = [word for word in page if is_text(word)]
        for column in columns_of(page):
            if (rows := rows_beside(column, texts)) and not numbers_rows(column, texts, page, figures):
                across = median(middle(row).real for row in rows)
                ends = (places[column[0]], places[column[-1]])
                error = max(slopes.error(end, complex(across, end.imag)) for end in ends)
                matches.update(zip(column, matched(column, rows, error), strict=True))
    return matches


def _stacked(pages: Sequence[Sequence[Word]]) -> Iterator[Word]:
    """The words with each page moved under the one before, so that no line runs from one into the other."""
    bottom = 0.0
    for page in pages:
        left, top = min(word.left for word in page), min(word.top for word in page) - bottom
        for word in page:
            yield word._replace(
                left=word.left - left, top=word.top - top, right=word.right - left, bottom=word.bottom - top
            )
        bottom = max(word.bottom for word in page) - top + 1


def _placed(word: Word, match: Match) -> Word:
    """Move a figure onto its row, and mark it as doubtful if it may belong to another."""
    if match.row:
        word = word._replace(top=match.row.top, bottom=match.row.bottom)
    if match.chance < _SURE_ROW:
        word = word._replace(confidence=min(word.confidence, _DOUBTED))
    return word._replace(text=UNREAD) if match.chance < _LIKELY_ROW else word


def _signed(word: Word, column: Sequence[Word]) -> Word:
    """Where a column's figures start with a currency's sign, a letter there is that sign, and a digit may be."""
    signs = [sign for each in column if (sign := currency_sign(each.text[:1]))]
    if len(signs) < _MOSTLY * len(column) or currency_sign(word.text):
        return word
    if re.match(r"[ESLFfs]\d", word.text):
        return word._replace(text=mode(signs) + word.text[1:])
    return word._replace(confidence=min(word.confidence, _DOUBTED)) if word.text[:1].isdigit() else word


def _without_extra_digit(word: Word, column: Sequence[Word]) -> Word:
    """Where a column's figures have cents, three digits after the point are two figures that have run together."""
    with_cents = sum(bool(re.search(r"\d[.,]\d\d?$", each.text)) for each in column)
    if with_cents >= len(column) / 2 and re.fullmatch(r"\W?\d+[.,]\d{3}", word.text):
        return word._replace(text=UNREAD, confidence=min(word.confidence, _DOUBTED))
    return word


def _scaled(word: Word) -> Word:
    left, top, right, bottom = (_TYPE * edge for edge in (word.left, word.top, word.right, word.bottom))
    return word._replace(left=left, top=top, right=right, bottom=bottom, style=Style(round(_TYPE * word.style.size, 1)))
