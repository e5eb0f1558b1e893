"""The compiled walks, skip-gram and CBOW, and the map, against plain NumPy or on planted answers."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from winegraph import BadInput
from winegraph.train import cbow
from winegraph.train.corpus import Corpus
from winegraph.train.graph.embed import flat_map
from winegraph.train.graph.factorise import Embedding
from winegraph.train.graph.network import LETTERS
from winegraph.train.graph.skipgram import descend, learn_walks, make_task
from winegraph.train.graph.walks import metapath_walks, node2vec_walks
from winegraph.train.pipeline import Pipeline
from winegraph.train.settings import SkipGramSettings, TextSettings
from winegraph.train.words import learn_words
from winegraph.vectors import unit


@pytest.fixture(scope="module")
def network(data, tiny_settings):
    return Pipeline(data, tiny_settings).network.value


def edges_of(network):
    return {
        pair for one, other in network.edges.select("source", "target").rows() for pair in ((one, other), (other, one))
    }


@given(st.sampled_from(["CHC", "CHNHC", "NHCHN", "WHW", "WHNHW", "CHWHC", "NHWHN", "WCHW"]), st.integers(0, 999))
def test_every_walk_follows_its_metapath_along_edges(network, metapath, seed):
    walks, edges = metapath_walks(network, {metapath: 1}, 3, 20, seed), edges_of(network)
    assert len(np.unique(walks, axis=0)) == len(walks) > 0
    assert (walks[:, -1] >= 0).any()  # The cycle goes on after its first pass.
    for walk in (walk[walk >= 0].tolist() for walk in walks):
        assert (metapath[:-1] * 20).startswith("".join(LETTERS[kind] for kind in network.kinds[walk]))
        assert set(pairwise(walk)) <= edges


def test_an_impossible_metapath_is_named(network):
    with pytest.raises(BadInput, match=r"CNC is impossible.*C to N"):
        metapath_walks(network, {"CNC": 1}, 1, 5, 0)


@pytest.mark.parametrize(("p", "q"), [(1, 1), (0.25, 4), (4, 0.25)])
def test_node2vec_steps_back_and_away_as_often_as_p_and_q_say(network, p, q):
    edges, near = edges_of(network), {}
    for one, other in edges:
        near.setdefault(one, set()).add(other)
    seen, expected = np.zeros(3), np.zeros(3)
    for walk in node2vec_walks(network, p, q, 5, 30, 0).tolist():
        assert set(pairwise(walk)) <= edges
        for before, here, there in zip(walk, walk[1:], walk[2:], strict=False):
            shared = len(near[here] & near[before])
            weights = np.array([1 / p, shared, (len(near[here]) - shared - 1) / q])
            expected += weights / weights.sum()
            seen[0 if there == before else 1 if there in near[before] else 2] += 1
    assert seen / seen.sum() == pytest.approx(expected / expected.sum(), abs=0.015)


def cross_entropy(logits, labels):
    return np.logaddexp(0, logits) - labels * logits


def slope(loss, values):
    """By central differences."""
    slopes = np.zeros(values.shape)
    for at in np.ndindex(values.shape):
        step = np.zeros(values.shape)
        step[at] = 1e-5
        slopes[at] = (loss(values + step) - loss(values - step)) / 2e-5
    return slopes


@given(st.integers(0, 999))
def test_one_step_is_the_gradient_of_the_cross_entropy(seed):
    random = np.random.default_rng(seed)
    vector, outputs = random.normal(size=5).astype("f4"), random.normal(size=(6, 5)).astype("f4")
    rows, labels, weights = random.permutation(6)[:4], random.integers(2, size=4).astype("f4"), random.random(4, "f4")
    moved, moved_outputs = vector.copy(), outputs.copy()
    descend(moved, moved_outputs, rows, labels, weights.copy(), np.float32(0.5), np.empty(5, "f4"))
    by_vector = slope(lambda values: weights @ cross_entropy(outputs[rows] @ values, labels), vector)
    by_outputs = slope(lambda values: weights @ cross_entropy(values[rows] @ vector, labels), outputs)
    assert moved == pytest.approx(vector - 0.5 * by_vector, abs=1e-4)
    assert moved_outputs == pytest.approx(outputs - 0.5 * by_outputs, abs=1e-4)


@pytest.mark.parametrize("chemistry", [0, 0.01])
def test_the_mean_step_is_the_gradient_of_skip_gram_with_the_chemical_layer(chemistry):
    """The kernel samples windows, negatives and bits. The loss here has them all, written out."""
    random, walk, nodes, repeats = np.random.default_rng(0), np.array([0, 1, 2, 3, 1, 4], "i4"), 5, 4000
    fingerprints = {1: random.integers(2, size=40), 4: random.integers(2, size=40)}
    settings = SkipGramSettings(window=2, negatives=2, subsampling=0, chemistry=chemistry)
    task = make_task(walk[None], fingerprints, nodes, settings)
    start = random.normal(0, 0.7, (2 * nodes + 40, 3)).astype("f4")
    noise = np.bincount(walk) ** 0.75 / (np.bincount(walk) ** 0.75).sum()

    def loss(values):
        total = 0
        for at, node in enumerate(walk):
            logits = values[nodes:] @ values[node]
            for other in range(max(at - 2, 0), min(at + 3, len(walk))):
                chance = {0: 0, 1: 1, 2: 0.5}[abs(other - at)]
                total += chance * (cross_entropy(logits[walk[other]], 1) + 2 * noise @ cross_entropy(logits[:nodes], 0))
            if node in fingerprints:
                total += chemistry * cross_entropy(logits[nodes:], fingerprints[node]).sum()
        return total

    mean = np.zeros(start.shape)
    for _ in range(repeats):
        moved = start.copy()
        learn_walks(walk[None], moved[:nodes], moved[nodes:], task, np.float32(1e-3), random)
        mean += (start - moved) / 1e-3 / repeats
    exact = slope(loss, start)
    for part in (slice(0, nodes), slice(nodes, 2 * nodes), slice(2 * nodes, None)):
        assert np.linalg.norm(mean[part] - exact[part]) <= 0.1 * np.linalg.norm(exact[part])
    assert mean[2 * nodes :].any() == bool(chemistry)


def test_the_mean_step_of_cbow_is_word2vecs():
    """That is the gradient, but for each neighbour taking the whole step of the mean. No window leaves its text."""
    random, texts, size, repeats = np.random.default_rng(0), [[0, 1, 2, 1], [3, 4], [2]], 5, 4000
    words = np.array([word for text in texts for word in [*text, cbow.END]], "i4")
    task = cbow.Task(keep=np.ones(size), noise=np.arange(size, dtype="i4"), window=2)
    start = random.normal(0, 0.7, (2 * size, 3)).astype("f4")
    exact = np.zeros(start.shape)
    windows = [(text, at, reach) for text in texts[:2] for at in range(len(text)) for reach in (1, 2)]
    for text, at, reach in windows:
        near = text[max(at - reach, 0) : at] + text[at + 1 : at + reach + 1]

        def loss(values, near=near, word=text[at]):
            logits = values[size:] @ values[near].mean(axis=0)
            return cross_entropy(logits[word], 1) + 5 * np.delete(cross_entropy(logits, 0), word).sum() / size

        step = slope(loss, start)
        step[:size] *= len(near)
        exact += step / 2
    mean = np.zeros(start.shape)
    for _ in range(repeats):
        moved = start.copy()
        cbow.learn_texts(words, moved[:size], moved[size:], task, np.float32(1e-3), random)
        mean += (start - moved) / 1e-3 / repeats
    for part in (slice(0, size), slice(size, None)):
        assert np.linalg.norm(mean[part] - exact[part]) <= 0.05 * np.linalg.norm(exact[part])


@pytest.mark.parametrize("threads", [1, 2])
def test_word_vectors_find_planted_topics_in_two_corpora(threads):
    random = np.random.default_rng(0)
    topics = [[f"{topic}{word}x" for word in "bcdfghjklmnpqrt"] for topic in "bcdf"]
    texts = [" ".join(random.choice(topics[number % 4], 8)) for number in range(2000)]
    corpora = [Corpus.of(pl.Series(texts[0::2])), Corpus.of(pl.Series([*texts[1::2], "rarity"]))]
    words = learn_words(corpora, TextSettings(dimensions=20, subsampling=0, epochs=3), 0, threads, lambda _part: None)
    assert set(words.vocabulary) == {word for topic in topics for word in topic}
    likeness = unit(words.vectors) @ unit(words.vectors).T
    for word, row in zip(words.vocabulary, likeness, strict=True):
        assert {words.vocabulary[near][0] for near in np.argsort(-row)[:15]} == {word[0]}


@pytest.mark.parametrize("each", [3, 80])
def test_the_map_keeps_clusters_apart(each):
    random, clusters = np.random.default_rng(0), np.arange(6).repeat(each)
    vectors = np.eye(20)[clusters] + random.normal(0, 0.08, (len(clusters), 20))
    points = flat_map(Embedding(vectors.astype("f4"), 20), seed=0)
    apart = np.linalg.norm(points[:, None] - points, axis=2) + 2 * np.eye(len(points))
    assert (clusters[apart.argmin(axis=1)] == clusters).all()
    assert (points.min(), points.max()) == (0, 1)
