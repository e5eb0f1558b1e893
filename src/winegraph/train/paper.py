"""The paper's system, in the order of its section 3. `presets/paper.toml` chooses it, and holds its numbers.

    3.1  phrases and the aroma wheel    wine_corpora, food_corpus
         word2vec                       words.py
         aromas and tastes              learn_evidence, learn_foods; a dish is profiled in food/paper.py
    3.2  pairing by rules               paired; the rules are knowledge/rules.csv, and pairing/scorers/rules.py answers
    3.3  wines in the graph             with_wines, then graph/walks.py and graph/skipgram.py
    3.4  the experiments                evaluate/reproduction.py

docs/reproduction.md lists where this departs from the paper, and why.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.food import Food, Pantry
from winegraph.pairing.rules import applying, load_rules
from winegraph.taste import TASTES, Array
from winegraph.text import term
from winegraph.train import inputs
from winegraph.train.corpus import Corpus
from winegraph.train.evidence import Reviewed, ReviewedWines, averager
from winegraph.train.foods import food_vectors, with_words
from winegraph.train.graph.foods import node_foods
from winegraph.train.graph.network import HUB, Network
from winegraph.train.graph.wines import PAIRING, Edge, joined
from winegraph.train.inputs import Paths
from winegraph.train.pantry import known_pantry
from winegraph.train.phrases import wheel_phrases, with_phrases
from winegraph.train.settings import TextSettings
from winegraph.train.structure import tf_idf
from winegraph.train.wines import Offered
from winegraph.train.words import Words
from winegraph.vectors import best, unit
from winegraph.wine import Catalogue, Shelf
from winegraph.wine.describe import Evidence
from winegraph.wine.note import signed_words

_TIERS = ("descriptor", "category", "family")
"""The columns of knowledge/wheel.csv, from specific to broad: raspberry, berry, fruit."""
_COMMON_FOODS = 500
"""A food's taste is scaled between the furthest and the closest of this many of the foods most spoken of."""


def wine_corpora(reviews: pl.DataFrame, settings: TextSettings) -> tuple[Corpus, Corpus]:
    """The wine reviews as single words; and with phrases, which are learned first and then mapped to the wheel."""
    plain = Corpus.of(reviews["description"])
    on_the_wheel = {phrase.replace(" ", "_"): descriptor for phrase, descriptor in wheel_phrases().items()}
    return plain, with_phrases(plain, {}, settings).joined(on_the_wheel)


def food_corpus(reviews: Paths, settings: TextSettings) -> Corpus:
    """The food reviews, with the phrases that are learned from them and no others."""
    return with_phrases(Corpus.of(inputs.read_food_reviews(reviews)["text"]), {}, settings)


def learn_evidence(offered: Offered, reviewed: Reviewed, words: Words, shrinkage: float) -> Evidence:
    """Each wine's aroma vector and seven tastes, from its reviews alone."""
    wines = ReviewedWines(reviewed, shrinkage)
    by_wine = averager(list(offered.values()), len(reviewed.plain))
    tastes = np.column_stack([_principal_taste(taste, reviewed.plain, words, by_wine) for taste in TASTES])
    return wines.evidence(wines.average @ tastes, _descriptor_vectors(words), prior_weight=0.0)


def _descriptor_vectors(words: Words) -> Array:
    """For each descriptor of the wheel, the mean of the word vectors of its three tiers."""
    wheel = knowledge.table("wheel")
    return np.asarray(np.mean([words.vectors_of(row[tier] for row in wheel) for tier in _TIERS], axis=0))


