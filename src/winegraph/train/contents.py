"""Fitting what is in a wine to bottles that were measured or rated, with the tables and the reviews as the prior."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, product
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from winegraph import knowledge
from winegraph.taste import Array
from winegraph.text import fold
from winegraph.train.ratings import GRAMS_OF_SUGAR, RATINGS, Rating
from winegraph.train.regression import design_of, reweighted, ridge
from winegraph.train.sugar import sugar_levels, sugar_scale
from winegraph.wine import Wine
from winegraph.wine.contents import MEASURES, Contents, family_of, features_of, name_words, own_words, sugar_words
from winegraph.wine.words import label_key


class Fit(NamedTuple):
    """How one measure is fitted."""

    cells: float
    """The ridge penalty on a wine's features: about the number of bottles that count as much as the prior."""
    words: float
    """The same for a label's own words."""
    step: float
    """What a label's own words add is rounded to this."""
    trust: float = 1.0
    """How far a wine goes towards its ratings. Raters disagree, so a taste goes only part of the way."""
    trust_if_red: float = 1.0
    near: float = 0.0
    """If given, features and words are fitted together for the least absolute error, down to errors of this size."""


_FITS = {
    "weight": Fit(30, 15, 0.02, trust=0.6, trust_if_red=0.6),
    "sugar": Fit(8, 8, 0.02, near=0.15),
    "acid": Fit(20, 30, 0.01, trust=0.6, trust_if_red=0.35),
    "tannin": Fit(10, 15, 0.02, trust=0.0, trust_if_red=0.6),
    "oak": Fit(10, 10, 0.04),
    "alcohol": Fit(2, 6, 0.2, near=0.4),
    "keeps": Fit(10, 10, 0.1),  # Nothing rates it any more, since windows have a fit of their own.
}
_MIN_BOTTLES = 3
"""A measure is fitted only if so many bottles have it."""
_FAINT = 0.15
"""A word is left out if it moves no measure by this part of a step."""
_MIN_RATED = 30
"""A scale of ratings is used for a kind of wine only if it has rated so many bottles of that kind."""
_LEAST_AGREEMENT = 0.5
"""Ratings are stretched as if they correlated with the prior at least so well."""
_REWEIGHTINGS = 2
_OUTLIER = 2.0
"""A bottle counts less if it is further from the fit than so many times its kind's median: it may be misread."""


class Sample(NamedTuple):
    """Bottles, as `inputs.read_bottles` gives them, and the wine that each was read as."""

    bottles: pl.DataFrame
    wines: list[Wine]


def learn_contents(sample: Sample) -> Contents:
    """With no bottles, every wine stays as it was expected to be."""
    grams = sample.bottles.select(GRAMS_OF_SUGAR).to_series().to_numpy()
    families = np.array([family_of(wine) for wine in sample.wines])
    prior = replace(known_contents(), sugar_scale=sugar_scale(grams, families))
    bottles = sample.bottles.with_columns(sugar_level=sugar_levels(grams, families, prior.sugar_scale))
    distinct = {id(wine): wine for wine in sample.wines}
    expected = {key: prior.levels(wine) for key, wine in distinct.items()}
    known = {key: (features_of(wine, expected[key]), name_words(wine)) for key, wine in distinct.items()}
    levels = np.array([expected[id(wine)] for wine in sample.wines]).reshape(-1, len(MEASURES))
    features, by_feature = design_of([known[id(wine)][0] for wine in sample.wines])
    own = [own_words(label, known[id(wine)][1]) for label, wine in zip(bottles["wine"], sample.wines, strict=True)]
    plain_words = design_of([dict.fromkeys(words, 1.0) for words in own])
    effects = np.zeros((len(features), len(MEASURES)))
    of_words = defaultdict[str, Array](lambda: np.zeros(len(MEASURES)))
    kinds = np.array([wine.kind for wine in sample.wines])
    for column, measure in enumerate(MEASURES):
        ratings = [rating for rating in RATINGS if rating.measure == measure]
        rows, surprises, weights = _surprises(bottles, ratings, levels[:, column], kinds)
        if len(rows) < _MIN_BOTTLES or not features:
            continue
        if measure == "sugar":
            words, by_word = design_of([dict.fromkeys(sugar_words(sample.wines[row], own[row]), 1.0) for row in rows])
        else:
            words, by_word = plain_words[0], plain_words[1][rows]
        fit = _FITS[measure]
        surprises *= np.where(kinds[rows] == "red", fit.trust_if_red, fit.trust)
        if fit.near:
            effects[:, column], found = _together(by_feature[rows], by_word, surprises, weights, fit)
        else:
            effects[:, column], weights = _robust_ridge(by_feature[rows], surprises, weights, fit.cells, kinds[rows])
            left = surprises - by_feature[rows] @ effects[:, column]
            found = ridge(by_word, left, weights, fit.words) if words else np.zeros(0)
        for word, effect in zip(words, found, strict=True):
            of_words[word][column] = effect
    word_effects = np.array(list(of_words.values())).reshape(-1, len(MEASURES))
    telling = (np.abs(word_effects) / prior.steps).max(axis=1) >= _FAINT
    return replace(
        prior,
        features=features,
        effects=effects.astype(np.float16),
        words=list(compress(of_words, telling)),
        word_effects=word_effects[telling].astype(np.float16),
    )


