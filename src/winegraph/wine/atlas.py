"""What the words on a label can mean: grapes, places, styles, countries and producers."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, TypedDict

from winegraph.text import closest, fold, longest_matches

# Without these, "Côtes de Rhône" finds "Côtes du Rhône", and "Vietti Winery" finds "Vietti".
_SMALL_WORDS = frozenset(
    """a al and aoc aop ava bodega bodegas by cantina cantine cellar cellars ch chateau d da das de dei del della delle
    dell des di do doc doca docg dom domaine domaines dop dos du e el en estate estates et fattoria from i igp igt il l
    la las le les los nv of s tenuta tenute the und vineyard vineyards weingut wine winery wines y""".split()
)
_SPELLINGS = {"saint": "st", "sainte": "st", "ste": "st", "mount": "mt", "cotes": "cote", "sta": "santa"}
_LONGEST_TEXT = 400
_WORD = re.compile(r"[a-z]+")
_FLOWER = re.compile(r"\bla ros[ea]\b")  # Many a red comes from a Château La Rose.
_UMLAUT = re.compile(r"(?<=[aou])e(?=[a-z])")  # Spätburgunder is also typed Spaetburgunder.


def label_words(label: str) -> list[str]:
    words = _WORD.findall(_FLOWER.sub("larose", fold(label)))
    return [_SPELLINGS.get(word) or _UMLAUT.sub("", word) for word in words if word not in _SMALL_WORDS]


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
    """By label key, the positions in `made` of the wines that it makes, the most reviewed first."""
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

    def narrower_styles(self, places: Iterable[str], words: Sequence[str]) -> list[list[str]]:
        """The styles that other words of a label make of one: "Ruby" anywhere on a Port's makes it a Ruby Port."""
        styles = [label_key(self.places[key]["name"]) for key in places if self.places[key]["style"]]
        meanings = (each for style in styles for word in words for each in self.phrases.get(f"{word} {style}", []))
        return [[name] for kind, name, *_ in meanings if kind == "place"]

    @cached_property
    def words(self) -> dict[str, None]:
        """Those of its grapes, places and styles, in order."""
        return dict.fromkeys(word for phrase in self.phrases for word in phrase.split())

    @cached_property
    def respelt(self) -> Callable[[str], str | None]:
        """The known word that a word is a slip of the pen for."""
        return lru_cache(maxsize=1 << 15)(partial(closest, known=list(self.words)))

    @cached_property
    def beginnings(self) -> frozenset[str]:
        return frozenset(phrase.partition(" ")[0] for phrases in (self.phrases, self.producers) for phrase in phrases)
