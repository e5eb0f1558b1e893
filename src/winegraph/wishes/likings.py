"""The words in which people say what they like in a wine, such as light or oaky, as knowledge/likings.csv has them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from winegraph import knowledge
from winegraph.taste import TASTES
from winegraph.text import plain
from winegraph.wine import Wine


class _Range(NamedTuple):
    colour: str
    """Empty for any."""
    level: str
    """A taste, "oak" or "alcohol"; or a style word, which the wine has or has not."""
    least: float
    most: float

    def holds(self, wine: Wine) -> bool:
        if self.colour not in ("", wine.colour):
            return False
        if self.level in (*TASTES, "oak", "alcohol"):
            level: float = getattr(wine.taste if self.level in TASTES else wine, self.level)
            return self.least <= level <= self.most
        return self.level in wine.style_words or wine.name.startswith(f"{self.level} ")


class Liking(NamedTuple):
    word: str
    kind: str
    """Words of one kind are alternatives, as light and full are."""
    ranges: Sequence[_Range]
    examples: Sequence[str]
    """Labels of such wines, for a kind that is too seldom reviewed to be in a catalogue."""

    def holds(self, wine: Wine) -> bool:
        return any(each.holds(wine) for each in self.ranges)


@cache
def likings() -> dict[str, Liking]:
    """By each word and synonym. A word has a row for each colour in which it means something else."""
    table, found = knowledge.table("likings"), dict[str, Liking]()
    for first in table:
        if plain(first["word"]) not in found:
            ranges = [
                _Range(row["colour"], row["level"], float(row["least"] or "-inf"), float(row["most"] or "inf"))
                for row in table
                if row["word"] == first["word"]
            ]
            meaning = Liking(first["word"], first["kind"], ranges, knowledge.items(first["examples"]))
            found |= dict.fromkeys(map(plain, knowledge.names(first, "word")), meaning)
    return found
