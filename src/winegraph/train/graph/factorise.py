"""The default embedding: structure, text and chemistry side by side, each the SVD of some log ratios.

No category of food is used anywhere. Wines are placed afterwards, so that no pairing can shape an ingredient's vector.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from winegraph.graph import spoken
from winegraph.taste import Array
from winegraph.train.corpus import Corpus
from winegraph.train.graph.network import COMPOUND, HUB, Network
from winegraph.train.nutrients import nutrient_profiles
from winegraph.train.words import Words
from winegraph.vectors import unit

_TERMS, _CONTEXTS = 12_000, 3_000
"""So many of the commonest terms get a vector, from how often they stand near so many of the commonest."""
_TEXT_REACH = (-2, -1, 1, 2)
"""The places around a term that are counted, each apart from the others."""
_BATCH = 5_000_000
"""The steps or tokens that are counted at a time, to bound memory."""
_SHARPNESS = 10
"""How strongly a node that must borrow prefers the ingredients most like it."""
_SMALL_BLOCK = 10
"""Structure takes four such parts of the dimensions; chemistry, nutrients and wines at most one each; text the rest."""
_BESIDE_TEXT = 0.5
"""The weight of each other block, where the text's has 1."""
_SMOOTHING = 0.75
"""As in word2vec, a context's frequency is raised to this power, so that rare contexts do not seem too telling."""


@dataclass(frozen=True)
class Embedding:
    vectors: Array
    structural: int
    """This many leading dimensions come from the graph alone."""


def factorise(
    network: Network,
    walks: Array,
    corpus: Corpus,
    fingerprints: dict[int, Array],
    nutrients: pl.DataFrame | None,
    dimensions: int,
    window: int,
) -> Embedding:
    """A vector for each food and compound: blocks for structure, text, chemistry and nutrients, and zeros for wines."""
    ingredient = network.kinds != COMPOUND
    names = [spoken(name) if yes else "" for name, yes in zip(network.names, ingredient, strict=True)]
    small = dimensions // _SMALL_BLOCK
    structure = _centred(_svd(normalize(_walk_ratios(walks, len(network), window)), 4 * small, power=0.75), ingredient)
    measured = structure[:, :0]
    if nutrients is not None:
        measured = _svd(nutrient_profiles(names, nutrients), min(small, nutrients.width - 1), power=1)
    rest = dimensions - 6 * small - measured.shape[1]
    text = _centred(_usage(corpus, max(rest, 1)).vectors_of(names)[:, :rest], ingredient)
    chemistry = _centred(_chemistry(network, fingerprints, small), network.kinds == HUB)
    guide = np.hstack([_BESIDE_TEXT * structure, text])
    text, chemistry, measured = (_filled(unit(block), guide, ingredient) for block in (text, chemistry, measured))
    for_wines = np.zeros((len(network), wine_dimensions(dimensions)))
    vectors = np.hstack([_BESIDE_TEXT * structure, text, _BESIDE_TEXT * chemistry, _BESIDE_TEXT * measured, for_wines])
    return Embedding(unit(vectors), structure.shape[1])


def wine_dimensions(dimensions: int) -> int:
    """How many of the last dimensions are kept for wines."""
    return dimensions // _SMALL_BLOCK


def _walk_ratios(walks: Array, size: int, window: int) -> csr_array:
    """For each two nodes, how much more often than by chance walks bring them within a window; nearer counts more."""
    counts = csr_array((size, size), dtype=np.float32)
    for batch in np.array_split(walks, walks.size // _BATCH + 1):
        for gap in range(1, window + 1):
            counts += _counts(batch[:, :-gap].ravel(), batch[:, gap:].ravel(), (size, size)) * (1 - (gap - 1) / window)
    return _log_ratios(counts + counts.T)


def _usage(corpus: Corpus, dimensions: int) -> Words:
    """Vectors from the words just around a term. Foods of a kind are "peeled", "filleted" or "grated" alike."""
    commonest = np.argsort(-np.bincount(corpus.tokens), kind="stable")[:_TERMS]
    rank = np.full(len(corpus.vocabulary), -1, np.int32)
    rank[commonest] = np.arange(len(commonest))
    shape = (len(commonest), min(len(commonest), _CONTEXTS))
    batches = [rank[batch] for batch in np.array_split(corpus.tokens, len(corpus.tokens) // _BATCH + 1)]
    sides = [_log_ratios(sum(_counts(each, np.roll(each, -gap), shape) for each in batches)) for gap in _TEXT_REACH]
    return Words(
        [corpus.vocabulary[each] for each in commonest], unit(_svd(normalize(hstack(sides)), dimensions, power=0.5))
    )


def _chemistry(network: Network, fingerprints: dict[int, Array], dimensions: int) -> Array:
    """A compound is its fingerprint, and a hub the mean of its compounds, the rarer ones counting more."""
    compounds = np.zeros((len(network), dimensions), np.float32)
    if fingerprints:
        bits = np.array(list(fingerprints.values()), np.float32)
        compounds[list(fingerprints)] = unit(_svd(bits - bits.mean(axis=0), dimensions, power=0.5))
    source, target = network.arcs["source"].to_numpy(), network.arcs["target"].to_numpy()
    holds = _counts(source, np.where(network.kinds[target] == COMPOUND, target, -1), (len(network), len(network)))
    rarity = np.log(((network.kinds == HUB).sum() + 2) / (1 + holds.sum(axis=0)))
    return np.asarray(compounds + (holds * rarity) @ compounds)


def _counts(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """How often each row comes with each column. Pairs that fall outside the shape are left out."""
    inside = (rows >= 0) & (columns >= 0) & (columns < shape[1])
    cells, counts = np.unique(np.ravel_multi_index((rows[inside], columns[inside]), shape), return_counts=True)
    return csr_array((counts.astype(np.float32), np.array(np.divmod(cells, shape[1]), np.int32)), shape)


def _log_ratios(counts: csr_array) -> csr_array:
    """How much more often each pair meets than chance would have it."""
    pairs, chance = counts.tocoo(), counts.sum(axis=0) ** _SMOOTHING
    expected = counts.sum(axis=1)[pairs.row] * chance[pairs.col] / chance.sum()
    return csr_array((np.log1p(pairs.data / expected).astype(np.float32), (pairs.row, pairs.col)), counts.shape)


def _svd(matrix: Array | csr_array, dimensions: int, power: float) -> Array:
    """The rows in their leading axes, each scaled by this power of its singular value. An empty row stays zero."""
    axes, scales, _ = randomized_svd(matrix, min(dimensions, *matrix.shape), n_iter=3, random_state=0)
    used = np.asarray(abs(matrix).sum(axis=1)).reshape(-1, 1) > 0
    return np.pad(axes * scales**power * used, ((0, 0), (0, dimensions - len(scales))))


def _centred(vectors: Array, among: Array) -> Array:
    """The directions of the vectors from the mean of those marked in `among`. A zero vector stays zero."""
    vectors, has = unit(vectors), np.abs(vectors).sum(axis=1) > 0
    return unit((vectors - vectors[has & among].sum(axis=0) / max((has & among).sum(), 1)) * has[:, None])


def _filled(block: Array, guide: Array, donors: Array) -> Array:
    """A node with nothing in this block borrows from the ingredients most like it."""
    has = np.abs(block).sum(axis=1) > 0
    if (has & donors).any():
        weights = np.exp(_SHARPNESS * guide[~has] @ guide[has & donors].T)
        block[~has] = weights @ block[has & donors] / weights.sum(axis=1, keepdims=True)
    return block
