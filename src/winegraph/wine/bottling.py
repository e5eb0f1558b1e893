"""From a kind of wine to one bottle of it, by the rest of its label: its own words, its alcohol and its vintage."""

from functools import lru_cache

import numpy as np

from winegraph import clock
from winegraph.quantity.label_figures import vintage_in
from winegraph.wine.age import Ageing
from winegraph.wine.atlas import estate_words
from winegraph.wine.contents import NO_SHIFT, Contents, Shift, name_words, own_words
from winegraph.wine.describe import Evidence
from winegraph.wine.wine import Wine

_REMEMBERED = 1 << 15
"""So many wines are kept, so that the bottles which read alike share one `Wine`."""


class Bottler:
    """A model with no `contents` reads a label's figures, and leaves the wine's tastes as they are."""

    def __init__(self, contents: Contents | None, evidence: Evidence) -> None:
        self.contents, self._ageing = contents, Ageing(contents, evidence) if contents else None
        self._name_words = lru_cache(_REMEMBERED)(name_words)
        self._levels = lru_cache(_REMEMBERED)(lambda wine: contents and contents.fitted_levels(wine))
        self._fitted = lru_cache(_REMEMBERED)(self._fit)
        self._bottled = lru_cache(_REMEMBERED)(self._bottle)

    def bottle(self, wine: Wine, label: str, details: str, alcohol: float | None) -> Wine:
        """`wine` is what the label was read as. `details` has other words about it, and `alcohol` is stated."""
        year = clock.today().year
        vintage = vintage_in(label, year) or vintage_in(details, year)
        if self.contents is None:
            return self._bottled(wine, NO_SHIFT, 0, alcohol, vintage, year)
        words = own_words(label, self._name_words(wine))
        # Château Margaux has no word of its own but "château".
        shift, keeps = self.contents.shift(words), self.contents.great_keeps(wine, words or estate_words(label))
        return self._bottled(wine, shift, keeps, alcohol, vintage, year)

    def _fit(self, wine: Wine, shift: Shift) -> Wine:
        if self.contents is None:
            return wine
        return self.contents.with_levels(wine, self._levels(wine) + np.multiply(shift, self.contents.steps))

    def _bottle(
        self, wine: Wine, shift: Shift, keeps: int, alcohol: float | None, vintage: int | None, year: int
    ) -> Wine:
        wine = self._fitted(wine, shift)
        if wine.keeps and keeps > wine.keeps:
            wine = wine.changed(keeps=keeps)
        if alcohol is not None:
            wine = wine.changed(stated_alcohol=alcohol)
        if vintage is None:
            return wine
        return self._ageing.aged(wine, vintage, year) if self._ageing else wine.changed(vintage=vintage)
