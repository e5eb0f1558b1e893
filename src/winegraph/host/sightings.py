"""From what an engine saw in a picture to boxes of text: which way up the picture is, and which figures to trust.

Every engine shares these decisions, so this module imports none.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from winegraph.host import UNREAD, Box

ONLY_FIGURES = re.compile(r"\W*\d[\d\W]*")
"""The text of a box that an engine must read a second time."""

_LEGIBLE = 0.8  # With less, the picture may be upside down.
_TALL = 1.5  # A box so much higher than wide, as a single digit's is, was first read on its side.


class Sighting(NamedTuple):
    """A run of text as an engine read it."""

    text: str
    corners: Sequence[float]
    """Eight numbers: the x and y of each corner, clockwise from the top left."""
    confidence: float
    again: str | None = None
    """A second reading, stretched wider and never turned. Only a box of figures needs one."""
    again_confidence: float = 0.0

    @property
    def box(self) -> Box:
        """With the first reading."""
        return Box(self.text, tuple(map(complex, self.corners[::2], self.corners[1::2])), self.confidence)


def upright_boxes(look: Callable[[int], Sequence[Sighting]]) -> list[Box]:
    """The boxes of text in a picture, whichever way up it is.

    `look(turn)` reads the picture turned anticlockwise by 0, 90, -90 or 180 degrees. It is called once or twice.
    """
    seen = look(0)
    is_sideways = sum(each.box.height for each in seen) > sum(abs(each.box.along) for each in seen)
    if is_sideways:
        # The recogniser turns a tall box to the left, so its success tells which way the page lies.
        seen = look(90 if _legibility(seen) >= _LEGIBLE else -90)
    elif seen and _legibility(seen) < _LEGIBLE:
        seen = max(seen, look(180), key=_legibility)
    return [_settled(each) for each in seen]


def _legibility(seen: Sequence[Sighting]) -> float:
    """The mean confidence of their characters."""
    return sum(each.confidence * len(each.text) for each in seen) / max(sum(len(each.text) for each in seen), 1)


def _settled(sighting: Sighting) -> Box:
    """The recogniser may be sure that 66 is 6. So figures are unread if their two readings differ."""
    box = sighting.box
    if sighting.again is None or not ONLY_FIGURES.fullmatch(box.text):
        return box
    again = Box(sighting.again, box.corners, sighting.again_confidence)
    if box.height >= _TALL * abs(box.along):
        return again
    if re.findall(r"\d", again.text) == re.findall(r"\d", box.text):
        return max(box, again, key=lambda each: each.confidence)
    return box._replace(text=UNREAD) if again.confidence >= _LEGIBLE else box
