"""USDA's nutrients for a food, found by its name."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import polars as pl

from winegraph.taste import Array
from winegraph.text import terms

_MATCHES = 3
_TRACES = ("sodium", "vitamin_c")


def nutrient_profiles(names: Sequence[str], nutrients: pl.DataFrame) -> Array:
    """Standardised: the median of the plainest foods whose descriptions hold the name. Zero where none does."""
    amounts = nutrients.drop("description").fill_null(0).select(pl.all().clip(0))
    scaled = amounts.select(pl.exclude(_TRACES).sqrt(), pl.col(_TRACES).log1p()).to_numpy()
    scaled = (scaled - scaled.mean(axis=0)) / (scaled.std(axis=0) + 1e-9)
    descriptions = [terms(description) for description in nutrients["description"]]
    holding = defaultdict(set)
    for row, description in enumerate(descriptions):
        for word in description:
            holding[word].add(row)

    def profile(words: list[str]) -> Array:
        if not words:
            return np.zeros(scaled.shape[1])
        if not (rows := set.intersection(*(holding[word] for word in words))):
            return profile(words[1:])  # A name's last word says most: wild salmon is salmon.
        plainness = {
            row: max(map(descriptions[row].index, words))
            + len(descriptions[row]) / 2
            - 2 * ("raw" in descriptions[row])
            for row in sorted(rows)
        }
        return np.asarray(np.median(scaled[sorted(plainness, key=plainness.__getitem__)[:_MATCHES]], axis=0))

    return np.array([profile(terms(name)) for name in names])
