"""Cutting a text's words into names: every way that it can be done, mended spellings too, and the cheapest of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from winegraph.food.pantry import LONGEST_NAME, Pantry
from winegraph.food.spelling import Slip, halves, respellings
from winegraph.food.tokens import split
from winegraph.text import STOP_WORDS, fold, stem

_PIECE = 0.1
"""What every piece but a mark or a word such as "and" costs, so that one long name beats two short ones."""
_STRANGE = 0.9
"""Leaving unused a word that is not ordinary: the most that a mending may cost."""
_ORDINARY = 0.3
"""Leaving an ordinary word unused: less than any slip, so that it is mended only to complete a name."""
_WHOLE_NAME = 0.3
"""Taken off a slip whose mending completes a name of several words."""
_FINGERS_IN_A_NAME = 0.2
"""What is left of such a slip if it is one that fingers make."""
_PLURAL = 0.05
_AMONG_STRANGERS = 0.2
"""Added to a slip if another word cannot be mended at all."""
_RARE = 0.2
"""Added to a slip for the rarest food, and less for a commoner one."""
_NO_FOOD = 0.12
"""Added to a slip for a word that says nothing of what is on the plate."""
_CAPITAL = 0.25
"""Added to a slip in a word with a capital, which may be a place or a producer."""
_OWNER = 0.6
"""The same for a capital and a possessive: "Rita's" is no raita. Nor is a word in another script a slip."""
_WRONG_SPACE = 0.3
_TWO_FOODS_IN_A_WORD = 0.65
_MANNER = 0.25
"""Reading "alfredo" after a food as in "fettuccine alfredo"."""
WRAPPINGS = frozenset({"wellington"})
"""Manners that anything can be cooked in, and whose usual meat goes if a vegetable takes its place."""
_LONG_NAME = 9
"""In letters."""
_MAX_SLIPS = 12
_TIE = 1e-6
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u024f\u1e00-\u1eff]+")
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ]\w+(['’]s)?")


class Piece(NamedTuple):
    """A name, or a word or mark that has no meaning."""

    value: int | None
    """As `Pantry.meaning` gives it."""
    words: str
    """As they were read, which is after any mending."""
    manner: bool = False
    """Whether it is a dish named only for the way that it is made."""

    @property
    def is_unknown(self) -> bool:
        return self.value is None and self.words.isalpha() and self.words not in STOP_WORDS


class Step(NamedTuple):
    """One way to read the words from `start` to `stop`."""

    start: int
    stop: int
    cost: float
    pieces: tuple[Piece, ...]
    slip: tuple[str, str] | None = None
    """The word as typed and as mended."""
    is_plain_slip: bool = False
    """Whether fingers made the slip, in a name too long to be met by chance: "steak frits"."""


class Cut(NamedTuple):
    """One way to read all the words."""

    steps: list[Step]
    cost: float

    @property
    def pieces(self) -> list[Piece]:
        return [piece for step in self.steps for piece in step.pieces]


class Lattice:
    """All the steps that can be taken through some words. `names` is as `like_names` gives it."""

    def __init__(
        self, words: list[str], pantry: Pantry, *, mend: bool, names: Mapping[str, float] | None = None
    ) -> None:
        self._words, self._pantry, self._names = words, pantry, names or {}
        self._is_foreign = False
        self._steps = [list(self._as_written(start)) for start in range(len(words))]
        self.best = self._cheapest()
        odd = [step.start for step in self.best.steps if step.pieces[0].is_unknown][:_MAX_SLIPS]
        if mend and odd:
            self._mend(odd)
            strangers = any(piece.is_unknown and not pantry.is_ordinary(piece.words) for piece in self.best.pieces)
            if strangers and any(step.slip for step in self.best.steps):
                self._is_foreign = True
                self._steps = [list(self._as_written(start)) for start in range(len(words))]
                self._mend(odd)

    def rivals(self) -> Iterator[tuple[Step, Cut]]:
        """Each step of the best cut that mends or skips a word, with the best cut that means something else by it."""
        doubtful = [step for step in self.best.steps if step.slip or step.pieces[0].is_unknown]
        for step in doubtful[:_MAX_SLIPS]:
            rival = self._cheapest(avoiding=step)
            if rival.cost < float("inf"):
                yield step, rival

    def _mend(self, places: list[int]) -> None:
        for at in places:
            for step in (*self._respelt(at), *self._respaced(at), *self._manners(at), *self._completed(at)):
                self._steps[step.start].append(step)
        self.best = self._cheapest()

    def _cheapest(self, avoiding: Step | None = None) -> Cut:
        """Of equal cuts, the one with the longest names first."""
        count = len(self._words)
        to_end = [float("inf")] * count + [0.0]
        chosen = [steps[0] for steps in self._steps]
        for start in reversed(range(count)):
            for step in self._steps[start]:
                cost = step.cost + to_end[step.stop]
                if cost < to_end[start] - _TIE and not (avoiding and _same(step, avoiding)):
                    to_end[start], chosen[start] = cost, step
        steps, at = [], 0
        while at < count:
            steps.append(chosen[at])
            at = chosen[at].stop
        return Cut(steps, to_end[0])

    def _as_written(self, start: int) -> Iterator[Step]:
        value = None
        for stop in range(min(len(self._words), start + LONGEST_NAME), start, -1):
            name = self._words[start:stop]
            if (value := self._pantry.meaning(name)) is not None:
                yield Step(start, stop, _PIECE, (Piece(value, " ".join(name)),))
        if value is None:
            piece, cost = Piece(None, self._words[start]), 0.0
            if piece.is_unknown:
                cost = _PIECE + (_ORDINARY if self._pantry.is_ordinary(piece.words) else _STRANGE)
            yield Step(start, start + 1, cost, (piece,))

    def _respelt(self, at: int) -> Iterator[Step]:
        """The names that the word at this place is, or is part of, if it is misspelt."""
        word = self._words[at]
        for slip in respellings(word, self._pantry):
            for start, stop in self._spans(at):
                name = [*self._words[start:at], slip.meant, *self._words[at + 1 : stop]]
                if (value := self._pantry.meaning(name)) is not None:
                    cost = _PIECE + self._mending(word, slip, value, in_a_name=len(name) > 1)
                    is_plain = slip.of_fingers and value >= 0 and (len(name) > 1 or len(word) >= _LONG_NAME)
                    yield Step(start, stop, cost, (Piece(value, " ".join(name)),), (word, slip.meant), is_plain)

    def _completed(self, at: int) -> Iterator[Step]:
        """The names that this word is part of if the slip is in its neighbour, which only looks right: "pech Melba"."""
        if self._words[at] not in self._pantry.name_words:
            return
        for beside in (at - 1, at + 1):
            if 0 <= beside < len(self._words):
                yield from (step for step in self._respelt(beside) if at in range(step.start, step.stop))

    def _mending(self, word: str, slip: Slip, value: int, *, in_a_name: bool) -> float:
        """What it costs to take a word for a slip: less if the words beside it agree, and more for a rare food."""
        cost = slip.cost + self._rarity(value)
        if in_a_name:
            return cost * _FINGERS_IN_A_NAME if slip.of_fingers else cost - _WHOLE_NAME
        if slip.of_fingers and stem(word) == stem(slip.meant):  # "Roastted" only looks ordinary.
            return _ORDINARY - _PIECE
        if slip.meant not in self._pantry.phrases:
            cost += _PLURAL
        return cost + self._suspicion(word)

    def _suspicion(self, word: str) -> float:
        """The cost of mending a word that may be right after all: a name, or a word of another language."""
        return self._names.get(word, 0) + (_AMONG_STRANGERS if self._is_foreign else 0)

    def _spans(self, at: int) -> Iterator[tuple[int, int]]:
        """The stretches of words around this one that are short enough to be a name."""
        for start in range(max(at - LONGEST_NAME + 1, 0), at + 1):
            for stop in range(at + 1, min(start + LONGEST_NAME, len(self._words)) + 1):
                yield start, stop

    def _rarity(self, value: int) -> float:
        if value >= 0:
            return _RARE * (1 - self._pantry.commonness(value))
        return _NO_FOOD if self._pantry.modifiers[~value]["role"] in ("filler", "cut", "without") else 0

    def _respaced(self, at: int) -> Iterator[Step]:
        """The names that appear if a space was lost in this word, or put beside it by mistake."""
        word, meaning = self._words[at], self._pantry.meaning
        for parts in halves(word):
            spaced = " ".join(parts)
            if (value := meaning(parts)) is not None:
                yield Step(at, at + 1, _WRONG_SPACE, (Piece(value, spaced),), (word, spaced))
            elif all(self._is_food(part) for part in parts):
                pieces = tuple(Piece(meaning([part]), part) for part in parts)
                yield Step(at, at + 1, _TWO_FOODS_IN_A_WORD + self._suspicion(word), pieces, (word, spaced))
        for start in range(max(at - 1, 0), min(at + 1, len(self._words) - 1)):
            parts = self._words[start : start + 2]
            joined = "".join(parts)
            if STOP_WORDS.isdisjoint(parts) and (value := meaning([joined])) is not None:
                yield Step(start, start + 2, _WRONG_SPACE, (Piece(value, joined),), (" ".join(parts), joined))

    def _is_food(self, word: str) -> bool:
        value = self._pantry.meaning([word])
        return value is not None and value >= 0

    def _manners(self, at: int) -> Iterator[Step]:
        row = self._pantry.manners.get(self._words[at])
        if row is None or at == 0:
            return
        before = self._words[at - 1]
        is_wrapping = self._words[at] in WRAPPINGS and before.isalpha() and before not in ("from", "in", "of")
        if is_wrapping or self._pantry.is_cooked_in_a_manner(before):
            yield Step(at, at + 1, _PIECE + _MANNER, (Piece(row, self._words[at], manner=True),))


def like_names(text: str) -> dict[str, float]:
    """The words of a text that are written as names are, each with what that adds to the cost of mending it."""
    names = {fold(found[0]): _OWNER if found[1] else _CAPITAL for found in _CAPITALISED.finditer(text)}
    return names | {word: _OWNER for foreign in _OTHER_SCRIPT.findall(text) for word in split(foreign)}


def uninverted(words: list[str], pantry: Pantry) -> list[str]:
    """A shop's "oil olive" is olive oil, but "chicken fried rice" is no fried chicken."""
    if len(words) < 2 or pantry.meaning(words[1::-1]) is None:
        return words
    apart = [match.stop for match in pantry.matches(words[: 2 + LONGEST_NAME])][:2] == [1, 2]
    return [*words[1::-1], *words[2:]] if apart else words


def _same(step: Step, other: Step) -> bool:
    """Whether two steps mend words in the same place alike, or give them the same meaning."""
    overlap = step.start < other.stop and other.start < step.stop
    mended_alike = step.slip is not None and step.slip == other.slip
    return overlap and (mended_alike or _values(step.pieces) == _values(other.pieces))


def _values(pieces: Sequence[Piece]) -> list[int | None]:
    return [piece.value for piece in pieces]
