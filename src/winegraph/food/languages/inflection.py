"""Finding a language's terms whatever their number, gender or case, and inside German compounds."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

# Each ending of a word with the ending of the form that a table lists, the likeliest first.
_ENDINGS = {
    "fr": "s> x> aux>al es> e> ees>e lle>l lles>l nne>n nnes>n euse>eux euses>eux ere>er",
    "it": "i>o e>a i>e che>ca ghe>ga chi>co ghi>go ce>cia ge>gia i>io a>o e>o che>co ghe>go "
    "ino>o ini>o ina>a ine>a etto>o etti>o etta>a ette>a oni>o one>o",
    "es": "s> es> ces>z a>o as>o esa>es esas>es ita>a itas>a ito>o itos>o",
    "de": "n> en> e> er> s> es> em> ern> nen> chen>",
    "pt": "s> es> oes>ao aes>ao ais>al eis>el ois>ol ns>m a>o as>o esa>es esas>es inho>o inhos>o inha>a inhas>a",
}
_ELIDED = {"fr": {"d": "de", "du": "de", "des": "de"}, "it": {"d": "di"}, "pt": {"d": "de"}}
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
    found = [word, _ELIDED.get(language, {}).get(word, word)]
    for ending, base_ending in _endings(language):
        base = word.removesuffix(ending) + base_ending
        if word.endswith(ending) and len(base) >= _SHORTEST_BASE:
            found.append(base)
    return tuple(dict.fromkeys(found))


@lru_cache
def _endings(language: str) -> list[list[str]]:
    return [rule.split(">") for rule in _ENDINGS[language].split()]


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
        from rapidfuzz import process  # Imported late: most questions have no slip, and start sooner without it.
        from rapidfuzz.distance import OSA

        word = spelt(word, self.language)
        for form in (word, word.removesuffix("s")):
            if len(form) >= _SHORTEST_SLIP and form not in self._vocabulary:
                near = process.extract(form, self._by_initial.get(form[0], []), scorer=OSA.distance, score_cutoff=1)
                for other, _, _ in near:
                    if len(form) >= _SHORTEST_WRONG_LETTER or len(other) > len(form) or set(other) == set(form):
                        return other
        return None

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        return {initial: list(group) for initial, group in groupby(sorted(self._vocabulary), itemgetter(0))}

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(" ".join(self._keys).split())
