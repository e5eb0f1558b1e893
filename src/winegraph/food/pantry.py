"""What the words of a dish can mean: foods, and the words that change them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NotRequired, TypedDict

from winegraph.taste import Array
from winegraph.text import STOP_WORDS, Match, longest_matches, numberless, stem

PROTEINS = frozenset({"red meat", "dark poultry", "white meat", "charcuterie", "offal", "fish", "shellfish"})
LONGEST_NAME = 5
"""In words."""
_MEATS = PROTEINS - {"fish", "shellfish"}
_WIDER = {"meat": _MEATS, "seafood": frozenset({"shellfish"})}
"""The groups that a general word covers."""
_CENTREPIECE = 0.9
_COOKED_IN_A_MANNER = frozenset({"protein", "pasta", "tofu", "mushroom", "egg"})


class Entry(TypedDict):
    name: str
    kind: str
    """Ingredient; a main, starter, dessert or side; a form such as a stew; an occasion; or a cuisine."""
    family: str
    group: str
    cuisine: str
    method: str
    prominence: float
    """How much it counts on a plate: 1 for a meat, 0.1 for a herb."""
    animal: bool
    standing: int
    """0 for a title that some recipes share, 1 for a food of knowledge/, 2 if the corpus speaks of it too."""
    parts: list[tuple[int, float]]
    """The row and the share of each of a dish's ingredients."""
    aromas: list[str]
    commonness: NotRequired[float]
    """From 0 for a name that the corpus lacks to 1 for the commonest."""
    made_of: NotRequired[list[str]]
    """The foods that it cannot be had without: pork, for bacon."""
    stands_for: NotRequired[dict[str, str]]
    """By phrase without its number, the names of the other foods that are scored as this one."""


class Modifier(TypedDict):
    name: str
    role: str
    adds: int | None
    """The row of an ingredient that it implies."""
    alone: int | None
    """The row of what it stands for when no food is named: "a roast"."""
    effect: list[float]
    """On each taste: the part of the way to 1, or to 0 if negative."""


class Sense(TypedDict):
    """A food that means another in certain company: a cake after crab, a pie beside cherries."""

    foods: list[str]
    after: list[str]
    before: NotRequired[list[str]]
    beside: list[str]
    unless: list[str]
    becomes: int | None


@dataclass(frozen=True)
class Pantry:
    """Every food that a model knows. `tastes` and `vectors` have a row for each of `entries`."""

    entries: list[Entry]
    tastes: Array
    vectors: Array
    modifiers: list[Modifier]
    senses: list[Sense]
    phrases: dict[str, int]
    """The row of an entry, or the complement (~row) of a modifier's."""
    plurals: dict[str, int]
    """The same whatever the words' number, for what `phrases` lacks."""
    ordinary: list[str]
    """Stems too common to be slips of the pen."""
    anchors: Array
    """The paper's vector for each taste. If there are any, a dish's tastes come from them and not from `tastes`."""
    extremes: list[list[tuple[str, float]]]
    """The paper's Table 1: for each taste, the furthest and the closest food with its cosine."""

    def meaning(self, words: list[str]) -> int | None:
        """The row of the entry that these words name, the complement (~row) of the modifier's, or None."""
        if (exact := self.phrases.get(" ".join(words))) is not None:
            return exact
        return None if words[-1] in STOP_WORDS else self.plurals.get(" ".join(map(numberless, words)))

    def matches(self, words: list[str]) -> Iterator[Match[int]]:
        """The words cut into the longest phrases that have a meaning."""
        return longest_matches(len(words), lambda start, stop: self.meaning(words[start:stop]), LONGEST_NAME)

    def tags(self, row: int) -> frozenset[str]:
        """Every name that a table may call this entry by."""
        entry = self.entries[row]
        tags = {entry["name"], entry["family"], entry["group"]} - {""}
        if entry["group"] in PROTEINS or (entry["kind"] in ("main", "starter") and entry["animal"]):
            tags.add("protein")
        return frozenset(tags)

    def covers(self, general: int, row: int) -> bool:
        """Whether the second food is the first, a kind of it, or made of it."""
        name = self.names[general]
        tags = self.tags(row).union(self.entries[row].get("made_of", ()))
        return name in tags or not tags.isdisjoint(_WIDER.get(name, ()))

    def commonness(self, row: int) -> float:
        """How well known a food's name is, from 0 to 1. A model that stores none has only its standing to go by."""
        entry = self.entries[row]
        return entry.get("commonness", entry["standing"] / 4)

    def is_ordinary(self, word: str) -> bool:
        """Whether a word is too common to be taken for a slip or for the name of a rare dish."""
        return stem(word) in self.spelt_right

    def is_cooked_in_a_manner(self, word: str) -> bool:
        """Whether a word is a food that a dish's manner can follow, as "salmon" is in "salmon Wellington"."""
        row = self.meaning([word])
        return row is not None and row >= 0 and not self.tags(row).isdisjoint(_COOKED_IN_A_MANNER)

    def forgotten(self, row: int) -> list[int]:
        """The meats and fish that a title learned from recipes names, and that its ingredients lack."""
        entry = self.entries[row]
        if entry["standing"] or any(self.entries[part]["prominence"] >= _CENTREPIECE for part, _ in entry["parts"]):
            return []
        named = [self.meaning([word]) for word in entry["name"].split()]
        return [each for each in named if each is not None and each >= 0 and self.entries[each]["group"] in PROTEINS]

    @cached_property
    def manners(self) -> dict[str, int]:
        """Words such as "thermidor", which follow a food in the name of a dish, each with the row of that dish."""
        manners: dict[str, int] = {}
        for phrase, row in self.phrases.items():
            if row >= 0 and self.entries[row]["kind"] in ("main", "starter") and phrase.count(" ") == 1:
                food, manner = phrase.split()
                if self.is_cooked_in_a_manner(food):
                    manners.setdefault(manner, row)
        return manners

    @cached_property
    def senses_before(self) -> dict[str, list[Sense]]:
        """By the words as written, the senses that they take before certain foods."""
        index: dict[str, list[Sense]] = {}
        for sense in self.senses:
            for written in sense["foods"] if sense.get("before") else ():
                index.setdefault(written, []).append(sense)
        return index

    @cached_property
    def inflected(self) -> tuple[str, ...]:
        """`spellings`, and the plural of each word that ends a food's name."""
        nouns = (phrase.rpartition(" ")[2] for phrase, row in self.phrases.items() if row >= 0)
        return tuple(dict.fromkeys([*self.spellings, *map(_plural, nouns)]))

    @cached_property
    def spellings(self) -> list[str]:
        """Every word of every phrase, which is what a slip of the pen may be mended to."""
        return list(dict.fromkeys(word for phrase in self.phrases for word in phrase.split()))

    @cached_property
    def name_words(self) -> frozenset[str]:
        """`spellings`, to look a word up in."""
        return frozenset(self.spellings)

    @cached_property
    def spelt_right(self) -> frozenset[str]:
        return frozenset(self.ordinary)

    @cached_property
    def names(self) -> list[str]:
        return [entry["name"] for entry in self.entries]


def _plural(noun: str) -> str:
    if noun.endswith("s"):
        return noun
    if noun.endswith(("ch", "sh", "x", "ato")):
        return f"{noun}es"
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{noun[:-1]}ies"
    return f"{noun}s"
