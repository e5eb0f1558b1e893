"""What the words of a dish can mean: foods, and the words that change them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from winegraph.taste import Array
from winegraph.text import STOP_WORDS, Match, longest_matches, numberless

PROTEINS = frozenset({"red meat", "dark poultry", "white meat", "charcuterie", "offal", "fish", "shellfish"})
_LONGEST_NAME = 5
"""In words."""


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
        return longest_matches(len(words), lambda start, stop: self.meaning(words[start:stop]), _LONGEST_NAME)

    def tags(self, row: int) -> frozenset[str]:
        """Every name that a table may call this entry by."""
        entry = self.entries[row]
        tags = {entry["name"], entry["family"], entry["group"]} - {""}
        if entry["group"] in PROTEINS or (entry["kind"] in ("main", "starter") and entry["animal"]):
            tags.add("protein")
        return frozenset(tags)

    @cached_property
    def spellings(self) -> list[str]:
        """Every word of every phrase, which is what a slip of the pen may be mended to."""
        return list(dict.fromkeys(word for phrase in self.phrases for word in phrase.split()))

    @cached_property
    def spelt_right(self) -> frozenset[str]:
        return frozenset(self.ordinary)

    @cached_property
    def names(self) -> list[str]:
        return [entry["name"] for entry in self.entries]
