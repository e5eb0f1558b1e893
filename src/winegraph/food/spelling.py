"""The known words that a misspelt one could stand for, and how unlikely each slip is. Costs are as in `tokens`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from winegraph.food.pantry import Pantry

_SLIP = 0.35
"""A letter dropped or doubled, or two swapped: what fingers do most."""
_LIKELY_LETTER = 0.55
"""A stray letter, or one in place of another that sounds like it or lies beside it on a keyboard."""
_WRONG_LETTER = 0.75
_TWO_SLIPS = 0.75
_FIRST_LETTER = 0.25
"""More, since people seldom get the first letter wrong."""
_SHORT_WORD = {3: 0.3, 4: 0.2, 5: 0.05}
"""More, by the length of the word: a short one is a keystroke from too many others."""
_TWO_SLIPS_IN_A_SHORT_WORD = 0.3
_LONG_WORD = 8
_SHORTEST, _SHORTEST_WITH_TWO_SLIPS = 3, 6
_ALIKE = ("aeiouy", "ck", "cs", "sz", "gj", "kq")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LONGEST_HALF = 20
_REMEMBERED_WORDS = 20_000


class Slip(NamedTuple):
    meant: str
    cost: float
    of_fingers: bool
    """Whether it is one letter dropped or doubled, or two swapped."""


def respellings(word: str, pantry: Pantry) -> tuple[Slip, ...]:
    """Each word of a known name that is a slip or two from this one."""
    return _respellings(word, pantry.inflected)


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _respellings(word: str, known: tuple[str, ...]) -> tuple[Slip, ...]:
    """Remembered, since every foreign word of a menu is tried as a slip first, and the same ones keep coming."""
    from rapidfuzz import process  # Imported late: most questions have no slip, and start sooner without it.
    from rapidfuzz.distance import OSA

    if len(word) < _SHORTEST:
        return ()
    most = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=None)
    return tuple(_slip(word, meant, slips) for meant, slips, _ in found if slips)


def halves(word: str) -> Iterator[list[str]]:
    """Each way that the word could be two, with the space between them lost."""
    for cut in range(_SHORTEST, min(len(word) - _SHORTEST + 1, _LONGEST_HALF)):
        yield [word[:cut], word[cut:]]


def _slip(typed: str, meant: str, slips: float) -> Slip:
    cost = _one_slip(typed, meant) if slips == 1 else _TWO_SLIPS
    of_fingers = cost == _SLIP and typed[0] == meant[0]
    cost += _SHORT_WORD.get(len(typed), 0)
    if slips > 1 and len(typed) < _LONG_WORD:
        cost += _TWO_SLIPS_IN_A_SHORT_WORD
    if typed[0] != meant[0]:
        cost += _FIRST_LETTER
    return Slip(meant, cost, of_fingers)


def _one_slip(typed: str, meant: str) -> float:
    if len(typed) < len(meant) or sorted(typed) == sorted(meant):
        return _SLIP
    at = next((at for at, letter in enumerate(meant) if typed[at] != letter), len(meant))
    if len(typed) > len(meant):
        doubled = at > 0 and typed[at] == typed[at - 1]
        return _SLIP if doubled else _LIKELY_LETTER
    wrong, right = typed[at], meant[at]
    sound_alike = any(wrong in letters and right in letters for letters in _ALIKE)
    neighbours = wrong + right in _KEYBOARD or right + wrong in _KEYBOARD
    return _LIKELY_LETTER if sound_alike or neighbours else _WRONG_LETTER
