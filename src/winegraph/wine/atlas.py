"""What the words on a label can mean: grapes, places, styles, countries and producers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from winegraph.text.spelling import Speller
from winegraph.wine.words import label_key, label_words, split_label

_LONGEST_TEXT = 400


class Phrase(NamedTuple):
    """A phrase of the atlas, at its place among a label's words."""

    start: int
    stop: int
    key: str
    before_unknown: bool
    """Whether the next word is in no phrase, so that this one may be only the start of some name."""
    is_last: bool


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

    def phrases_among(self, words: Sequence[str]) -> tuple[Phrase, ...]:
        """The longest phrases among a label's words, from left to right."""
        found, taken, count = {}, 0, len(words)
        for start, word in enumerate(words):
            if start >= taken and word in self._lengths:
                for stop in range(min(count, start + self._lengths[word]), start, -1):
                    if (key := " ".join(words[start:stop])) in self.phrases:
                        found[start], taken = (stop, key), stop
                        break
        return tuple(
            Phrase(at, stop, key, stop < count and stop not in found, stop == count)
            for at, (stop, key) in found.items()
        )

    def has_other_words(self, words: Sequence[str]) -> bool:
        """Whether any of a label's words is in no phrase."""
        return sum(phrase.stop - phrase.start for phrase in self.phrases_among(words)) < len(words)

    def phrases_in(self, text: str) -> list[str]:
        return [phrase.key for phrase in self.phrases_among(split_label(text[:_LONGEST_TEXT]).words)]

    def knows_every_word(self, text: str) -> bool:
        return all(word in self.words for word in label_words(text))

    def narrower_styles(self, places: Iterable[str], words: Sequence[str]) -> list[list[str]]:
        """The styles that other words of a label make of one: "Ruby" anywhere on a Port's makes it a Ruby Port."""
        styles = [label_key(self.places[key]["name"]) for key in places if self.places[key]["style"]]
        meanings = (each for style in styles for word in words for each in self.phrases.get(f"{word} {style}", []))
        return [[name] for kind, name, *_ in meanings if kind == "place"]

    @cached_property
    def words(self) -> dict[str, None]:
        """The words of its grapes, places and styles, as an ordered set."""
        return dict.fromkeys(word for phrase in self.phrases for word in phrase.split())

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.words)

    def nearly_named(self, letters: str) -> str | None:
        """The key of the grape or place that is at most one keystroke from these letters, whatever its spaces."""
        keys, speller = self._run_together
        near = (keys[slip.meant] for slip in speller.slips(letters, 1) if slip.meant[0] == letters[0])
        return keys.get(letters) or next(near, None)

    @cached_property
    def qualifiers(self) -> frozenset[str]:
        """The words that `narrower_styles` may find a use for."""
        styles = {label_key(place["name"]) for place in self.places.values() if place["style"]}
        return frozenset(first for first, _, rest in (key.partition(" ") for key in self.phrases) if rest in styles)

    @cached_property
    def _lengths(self) -> dict[str, int]:
        return longest_by_first_word(self.phrases)

    @cached_property
    def _run_together(self) -> tuple[dict[str, str], Speller]:
        """The keys of the grapes and places by their letters without spaces, and a speller of those."""
        keys: dict[str, str] = {}
        for key, meanings in self.phrases.items():
            if key and any(kind in ("grape", "place") for kind, *_ in meanings):
                keys.setdefault(key.replace(" ", ""), key)
        return keys, Speller(keys)


def longest_by_first_word(keys: Iterable[str]) -> dict[str, int]:
    """For each word, the number of words in the longest of these label keys that it begins."""
    lengths: dict[str, int] = {}
    for key in keys:
        first = key.partition(" ")[0]
        if (length := key.count(" ") + 1) > lengths.get(first, 0):
            lengths[first] = length
    return lengths
