"""Each review's seven tastes: as the paper computes them, or as its signed words say."""

import numpy as np
from scipy.sparse import csr_array

from winegraph.taste import TASTES, Array
from winegraph.train.corpus import BREAK, Corpus
from winegraph.train.words import Words
from winegraph.wine.note import NEGATED, NEGATION_REACH, NEGATIONS, signed_words


def signed_tastes(corpus: Corpus) -> Array:
    """The sum of each review's signed words, from -1 to 1. "Not heavy" counts a little for light."""
    columns = []
    for taste in TASTES:
        strengths = signed_words(taste)
        marked = corpus.joined({phrase: f"={phrase}" for phrase in strengths})
        value = np.array([strengths.get(each[1:], 0) * each.startswith("=") for each in marked.vocabulary])
        at = np.flatnonzero(value.astype(bool)[marked.tokens])
        signed = value[marked.tokens[at]] * np.where(_negated(marked, at), NEGATED, 1)
        columns.append(np.tanh(np.bincount(marked.text_at(at), signed, len(corpus))))
    return np.column_stack(columns)


def _negated(corpus: Corpus, at: Array) -> Array:
    negates = np.array([each in NEGATIONS for each in corpus.vocabulary])
    negated, open_clause = np.zeros(len(at), bool), np.ones(len(at), bool)
    for step in range(1, NEGATION_REACH + 1):
        before = corpus.tokens[np.maximum(at - step, 0)]
        open_clause &= before != BREAK
        negated |= open_clause & negates[before]
    return negated


def tf_idf(counts: csr_array) -> tuple[csr_array, Array]:
    """Rows that sum to one, or are empty; and the mean of those that are not."""
    used = np.bincount(counts.indices, minlength=counts.shape[1])
    weighted = csr_array(counts * (np.log((1 + counts.shape[0]) / (1 + used)) + 1))
    totals = weighted.sum(axis=1)
    shares = csr_array(weighted / np.maximum(totals, 1e-9)[:, None])
    return shares, shares.sum(axis=0) / max((totals > 0).sum(), 1)


def principal_tastes(corpus: Corpus, words: Words, wines: csr_array) -> Array:
    """The paper's tastes: the first principal component, over `wines`, of the vectors of each taste's descriptors.

    `wines` averages reviews. Every step is linear, so a wine's taste is the mean of what this gives for its reviews.
    """
    columns = []
    for taste in TASTES:
        strengths = {phrase: strength for phrase, strength in signed_words(taste).items() if strength}
        phrases = list(strengths)
        marked = corpus.joined({phrase: f"={phrase}" for phrase in signed_words(taste)})
        shares, mean = tf_idf(marked.counts([f"={phrase}" for phrase in phrases]))
        silent = shares.sum(axis=1) == 0
        vectors = words.vectors_of(phrases)
        profiles = ((wines @ shares).toarray() + np.outer(wines @ silent, mean)) @ vectors
        along = vectors @ np.linalg.svd(profiles - profiles.mean(axis=0), full_matrices=False)[2][0]
        # A component's sign is arbitrary: turn it so that the words for more of the taste lie at the top.
        along *= np.sign((mean * (along - mean @ along)) @ np.array([strengths[phrase] for phrase in phrases])) or 1
        column = shares @ along + silent * (mean @ along)
        low, high = (wines @ column).min(), (wines @ column).max()
        columns.append((column - low) / max(high - low, 1e-9))
    return np.column_stack(columns)
