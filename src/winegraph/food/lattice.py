"""Cutting a text's words into names: every way in which it can be done, and the cheapest of them."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from winegraph.food.pantry import LONGEST_NAME, Meaning, Pantry
from winegraph.text import STOP_WORDS

PIECE = 0.1
"""What every piece but a mark or a word such as "and" costs, so that one long name beats two short ones."""
ORDINARY = 0.3
"""More for leaving an ordinary word unused. It is less than any slip, so such a word is mended only within a name."""
_STRANGE = 0.9
"""More for leaving any other word unused, and so the most that a mending may cost."""
MAX_SLIPS = 12
_TIE = 1e-6
_ROLES = {"and": "and", "+": "plus"}


class Piece(NamedTuple):
    """A name, or any other word or mark."""

    words: str
    """As they were read, which is after any mending."""
    meaning: Meaning
    is_manner: bool = False
    """Whether it is a dish that is named only for the way in which it is made."""


class Step(NamedTuple):
    """One way to read the words from `start` to `stop`."""

    start: int
    stop: int
    cost: float
    pieces: tuple[Piece, ...]
    corrections: tuple[tuple[str, str], ...] = ()
    """Each word as it was typed and as it was mended."""
    of_fingers: bool = False
    """Whether it mends one letter dropped or doubled, or two swapped."""
    is_unsupported: bool = False
    """Whether it mends a word on its own, with no name around it to speak for the mending."""

    @property
    def is_unknown(self) -> bool:
        return self.pieces[0].meaning.role == "unknown"

    def is_like(self, other: "Step") -> bool:
        """Whether both mend words in the same place alike, or give them the same meaning."""
        if self.stop <= other.start or other.stop <= self.start:
            return False
        mended_alike = not set(self.corrections).isdisjoint(other.corrections)
        return mended_alike or [each.meaning for each in self.pieces] == [each.meaning for each in other.pieces]


class Cut(NamedTuple):
    """One way to read all the words."""

    steps: list[Step]
    cost: float

    @property
    def pieces(self) -> list[Piece]:
        return [piece for step in self.steps for piece in step.pieces]

    @property
    def corrections(self) -> tuple[tuple[str, str], ...]:
        return tuple(dict.fromkeys(correction for step in self.steps for correction in step.corrections))

    @property
    def line(self) -> str:
        """The words as they were read, with one space between them."""
        return " ".join(piece.words for piece in self.pieces)


class Lattice:
    """All the steps that can be taken through some words."""

    def __init__(self, words: Sequence[str], pantry: Pantry) -> None:
        self._length = len(words)
        self._written = [step for start in range(len(words)) for step in _steps_from(start, words, pantry)]
        self._steps = self._written
        self.best = self.as_written = self._cheapest(self._steps)

    def offer(self, guesses: Sequence[Step]) -> None:
        """Let these steps compete with those that take the words as written, in place of any offered before."""
        self._steps = [*self._written, *guesses]
        self.best = self._cheapest(self._steps)

    def rivals(self) -> Iterator[tuple[Step, Cut]]:
        """Each step of the best cut that mends or skips a word, with the best cut that means something else by it."""
        if len(self._steps) > len(self._written):
            for step in [step for step in self.best.steps if step.corrections or step.is_unknown][:MAX_SLIPS]:
                yield step, self._cheapest([other for other in self._steps if not other.is_like(step)])

    def _cheapest(self, steps: Sequence[Step]) -> Cut:
        """Of equal cuts, the one with the longest names first. It costs infinitely much if there is none."""
        to_end = [inf] * self._length + [0.0]
        chosen: dict[int, Step] = {}
        for step in sorted(steps, key=lambda step: -step.start):
            if (cost := step.cost + to_end[step.stop]) < to_end[step.start] - _TIE:
                to_end[step.start], chosen[step.start] = cost, step
        path, at = [], 0
        while at in chosen:
            path.append(chosen[at])
            at = chosen[at].stop
        return Cut(path, to_end[0])


def foods_in(pieces: Sequence[Piece]) -> list[int]:
    """The rows of the foods among some pieces."""
    return [piece.meaning.food for piece in pieces if piece.meaning.food is not None]


def _steps_from(start: int, words: Sequence[str], pantry: Pantry) -> Iterator[Step]:
    """Each name that starts at this word, the longest first, and then the word by itself if it is no name."""
    meaning, word = None, words[start]
    for stop in range(min(len(words), start + LONGEST_NAME), start, -1):
        if meaning := pantry.meaning(words[start:stop]):
            yield Step(start, stop, PIECE, (Piece(" ".join(words[start:stop]), meaning),))
    if meaning is None:
        role = _ROLES.get(word) or ("filler" if word in STOP_WORDS else "unknown" if word.isalpha() else "mark")
        cost = PIECE + (ORDINARY if pantry.is_ordinary(word) else _STRANGE) if role == "unknown" else 0.0
        yield Step(start, start + 1, cost, (Piece(word, Meaning(role)),))
