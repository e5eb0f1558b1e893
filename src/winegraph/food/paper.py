"""A dish's aroma vector and tastes as the paper has them: from word vectors alone.

This is the one step of the paper's profiles that runs when a model answers. The others are in train/paper.py.
"""

from collections.abc import Sequence

import numpy as np

from winegraph.food.pantry import Pantry
from winegraph.taste import Array, Taste
from winegraph.vectors import unit


def anchored_profile(named: Sequence[int], pantry: Pantry) -> tuple[Taste, Array]:
    """The tastes and the aroma vector of a dish that names these rows of the pantry.

    The vector is the mean of the foods'. Each taste is its cosine to that taste's anchor, on a scale from the furthest
    common food to the closest.
    """
    vector = unit(pantry.vectors[list(named)].astype(np.float32).sum(axis=0))
    furthest, closest = np.array([[cosine for _, cosine in ends] for ends in pantry.extremes]).T
    return Taste.of((pantry.anchors @ vector - furthest) / np.maximum(closest - furthest, 1e-9)), vector
