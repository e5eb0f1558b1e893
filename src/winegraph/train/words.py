"""Section 3.1, third step: one word2vec over food and wine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from winegraph.errors import BadInput
from winegraph.taste import Array
from winegraph.text import longest_matches, terms
from winegraph.train.cbow import END, cbow
from winegraph.train.corpus import BREAK, Corpus
from winegraph.train.settings import TextSettings

MIN_VOCABULARY = 50
_UNUSED = -2


@dataclass(frozen=True)
class Words:
    vocabulary: list[str]
    vectors: Array

    @cached_property
    def rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.vocabulary)}

    def vector(self, text: str) -> Array:
        """The mean over the text's longest known terms; zero if it has none."""
        stems = terms(text)
        found = longest_matches(len(stems), lambda start, stop: self.rows.get("_".join(stems[start:stop])), 3)
        rows = [match.value for match in found if match.value is not None]
        return np.asarray(self.vectors[rows].sum(axis=0) / max(len(rows), 1))

    def vectors_of(self, texts: Iterable[str]) -> Array:
        return np.array([self.vector(text) for text in texts], np.float32).reshape(-1, self.vectors.shape[1])


def learn_words(
    corpora: Iterable[Corpus], settings: TextSettings, seed: int, threads: int, advance: Callable[[float], None]
) -> Words:
    """A vector for every term that the corpora use often enough, the commonest term first."""
    # Shuffled, or the last corpus would have the last word.
    corpus = Corpus.merged(corpora).shuffled(np.random.default_rng(seed))
    counts = np.bincount(corpus.tokens, minlength=len(corpus.vocabulary))
    counts[BREAK] = 0
    common = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= settings.min_count)]
    if len(common) < MIN_VOCABULARY:
        raise BadInput(
            f"The reviews are too few to learn from: only {len(common)} words occur {settings.min_count} times "
            f"or more, and at least {MIN_VOCABULARY} must."
        )
    vectors = cbow(_ranked(corpus, common), settings, seed, threads, advance)
    return Words([corpus.vocabulary[number] for number in common], vectors)


def _ranked(corpus: Corpus, common: Array) -> Array:
    """The tokens as positions in `common`, without those that are not in it, and with `END` after each text."""
    rank = np.full(len(corpus.vocabulary), _UNUSED, np.int32)
    rank[common] = np.arange(len(common))
    words = rank[corpus.tokens]
    words[corpus.starts[1:] - 1] = END
    return np.asarray(words[words != _UNUSED])
