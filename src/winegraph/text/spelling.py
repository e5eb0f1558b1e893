"""The one speller: the known words that a misspelt one could stand for, and how unlikely each slip is."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from winegraph.taste import Array
from winegraph.text.tokens import fold

# Costs, where leaving a word unused has 1.
_FINGER_SLIP = 0.35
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

_ALIKE = ("aeiouy", "ck", "cs", "sz", "gj", "kq")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_REMEMBERED_WORDS = 20_000
_LONGEST_COMPARED = 100
"""In characters, of a text that is compared with whole names."""


class Slip(NamedTuple):
    meant: str
    cost: float
    of_fingers: bool
    """Whether it is one letter dropped or doubled, or two swapped."""


class Speller:
    """Mends slips against some known words, which are in plain letters."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(known)
        self.slips = lru_cache(_REMEMBERED_WORDS)(self._slips)

    def _slips(self, word: str, keystrokes: int) -> tuple[Slip, ...]:
        """Each other known word that is up to so many keystrokes from this one, in their own order."""
        from rapidfuzz.distance import OSA  # Imported late: most questions have no slip, and start sooner without it.

        # It takes a keystroke to be rid of each letter that the other word lacks, and one for each that it is longer.
        # That rules out nearly all, which matters in a browser, where RapidFuzz is not compiled.
        lengths, letters = self._shapes
        longer, typed = lengths - len(word), _letter_sets([word])
        near = np.bitwise_count(typed & ~letters) + np.maximum(longer, 0) <= keystrokes
        near &= np.bitwise_count(letters & ~typed) + np.maximum(-longer, 0) <= keystrokes
        candidates = (self._known[at] for at in np.flatnonzero(near).tolist())
        distances = ((meant, OSA.distance(word, meant, score_cutoff=keystrokes)) for meant in candidates)
        return tuple(_slip(word, meant, distance) for meant, distance in distances if 0 < distance <= keystrokes)

    @cached_property
    def _shapes(self) -> tuple[Array, Array]:
        return np.fromiter(map(len, self._known), int), _letter_sets(self._known)


def nearest_names(text: str, names: Sequence[str], count: int = 5) -> list[str]:
    """The names that look most like a text, to suggest in its place. Earlier names win ties."""
    if not text.strip() or not names:
        return []
    typed, known = fold(text[:_LONGEST_COMPARED]), [fold(name) for name in names]
    lengths = np.fromiter(map(len, known), int)
    likeness = _letters_in_common(typed, known, lengths) / np.maximum(len(typed) + lengths, 1)
    return list(dict.fromkeys(names[at] for at in np.argsort(-likeness, kind="stable")[:count].tolist()))


def _letters_in_common(text: str, names: Sequence[str], lengths: Array) -> Array:
    """For each name, the length of the longest subsequence that it shares with a text. All are in ASCII.

    This is Hyyrö's bit-parallel method (2004), on all the names at once: one integer has a bit for each of their
    letters, and a zero after each name to stop the carry. RapidFuzz takes them one by one, which is slow in a browser.
    """
    letters = np.frombuffer(f"{' '.join(names)} ".encode(), np.uint8)
    gaps = np.cumsum(lengths + 1) - 1
    is_in_name = np.ones(len(letters), bool)
    is_in_name[gaps] = False
    places = {letter: _as_bits(letters == ord(letter)) for letter in set(text)}
    unmatched = in_names = _as_bits(is_in_name)
    for letter in text:
        matched = unmatched & places[letter]
        unmatched = ((unmatched + matched) | (unmatched - matched)) & in_names
    packed = np.frombuffer((in_names ^ unmatched).to_bytes(len(letters) // 8 + 1, "little"), np.uint8)
    return np.asarray(np.add.reduceat(np.unpackbits(packed, bitorder="little"), gaps - lengths, dtype=int))


def _as_bits(flags: Array) -> int:
    """An integer whose lowest bit is the first flag."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _letter_sets(words: Sequence[str]) -> Array:
    """For each word, a bit for each letter that it has."""
    codes = np.array(words, str)[:, None].view(np.uint32)
    return np.asarray(np.bitwise_or.reduce((codes > 0).astype(np.uint32) << (codes % 32), axis=1))


def _slip(typed: str, meant: str, keystrokes: int) -> Slip:
    cost = _one_slip(typed, meant) if keystrokes == 1 else _TWO_SLIPS
    of_fingers = cost == _FINGER_SLIP and typed[0] == meant[0]
    cost += _SHORT_WORD.get(len(typed), 0)
    if keystrokes > 1 and len(typed) < _LONG_WORD:
        cost += _TWO_SLIPS_IN_A_SHORT_WORD
    if typed[0] != meant[0]:
        cost += _FIRST_LETTER
    return Slip(meant, cost, of_fingers)


def _one_slip(typed: str, meant: str) -> float:
    if len(typed) < len(meant) or sorted(typed) == sorted(meant):
        return _FINGER_SLIP
    at = next((at for at, letter in enumerate(meant) if typed[at] != letter), len(meant))
    if len(typed) > len(meant):
        is_doubled = at > 0 and typed[at] == typed[at - 1]
        return _FINGER_SLIP if is_doubled else _LIKELY_LETTER
    wrong, right = typed[at], meant[at]
    sound_alike = any(wrong in letters and right in letters for letters in _ALIKE)
    are_neighbours = wrong + right in _KEYBOARD or right + wrong in _KEYBOARD
    return _LIKELY_LETTER if sound_alike or are_neighbours else _WRONG_LETTER
