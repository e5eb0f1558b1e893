"""What the reviews say of each kind of wine, grape and place."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import splu
from sklearn.linear_model import Ridge

from winegraph import knowledge
from winegraph.taste import DRY, SWEET, TASTES, Array, Taste
from winegraph.text import term
from winegraph.train.corpus import Corpus
from winegraph.train.structure import signed_tastes, tf_idf
from winegraph.train.words import Words
from winegraph.vectors import unit
from winegraph.wine.atlas import Atlas
from winegraph.wine.describe import Evidence, cells_of, describe
from winegraph.wine.identity import Identity
from winegraph.wine.prior import expected
from winegraph.wine.wine import Wine, kind_of

_AROMA_AXES = 128
_MIN_CELL_REVIEWS = 4
_STEADY_REVIEWS = 30
"""With fewer reviews than this, a wine counts in proportion when axes and regressions are fitted."""
_PRICE_IF_NONE = 20
"""In dollars, for reviews of which none gives a price."""
_MIN_PEERS = 100
"""The dry wines that a colour needs before its wines learn from one another."""
_PEER_RIDGE = 10
_MAX_STRETCH = 1.3
"""A regression's guesses crowd the mean. They are spread out again, by this factor at most."""
# How far a taste moves for a whole step in signed words. Critics call much "sweet" that is not, and rarely say "salty".
_WORDS = Taste(weight=0.16, sweet=0.05, acid=0.12, salt=1.2, piquant=0.8, fat=0.4, bitter=0.12).array()
# How far it moves towards that of the wines whose reviews read alike: jam and vanilla tell of body and little acid.
_PEERS = Taste(weight=0.35, sweet=0.5, acid=0.35, salt=0, piquant=0, fat=0, bitter=0.3).array()
# And for each step in the log of the price: a dearer wine of one grape is fuller, firmer and drier.
_PRICE = Taste(weight=0.04, sweet=-0.015, acid=0.03, salt=0, piquant=0, fat=0, bitter=0.04).array()


@dataclass(frozen=True)
class Reviewed:
    """The wine reviews, with what each is about."""

    plain: Corpus
    phrased: Corpus
    atlas: Atlas
    identities: list[Identity | None]
    spellings: list[str]
    prices: Array


class _Cells:
    """A ridge regression for each cell's effect, such that a wine's cells add up to what its reviews say."""

    def __init__(self, cells: list[list[str]], sizes: Array, shrinkage: float) -> None:
        reviews: Counter[str] = Counter()
        for wine, size in zip(cells, sizes.tolist(), strict=True):
            reviews.update(dict.fromkeys(wine, size))
        self.reviews = {cell: count for cell, count in reviews.items() if count >= _MIN_CELL_REVIEWS}
        column = {cell: position for position, cell in enumerate(self.reviews)}
        pairs = np.array([(row, column[cell]) for row, wine in enumerate(cells) for cell in wine if cell in column])
        self._design = csr_array((np.ones(len(pairs)), pairs.T), (len(cells), len(column)))
        self._weighted = self._design.T * sizes
        penalty = diags_array([shrinkage if cell else 1e-6 for cell in column])
        normal = (self._weighted @ self._design + penalty).tocsc()
        self._solver = splu(normal, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)

    def effects(self, targets: Array) -> Array:
        return np.asarray(self._solver.solve(self._weighted @ targets))

    def smoothed(self, targets: Array) -> Array:
        return np.asarray(self._design @ self.effects(targets))


class ReviewedWines:
    """The reviews gathered by the wine that they are about, with each wine's price and aromas.

    Every array has a row for each wine that any review is about, be it in the catalogue or not.
    """

    def __init__(self, reviewed: Reviewed, shrinkage: float) -> None:
        groups: defaultdict[Identity, list[int]] = defaultdict(list)
        for row, identity in enumerate(reviewed.identities):
            if identity:
                groups[identity].append(row)
        self.average = averager(list(groups.values()), len(reviewed.plain))
        self.sizes = np.array([len(rows) for rows in groups.values()])
        self.priors = np.array([expected(identity, reviewed.atlas)[0] for identity in groups])
        self.kinds = [kind_of(identity, sweet) for identity, sweet in zip(groups, self.priors[:, SWEET], strict=True)]
        cells = [cells_of(identity, kind, reviewed.atlas) for identity, kind in zip(groups, self.kinds, strict=True)]
        self.cells = _Cells(cells, self.sizes, shrinkage)
        self.prices = self.average @ _log_prices(reviewed.prices)

        self.descriptors = [row["descriptor"] for row in knowledge.table("wheel")]
        shares, self.usage = tf_idf(reviewed.phrased.counts([term(descriptor) for descriptor in self.descriptors]))
        # Aromas are kept as differences from the corpus's mean, so a review that names none gets that mean.
        aromas = (self.average @ shares).toarray() - np.outer(self.average @ shares.sum(axis=1), self.usage)
        steady = aromas * _steadiness(self.sizes)[:, None]
        _, axes = np.linalg.eigh(steady.T @ steady)
        self.basis = axes.T[::-1][:_AROMA_AXES]
        self.aromas = aromas @ self.basis.T

    def evidence(self, tastes: Array, vectors: Array, *, prior_weight: float) -> Evidence:
        """What a model keeps, given each wine's tastes and each descriptor's vector."""
        return Evidence(
            cells=list(self.cells.reviews),
            reviews=np.array(list(self.cells.reviews.values()), np.int32),
            effects=self.cells.effects(np.column_stack([tastes, self.prices, self.aromas])).astype(np.float16),
            basis=self.basis.astype(np.float16),
            descriptors=self.descriptors,
            usage=self.usage.astype(np.float32),
            vectors=vectors.astype(np.float16),
            prior_weight=prior_weight,
        )


