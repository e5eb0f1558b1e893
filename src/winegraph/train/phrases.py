"""Section 3.1, second step: phrases of up to three words, and the wine's terms mapped to the aroma wheel."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from winegraph import knowledge
from winegraph.text import term, terms
from winegraph.train import inputs
from winegraph.train.corpus import BREAK, Corpus
from winegraph.train.inputs import Paths
from winegraph.train.settings import TextSettings

LONGEST = 3


def wheel_phrases() -> dict[str, str]:
    """Every way to write an aroma descriptor, and that descriptor's term."""
    rows = knowledge.table("wheel")
    synonyms = {
        " ".join(terms(name)): term(row["descriptor"]) for row in rows for name in knowledge.names(row, "descriptor")
    }
    return synonyms | {" ".join(terms(row["descriptor"])): term(row["descriptor"]) for row in rows}


def food_phrases() -> dict[str, str]:
    """Known foods and aromas, so that "black cherry" is the same term in a recipe as in a wine review."""
    rows = knowledge.table("ingredients") + knowledge.table("dishes")
    names = [name for row in rows for name in knowledge.names(row)]
    names += [row["descriptor"] for row in knowledge.table("wheel")]
    return {" ".join(terms(name)): term(name) for name in names if len(terms(name)) <= LONGEST}


def wine_corpora(reviews: pl.DataFrame, wheel: dict[str, str], settings: TextSettings) -> tuple[Corpus, Corpus]:
    """Without phrases, and with them."""
    plain = Corpus.of(reviews["description"])
    return plain, with_phrases(plain, wheel, settings)


def food_corpus(reviews: Paths, recipes: Paths, foods: dict[str, str], settings: TextSettings) -> Corpus:
    return with_phrases(Corpus.of(food_texts(reviews, recipes)), foods, settings)


def food_texts(reviews: Paths, recipes: Paths) -> pl.Series:
    texts = inputs.read_food_reviews(reviews)["text"]
    if recipes:
        whole = pl.concat_str("title", pl.col("ingredients").list.join(". "), "directions", separator=". ")
        texts = texts.append(inputs.read_recipes(recipes).select(whole).to_series())
    return texts


def with_phrases(corpus: Corpus, known: Mapping[str, str], settings: TextSettings) -> Corpus:
    """Join the known phrases, then learn more in two passes. A known term is never swallowed by a learned phrase."""
    corpus, kept = corpus.joined(known), set(known.values())
    for _ in range(LONGEST - 1):
        corpus = corpus.joined(_collocations(corpus, kept, settings))
    return corpus


def _collocations(corpus: Corpus, kept: set[str], settings: TextSettings) -> dict[str, str]:
    """Neighbours that meet far more often than chance, by the score of Mikolov et al. (2013)."""
    vocabulary, tokens = corpus.vocabulary, corpus.tokens
    size, counts = len(vocabulary), np.bincount(tokens, minlength=len(vocabulary))
    joinable = np.array([term not in kept for term in vocabulary]) & (counts >= settings.phrase_min_count)
    joinable[BREAK] = False
    usable = joinable[tokens]
    at = np.flatnonzero(usable[:-1] & usable[1:])
    pairs = pl.Series("pair", tokens[at].astype(np.int64) * size + tokens[at + 1]).value_counts().sort("pair")
    (first, second), together = np.divmod(pairs["pair"].to_numpy(), size), pairs["count"].to_numpy().astype(float)
    score = (together - settings.phrase_min_count) * len(tokens) / (counts[first] * counts[second])
    length = np.array([term.count("_") + 1 for term in vocabulary])
    chosen = (score > settings.phrase_threshold) & (length[first] + length[second] <= LONGEST)
    found = [(vocabulary[a], vocabulary[b]) for a, b in zip(first[chosen], second[chosen], strict=True)]
    return {" ".join(pair): "_".join(pair) for pair in found}
