"""What the words on a label can mean: grapes, places, styles, countries and producers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, TypedDict

from winegraph.text import closest, fold, longest_matches

ESTATE_WORDS = frozenset(
    """aoc aop ava bodega bodegas cantina cantine cellars chateau doca docg domaine domaines fattoria igt nv tenuta
    tenute vineyard vineyards weingut winery""".split()
)
"""Words that are no part of a name, but show that a text is a wine's label."""
# Without these, "Côtes de Rhône" finds "Côtes du Rhône", and "Vietti Winery" finds "Vietti".
_SMALL_WORDS = ESTATE_WORDS | frozenset(
    """a al and by cellar ch d da das de dei del della delle dell des di do doc dom dop dos du e el en estate estates et
    from i igp il l la las le les los of s the und wine wines y""".split()
)
_SPELLINGS = {"saint": "st", "sainte": "st", "ste": "st", "mount": "mt", "cotes": "cote", "sta": "santa"}
_LONGEST_TEXT = 400
_WORD = re.compile(r"[a-z]+")
_FLOWER = re.compile(r"\bla ros[ea]\b")  # Many a red comes from a Château La Rose.
_ROSES = re.compile(r"(?<=\w )(?:di|delle) rose\b")  # Or from a vineyard such as Coste di Rose.
_SPLIT_CHATEAU = re.compile(r"\bchateau[ -](?=neuf\b)")
_LETTER_Y = re.compile(r"\by(?=\W+(?:d[eu]?\W+)?(?:chateau d\W)?yquem)|(?<=yquem)\W+y\b")  # Not Spanish for "and".
_UMLAUT = re.compile(r"(?<=[aou])e(?=[a-z])")  # Spätburgunder is also typed Spaetburgunder.
_SORT_OF_WINE = re.compile(r"\b(ice|straw|amber|pudding)[ -]wines?\b")  # Alone, these words mean no style.
_NUMBER = re.compile(r"(?=\d)(?<![\d.,])\b\d{1,3}\b(?![.,]\d| ?(?:%|[cm]?l\b))", re.IGNORECASE)


def label_words(label: str) -> list[str]:
    return list(_label_words(label))


@lru_cache(maxsize=256)  # One row's label is split by several readers in turn.
def _label_words(label: str) -> tuple[str, ...]:
    text = fold(label)
    # Each pattern is tried only where it may match, since a long list has very many labels.
    if "la ros" in text:
        text = _FLOWER.sub("larose", text)
    if "rose" in text and "rosé" not in label.lower():
        text = _ROSES.sub("larose", text)
    if "wine" in text:
        text = _SORT_OF_WINE.sub(r"\1wine", text)
    if "neuf" in text:
        text = _SPLIT_CHATEAU.sub("chateau", text)
    if "yquem" in text:
        text = _LETTER_Y.sub(" ygrec ", text)
    return tuple(map(_spelt, filterfalse(_SMALL_WORDS.__contains__, _WORD.findall(text))))


def estate_words(label: str) -> list[str]:
    """Those of ESTATE_WORDS that a label has. `label_words` leaves them out."""
    return [word for word in _WORD.findall(fold(label)) if word in ESTATE_WORDS]


def label_numbers(label: str) -> list[str]:
    """Those that may name a wine, as in Bin 389: no years, sizes or strengths."""
    return _NUMBER.findall(label)


@lru_cache(maxsize=1 << 16)
def _spelt(word: str) -> str:
    return _SPELLINGS.get(word) or _UMLAUT.sub("", word)


def label_key(label: str) -> str:
    return " ".join(label_words(label))


class Grape(TypedDict):
    colour: str
    country: str
    sparkling: bool
    fortified: bool
    structure: list[float]
    """Weight, sweet, acid, bitter and oak."""
    aromas: list[str]


class Place(TypedDict):
    """An appellation or region, or a style with a name of its own such as Tawny Port. Most fields may be empty."""

    name: str
    style: bool
    parent: str
    area: bool
    """Whether other places with the same parent lie within it, as Condrieu does in the Northern Rhône."""
    country: str
    colour: str
    red: str
    """Its usual red grape."""
    white: str
    sparkling: bool
    fortified: bool
    structure: list[float]
    """Of its usual wine."""
    serve: int
    fame: int
    """2 if supermarkets stock its wine, 1 if good wine shops do, else 0."""
    aromas: list[str]


