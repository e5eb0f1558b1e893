"""The producers, brands and cuvées that a model knows, and what it has learned of the other words on labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from winegraph.taste import Array
from winegraph.wine.atlas import Atlas, longest_by_first_word
from winegraph.wine.claims import ALCOHOL_FREE_STYLE
from winegraph.wine.identity import AISLES, Identity

_OLD_COUNTS = (16, 4, 2)
"""An atlas kept only the order of a producer's wines. The first ones count as so many bottles, and the rest as one."""


class Bottling(NamedTuple):
    """A wine that is sold under some name."""

    wine: Identity
    seen: int
    """In so many reviews and catalogues."""
    is_listed: bool
    """Whether it is a row of knowledge/famous."""
    cuvee: frozenset[str]
    """The words and numbers that tell it from its maker's other wines, without those of the atlas."""


class Maker(NamedTuple):
    """A producer or a brand. Few of its bottlings agree with any one label, so each stays text until it does."""

    key: str
    famous: str
    """How knowledge/famous spells it, if it is there."""
    seen: int
    """The sum over its bottlings."""
    wines: tuple[Identity, ...]
    packed: tuple[str, ...]

    def bottling(self, at: int) -> Bottling:
        _, seen, listed, *cuvee = self.packed[at].split()
        return Bottling(self.wines[at], int(seen), listed == "1", frozenset(cuvee))

    def is_alcohol_free(self, words: Sequence[str], *, names_place: bool) -> bool:
        """Whether knowledge/famous has these words as its alcohol-free range, or knows it for nothing else."""
        if not any(ALCOHOL_FREE_STYLE in wine.words for wine in self.wines):
            return False
        listed = [each for each in map(self.bottling, range(len(self.wines))) if each.is_listed]
        free = [each for each in listed if ALCOHOL_FREE_STYLE in each.wine.words]
        makes_no_other = free == listed and not words and not names_place
        return any(each.cuvee.issubset(words) if each.cuvee else makes_no_other for each in free)


@dataclass(frozen=True, eq=False)
class Names:
    """All words and names are label keys."""

    makers: dict[str, str] = field(default_factory=dict)
    """For each producer or brand, its bottlings as `packed` writes them. They stay text until a label needs them."""
    wines: list[list[Any]] = field(default_factory=list)
    """The fields of an Identity each."""
    famous: dict[str, str] = field(default_factory=dict)
    """How the makers of knowledge/famous are spelt. The first bottling of each is what its name alone means."""
    namelike: dict[str, float] = field(default_factory=dict)
    """For a phrase of the atlas, how often it is only the start of some name when an unknown word follows it."""
    ordinary: list[str] = field(default_factory=list)
    """Words of everyday English."""
    foods: list[str] = field(default_factory=list)
    common: list[str] = field(default_factory=list)
    """Words that very many producers put on their labels."""
    words: list[str] = field(default_factory=list)
    """Words of more than one producer's labels."""
    leanings: Array = field(default_factory=lambda: np.zeros((1, len(AISLES)), np.float16))
    """For each of `words`, what it adds to the log odds of each of AISLES. The last row is that of any label."""

    @classmethod
    def of_atlas(cls, atlas: Atlas) -> Self:
        """For a model with no names of its own: the producers that its atlas holds."""
        makers = {}
        for name, rows in atlas.producers.items():
            counts = [*_OLD_COUNTS, *(1 for _ in rows)]
            makers[name] = packed((row, count, False, ()) for row, count in zip(rows, counts, strict=False))
        return cls(makers, atlas.made)

    def found_in(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """The start, stop and key of each maker among a label's words."""
        for start, word in enumerate(words):
            if word in self._lengths:
                for stop in range(start + 1, min(len(words), start + self._lengths[word]) + 1):
                    if (key := " ".join(words[start:stop])) in self.makers:
                        yield start, stop, key

    def maker(self, key: str) -> Maker:
        entries, wines, total = self.makers[key].split(";"), [], 0
        for entry in entries:
            row, seen, _ = entry.split(" ", 2)
            wines.append(self._identities[int(row)])
            total += int(seen)
        return Maker(key, self.famous.get(key, ""), total, tuple(wines), tuple(entries))

    def chances(self, words: Iterable[str]) -> dict[str, float]:
        """How likely each of AISLES is, going by these words alone."""
        rows = [self._rows[word] for word in words if word in self._rows]
        odds = np.exp(self.leanings[[*rows, -1]].sum(axis=0, dtype=float))
        return dict(zip(AISLES, (odds / odds.sum()).tolist(), strict=True))

    def is_real(self, word: str) -> bool:
        """Whether it is a word in its own right, and so no slip of the pen."""
        return word in self._rows or word in self.everyday or word in self.famous_words

    @cached_property
    def everyday(self) -> frozenset[str]:
        return frozenset(self.ordinary + self.foods)

    @cached_property
    def edible(self) -> frozenset[str]:
        return frozenset(self.foods)

    @cached_property
    def plain(self) -> frozenset[str]:
        """The words that do little to single out a wine."""
        return self.everyday | frozenset(self.common)

    @cached_property
    def grown(self) -> frozenset[tuple[str, str]]:
        """Each grape with each country that it is known from."""
        return frozenset((wine.grape, wine.country) for wine in self._identities)

    def made(self, name: str) -> Sequence[Identity]:
        """The kinds of wine that are known of a grape, or by the key of a style or a place."""
        return self._made.get(name, ())

    @cached_property
    def _made(self) -> dict[str, list[Identity]]:
        made = defaultdict(list)
        for wine in self._identities:
            made[wine.grape].append(wine)
            made[wine.style or wine.place].append(wine)
        return made

    @cached_property
    def famous_words(self) -> frozenset[str]:
        return frozenset(word for key in self.famous for word in key.split())

    @cached_property
    def _identities(self) -> list[Identity]:
        return [Identity._make((*fields, tuple(words))) for *fields, words in self.wines]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _lengths(self) -> dict[str, int]:
        return longest_by_first_word(self.makers)


def packed(bottlings: Iterable[tuple[int, int, bool, Iterable[str]]]) -> str:
    """Bottlings as one text. Each has the fields of a `Bottling`, with its row in `Names.wines` for the wine."""
    entries = ([str(row), str(seen), str(int(listed)), *sorted(cuvee)] for row, seen, listed, cuvee in bottlings)
    return ";".join(map(" ".join, entries))
