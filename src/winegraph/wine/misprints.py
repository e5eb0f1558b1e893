"""Putting right what OCR does to the words of a label: it runs them together, splits them and misreads letters."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from winegraph.text.spelling import Speller
from winegraph.text.tokens import plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.names import Names
from winegraph.wine.words import label_words, split_label, word_list

_WORD = re.compile(r"[^\W\d_]+(?:\d[^\W\d_]+)*")  # An O may be read as a nought.
_SPACED_OUT = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\S)|(?<!\S)(?:\d ){3}\d(?!\S)")
_MOST_WORDS = 6
"""The most pieces that OCR is taken to have cut one name into."""
_SLIP_COST = 2.5
"""What a name loses for each wrong letter, where it gains 1 for each letter."""

# In letters.
_SHORTEST_NAME = 3
_SHORTEST_REST = 4
"""Of an unknown word that is run together with a name."""
_TELLING = 6
"""A name of this length is not found inside a word by chance, and is recognised with one letter wrong."""
_PER_SLIP = 4
"""For every so many further letters, one more may be wrong."""
_LONG, _PER_GUESSED_SLIP = 12, 2.75
"""So long a name is like no other, and may be guessed with a wrong letter in every so many."""
_SPLIT = 9
"""If two real words together spell a name of this length, OCR has split that name."""
_LONGEST = 40


class _Match(NamedTuple):
    worth: float
    start: int
    stop: int
    right: str


class Proofreader:
    """It knows the atlas, the famous makers, and the `formulas` of small print that it is given."""

    def __init__(self, atlas: Atlas, names: Names, formulas: Iterable[str]) -> None:
        self._atlas, self._names, formulas = atlas, names, sorted(formulas)
        places = [place["name"] for place in atlas.places.values()]
        known = [*places, *atlas.grapes, *map(str.title, [*sorted(word_list("estate")), *formulas, *atlas.phrases])]
        self._spelt = {_letters(name): name for name in reversed(known)}
        # A country is a letter or two from many a surname, and would overrule the place.
        countries = {_letters(key) for key, meanings in atlas.phrases.items() if meanings[0][0] == "country"}
        self._speller = Speller(letters for letters in self._spelt if letters not in countries)
        self._spelt = {_letters(name): name for name in names.famous.values()} | self._spelt
        self._small_print = {word for formula in formulas for word in label_words(formula)}

    def mended(self, text: str) -> str:
        """With each name that it nearly has spelt rightly. Words that are all real stay as they are."""
        text = _SPACED_OUT.sub(lambda found: found[0].replace(" ", ""), text)
        text = _WORD.sub(lambda found: " ".join(self._parted(found[0])), text)
        taken: list[_Match] = []
        for match in sorted(self._matches(text), reverse=True):
            if all(match.stop <= other.start or other.stop <= match.start for other in taken):
                taken.append(match)
        for _, start, stop, right in sorted(taken, key=lambda match: -match.start):
            text = text[:start] + right + text[stop:]
        return text

    def guessed(self, text: str) -> str:
        """The name that a whole line is most like, for a label that gives nothing better. Else the line."""
        letters = _letters(text)
        if len(letters) < _TELLING - 1 or split_label(text).estate or self._is_real(text):
            return text
        near = self._near(letters, int(len(letters) / _PER_GUESSED_SLIP) if len(letters) >= _LONG else 1)
        return next((self._spelt[meant] for _, meant in sorted(near) if meant[0] == letters[0]), text)

    def _is_real(self, word: str) -> bool:
        return all(
            key in self._atlas.words or key in self._small_print or self._names.is_real(key)
            for key in label_words(word)
        )

    def _parted(self, word: str) -> list[str]:
        """A word without the longest name that it starts or ends with, and that name, in their order."""
        letters = _letters(word)
        if not len(word) == len(letters) <= 2 * _LONGEST or letters in self._spelt or self._is_real(word):
            return [word]
        for length in range(len(word) - 1, _SHORTEST_NAME, -1):
            for name, rest in ((word[:length], word[length:]), (word[-length:], word[:-length])):
                if _letters(name) not in self._spelt:
                    continue
                is_joint = rest.lower() in word_list("small") and len(rest) > 1
                is_name = _letters(rest) in self._spelt and len(rest) >= _SHORTEST_NAME
                if is_joint or is_name or (length >= _TELLING and len(rest) >= _SHORTEST_REST):
                    return [name, *self._parted(rest)] if word.startswith(name) else [*self._parted(rest), name]
        return [word]

    def _matches(self, text: str) -> Iterator[_Match]:
        """For each run of words, the name that it is or nearly is."""
        found = list(_WORD.finditer(text))
        real = [self._is_real(each[0]) for each in found]
        for first, word in enumerate(found):
            is_estates = bool(split_label(text[: word.start()]).estate)
            for last in range(first, min(first + _MOST_WORDS, len(found))):
                start, stop = word.start(), found[last].end()
                letters, is_strange = _letters(text[start:stop]), not all(real[first : last + 1])
                if letters in self._spelt:
                    is_split = last > first and len(letters) >= _SPLIT and " " not in plain(self._spelt[letters])
                    right = self._spelt[letters] if is_strange or is_split else text[start:stop]
                    yield _Match(len(letters), start, stop, right)
                elif is_strange and len(letters) >= (_LONG if is_estates else _TELLING):  # Château Margaud is no slip.
                    for slips, meant in self._near(letters, 1 + (len(letters) - _TELLING) // _PER_SLIP):
                        if len(meant) >= _TELLING:
                            worth = min(len(letters), len(meant)) - _SLIP_COST * slips
                            yield _Match(worth, start, stop, self._spelt[meant])

    def _near(self, letters: str, most: int) -> list[tuple[int, str]]:
        """The names for which at most so many of these letters are wrong, each after that number."""
        from rapidfuzz.distance import OSA

        slips = self._speller.slips(letters, most) if len(letters) <= _LONGEST else ()
        return [(OSA.distance(letters, slip.meant), slip.meant) for slip in slips]


def _letters(text: str) -> str:
    return plain(text).replace(" ", "")