def _principal_taste(taste: str, corpus: Corpus, words: Words, by_wine: csr_array) -> Array:
    """One taste of every review, on a scale where the wines run from 0 to 1.

    A review's vector is the TF-IDF-weighted mean of the vectors of its words for that taste, and a wine's is the mean
    of its reviews', which `by_wine` takes. The taste is the first principal component of the wines' vectors. Every
    step is linear, so a wine's taste is the mean of its reviews' tastes.
    """
    strengths = {phrase: strength for phrase, strength in signed_words(taste).items() if strength}
    marked = corpus.joined({phrase: f"={phrase}" for phrase in signed_words(taste)})
    shares, usual = tf_idf(marked.counts([f"={phrase}" for phrase in strengths]))
    silent = shares.sum(axis=1) == 0  # A review that has no such word gets the usual shares.
    vectors = words.vectors_of(strengths)
    wines = ((by_wine @ shares).toarray() + np.outer(by_wine @ silent, usual)) @ vectors
    _, _, components = np.linalg.svd(wines - wines.mean(axis=0), full_matrices=False)
    along = vectors @ components[0]
    # A component's sign is arbitrary: turn it so that the words for more of the taste lie at the top.
    if (usual * (along - usual @ along)) @ np.array(list(strengths.values())) < 0:
        along = -along
    reviews = np.where(silent, usual @ along, shares @ along)
    low, high = (by_wine @ reviews).min(), (by_wine @ reviews).max()
    return np.asarray((reviews - low) / max(high - low, 1e-9))


def learn_foods(words: Words) -> Pantry:
    """Each food's aroma vector, and for each taste the anchor that a dish's vector is measured against."""
    pantry = known_pantry()
    anchor_words = {row["taste"]: knowledge.items(row["words"]) for row in knowledge.table("anchors")}
    anchors = unit(np.array([words.vectors_of(anchor_words[taste]).mean(axis=0) for taste in TASTES]))
    return replace(
        with_words(pantry, words, food_vectors(pantry, words)),
        anchors=anchors,
        extremes=_extremes(pantry, words, anchors),
    )


def _extremes(pantry: Pantry, words: Words, anchors: Array) -> list[list[tuple[str, float]]]:
    """Table 1: for each anchor, the furthest and the closest of the common foods, with their cosines."""
    names = [entry["name"] for entry in pantry.entries if entry["kind"] not in ("cuisine", "occasion")]
    ranked = sorted({(words.rows[term(name)], name) for name in names if term(name) in words.rows})
    common = [name for _, name in ranked[:_COMMON_FOODS]] or names
    cosines = anchors @ unit(words.vectors_of(common)).T
    return [[(common[at], round(float(row[at]), 3)) for at in (row.argmin(), row.argmax())] for row in cosines]


def paired(foods: Sequence[Food], shelf: Shelf) -> Array:
    """Foods by wines: true where no elimination rule rejects the wine, and a congruent or contrasting rule holds."""
    applies = np.array([applying(load_rules(), food.taste, shelf.tastes) for food in foods])
    eliminates = np.array([rule.kind == "eliminate" for rule in load_rules()])
    return np.asarray(~applies[:, eliminates].any(axis=1) & applies[:, ~eliminates].any(axis=1))


def with_wines(network: Network, pantry: Pantry, catalogue: Catalogue, top: int) -> Network:
    """FlavorGraph, with each hub joined to the `top` wines that smell most like it, of those that it is paired with."""
    hubs = {row: food for row, food in node_foods(network, pantry).items() if network.kinds[row] == HUB}
    if not hubs:
        raise BadInput("FlavorGraph's hubs name no known food.")
    shelf = catalogue.shelf
    edges: list[Edge] = []
    for (row, food), allowed in zip(hubs.items(), paired(list(hubs.values()), shelf), strict=True):
        wines = np.flatnonzero(allowed)
        closest = wines[best(shelf.vectors[wines] @ food.vector, top)].tolist()
        edges += [Edge(row, wine, 1 / rank, PAIRING) for rank, wine in enumerate(closest, 1)]
    if not edges:
        raise BadInput("The paper's rules pair no hub with any wine. Set `strict = false` under [graph].")
    return joined(network, shelf, edges)
