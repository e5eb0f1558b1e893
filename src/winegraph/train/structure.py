"""Counting the words of reviews: the tastes that their signed words say, and TF-IDF."""

import numpy as np
from scipy.sparse import csr_array

from winegraph.taste import TASTES, Array
from winegraph.train.corpus import BREAK, Corpus
from winegraph.wine.note import NEGATED, NEGATION_REACH, NEGATIONS, signed_words


def signed_tastes(corpus: Corpus) -> Array:
    """The sum of each review's signed words, from -1 to 1. "Not heavy" counts a little for light."""
    columns = []
    for taste in TASTES:
        strengths = signed_words(taste)
        marked = corpus.joined({phrase: f"={phrase}" for phrase in strengths})
        by_mark = {f"={phrase}": strength for phrase, strength in strengths.items()}
        value = np.array([by_mark.get(each, 0.0) for each in marked.vocabulary])
        at = np.flatnonzero(value.astype(bool)[marked.tokens])
        signed = value[marked.tokens[at]] * np.where(_negated(marked, at), NEGATED, 1)
        columns.append(np.tanh(np.bincount(marked.text_at(at), signed, len(corpus))))
    return np.column_stack(columns)


def _negated(corpus: Corpus, at: Array) -> Array:
    """For each of these positions, whether a word such as "not" stands shortly before it in the same clause."""
    negates = np.array([each in NEGATIONS for each in corpus.vocabulary])
    negated, open_clause = np.zeros(len(at), bool), np.ones(len(at), bool)
    for step in range(1, NEGATION_REACH + 1):
        before = corpus.tokens[np.maximum(at - step, 0)]
        open_clause &= before != BREAK
        negated |= open_clause & negates[before]
    return negated


def tf_idf(counts: csr_array) -> tuple[csr_array, Array]:
    """Each text's TF-IDF weights as shares that sum to one, and the mean shares of the texts that have any term."""
    used = np.bincount(counts.indices, minlength=counts.shape[1])
    weighted = csr_array(counts * (np.log((1 + counts.shape[0]) / (1 + used)) + 1))
    totals = weighted.sum(axis=1)
    shares = csr_array(weighted / np.maximum(totals, 1e-9)[:, None])
    return shares, shares.sum(axis=0) / max((totals > 0).sum(), 1)
