"""What a named bottle is worth: how its producer and its cuvée move the price of its kind of wine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

from winegraph.wine.wine import Wine

ANYWHERE = ""
UNIT = 0.01
"""Effects are whole multiples of this, in the log of a price."""
_TYPICAL_PRICE = 25
_NOBODY = frozenset[str]()


@dataclass(frozen=True, eq=False)
class Standings:
    """A regression for the log of a bottle's price in US dollars, beyond that of its kind."""

    cells: dict[str, float]
    """The effect of each of `price_cells`."""
    words: dict[str, dict[str, int]]
    """By `home_of` or ANYWHERE, what a label's own words add there: Latour is dear in Pauillac alone."""
    makers: dict[str, list[str]]
    """By country or `home_of`, the words that tell one producer whose prices were seen."""

    def of_kind(self, wine: Wine) -> float:
        """The log price of a bottle with no telling word."""
        effects = (self.cells.get(name, 0) * value for name, value in price_cells(wine).items())
        return log(max(wine.price, 1)) + sum(effects)

    def of_words(self, words: Sequence[str], home: str) -> float:
        anywhere, here = self.words.get(ANYWHERE, {}), self.words.get(home, {})
        return UNIT * sum([anywhere.get(word, 0) + here.get(word, 0) for word in words])

    def knows_maker(self, words: Sequence[str], home: str, country: str) -> bool:
        here, nearby = self._makers.get(home, _NOBODY), self._makers.get(country, _NOBODY)
        return not (here.isdisjoint(words) and nearby.isdisjoint(words))

    @cached_property
    def _makers(self) -> dict[str, frozenset[str]]:
        return {place: frozenset(words) for place, words in self.makers.items()}


def home_of(wine: Wine) -> str:
    """The narrowest thing that is known of where a wine is from."""
    return wine.places[0] if wine.places else wine.country or wine.grape


def groups_of(wine: Wine) -> dict[str, float]:
    """The groups that a kind of wine falls in, each worth 1."""
    kind = wine.kind
    names = filter(None, (wine.grape, *wine.style_words, *wine.places, wine.country))
    return dict.fromkeys(["any", kind, *(f"{kind}|{name}" for name in names)], 1.0)


def price_cells(wine: Wine) -> dict[str, float]:
    return groups_of(wine) | {"usual price": log(max(wine.price, 1) / _TYPICAL_PRICE)}
