"""The pieces of print in a photo of a bottle: what each is for, and whether it is on the bottle in the middle."""

import cmath
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from winegraph.host import NOISE, Box
from winegraph.lists.label import words
from winegraph.text.tokens import tokens
from winegraph.wine.misprints import Proofreader

NAME, PROSE = "name", "prose"
# These are meanings in `bottle_words` too.
IMPORTER, AWARD, APPELLATION, ORIGIN = "importer", "award", "appellation", "origin"
BOTTLER, NOTICE = "bottler", "notice"
SMALL_PRINT = (IMPORTER, AWARD, APPELLATION, ORIGIN, BOTTLER, NOTICE)
"""A piece that has phrases of several of them is the first."""

_POSTCODE = re.compile(r"(?<![\d.,])\d{5}\W+[^\W\d]{3}|[^\W\d][ ,-]+\d{5}\b|F[ -]*\d\d ?\d{3}\b")
_SHORTEST_SENTENCE, _LONGEST_NAME = 5, 8  # words
_LONGEST_JOINT = 3  # letters of a word such as "des", which a name has in lower case too
_SAME_TYPE = 1.35  # Sizes within this ratio may be those of one paragraph.
_TALLNESS = 2  # A box is about so many times as high as its letters are wide.
_NEXT_LINE = 1.8  # A paragraph's next line starts within so many sizes of its type.
_MIDDLE = 0.2  # Print within this share of the picture's width from its centre is in the middle.


class Piece(NamedTuple):
    """A line of print, measured as if the bottle stood upright."""

    text: str
    size: float
    left: float
    right: float
    level: float
    """How far down the picture its middle is."""
    box: Box
    role: str = NAME

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def off_centre(self) -> float | None:
        """As a share of the picture's width, whichever way up that lies. None if the picture's edges are unknown."""
        outline = self.box.outline
        if not outline or not (along := outline[1] - outline[0]):
            return None
        return abs(((sum(outline) / len(outline) - complex(0.5, 0.5)) / along).real * abs(along))

    def is_over(self, other: "Piece") -> bool:
        """Whether the other is the line just below it."""
        is_near = 0 < other.level - self.level <= _NEXT_LINE * max(self.size, other.size)
        return is_near and self.left < other.right and other.left < self.right

    def is_as_large(self, other: "Piece") -> bool:
        return self.size * _SAME_TYPE >= other.size

    def is_like(self, other: "Piece") -> bool:
        return self.is_as_large(other) and other.is_as_large(self)


def pieces_of(boxes: Sequence[Box], proofreader: Proofreader) -> list[Piece]:
    """A label's lines from the top down, each with its role. OCR's slips are mended in all but prose."""
    pieces: list[Piece] = []
    for piece in _joined(_upright([box for box in boxes if box.confidence >= NOISE and box.text.strip()])):
        text = piece.text if is_sentence(piece.text) else proofreader.mended(piece.text)
        piece = piece._replace(text=text, role=_role(text))
        above = next((each for each in reversed(pieces) if each.is_over(piece)), None)
        pieces.append(piece._replace(role=above.role) if above and _runs_on(above, piece) else piece)
    return pieces


def in_the_middle(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces on the bottle that was meant: the one with the most print, near the picture's centre."""

    def across(axis: Piece) -> list[Piece]:
        return [each for each in pieces if each.left <= axis.middle <= each.right]

    def weight(column: list[Piece]) -> float:
        return sum((each.right - each.left) * (1 - min(2 * (each.off_centre or 0), 1)) ** 2 for each in column)

    if not (column := max(map(across, pieces), key=weight, default=[])):
        return []
    left, right = min(each.left for each in column), max(each.right for each in column)
    return [
        each
        for each in pieces
        if left <= each.middle <= right or (each.off_centre is not None and each.off_centre < _MIDDLE)
    ]


def _upright(boxes: Sequence[Box]) -> Iterator[Piece]:
    """A piece for each box. Curved print has a tall box, so the width of its letters counts in its size too."""
    turn = cmath.rect(1, -cmath.phase(sum(box.along for box in boxes)))
    for box in boxes:
        text, middle, length = normalize("NFKC", box.text).strip(), box.middle * turn, max(abs(box.along), 1)
        size = math.sqrt(box.height * min(_TALLNESS * length / len(text), box.height))
        yield Piece(text, size, middle.real - length / 2, middle.real + length / 2, middle.imag, box)


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces from the top down, with those that OCR found apart on one line as one."""
    lines: list[Piece] = []
    for piece in sorted(pieces, key=lambda each: each.left):
        for at, line in enumerate(lines):
            is_next = abs(piece.left - line.right) < line.size and abs(piece.level - line.level) < line.size / 2
            if is_next and piece.is_like(line):
                lines[at] = line._replace(text=f"{line.text} {piece.text}", right=piece.right)
                break
        else:
            lines.append(piece)
    return sorted(lines, key=lambda each: each.level)


def is_sentence(text: str) -> bool:
    written = [each for each in text.split() if each[0].isalpha()]
    small = sum(each.islower() and len(each) > _LONGEST_JOINT for each in written)
    return len(written) >= _SHORTEST_SENTENCE and small > 1 and not words.starts_with(text, *SMALL_PRINT)


def _role(text: str) -> str:
    if is_sentence(text):
        return IMPORTER if words.found(text, IMPORTER) else BOTTLER if _POSTCODE.search(text) else PROSE
    role = next((role for role in SMALL_PRINT if words.found(text, role)), NAME)
    if role not in (IMPORTER, APPELLATION) and (_POSTCODE.search(text) or words.found(text, "firm")):
        return BOTTLER
    is_long = len({each.start for each in tokens(text) if each.kind == "word"}) > _LONGEST_NAME
    return PROSE if role == NAME and (is_long or words.found(text, "food")) else role


def _runs_on(above: Piece, piece: Piece) -> bool:
    """Whether a line with no mark of its own belongs to the address, the medal or the paragraph over it."""
    if piece.role != NAME or not above.is_as_large(piece):
        return False
    if above.role == PROSE or (above.role == NOTICE and len(above.text.split()) >= _SHORTEST_SENTENCE):
        is_ended = above.text.endswith((".", "!"))
        return piece.text[0].islower() or piece.text.endswith(".") or (not is_ended and piece.is_like(above))
    is_linked = words.ends_with(above.text, "link") or words.starts_with(piece.text, "link") or "," in piece.text
    return above.role in (IMPORTER, AWARD) or (above.role == BOTTLER and is_linked)