def known_contents() -> Contents:
    """The tables of knowledge/ alone."""
    rows = knowledge.table("keeping")
    keeping = {row["kind"]: float(row["keeps"]) for row in rows if not row["names"]}
    keeping |= {f"{row['kind']}|{name}": float(row["keeps"]) for row in rows for name in knowledge.items(row["names"])}
    for row in knowledge.table("long_lived"):
        for place, name in product(knowledge.items(row["places"]), knowledge.items(row["names"])):
            keeping[f"{row['colour']}|{place}|{label_key(name) or fold(name)}"] = float(row["keeps"])
    nothing = np.zeros((0, len(MEASURES)), np.float16)
    return Contents(
        features=[],
        effects=nothing,
        words=[],
        word_effects=nothing,
        steps=[_FITS[measure].step for measure in MEASURES],
        sugar_scale=sugar_scale(np.zeros(0), np.zeros(0, str)),
        keeping=keeping,
        mature_aromas={row["kind"]: knowledge.items(row["mature_aromas"]) for row in rows if row["mature_aromas"]},
        numbers={row["name"]: float(row["value"]) for row in knowledge.table("ageing")},
    )


def _surprises(
    bottles: pl.DataFrame, ratings: Iterable[Rating], expected: Array, kinds: Array
) -> tuple[Array, Array, Array]:
    """For every rating given: its bottle's row, how far it lies above what was expected, and how much it counts."""
    rows, surprises, weights = [np.zeros(0, int)], [np.zeros(0)], [np.zeros(0)]
    for rating in ratings:
        levels = bottles.select(rating.level).to_series().cast(pl.Float64).to_numpy()
        for kind in rating.kinds or sorted(set(kinds)):
            rated = np.flatnonzero(np.isfinite(levels) & (kinds == kind))
            if rating.absolute:
                found = levels[rated]
            elif len(rated) >= _MIN_RATED and levels[rated].std() > 0 and expected[rated].std() > 0:
                found = _rescaled(levels[rated], expected[rated])
            else:
                continue
            rows.append(rated)
            surprises.append(found - expected[rated])
            weights.append(np.full(len(rated), rating.weight))
    return np.concatenate(rows), np.concatenate(surprises), np.concatenate(weights)


def _rescaled(levels: Array, expected: Array) -> Array:
    """Ratings on the cook's scale: with the mean that was expected, and rising one for one with what was expected."""
    agreement = max(np.corrcoef(levels, expected)[0, 1], _LEAST_AGREEMENT)
    return np.asarray(expected.mean() + (levels - levels.mean()) / levels.std() * expected.std() / agreement)


def _robust_ridge(
    design: csr_array, targets: Array, weights: Array, penalty: float, kinds: Array
) -> tuple[Array, Array]:
    """The effects, and the weights that are left when outliers count less, as in Huber's regression."""
    errors = np.abs(targets - design @ ridge(design, targets, weights, penalty))
    furthest = np.zeros_like(errors)
    for kind in np.unique(kinds):
        furthest[kinds == kind] = _OUTLIER * np.median(errors[kinds == kind]) + 1e-9
    weights = weights * furthest / np.maximum(errors, furthest)
    return ridge(design, targets, weights, penalty), weights


def _together(
    by_feature: csr_array, by_word: csr_array, targets: Array, weights: Array, fit: Fit
) -> tuple[Array, Array]:
    """The effects of the features and of the words, by reweighted least squares."""
    scale = (fit.cells / fit.words) ** 0.5  # Shrinking a column is the same as raising its penalty.
    design = csr_array(hstack([by_feature, by_word * scale]))
    effects = reweighted(design, targets, weights, fit.cells, fit.near, _REWEIGHTINGS)
    of_features, of_words = np.split(effects, [by_feature.shape[1]])
    return of_features, of_words * scale
