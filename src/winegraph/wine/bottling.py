"""From a kind of wine to one bottle of it, by the rest of its label: its own words, its alcohol and its vintage."""

from dataclasses import dataclass
from functools import lru_cache

from winegraph import clock
from winegraph.quantity.years import vintage_in
from winegraph.wine.age import Ageing
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import Claims
from winegraph.wine.contents import NO_SHIFT, Contents, Shift, name_words, telling_words
from winegraph.wine.describe import Evidence, backing, describe
from winegraph.wine.identity import Identity
from winegraph.wine.label import Interpretation
from winegraph.wine.wine import Wine
from winegraph.wine.words import split_label
from winegraph.wine.worth import Fields, Price, Worth

_REMEMBERED = 1 << 15
"""So many wines are kept, so that the bottles which read alike share one `Wine`."""


@dataclass(frozen=True, eq=False)
class _Kind:
    """What all the bottles of one kind of wine share."""

    wine: Wine
    backing: float
    name_words: frozenset[str]
    levels: list[float]
    least_keeps: float


class Bottler:
    """Makes the `Wine` of one label, in three cached steps: its kind, its fitted tastes, and the bottle itself.

    A model with no `contents` leaves a wine's tastes as they are, and one with no `worth` its price.
    """

    def __init__(self, atlas: Atlas, evidence: Evidence, contents: Contents | None, worth: Worth | None) -> None:
        self._atlas, self._evidence, self._contents, self._worth = atlas, evidence, contents, worth
        self._ageing = Ageing(contents, evidence) if contents else None
        remembered = lru_cache(_REMEMBERED)
        self._kind, self._fitted = remembered(self._kind_of), remembered(self._fit)
        self._bottled = remembered(self._bottle)

    def bottle(
        self, found: Interpretation, label: str, details: str, alcohol: float | None, claims: Claims, hints: Claims
    ) -> Wine:
        """`found` is what the label was taken for. `details` has other words about it, and `alcohol` is stated."""
        kind, year = self._kind(found.identity, found.spelling), clock.today().year
        vintage = vintage_in(label, year) or vintage_in(details, year)
        shift, keeps, price = NO_SHIFT, 0, None
        if self._contents:
            words = telling_words(label, kind.name_words)
            shift, keeps = self._contents.shift(kind.wine, words), self._contents.great_keeps(kind.wine, words)
            if self._worth:
                price = self._worth.price(kind.wine, words, is_named=self._names_a_bottle(label))
        return self._bottled(kind, shift, keeps, price, found, claims, hints, alcohol, vintage, year)

    def _names_a_bottle(self, label: str) -> bool:
        """Whether a label has more than grapes, places, styles, a year and a size."""
        split = split_label(label)
        return bool(split.estate or self._atlas.has_other_words(split.words) or split.numbers)

    def _kind_of(self, identity: Identity, spelling: str) -> _Kind:
        wine, contents = describe(identity, self._atlas, self._evidence, spelling), self._contents
        levels, keeps = (contents.fitted_levels(wine).tolist(), contents.least_keeps(wine)) if contents else ([], 0)
        return _Kind(wine, backing(identity, wine.reviews, self._atlas), name_words(wine), levels, keeps)

    def _fit(self, kind: _Kind, shift: Shift) -> Wine:
        if self._contents is None:
            return kind.wine
        moves = zip(kind.levels, shift, self._contents.steps, strict=True)
        levels = [level + steps * step for level, steps, step in moves]
        return self._contents.with_levels(kind.wine, levels, kind.least_keeps)

    def _bottle(
        self,
        kind: _Kind,
        shift: Shift,
        keeps: int,
        price: Price | None,
        found: Interpretation,
        claims: Claims,
        hints: Claims,
        alcohol: float | None,
        vintage: int | None,
        year: int,
    ) -> Wine:
        wine = self._fitted(kind, shift)
        valued: Fields = {"keeps": wine.keeps and max(wine.keeps, keeps)}
        if self._worth and price:
            valued = self._worth.valued(kind.wine, price, keeps, vintage)
        wine = wine.changed(
            doubt=found.doubt._replace(confidence=round(found.doubt.confidence * kind.backing, 2)),
            other_grapes=found.other_grapes,
            claims=tuple(sorted(claims)),
            hints=tuple(sorted(hints)),
            keeps_at_least=keeps,
            stated_alcohol=alcohol,
            vintage=vintage,
            **valued,
        )
        return self._ageing.aged(wine, vintage, year) if self._ageing and vintage else wine
