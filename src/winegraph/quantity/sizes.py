"""The size of a bottle or a glass, in millilitres, and the number of bottles in a case."""

import re
from collections.abc import Iterable
from functools import lru_cache

from winegraph.quantity.numbers import decimal, number
from winegraph.quantity.patterns import pattern, values
from winegraph.quantity.scanner import BOX, CASE, DOZEN, SIZE, Quantity, scan
from winegraph.text import fold, words

STANDARD, GLASS = 750, 150
"""A bottle, and a glass of no stated size."""
QUARTER_BOTTLES = (187, 188)
LARGEST_GLASS = 270  # nine ounces
SMALLEST, LARGEST = 20, 30_000
USUAL_CASE, USUAL_CASES = DOZEN, (6, DOZEN)

_CENTILITRE, _LITRE = 10, 1000
_ONLY_CENTILITRES = {37.5, 75}
_LONGEST = 100


def is_possible(size: float) -> bool:
    """Whether a bottle or a glass may be of this size."""
    return SMALLEST <= size <= LARGEST


def is_glass(size: int) -> bool:
    """A quarter bottle holds no more than a large glass, but no glass is poured to its size."""
    return size <= LARGEST_GLASS and size not in QUARTER_BOTTLES


def is_volume(text: str) -> bool:
    """Whether a text is a size in figures and no more: "75cl" is, and "bottle" is not."""
    return bool(pattern("{volume}").fullmatch(text))


def has_volume(text: str) -> bool:
    return bool(pattern("{volume}").search(text))


def is_box(text: str) -> bool:
    """Whether a size or a name is that of a box of wine."""
    has_word = pattern(r"\b(?:{box}|{bag in box})").search(text)  # This is quicker than a scan.
    return bool(has_word) and any(found.kind == BOX for found in scan(text))


def _tidied(cell: str) -> str:
    """A cell folded, with "1 500 ml" as one number, and with the unit that the trade leaves out of "6x75"."""
    text = re.sub(r"^(\d) (?=\d00 ?ml)", r"\1", fold(cell))
    return f"{text}cl" if re.fullmatch(r"\d\d? ?[x*] ?(?:37[.,]5|75|150|300)", text) else text


def _of_kind(cell: str, kind: str) -> list[Quantity]:
    return [found for found in scan(_tidied(cell[:_LONGEST])) if found.kind == kind]


@lru_cache(maxsize=4096)
def millilitres(cell: str, unit: float | None = None) -> int | None:
    """The size that a cell gives, however absurd. `unit` is the millilitres that its column counts in, if known."""
    if (bare := number(cell)) is None:
        found = sorted(_of_kind(cell, SIZE), key=lambda size: (not in_figures(size), _is_only_bottle(size)))
        return int(found[0].value) if found else None
    if unit is None and re.fullmatch(r"\d?(?:[.,]\d+)?", cell) and not re.fullmatch(r"[1-9][.,][05]00", cell):
        unit = _LITRE
    unit = unit or (_CENTILITRE if bare in _ONLY_CENTILITRES else 1)
    return int((bare if unit == 1 else decimal(cell)) * unit + 0.01)


def in_figures(size: Quantity) -> bool:
    """Whether it is a volume, such as "50cl" or "1/2 l", and not a name, such as "carafe" or "1/2 bottle"."""
    return bool(pattern(r"[\d\W¼½⅛]+{unit}").fullmatch(size.text))


def _is_only_bottle(size: Quantity) -> bool:
    return size.value == STANDARD and not in_figures(size)


def unit_of(heading: str, cells: Iterable[str]) -> float | None:
    """The millilitres that a column's bare numbers count in, if its heading or the numbers themselves tell."""
    if unit := next(filter(None, map(values("volume_units", "millilitres").get, words(heading))), None):
        return unit
    bare = {value for cell in set(cells) if (value := number(cell))}
    if not bare or min(bare) < 10 or bare & {375, STANDARD}:
        return None
    return _CENTILITRE if bare & _ONLY_CENTILITRES or max(bare) <= 100 else None


def in_name(text: str) -> int | None:
    """The size that a name plainly states. A name may hold any number, and a Demi-Sec is no half bottle."""
    stated = r"(?=\d)(?<![\d.,])(?:\d[\d.,]* ?[mc]l|\d[.,]\d+ ?l)\b|\b{size in a name}|\((?:glass|half)\)| - glass$"
    found = pattern("{volume}" if is_box(text) else stated).search(text)
    return millilitres(found[0]) if found else None


@lru_cache(maxsize=4096)
def case_in(text: str) -> int | None:
    """The bottles in the case that a text speaks of: 0 if it does not say how many, and None if it speaks of none."""
    cases = [int(found.value) for found in _of_kind(text, CASE)]
    return next(filter(None, cases), 0) if cases else None


@lru_cache(maxsize=4096)
def removed(text: str) -> str:
    """A folded text, without its sizes and cases."""
    text = _tidied(text)
    for found in reversed(scan(text)):
        if found.kind in (SIZE, CASE, BOX):
            text = f"{text[: found.start]} {text[found.end :]}"
    return text
