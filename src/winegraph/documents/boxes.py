"""From the slanted boxes that OCR finds to upright words, without the figures that it may have misread."""

import cmath
import math
import re
import unicodedata
from collections.abc import Sequence
from statistics import median

import numpy as np

from winegraph.documents.lines import Style, Word
from winegraph.host import UNREAD, Box

_TYPE = 10.0  # the usual size of a page's type, to which every picture is scaled
_INK = 0.75  # the share of a box's height that the type fills
_LONG = 4.0  # A box that is so many times as long as it is high shows the slant of its line.
_FEWEST_FOR_PERSPECTIVE = 6
_SAME_SIZE = 1.25  # Measured sizes within this ratio of the usual one are taken to be it.
_FEWEST_MEASURED = 5  # characters, whose width then tells the size of their type
_NOISE, _SURE_FIGURE = 0.5, 0.85
_BEST = 0.9  # the most confidence that anything read from a picture gets
# In sizes of the type.
_NARROW, _SMALL, _CAPITAL = 0.28, 0.52, 0.68

_YEAR = r"(?:19|20)\d\d"
_MENDS = [
    (re.compile(r"^\.+ ?|(?<=\d)\.$|(?<!\.)\.{2,3}(?!\.)"), " "),  # What is left of a row of dots.
    (re.compile(r"\b2[Oo]([012]\d)\b"), r"20\1"),
    (re.compile(rf"(?<=[^\W\d_]{{2}})(?={_YEAR}\b)|(?<=\b{_YEAR})(?=[^\W\d_]{{3}})"), " "),
    (re.compile(rf"(?<=[^\W\d] )({_YEAR})\.\d{{2,3}}(?:[.,]\d\d)?$"), rf"\1 {UNREAD}"),
    (re.compile(r"(?<=[a-zé]{3})(?=[£€$]?\d+(?:[.,]\d\d?)?€?$)"), " "),
    (re.compile(rf"\b({_YEAR})\d{{2,3}}(?:[.,]\d\d)?\b"), rf"\1 {UNREAD}"),  # A vintage and a price run together.
    (re.compile(r"[£€$]?\d+[.,]\d{3,5}[.,]\d\d?\b(?<!\d[.,]\d{3}[.,]\d\d)"), UNREAD),  # Two prices do.
    (re.compile(r"(?<![\w.,])[£€$]?(?:\d+[.,]?[OoISB][\dOo]*|[OIl]\d+|\d+l\d+)(?:[.,][\dOo]{1,2})?(?![\w.,])"), UNREAD),
]
_ONLY_FIGURES = re.compile(r"\W*\d[\d\W]*")
_LAST_FIGURE = re.compile(rf"(?<!\S)(?!{_YEAR}$)[£€$]?\d[\d.,/]*\W?$")


def upright_words(boxes: Sequence[Box]) -> list[Word]:
    """As if the page had been photographed straight on, and from the same distance as any other."""
    boxes = [box for box in boxes if box.confidence >= _NOISE and box.text.strip()]
    if not boxes:
        return []
    scale = _TYPE / (_INK * median(box.height for box in boxes))
    words = []
    for box, middle, size in zip(boxes, _straightened(boxes), _sizes(boxes), strict=True):
        height = _INK * box.height * scale
        width = max((abs(box.along) - (1 - _INK) * box.height) * scale, 1)
        x, y = middle.real * scale, middle.imag * scale
        edges = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        words.append(Word(_mended(box), *edges, Style(size), min(box.confidence, _BEST)))
    return words


def _straightened(boxes: Sequence[Box]) -> list[complex]:
    """Their middles, with the lines made level. Seen from one side, the lines' slope changes down the page."""
    long = [box for box in boxes if abs(box.along) >= _LONG * box.height]
    if not long:
        return [box.middle for box in boxes]
    turn = cmath.rect(1, -median(cmath.phase(box.along) for box in long))
    centre = sum(box.middle for box in long) / len(long)
    middles = [(box.middle - centre) * turn for box in boxes]
    downs = [((box.middle - centre) * turn).imag for box in long]
    if len(long) < _FEWEST_FOR_PERSPECTIVE or max(downs) - min(downs) < _LONG * long[0].height:
        return middles
    slopes = [math.tan(cmath.phase(box.along * turn)) for box in long]
    fan, slope = np.polyfit(downs, slopes, 1, w=[abs(box.along) / box.height for box in long])
    return [complex(each.real, each.imag - each.real * float(slope + fan * each.imag)) for each in middles]


def _sizes(boxes: Sequence[Box]) -> list[float]:
    """A box's height varies with its letters' tails, so the width of its letters has a say too."""
    usual_height = median(box.height for box in boxes)
    widths = [abs(box.along) / _width(box.text) for box in boxes]
    measured = [len(box.text) >= _FEWEST_MEASURED and ".." not in box.text for box in boxes]
    usual_width = median([width for width, counts in zip(widths, measured, strict=True) if counts] or widths) or 1
    sizes = []
    for box, width, counts in zip(boxes, widths, measured, strict=True):
        ratio = box.height / usual_height
        if counts:
            ratio = math.sqrt(ratio * width / usual_width)
        sizes.append(_TYPE if 1 / _SAME_SIZE < ratio < _SAME_SIZE else round(_TYPE * ratio, 1))
    return sizes


def _width(text: str) -> float:
    return sum(
        _NARROW if letter in " .,:;'’|!-()/Iijlftr" else _CAPITAL if letter.isupper() or letter in "mw" else _SMALL
        for letter in text
    )


def _mended(box: Box) -> str:
    """Lost spaces are put back. A figure that is in doubt is marked as unread, and never guessed."""
    text = unicodedata.normalize("NFKC", box.text).strip()
    if box.confidence < _SURE_FIGURE:
        if _ONLY_FIGURES.fullmatch(box.text) and not re.fullmatch(_YEAR, text):
            return UNREAD
        text = _LAST_FIGURE.sub(UNREAD, text)
    for slip, mend in _MENDS:
        text = slip.sub(mend, text)
    return text.strip()
