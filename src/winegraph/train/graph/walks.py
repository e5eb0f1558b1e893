"""Random walks: along metapaths, or as node2vec takes them. A walk is a row of nodes, padded with -1."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from numba import njit

from winegraph.errors import BadInput
from winegraph.taste import Array
from winegraph.train.graph.network import LETTERS, Network

_KINDS = len(LETTERS)


def metapath_walks(network: Network, metapaths: Mapping[str, int], count: int, length: int, seed: int) -> Array:
    """`count` walks, times the metapath's own number, from each node where it can start. Duplicates are removed."""
    random, walks = np.random.default_rng(seed), []
    for metapath, times in metapaths.items():
        cycle = cycle_of(metapath, network)
        origins = np.flatnonzero(network.kinds == cycle[0]).repeat(count * times)
        walks.append(_follow(*network.adjacency, origins, cycle, length, random))
    return _distinct(np.concatenate(walks), random)


def node2vec_walks(network: Network, p: float, q: float, count: int, length: int, seed: int) -> Array:
    """A step back has the weight 1/p, and a step away from where the walk came from has 1/q."""
    random, origins = np.random.default_rng(seed), np.arange(len(network)).repeat(count)
    return _distinct(_roam(*network.adjacency, network.kinds, origins, p, q, length, random), random)


def cycle_of(metapath: str, network: Network) -> Array:
    """CHNHC goes round as CHNH CHNH."""
    cycle = np.array([LETTERS.index(letter) for letter in metapath])
    joined = np.diff(network.adjacency[0]).reshape(-1, _KINDS)
    for here, there in pairwise(cycle):
        if not joined[network.kinds == here, there].any():
            raise BadInput(f"The metapath {metapath} is impossible: no edge joins {LETTERS[here]} to {LETTERS[there]}.")
    return cycle[:-1]


def _distinct(walks: Array, random: np.random.Generator) -> Array:
    """Shuffled, so that no part of the graph is always learned last."""
    walks = walks[walks[:, 1] >= 0]
    fingerprints = np.einsum("ij,j->i", walks, random.integers(1 << 62, size=walks.shape[1]))
    return np.asarray(walks[random.permutation(np.unique(fingerprints, return_index=True)[1])])


@njit(cache=True)
def _follow(
    starts: Array, ends: Array, origins: Array, cycle: Array, length: int, random: np.random.Generator
) -> Array:
    walks = np.full((len(origins), length), -1, np.int32)
    for walk in range(len(origins)):
        walks[walk, 0] = origins[walk]
        for step in range(1, length):
            row = walks[walk, step - 1] * _KINDS + cycle[step % len(cycle)]
            choices = starts[row + 1] - starts[row]
            if choices == 0:
                break
            walks[walk, step] = ends[starts[row] + int(random.random() * choices)]
    return walks


@njit(cache=True)
def _roam(
    starts: Array,
    ends: Array,
    kinds: Array,
    origins: Array,
    p: float,
    q: float,
    length: int,
    random: np.random.Generator,
) -> Array:
    walks = np.full((len(origins), length), -1, np.int32)
    for walk in range(len(origins)):
        walks[walk, 0] = origins[walk]
        for step in range(1, length):
            here, before = walks[walk, step - 1], walks[walk, max(step - 2, 0)]
            choices = ends[starts[here * _KINDS] : starts[(here + 1) * _KINDS]]
            # Rejection sampling needs no table for each edge.
            while len(choices) and walks[walk, step] < 0:
                there = choices[int(random.random() * len(choices))]
                row = before * _KINDS + kinds[there]
                near = ends[starts[row] : starts[row + 1]]
                at = np.searchsorted(near, there)
                weight = 1 / p if there == before else 1.0 if at < len(near) and near[at] == there else 1 / q
                if random.random() * max(1 / p, 1.0, 1 / q) < weight:
                    walks[walk, step] = there
            if not len(choices):
                break
    return walks
