"""The little linear algebra that every part uses."""

import numpy as np

from winegraph.taste import Array


def unit(vectors: Array) -> Array:
    """Scaled to length one along the last axis. A zero vector stays zero."""
    vectors = np.asarray(vectors, dtype=np.float32)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def best(scores: Array, top: int | None = None) -> list[int]:
    """The positions of the highest scores, best first. Ties keep their order, so that answers repeat."""
    return list(np.argsort(-scores, kind="stable")[:top].tolist())


def distances(these: Array, those: Array) -> Array:
    """Euclidean, from each of these to each of those."""
    these, those = np.asarray(these, np.float64), np.asarray(those, np.float64)
    squares = (these**2).sum(axis=1)[:, None] + (those**2).sum(axis=1) - 2 * these @ those.T
    return np.asarray(np.sqrt(squares.clip(0)))
