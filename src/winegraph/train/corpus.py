"""Section 3.1, first step: texts as one array of term numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from winegraph.taste import Array
from winegraph.text import terms

BREAK = 0
"""The number of the mark that stands for punctuation and ends every text, so that no phrase runs over either."""

_BATCH = 20_000
_END = "\x03"
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Corpus:
    """Text `i` is `tokens[starts[i]:starts[i + 1]]`, and a token is a position in `vocabulary`."""

    vocabulary: list[str]
    tokens: Array
    starts: Array

    @classmethod
    def of(cls, texts: pl.Series) -> Self:
        """Polars cuts at spaces; each distinct piece then goes once through the normaliser that answering uses."""
        numbers = {"": BREAK}
        spelt: dict[str, list[int]] = {_END: [BREAK]}
        tokens, lengths = [np.zeros(0, np.int32)], [np.zeros(1, np.int64)]
        for offset in range(0, len(texts), _BATCH):
            split = (texts.slice(offset, _BATCH) + f" {_END}").str.split(" ")
            pieces = split.explode()
            distinct = pieces.unique(maintain_order=True)
            for piece in distinct.to_list():
                if piece not in spelt:
                    found = [numbers.setdefault(term, len(numbers)) for term in terms(piece)]
                    spelt[piece] = [*found, BREAK] if piece.endswith((".", ",", ";", ":", "!", "?")) else found
            spellings = pl.Series([spelt[piece] for piece in distinct.to_list()], dtype=pl.List(pl.Int32))
            numbered = spellings.gather(pieces.cast(pl.Enum(distinct)).to_physical())
            tokens.append(numbered.explode().drop_nulls().to_numpy())
            ends = np.cumsum(numbered.list.len().to_numpy(), dtype=np.int64)[split.list.len().cum_sum() - 1]
            lengths.append(np.diff(ends, prepend=0))
        return cls(list(numbers), np.concatenate(tokens), np.cumsum(np.concatenate(lengths)))

    @classmethod
    def merged(cls, corpora: Iterable["Corpus"]) -> Self:
        """The texts of one corpus after another, under one vocabulary."""
        numbers = {"": BREAK}
        tokens, lengths = [], [np.zeros(1, np.int64)]
        for corpus in corpora:
            renumbered = np.array([numbers.setdefault(term, len(numbers)) for term in corpus.vocabulary], np.int32)
            tokens.append(renumbered[corpus.tokens])
            lengths.append(np.diff(corpus.starts))
        return cls(list(numbers), np.concatenate(tokens), np.cumsum(np.concatenate(lengths)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def shuffled(self, random: np.random.Generator) -> Self:
        """With its texts in a random order."""
        order = random.permutation(len(self))
        texts = [self.tokens[self.starts[text] : self.starts[text + 1]] for text in order]
        return type(self)(self.vocabulary, np.concatenate(texts), np.r_[0, np.diff(self.starts)[order].cumsum()])

    def joined(self, phrases: Mapping[str, str]) -> Self:
        """With each phrase, written as terms with spaces between them, replaced by one term. Longer phrases win."""
        numbers = {term: number for number, term in enumerate(self.vocabulary)}
        usable = {
            tuple(numbers[term] for term in phrase.split()): name
            for phrase, name in phrases.items()
            if phrase and all(term in numbers for term in phrase.split())
        }
        tokens, keep, free = self.tokens.copy(), np.ones(len(self.tokens), bool), np.ones(len(self.tokens), bool)
        for length in sorted({len(phrase) for phrase in usable}, reverse=True):
            group = [phrase for phrase in usable if len(phrase) == length]
            names = np.array([numbers.setdefault(usable[phrase], len(numbers)) for phrase in group])
            at, which = self._find(np.array(group), free)
            tokens[at] = names[which]
            for step in range(length):
                free[at + step], keep[at + step] = False, step == 0
        starts = self.starts - np.searchsorted(np.flatnonzero(~keep), self.starts)
        return type(self)(list(numbers), tokens[keep], starts)

    def counts(self, columns: list[str]) -> csr_array:
        """How often each text uses each of the given terms."""
        position = {term: column for column, term in enumerate(columns)}
        column = np.array([position.get(term, -1) for term in self.vocabulary], np.int32)[self.tokens]
        at = np.flatnonzero(column >= 0)
        return csr_array((np.ones(len(at), np.float32), (self.text_at(at), column[at])), (len(self), len(columns)))

    def text_at(self, positions: Array) -> Array:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def _find(self, phrases: Array, free: Array) -> tuple[Array, Array]:
        """Where phrases of one length stand on free tokens without overlapping, and which stands at each place."""
        length = phrases.shape[1]
        at = np.flatnonzero(np.isin(self.tokens, phrases[:, 0], kind="table") & free)
        for step in range(1, length):  # Every text ends in a break, which no phrase holds, so this stays in bounds.
            at = at[np.isin(self.tokens[at + step], phrases[:, step], kind="table") & free[at + step]]
        seen = pl.Series(_fingerprint([self.tokens[at + step] for step in range(length)]))
        which = seen.replace_strict(_fingerprint(list(phrases.T)), np.arange(len(phrases)), default=-1).to_numpy()
        at, which = at[which >= 0], which[which >= 0]
        while (overlaps := np.diff(at, prepend=-length) < length).any():
            kept = ~overlaps | np.roll(overlaps, 1)  # Only the first overlap of each run is sure to lose.
            at, which = at[kept], which[kept]
        return at, which


def _fingerprint(columns: list[Array]) -> Array:
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = mixed * _MIX + column.astype(np.uint64)
    return mixed