def learn_evidence(reviewed: Reviewed, words: Words, shrinkage: float) -> Evidence:
    """How far the reviews move each wine from what general knowledge expects of it."""
    wines = ReviewedWines(reviewed, shrinkage)
    priors, sizes, prices = wines.priors, wines.sizes, wines.prices
    said = wines.average @ signed_tastes(reviewed.plain)
    reading = wines.cells.smoothed(np.column_stack([said, prices, wines.aromas]))
    moves = np.zeros_like(priors)
    for kind in sorted(set(wines.kinds)):
        rows = np.equal(wines.kinds, kind)
        moves[rows] = _WORDS * _surprises(said[rows], priors[rows], sizes[rows])
    for kind in ("red", "white"):
        rows = np.equal(wines.kinds, kind) & (priors[:, SWEET] < DRY)
        if rows.sum() >= _MIN_PEERS:
            moves[rows] += _PEERS * (_like_its_peers(reading[rows], priors[rows], sizes[rows]) - priors[rows])
            moves[rows] += np.outer(prices[rows] - np.average(prices[rows], weights=sizes[rows]), _PRICE)
    vectors = unit(words.vectors_of(wines.descriptors))
    vectors = vectors - wines.usage @ vectors / 2  # What every wine smells of tells none apart.
    return wines.evidence(moves, vectors, prior_weight=1.0)


def describer(atlas: Atlas, evidence: Evidence) -> Callable[..., Wine]:
    """`describe`, for an identity and perhaps a spelling. Equal ones give the very same `Wine`."""
    return cache(lambda identity, spelling="": describe(identity, atlas, evidence, spelling))


def _log_prices(prices: Array) -> Array:
    """The log of each review's price. A review without one, which comes as 0, gets the median."""
    known = prices > 0
    median = np.exp(np.median(np.log(prices[known]))) if known.any() else _PRICE_IF_NONE
    return np.asarray(np.log(np.where(known, prices, median)))


def _steadiness(sizes: Array) -> Array:
    """From 0 to 1, how far the mean of so many reviews can be trusted."""
    return np.asarray(np.minimum(sizes / _STEADY_REVIEWS, 1))


def _surprises(said: Array, priors: Array, sizes: Array) -> Array:
    """What critics say beyond what is expected of the style: a "rich" Muscadet is only rich for a Muscadet."""
    surprises, spread = (each - np.average(each, axis=0, weights=sizes) for each in (said, priors))
    slope = (sizes @ (spread * surprises)) / (sizes @ spread**2 + 1e-6)
    return np.asarray(surprises - slope.clip(0) * spread / 2)


def _like_its_peers(reading: Array, priors: Array, sizes: Array) -> Array:
    """The tastes that general knowledge gives to wines whose reviews read like each one's, spread as widely."""
    scales = reading.std(axis=0) + 1e-9
    first_aroma = len(TASTES) + 1
    scales[:first_aroma] *= 2  # The tastes and the price count half as much as the leading aroma.
    scales[first_aroma:] = scales[first_aroma:].max()  # The aromas share one scale, so that faint axes stay faint.
    guess = Ridge(_PEER_RIDGE).fit(reading / scales, priors, _steadiness(sizes)).predict(reading / scales)
    stretch = np.minimum(priors.std(axis=0) / (guess.std(axis=0) + 1e-9), _MAX_STRETCH)
    return np.asarray(guess.mean(axis=0) + (guess - guess.mean(axis=0)) * stretch)


def averager(groups: list[list[int]], count: int) -> csr_array:
    """The matrix that takes the mean of each group of reviews."""
    sizes = np.array([len(group) for group in groups])
    starts = np.r_[0, sizes.cumsum()]
    return csr_array((np.repeat(1 / sizes, sizes), np.concatenate(groups), starts), (len(groups), count))
