"""Ridge regression on rows that each name a few of very many columns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import LinearOperator, cg

from winegraph.taste import Array

_TOLERANCE = 1e-4


def design_of(
    rows: Iterable[Mapping[str, float]], least: int = 3, weights: Array | None = None
) -> tuple[list[str], csr_array]:
    """The names that at least so many rows have, and each row's value of each. A heavy row counts as several."""
    columns = defaultdict[str, int](count().__next__)
    places, values, starts = list[int](), list[float](), [0]
    for row in rows:
        places += map(columns.__getitem__, row)
        values += row.values()
        starts.append(len(places))
    shape = (len(starts) - 1, len(columns))
    design = csr_array((values, np.array(places, np.int32), np.array(starts, np.int32)), shape, dtype=float)
    is_kept = np.bincount(design.indices, minlength=len(columns)) >= least
    if weights is not None:
        is_kept[design[weights >= least].indices] = True
    names = sorted(name for name, kept in zip(columns, is_kept, strict=True) if kept)
    return names, design[:, [columns[name] for name in names]]


def ridge(design: csr_array, targets: Array, weights: Array, penalty: float) -> Array:
    """By conjugate gradients. Rare and common columns are scaled alike, which saves steps."""
    weighted = csr_array(design.T * weights)
    shape = (design.shape[1], design.shape[1])
    normal = LinearOperator(shape, lambda effects: weighted @ (design @ effects) + penalty * effects, dtype=float)
    scales = diags_array(1 / (weights @ design.power(2) + penalty))
    return np.asarray(cg(normal, weighted @ targets, rtol=_TOLERANCE, M=scales)[0])


def reweighted(design: csr_array, targets: Array, weights: Array, penalty: float, near: float, times: int = 1) -> Array:
    """`ridge`, fitted again so many times, with each row that is missed by more than `near` counting for less."""
    effects = ridge(design, targets, weights, penalty)
    for _ in range(times):
        errors = np.abs(targets - design @ effects)
        effects = ridge(design, targets, weights * near / np.maximum(errors, near), penalty)
    return effects
