"""Fitting a bottle's price to its producer and its cuvée, from the reviews, the catalogues and the great wines."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from winegraph.train.regression import design_of, ridge
from winegraph.wine import Wine
from winegraph.wine.standing import ANYWHERE, UNIT, Standings, home_of, price_cells
from winegraph.wine.words import words_of_any_list

_PENALTY = 2.0
_SHOP = 10.0
"""The value of a shop's column. It is large, so that the shop's currency and margin are hardly shrunk."""
_LEAST_WEIGHT = 2
"""A word is fitted only if so many bottles have it."""
_FAINT = 0.03
"""A word is left out if it moves a price by less than this part."""
_ONE_MAKER = 0.6
"""A word or a pair of words tells a producer who has this part of the bottles that bear it."""
_WELL_KNOWN = 5
"""A surname or a brand tells a producer only in its own appellation, and if it is on so many bottles there."""


class Priced(NamedTuple):
    wine: Wine
    words: Sequence[str]
    producer: str
    """As a label key."""
    shop: str
    """Empty if the price is on the reviews' scale. Any other's currency and margin are fitted."""
    price: float
    weight: float


def learn_standings(bottles: Sequence[Priced]) -> Standings:
    cells = cache(price_cells)
    rows = (cells(each.wine) | {f"#{each.shop}": _SHOP * bool(each.shop)} | _word_columns(each) for each in bottles)
    weights = np.array([each.weight for each in bottles])
    names, design = design_of(rows, _LEAST_WEIGHT, weights)
    dearer = np.log([each.price / max(each.wine.price, 1) for each in bottles])
    effects = ridge(design, dearer, weights, _PENALTY) if names else np.zeros(0)
    of_cells, words = {}, defaultdict[str, dict[str, int]](dict)
    for name, effect in zip(names, effects, strict=True):
        word, is_word, place = name.partition("@")
        if is_word and abs(effect) >= _FAINT:
            words[place][word] = round(effect / UNIT)
        elif not is_word and not name.startswith("#"):
            of_cells[name] = round(float(effect), 3)
    return Standings(of_cells, dict(words), _makers(bottles))


def _word_columns(bottle: Priced) -> dict[str, float]:
    return {f"{word}@{place}": 1.0 for place in (ANYWHERE, home_of(bottle.wine)) for word in bottle.words}


def _makers(bottles: Sequence[Priced]) -> dict[str, list[str]]:
    """By country and by `home_of`, the words that tell one producer there."""
    seen, in_names, by_one = (defaultdict[tuple[str, ...], float](float) for _ in range(3))
    for bottle in bottles:
        name, places = f" {bottle.producer} ", {bottle.wine.country, home_of(bottle.wine)}
        for word, place in product(bottle.words, places):
            seen[place, word] += bottle.weight
            if is_in_name := f" {word} " in name:
                in_names[place, word] += bottle.weight
            if is_in_name or (bottle.producer and " " in word):
                by_one[place, word, bottle.producer] += bottle.weight
    countries = {bottle.wine.country for bottle in bottles}
    makers = defaultdict(set)
    for (place, word, producer), weight in by_one.items():
        is_name = word == producer or (" " in word and f" {word} " in f" {producer} ")
        own = in_names[place, word] if word == producer else weight  # Shops add "Cellars" and the like to a name.
        is_borne_out = own >= _LEAST_WEIGHT if is_name else own >= _WELL_KNOWN and place not in countries
        if is_borne_out and own >= _ONE_MAKER * seen[place, word] and not words_of_any_list().issuperset(word.split()):
            makers[place].add(word)
    return {place: sorted(words) for place, words in sorted(makers.items())}
