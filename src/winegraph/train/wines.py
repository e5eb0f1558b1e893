"""Section 3.1, last step for wine: which wines there are, and what their reviews say of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import splu

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.taste import SWEET, TASTES, Array
from winegraph.text import term
from winegraph.train.atlas import identify_reviews
from winegraph.train.corpus import Corpus
from winegraph.train.settings import WineSettings
from winegraph.train.structure import principal_tastes, signed_tastes, tf_idf
from winegraph.train.words import Words
from winegraph.vectors import unit
from winegraph.wine import Atlas, Catalogue, Evidence, Identity, Reading, Wine, describe
from winegraph.wine.describe import cells_of, kind_of, name_of
from winegraph.wine.identity import Mentions, identify, origin_of
from winegraph.wine.prior import expected

MIN_WINES = 2
_AROMA_AXES = 128
_MIN_CELL_REVIEWS = 4
# How far a taste moves for a whole step in signed words. Critics call much "sweet" that is not, and rarely say "salty".
_TRUST = {"weight": 0.22, "sweet": 0.06, "acid": 0.2, "salt": 1.2, "piquant": 0.8, "fat": 0.4, "bitter": 0.2}


@dataclass(frozen=True)
class Reviewed:
    """The wine reviews, with what each is about."""

    plain: Corpus
    phrased: Corpus
    atlas: Atlas
    identities: list[Identity | None]
    spellings: list[str]
    prices: Array


class Wines(NamedTuple):
    evidence: Evidence
    catalogue: Catalogue


def read_labels(reviews: pl.DataFrame, text: tuple[Corpus, Corpus], settings: WineSettings) -> Reviewed:
    atlas, identities, spellings = identify_reviews(reviews, settings)
    return Reviewed(*text, atlas, identities, spellings, reviews["price"].fill_null(0).to_numpy())


def learn_wines(reviewed: Reviewed, words: Words, settings: WineSettings, calibrated: bool) -> Wines:
    atlas = reviewed.atlas
    offered = _offered(reviewed.identities, atlas, settings)
    if len(offered) < MIN_WINES:
        raise BadInput(
            f"The wine reviews are too few to learn from: at least {MIN_WINES} wines need "
            f"{settings.min_reviews} reviews each, and {len(offered)} have."
        )
    evidence = _evidence(reviewed, list(offered.values()), atlas, words, settings, calibrated)
    wines: dict[str, Wine] = {}
    for identity, rows in sorted(offered.items(), key=lambda item: -len(item[1])):
        spelling = Counter(reviewed.spellings[row] for row in rows).most_common(1)[0][0] if rows else ""
        wine = describe(Reading(identity, 1.0, spelling), atlas, evidence)
        wines.setdefault(wine.name, replace(wine, reviews=len(rows)))
    wheel = {row["descriptor"]: [row["category"], row["family"]] for row in knowledge.table("wheel")}
    return Wines(evidence, Catalogue.of(wines.values(), wheel))


def _offered(identities: Sequence[Identity | None], atlas: Atlas, settings: WineSettings) -> dict[Identity, list[int]]:
    """The wines with enough reviews, and those reviews. A wine with too few counts towards the place around it."""
    groups: defaultdict[Identity, list[int]] = defaultdict(list)
    plainer = {identity: _without_frills(identity, atlas) for identity in set(identities) if identity}
    for row, identity in enumerate(identities):
        if identity:
            groups[plainer[identity]].append(row)
    classics = {identify(Mentions(places=[[key]]), atlas) for key, place in atlas.places.items() if place["structure"]}
    offered = {}
    for depth in range(max((len(atlas.chain(each.place)) for each in groups), default=0), -1, -1):
        for identity in [each for each in groups if len(atlas.chain(each.place)) == depth]:
            classic = identity in classics
            if len(groups[identity]) >= (settings.min_reviews_classic if classic else settings.min_reviews):
                if identity.country and (identity.place or identity.style or not _has_regions(identity, atlas)):
                    offered[identity] = groups[identity]
            elif depth > 1 and _same_kind(
                identity, outer := identity._replace(place=atlas.chain(identity.place)[1]), atlas
            ):
                groups[outer] += groups[identity]
    return offered


def _has_regions(identity: Identity, atlas: Atlas) -> bool:
    return identity.country in atlas.strict_countries


def _same_kind(one: Identity, other: Identity, atlas: Atlas) -> bool:
    """A rare Barsac does not count as dry Bordeaux, nor a rare fortified wine as its region's table wine."""
    return not one.fortified and abs(expected(one, atlas)[0][SWEET] - expected(other, atlas)[0][SWEET]) < 0.2


