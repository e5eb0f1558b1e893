"""Slips of the pen on a label, and the names to suggest for a label that cannot be read."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from winegraph.text import fold
from winegraph.text.spelling import Speller
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names

_SHORTEST_WITH_SLIPS = {1: 5, 2: 9}
"""The letters that a word must have to be respelt by one keystroke, and by two."""
_LONG_NAME = 10
"""So many letters, one keystroke from a grape or a place, are a slip for it even if some shops spell it so."""
_SHORT_LABEL = 4
"""Such slips are looked for in labels of up to so many words, where little else tells the wine."""
_MOST_SLIPS, _MOST_SUGGESTIONS = 12, 3
_SUGGESTED_WITHIN = {5: 1, 7: 2, 11: 3}
"""By the letters that a label has at least, how many keystrokes a suggestion may be from it."""


class LabelSpeller:
    """Each method gives what was written with what it may stand for. Both are label keys."""

    def __init__(self, atlas: Atlas, names: Names) -> None:
        self._atlas, self._names = atlas, names

    def long_names(self, words: Sequence[str], suspects: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Slips for a whole grape or place, as in "pino grigio", where each word may be a real one."""
        if len(words) > _SHORT_LABEL:
            return
        for run in (*pairwise(words), *zip(words)):
            letters, written = "".join(run), " ".join(run)
            if len(letters) < _LONG_NAME or not any(word in suspects for word in run):
                continue
            is_meant = self._names.everyday.issuperset(run) or written in self._names.famous
            if not is_meant and (right := self._atlas.nearly_named(letters)) and right not in run:
                yield written, right

    def strange_words(self, words: Sequence[str]) -> dict[str, str]:
        """Slips among the words that are in no list, for a word of the atlas or else of a famous name."""
        strange = (word for word in words[:_MOST_SLIPS] if not (word in self._atlas.words or self._names.is_real(word)))
        meant = {word: likeliest(word, self._atlas.speller) or likeliest(word, self._famous) for word in strange}
        return {word: right for word, right in meant.items() if right}

    def suggestions(self, label: str) -> list[str]:
        """The grapes, places and famous names that are spelt nearly as a label is, the nearest first."""
        places = (place["name"] for place in self._atlas.places.values())
        known = {fold(name): name for name in reversed([*self._atlas.grapes, *places, *self._names.famous.values()])}
        text = fold("".join(letter for letter in label if not letter.isdigit())).strip()
        keystrokes = max((most for least, most in _SUGGESTED_WITHIN.items() if len(text) >= least), default=0)
        slips = Speller(known).slips(text, keystrokes) if keystrokes else ()
        return [known[slip.meant] for slip in sorted(slips, key=lambda slip: slip.cost)[:_MOST_SUGGESTIONS]]

    @cached_property
    def _famous(self) -> Speller:
        return Speller(sorted(self._names.famous_words))


def likeliest(word: str, speller: Speller) -> str | None:
    """The nearest known word with the same initial that a word may be a slip for. Earlier words win ties."""
    for keystrokes, shortest in _SHORTEST_WITH_SLIPS.items():
        for slip in speller.slips(word, keystrokes) if len(word) >= shortest else ():
            if slip.meant[0] == word[0]:
                return slip.meant
    return None