class StyleWord(TypedDict):
    shown: bool
    """Whether it makes another wine, and so belongs in the name."""
    colour: str
    sparkling: bool
    fortified: bool
    sweet: float | None
    sweet_if_sparkling: float | None
    change: list[float]
    """To the structure."""
    aromas: list[str]


@dataclass(frozen=True)
class Atlas:
    grapes: dict[str, Grape]
    places: dict[str, Place]
    """By name and country: "Barolo, Italy"."""
    style_words: dict[str, StyleWord]
    """In rising order of authority over sweetness: a Spätlese trocken is dry."""
    strict_countries: list[str]
    """Where an appellation settles the grape."""
    phrases: dict[str, list[list[str]]]
    """By label key, each meaning as its kind (grape, place, word or country) and its name."""
    producers: dict[str, list[int]]
    """By label key, the positions in `made` of the wines that it makes, the most reviewed first.

    Empty in a model that has the part `names`.
    """
    made: list[list[Any]]
    """The fields of an Identity each."""

    def chain(self, place: str) -> list[str]:
        """A place and those that it lies in, from the inside out."""
        return [place, *self.chain(self.places[place]["parent"])] if place else []

    def phrases_in(self, text: str) -> list[str]:
        words = label_words(text[:_LONGEST_TEXT])

        def look_up(start: int, stop: int) -> str | None:
            return phrase if (phrase := " ".join(words[start:stop])) in self.phrases else None

        return [match.value for match in longest_matches(len(words), look_up) if match.value]

    def knows_every_word(self, text: str) -> bool:
        return all(word in self.words for word in label_words(text))

    def narrower_styles(self, places: Iterable[str], words: Sequence[str]) -> list[list[str]]:
        """The styles that other words of a label make of one: "Ruby" anywhere on a Port's makes it a Ruby Port."""
        styles = [label_key(self.places[key]["name"]) for key in places if self.places[key]["style"]]
        meanings = (each for style in styles for word in words for each in self.phrases.get(f"{word} {style}", []))
        return [[name] for kind, name, *_ in meanings if kind == "place"]

    @cached_property
    def words(self) -> dict[str, None]:
        """Those of its grapes, places and styles, in order."""
        return dict.fromkeys(word for phrase in self.phrases for word in phrase.split())

    def respelt(self, word: str) -> str | None:
        """The known word that a word may be a slip of the pen for."""
        return closest(word, self._by_initial.get(word[0], []))

    def nearly_named(self, letters: str) -> str | None:
        """The key of the grape or place that is at most one keystroke from these letters, whatever its spaces."""
        from rapidfuzz import process  # Imported late: most labels have no slip.
        from rapidfuzz.distance import OSA

        names = self._run_together.get(letters[0], {})
        found = process.extractOne(letters, names, scorer=OSA.distance, score_cutoff=1)
        return found[2] if found else None

    @cached_property
    def lengths(self) -> dict[str, int]:
        """For each word, the length of the longest phrase that it begins."""
        return longest_by_first_word(self.phrases)

    @cached_property
    def qualifiers(self) -> frozenset[str]:
        """The words that `narrower_styles` may find a use for."""
        styles = {label_key(place["name"]) for place in self.places.values() if place["style"]}
        return frozenset(first for first, _, rest in (key.partition(" ") for key in self.phrases) if rest in styles)

    @cached_property
    def _run_together(self) -> dict[str, dict[str, str]]:
        """By initial and then by key, the grapes and places without their spaces."""
        names: dict[str, dict[str, str]] = {}
        for key, meanings in self.phrases.items():
            if key and any(kind in ("grape", "place") for kind, *_ in meanings):
                names.setdefault(key[0], {})[key] = key.replace(" ", "")
        return names

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for word in self.words:
            words.setdefault(word[0], []).append(word)
        return words


def longest_by_first_word(keys: Iterable[str]) -> dict[str, int]:
    """For each word, the number of words in the longest of these label keys that it begins."""
    lengths: dict[str, int] = {}
    for key in keys:
        first = key.partition(" ")[0]
        if (length := key.count(" ") + 1) > lengths.get(first, 0):
            lengths[first] = length
    return lengths