def _without_frills(identity: Identity, atlas: Atlas) -> Identity:
    """With only the style words that make it another wine. A Banyuls is a Banyuls, whatever its grapes."""
    origin = origin_of(identity, atlas)
    if origin and origin["colour"] == identity.colour and (origin["fortified"] or origin["style"]):
        return identify(Mentions(places=[[f"{origin['name']}, {origin['country']}"]]), atlas) or identity
    shown = name_of(identity, atlas).partition(",")[0]
    return identity._replace(words=tuple(word for word in identity.words if f"{word} " in shown))


def _evidence(
    reviewed: Reviewed, wines: list[list[int]], atlas: Atlas, words: Words, settings: WineSettings, calibrated: bool
) -> Evidence:
    groups: defaultdict[Identity, list[int]] = defaultdict(list)
    for row, identity in enumerate(reviewed.identities):
        if identity:
            groups[identity].append(row)
    average, sizes = _averager(list(groups.values()), len(reviewed.plain)), np.array([len(g) for g in groups.values()])
    priors = np.array([expected(identity, atlas)[0] for identity in groups])
    kinds = [kind_of(identity, sweet) for identity, sweet in zip(groups, priors[:, SWEET], strict=True)]

    if calibrated:
        tastes = _surprises(average @ signed_tastes(reviewed.plain), priors, np.array(kinds), sizes)
    else:
        tastes = average @ principal_tastes(reviewed.plain, words, _averager(wines, len(reviewed.plain)))
    prices = np.log(np.where(reviewed.prices > 0, reviewed.prices, np.nan))
    prices = np.nan_to_num(prices, nan=np.nanmedian(prices) if np.isfinite(prices).any() else np.log(20))

    descriptors = [row["descriptor"] for row in knowledge.table("wheel")]
    shares, usage = tf_idf(reviewed.phrased.counts([term(descriptor) for descriptor in descriptors]))
    # A review that names no aroma gets the corpus's mean.
    aromas = (average @ shares).toarray() - np.outer(average @ shares.sum(axis=1), usage)
    steady = aromas * np.minimum(sizes / 30, 1)[:, None]
    basis = np.linalg.eigh(steady.T @ steady)[1].T[::-1][:_AROMA_AXES]

    cells = [cells_of(identity, kind, atlas) for identity, kind in zip(groups, kinds, strict=True)]
    targets = np.column_stack([tastes, average @ prices, aromas @ basis.T])
    names, reviews, effects = _ridge(cells, sizes, targets, settings.shrinkage)
    vectors = words.vectors_of(descriptors)
    if calibrated:
        vectors = unit(vectors) - usage @ unit(vectors) / 2  # What every wine smells of tells none apart.
    return Evidence(
        cells=names,
        reviews=reviews.astype(np.int32),
        effects=effects.astype(np.float16),
        basis=basis.astype(np.float16),
        descriptors=descriptors,
        usage=usage.astype(np.float32),
        vectors=vectors.astype(np.float16),
        trust=np.array([_TRUST[taste] for taste in TASTES], np.float32),
        calibrated=calibrated,
    )


def _surprises(said: Array, priors: Array, kinds: Array, sizes: Array) -> Array:
    """What critics say beyond what is expected of the style: a "rich" Muscadet is only rich for a Muscadet."""
    surprises = np.zeros_like(said)
    for kind in np.unique(kinds):
        rows = kinds == kind
        surprises[rows] = said[rows] - np.average(said[rows], axis=0, weights=sizes[rows])
        spread = priors[rows] - np.average(priors[rows], axis=0, weights=sizes[rows])
        slope = (sizes[rows] @ (spread * surprises[rows])) / (sizes[rows] @ spread**2 + 1e-6)
        surprises[rows] -= slope.clip(0) * spread / 2
    return surprises


def _averager(groups: list[list[int]], count: int) -> csr_array:
    """The matrix that takes the mean of each group of reviews."""
    sizes = np.array([len(group) for group in groups])
    return csr_array(
        (np.repeat(1 / sizes, sizes), np.concatenate(groups), np.r_[0, sizes.cumsum()]), (len(groups), count)
    )


def _ridge(cells: list[list[str]], sizes: Array, targets: Array, shrinkage: float) -> tuple[list[str], Array, Array]:
    """Each cell's effect, such that a wine's cells add up to what its reviews say."""
    reviews: Counter[str] = Counter()
    for wine, size in zip(cells, sizes.tolist(), strict=True):
        reviews.update(dict.fromkeys(wine, size))
    names = [cell for cell, count in reviews.items() if count >= _MIN_CELL_REVIEWS]
    column = {cell: position for position, cell in enumerate(names)}
    pairs = np.array([(row, column[cell]) for row, wine in enumerate(cells) for cell in wine if cell in column])
    design = csr_array((np.ones(len(pairs)), pairs.T), (len(cells), len(names)))
    weighted = design.T * sizes
    penalty = diags_array([shrinkage if cell else 1e-6 for cell in names])
    solver = splu((weighted @ design + penalty).tocsc(), permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
    return names, np.array([reviews[cell] for cell in names]), solver.solve(weighted @ targets)
