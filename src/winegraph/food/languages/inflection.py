"""Finding a language's terms whatever their number, gender or case, and inside German compounds."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property, lru_cache

from winegraph import knowledge
from winegraph.text.spelling import Speller

_SHORTEST_BASE = 3
_SHORTEST_PART = 3
_SHORTEST_CLIPPED = 5
_LONGEST_COMPOUND = 50
_SHORTEST_SLIP = 5
_SHORTEST_WRONG_LETTER = 8
_REMEMBERED = 1 << 15


def spelt(word: str, language: str) -> str:
    """A folded word as the glossary stores it. In German, "Käse" and "Kaese" come out alike."""
    return word.replace("ae", "a").replace("oe", "o").replace("ue", "u") if language == "de" else word


@lru_cache(maxsize=_REMEMBERED)
def bases(word: str, language: str) -> tuple[str, ...]:
    """The word itself, then each word that it may be a form of."""
    word = spelt(word, language)
    found = [word, *(whole for short, whole in _rules(language, "contractions") if word == short)]
    for ending, base_ending in _rules(language, "endings"):
        base = word.removesuffix(ending) + base_ending
        if word.endswith(ending) and len(base) >= _SHORTEST_BASE:
            found.append(base)
    return tuple(dict.fromkeys(found))


@cache
def _rules(language: str, column: str) -> list[list[str]]:
    """Pairs of what is written and what a glossary lists in its place, the likeliest first."""
    (row,) = (row for row in knowledge.table("word_endings") if row["language"] == language)
    return [rule.split(">") for rule in knowledge.items(row[column])]


class Lexicon:
    """The keys of one language's terms."""

    def __init__(self, language: str, keys: Collection[str]) -> None:
        self.language, self._keys = language, keys
        self._openings = {key[:at] for key in keys if " " in key for at, letter in enumerate(key) if letter == " "}

    def longest(self, words: Sequence[str]) -> tuple[int, str]:
        """How many of the first words make a term, and its key. The count is 0 if they make none."""
        found, openings = (0, ""), [""]
        for count, word in enumerate(words, 1):
            keys = [opening + base for opening in openings for base in bases(word, self.language)]
            found = next(((count, key) for key in keys if key in self._keys), found)
            openings = [f"{key} " for key in keys if key in self._openings]
            if not openings:
                break
        return found

    def has(self, word: str) -> bool:
        """Whether the word is in any term."""
        return not self._vocabulary.isdisjoint(bases(word, self.language))

    def parts(self, compound: str) -> list[str]:
        """The keys of the fewest terms that make up a German compound, or none: "Rinderfilet" is Rind and Filet."""
        if self.language != "de" or len(compound) > _LONGEST_COMPOUND:
            return []
        fewest: dict[int, list[str]] = {0: []}
        for stop in range(_SHORTEST_PART, len(compound) + 1):
            ways = [
                [*before, key]
                for start, before in fewest.items()
                if stop - start >= _SHORTEST_PART and (key := self._part(compound[start:stop]))
            ]
            if ways:
                fewest[stop] = min(ways, key=len)
        return fewest.get(len(compound), [])

    def _part(self, letters: str) -> str | None:
        """In a compound a word may gain an ending, or lose its last e: "Kirschtorte"."""
        forms = bases(letters, self.language)
        if len(letters) >= _SHORTEST_CLIPPED:
            forms = (*forms, f"{letters}e")
        return next((form for form in forms if form in self._keys), None)

    def meant(self, word: str) -> str | None:
        """The word of a term that this is one keystroke from, if any. In a short word a wrong letter does not count."""
        word = spelt(word, self.language)
        for form in dict.fromkeys((word, word.removesuffix("s"))):
            if len(form) >= _SHORTEST_SLIP and form not in self._vocabulary:
                for slip in self._speller.slips(form, 1):
                    is_plain = slip.of_fingers or set(slip.meant) == set(form) or len(form) >= _SHORTEST_WRONG_LETTER
                    if is_plain and slip.meant[0] == form[0]:
                        return slip.meant
        return None

    @cached_property
    def _speller(self) -> Speller:
        return Speller(sorted(self._vocabulary))

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(" ".join(self._keys).split())
