"""What the reviews say of each kind of wine, grape and place."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import splu
from sklearn.linear_model import Ridge

from winegraph import knowledge
from winegraph.taste import DRY, SWEET, TASTES, Array, Taste
from winegraph.text import term
from winegraph.train.corpus import Corpus
from winegraph.train.structure import principal_tastes, signed_tastes, tf_idf
from winegraph.train.words import Words
from winegraph.vectors import unit
from winegraph.wine import Atlas, Evidence, Identity
from winegraph.wine.describe import cells_of
from winegraph.wine.prior import expected
from winegraph.wine.wine import kind_of

_AROMA_AXES = 128
_MIN_CELL_REVIEWS = 4
_MIN_PEERS = 100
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


def learn_evidence(
    reviewed: Reviewed, wines: list[list[int]], words: Words, shrinkage: float, calibrated: bool
) -> Evidence:
    """`wines` has the reviews of each wine in the catalogue."""
    groups: defaultdict[Identity, list[int]] = defaultdict(list)
    for row, identity in enumerate(reviewed.identities):
        if identity:
            groups[identity].append(row)
    average = _averager(list(groups.values()), len(reviewed.plain))
    sizes = np.array([len(rows) for rows in groups.values()])
    priors = np.array([expected(identity, reviewed.atlas)[0] for identity in groups])
    kinds = [kind_of(identity, sweet) for identity, sweet in zip(groups, priors[:, SWEET], strict=True)]
    cells = _Cells([cells_of(*each, reviewed.atlas) for each in zip(groups, kinds, strict=True)], sizes, shrinkage)

    known = np.log(reviewed.prices[reviewed.prices > 0])
    prices = average @ np.log(
        np.where(reviewed.prices > 0, reviewed.prices, np.exp(np.median(known)) if len(known) else 20)
    )
    descriptors = [row["descriptor"] for row in knowledge.table("wheel")]
    shares, usage = tf_idf(reviewed.phrased.counts([term(descriptor) for descriptor in descriptors]))
    # A review that names no aroma gets the corpus's mean.
    aromas = (average @ shares).toarray() - np.outer(average @ shares.sum(axis=1), usage)
    steady = aromas * np.minimum(sizes / 30, 1)[:, None]
    basis = np.linalg.eigh(steady.T @ steady)[1].T[::-1][:_AROMA_AXES]
    aromas, vectors = aromas @ basis.T, words.vectors_of(descriptors)

    if calibrated:
        said, tastes = average @ signed_tastes(reviewed.plain), np.zeros_like(priors)
        reading = cells.smoothed(np.column_stack([said, prices, aromas]))
        for rows in (np.equal(kinds, kind) for kind in sorted(set(kinds))):
            tastes[rows] = _WORDS * _surprises(said[rows], priors[rows], sizes[rows])
        for rows in (np.equal(kinds, kind) & (priors[:, SWEET] < DRY) for kind in ("red", "white")):
            if rows.sum() >= _MIN_PEERS:
                tastes[rows] += _PEERS * (_like_its_peers(reading[rows], priors[rows], sizes[rows]) - priors[rows])
                tastes[rows] += np.outer(prices[rows] - np.average(prices[rows], weights=sizes[rows]), _PRICE)
        vectors = unit(vectors) - usage @ unit(vectors) / 2  # What every wine smells of tells none apart.
    else:
        tastes = average @ principal_tastes(reviewed.plain, words, _averager(wines, len(reviewed.plain)))
    return Evidence(
        cells=list(cells.reviews),
        reviews=np.array(list(cells.reviews.values()), np.int32),
        effects=cells.effects(np.column_stack([tastes, prices, aromas])).astype(np.float16),
        basis=basis.astype(np.float16),
        descriptors=descriptors,
        usage=usage.astype(np.float32),
        vectors=vectors.astype(np.float16),
        calibrated=calibrated,
    )


def _surprises(said: Array, priors: Array, sizes: Array) -> Array:
    """What critics say beyond what is expected of the style: a "rich" Muscadet is only rich for a Muscadet."""
    surprises, spread = (each - np.average(each, axis=0, weights=sizes) for each in (said, priors))
    slope = (sizes @ (spread * surprises)) / (sizes @ spread**2 + 1e-6)
    return np.asarray(surprises - slope.clip(0) * spread / 2)


def _like_its_peers(reading: Array, priors: Array, sizes: Array) -> Array:
    """The tastes that general knowledge gives to wines whose reviews read like each one's, spread as widely."""
    scales, words = reading.std(axis=0) + 1e-9, len(TASTES) + 1
    scales = np.r_[2 * scales[:words], np.full(len(scales) - words, scales[words:].max())]
    guess = Ridge(10).fit(reading / scales, priors, np.minimum(sizes / 30, 1)).predict(reading / scales)
    stretch = np.minimum(priors.std(axis=0) / (guess.std(axis=0) + 1e-9), 1.3)
    return np.asarray(guess.mean(axis=0) + (guess - guess.mean(axis=0)) * stretch)


def _averager(groups: list[list[int]], count: int) -> csr_array:
    """The matrix that takes the mean of each group of reviews."""
    sizes = np.array([len(group) for group in groups])
    starts = np.r_[0, sizes.cumsum()]
    return csr_array((np.repeat(1 / sizes, sizes), np.concatenate(groups), starts), (len(groups), count))
