"""Skip-gram with negative sampling, and FlavorGraph's chemical structure layer beside it.

Both are logistic regressions from a node's vector, so one kernel serves both: the rows of `outputs` are the nodes as
contexts, and then the fingerprint's bits. Two estimates keep the gradient's mean and cut its cost. A node's whole
window shares one draw of negatives, weighted by the window's size; and a few random bits stand for all 881.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba import njit

from winegraph.taste import Array
from winegraph.train.descent import learn_in_threads, noise_table, padded, survival
from winegraph.train.settings import SkipGramSettings

_NOISE_TABLE = 1 << 17
_BITS_DRAWN = 2
_SHARED = 4
"""Nodes in a row that share their negatives, which then stay in the processor's cache."""
_CHUNK = 1024


class Task(NamedTuple):
    """What the kernel needs to know."""

    keep: Array
    """Each node's chance to survive subsampling."""
    noise: Array
    """Nodes, each as often as it should be drawn as a negative."""
    window: int
    negatives: int
    fingerprint: Array
    """Each node's row in `bits`, or -1."""
    bits: Array
    chemistry: float


def skip_gram(
    walks: Array,
    fingerprints: dict[int, Array],
    nodes: int,
    settings: SkipGramSettings,
    seed: int,
    threads: int,
    advance: Callable[[float], None] = lambda _part: None,
) -> Array:
    """A vector for each node. Threads share the vectors without locks, so only one thread repeats exactly."""
    task = make_task(walks, fingerprints, nodes, settings)
    random = np.random.default_rng(seed)
    size = settings.dimensions
    vectors, outputs = padded(nodes, size), padded(nodes + task.bits.shape[1], size)
    vectors[:, :size] = random.uniform(-1, 1, (nodes, size)) / size
    chunks = [walks[start : start + _CHUNK] for start in range(0, len(walks), _CHUNK)] * settings.epochs

    def learn(chunk: Array, rate: np.float32, own: np.random.Generator) -> None:
        learn_walks(chunk, vectors, outputs, task, rate, own)

    learn_in_threads(learn, chunks, settings.rate, random, threads, advance)
    return vectors[:, :size].copy()


def make_task(walks: Array, fingerprints: dict[int, Array], nodes: int, settings: SkipGramSettings) -> Task:
    counts = np.bincount(walks[walks >= 0], minlength=nodes)
    fingerprint = np.full(nodes, -1, np.int32)
    if settings.chemistry:
        fingerprint[list(fingerprints)] = np.arange(len(fingerprints))
    return Task(
        keep=survival(counts, settings.subsampling),
        noise=noise_table(counts, _NOISE_TABLE),
        window=settings.window,
        negatives=settings.negatives,
        fingerprint=fingerprint,
        bits=np.array(list(fingerprints.values()), np.uint8, ndmin=2),
        chemistry=float(settings.chemistry),
    )


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def learn_walks(
    walks: Array, vectors: Array, outputs: Array, task: Task, rate: np.float32, random: np.random.Generator
) -> None:
    most = 2 * task.window + task.negatives + _BITS_DRAWN
    rows, labels, weights = np.empty(most, np.int64), np.empty(most, np.float32), np.empty(most, np.float32)
    kept, step = np.empty(walks.shape[1], np.int32), np.empty_like(vectors[0])
    negatives = np.empty(task.negatives, np.int32)
    for walk in walks:
        length = 0
        for node in walk:
            if node >= 0 and random.random() < task.keep[node]:
                kept[length] = node
                length += 1
        for at in range(length):
            reach = 1 + int(random.random() * task.window)  # As in word2vec, near neighbours count more often.
            count = 0
            for other in range(max(at - reach, 0), min(at + reach + 1, length)):
                if other != at:
                    rows[count], labels[count], weights[count] = kept[other], 1, 1
                    count += 1
            contexts, fingerprint = count, task.fingerprint[kept[at]]
            for slot in range(task.negatives):
                if at % _SHARED == 0:
                    negatives[slot] = task.noise[int(random.random() * len(task.noise))]
                rows[count], labels[count], weights[count] = negatives[slot], 0, contexts
                count += 1
            for _ in range(_BITS_DRAWN if fingerprint >= 0 else 0):
                bit = int(random.random() * task.bits.shape[1])
                rows[count], labels[count] = len(vectors) + bit, task.bits[fingerprint, bit]
                weights[count] = task.chemistry * task.bits.shape[1] / _BITS_DRAWN
                count += 1
            descend(vectors[kept[at]], outputs, rows[:count], labels, weights, rate, step)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy", inline="always")
def descend(
    vector: Array, outputs: Array, rows: Array, labels: Array, weights: Array, rate: np.float32, step: Array
) -> None:
    """One step down the weighted cross-entropy of predicting each label from `vector` and a row of `outputs`."""
    # All the products come first, so that the processor can wait for several rows of memory at once.
    for example, row in enumerate(rows):
        output, dot = outputs[row], np.float32(0)
        for axis in range(len(vector)):
            dot += vector[axis] * output[axis]
        weights[example] *= rate * (labels[example] - np.float32(1) / (np.float32(1) + np.exp(-dot)))
    step[:] = 0
    for example, row in enumerate(rows):
        output, error = outputs[row], weights[example]
        for axis in range(len(vector)):
            step[axis] += error * output[axis]
            output[axis] += error * vector[axis]
    for axis in range(len(vector)):
        vector[axis] += step[axis]
