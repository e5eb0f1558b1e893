"""What else a dish's words could be: a slip of the pen, a space or a word out of place, or a dish's manner."""

from collections.abc import Iterator, Sequence
from itertools import product

from winegraph.food.lattice import MAX_SLIPS, ORDINARY, PIECE, Cut, Lattice, Piece, Step
from winegraph.food.pantry import LONGEST_NAME, Meaning, Pantry
from winegraph.food.tokens import Word
from winegraph.food.vocabulary import words_for
from winegraph.text import STOP_WORDS, stem
from winegraph.text.spelling import Slip

# Costs, on the scale of the lattice and the speller.
_WHOLE_NAME = 0.3
"""Taken off a slip whose mending completes a name of several words."""
_FINGERS_IN_A_NAME = 0.2
"""The part that is left of such a slip if it is one that fingers make."""
_PLURAL = 0.05
_AMONG_STRANGERS = 0.2
"""Added to a slip if another word cannot be mended at all, since both may then be of another language."""
_RARE = 0.2
"""Added to a slip for the rarest food, and less for a commoner one."""
_NO_FOOD = 0.12
"""Added to a slip for a word that says nothing of what is on the plate."""
_CAPITAL = 0.25
"""Added to a slip in a word with a capital, which may be a place or a producer."""
_NO_SLIP = 0.6
"""Added for correcting a word in another script, or a possessive name, so that "Rita's" does not become "raita"."""
_WRONG_SPACE = 0.3
_TWO_FOODS_IN_A_WORD = 0.65
_MANNER = 0.25
"""Reading "alfredo" after a food as in "fettuccine alfredo"."""

# In letters.
_SHORTEST, _SHORTEST_WITH_TWO_SLIPS, _LONGEST_HALF = 3, 6, 20


def offer_mendings(lattice: Lattice, words: Sequence[Word], pantry: Pantry) -> None:
    """Offer the lattice of these words the other readings of those that it left unknown or apart."""
    unknown = [step.start for step in lattice.best.steps if step.is_unknown][:MAX_SLIPS]
    mender = _Mender(words, pantry)
    if guesses := [step for at in unknown for step in mender.steps(at)]:
        lattice.offer(guesses)
    left = [step.pieces[0].words for step in lattice.best.steps if step.is_unknown]
    if lattice.best.corrections and not all(map(pantry.is_ordinary, left)):
        guesses = [step._replace(cost=step.cost + _AMONG_STRANGERS * step.is_unsupported) for step in guesses]
        lattice.offer(guesses)
    if joined := list(_joined(lattice.best, pantry)):
        lattice.offer([*guesses, *joined])


def _joined(cut: Cut, pantry: Pantry) -> Iterator[Step]:
    """The names that several steps make once mended ("sticky tofee puding") or turned round (a shop's "oil olive")."""
    firsts = range(len(cut.steps) if cut.corrections else 0)
    runs = [cut.steps[first : first + length] for first in firsts for length in range(2, LONGEST_NAME + 1)]
    ends_in_butter = [piece.words for piece in cut.pieces[1:2]] == ["butter"]  # Chicken butter is no butter chicken.
    if [step.stop for step in cut.steps[:2]] == [1, 2] and not ends_in_butter:
        runs.append(cut.steps[1::-1])
    for steps in runs:
        run = Cut(steps, sum(step.cost for step in steps))
        if len(steps) > 1 and (meaning := pantry.meaning(run.line.split(" "))):
            start, stop = min(step.start for step in steps), max(step.stop for step in steps)
            yield Step(start, stop, run.cost - PIECE, (Piece(run.line, meaning),), run.corrections)


