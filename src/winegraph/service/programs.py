"""Integer linear programs, as dinners and flights pose them to SciPy's solver."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from winegraph.taste import Array

INFEASIBLE = 2
"""The solver's status when there is no plan."""

Constraint = tuple[Sequence[Any], Any, Any]
"""A block of coefficients for each set of unknowns (None for zeros), then the least and the most of their sum."""


def minimise(
    costs: Array, constraints: Sequence[Constraint], most: Array, seconds: float | None, whole: Array | int = 1
) -> Any:
    """SciPy's result for unknowns from 0 to `most`, which are whole numbers where `whole` is 1."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import block_array, coo_array

    blocks = [[None if block is None else coo_array(block, dtype=float) for block in row] for row, _, _ in constraints]
    heights = [next(block for block in row if block is not None).shape[0] for row in blocks]
    lows = [np.broadcast_to(low, height) for (_, low, _), height in zip(constraints, heights, strict=True)]
    highs = [np.broadcast_to(high, height) for (_, _, high), height in zip(constraints, heights, strict=True)]
    return milp(
        costs,
        constraints=LinearConstraint(block_array(blocks), np.concatenate(lows), np.concatenate(highs)),
        integrality=whole,
        bounds=Bounds(0, most),
        options={"time_limit": np.inf if seconds is None else seconds, "mip_rel_gap": 0},
    )
