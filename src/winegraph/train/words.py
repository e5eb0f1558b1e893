"""Section 3.1, third step: one word2vec over food and wine."""

import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from winegraph.errors import BadInput
from winegraph.taste import Array
from winegraph.text import longest_matches, terms
from winegraph.train.corpus import Corpus
from winegraph.train.settings import TextSettings

MIN_VOCABULARY = 50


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


class _Epochs(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, advance: Callable[[float], None], epochs: int) -> None:
        self.on_epoch_end = lambda _model: advance(1 / epochs)


def learn_words(
    corpora: Iterable[Corpus], settings: TextSettings, seed: int, threads: int, advance: Callable[[float], None]
) -> Words:
    # Shuffled, or each thread would see one corpus alone and the last texts would have the last word.
    lines = [line for corpus in corpora for line in corpus.lines()]
    with tempfile.TemporaryDirectory(prefix="winegraph-") as scratch:
        file = Path(scratch, "corpus.txt")
        with file.open("w", encoding="ascii") as out:
            out.writelines(f"{lines[row]}\n" for row in np.random.default_rng(seed).permutation(len(lines)))
        del lines
        model = Word2Vec(
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=settings.min_count,
            sample=settings.subsampling,
            seed=seed,
            workers=threads,
        )
        model.build_vocab(corpus_file=str(file))
        if len(model.wv) < MIN_VOCABULARY:
            raise BadInput(
                f"The reviews are too few to learn from: only {len(model.wv)} words occur {settings.min_count} times "
                f"or more, and at least {MIN_VOCABULARY} must."
            )
        model.train(
            corpus_file=str(file),
            total_words=model.corpus_total_words,
            epochs=settings.epochs,
            callbacks=[_Epochs(advance, settings.epochs)],
        )
    return Words(list(model.wv.index_to_key), model.wv.vectors)