class _Mender:
    def __init__(self, words: Sequence[Word], pantry: Pantry) -> None:
        self._words, self._pantry = [word.text for word in words], pantry
        self._sources = [word.source for word in words]

    def steps(self, at: int) -> Iterator[Step]:
        """The other ways to read the unknown word at this place."""
        yield from self._respelt(at, at)
        yield from self._both_respelt(at)
        yield from self._respaced(at)
        yield from self._manner(at)
        if self._words[at] in self._pantry.spellings:  # The slip may be in a word that looks right: "pech Melba".
            for beside in (at - 1, at + 1):
                if 0 <= beside < len(self._words):
                    yield from self._respelt(beside, at)

    def _respelt(self, at: int, needed: int) -> Iterator[Step]:
        """The names that appear if the word at one place is misspelt, and that have the word at the other in them."""
        words, word = self._words, self._words[at]
        if len(word) < _SHORTEST:
            return
        starts = range(max(max(at, needed) - LONGEST_NAME + 1, 0), min(at, needed) + 1)
        spans = [
            (start, stop)
            for start in starts
            for stop in range(max(at, needed) + 1, min(start + LONGEST_NAME, len(words)) + 1)
            if all(words[other].isalpha() for other in range(start, stop))
        ]
        is_far_fetched = len(word) < _SHORTEST_WITH_TWO_SLIPS or self._pantry.is_ordinary(word)
        for slip in self._pantry.speller.slips(word, 1 if is_far_fetched else 2):
            for start, stop in spans:
                name = [*words[start:at], slip.meant, *words[at + 1 : stop]]
                if meaning := self._pantry.meaning(name):
                    cost, is_unsupported = self._cost(at, slip, meaning, in_a_name=len(name) > 1)
                    pieces, corrections = (Piece(" ".join(name), meaning),), ((word, slip.meant),)
                    yield Step(start, stop, PIECE + cost, pieces, corrections, slip.of_fingers, is_unsupported)

    def _both_respelt(self, at: int) -> Iterator[Step]:
        """The names that appear if this word and the next each have a slip: "beaf welington"."""
        typed, pantry = self._words[at : at + 2], self._pantry
        if len(typed) < 2 or any(len(word) <= _SHORTEST or pantry.meaning([word]) for word in typed):
            return
        for slips in product(*(pantry.speller.slips(word, 1) for word in typed)):
            name = [slip.meant for slip in slips]
            if name[1] != typed[1] and (meaning := pantry.meaning(name)):
                cost, corrections = sum(slip.cost - _WHOLE_NAME for slip in slips), tuple(zip(typed, name, strict=True))
                yield Step(at, at + 2, PIECE + cost, (Piece(" ".join(name), meaning),), corrections, of_fingers=True)

    def _cost(self, at: int, slip: Slip, meaning: Meaning, *, in_a_name: bool) -> tuple[float, bool]:
        """What it costs to take a word for a slip, and whether nothing but the word itself speaks for that."""
        if meaning.food is None:
            cost = slip.cost + _NO_FOOD * (meaning.role in ("filler", "cut", "without"))
        else:
            cost = slip.cost + _RARE * (1 - self._pantry.commonness(meaning.food))
        if in_a_name:
            return cost * _FINGERS_IN_A_NAME if slip.of_fingers else cost - _WHOLE_NAME, False
        if slip.of_fingers and stem(self._words[at]) == stem(slip.meant):  # "Roastted" only looks ordinary.
            return ORDINARY - PIECE, False
        return cost + _PLURAL * (slip.meant not in self._pantry.phrases) + name_cost(self._sources[at]), True

    def _respaced(self, at: int) -> Iterator[Step]:
        """The names that appear if a space was lost in this word, or put beside it by mistake."""
        word, pantry = self._words[at], self._pantry
        for space in range(_SHORTEST, min(len(word) - _SHORTEST + 1, _LONGEST_HALF)):
            halves = [word[:space], word[space:]]
            spaced = " ".join(halves)
            if meaning := pantry.meaning(halves):
                yield Step(at, at + 1, _WRONG_SPACE, (Piece(spaced, meaning),), ((word, spaced),))
            elif all(pantry.food([half]) is not None for half in halves):
                pieces = tuple(Piece(half, Meaning("food", pantry.food([half]))) for half in halves)
                cost = _TWO_FOODS_IN_A_WORD + name_cost(self._sources[at])
                yield Step(at, at + 1, cost, pieces, ((word, spaced),), is_unsupported=True)
        for start in range(max(at - 1, 0), min(at + 1, len(self._words) - 1)):
            halves = self._words[start : start + 2]
            joined = "".join(halves)
            if STOP_WORDS.isdisjoint(halves) and (meaning := pantry.meaning([joined])):
                yield Step(start, start + 2, _WRONG_SPACE, (Piece(joined, meaning),), ((" ".join(halves), joined),))

    def _manner(self, at: int) -> Iterator[Step]:
        """A dish's manner may follow another meat or fish, and a wrapping such as Wellington may follow anything."""
        word, before = self._words[at], self._words[at - 1] if at else ""
        is_wrapping = word in words_for("wrapping") and before.isalpha() and before not in words_for("before a town")
        if (is_wrapping or self._pantry.is_cooked_in_a_manner(before)) and word in self._pantry.manners:
            piece = Piece(word, Meaning("food", self._pantry.manners[word]), is_manner=True)
            yield Step(at, at + 1, PIECE + _MANNER, (piece,))


def name_cost(written: str) -> float:
    """The extra cost of mending a word that is written as a name is, or in letters that are not Latin."""
    if any(letter.isalpha() and letter > "\u024f" and not "\u1e00" <= letter <= "\u1eff" for letter in written):
        return _NO_SLIP
    has_capital = len(written) > 1 and written[0].isupper()
    if written.endswith(("'s", "’s")) and (has_capital or written[:-2] in words_for("title")):
        return _NO_SLIP
    return _CAPITAL if has_capital else 0.0
