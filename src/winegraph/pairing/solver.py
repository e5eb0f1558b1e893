"""The best few bottles for several dishes together, by an exact solver."""

import numpy as np

from winegraph.errors import BadInput
from winegraph.taste import Array

_SECONDS = 60


def choose(scores: Array, most: int, prices: Array, budget: float | None, need: Array, stock: Array) -> list[int]:
    """The wine for each dish that gives the greatest total score, with at most `most` wines and within the budget.

    `scores` is dishes by wines. `need` is the bottles of each wine that one dish takes, and `stock` those there are.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import block_array, diags_array, eye_array, kron

    kept = _undominated(np.vstack([scores, -prices * (budget is not None), -need, stock]).T, most if need.any() else 1)
    scores, prices, need, stock = scores[:, kept], prices[kept], need[kept], stock[kept]
    dishes, wines = scores.shape
    # The unknowns: whether each wine goes with each dish, whether it is opened, and how many bottles of it.
    each, summed, ones = eye_array(wines), np.ones((1, dishes)), np.ones((1, wines))
    rows = [
        ([kron(eye_array(dishes), ones), None, None], 1, 1),
        ([eye_array(dishes * wines), -kron(summed.T, each), None], -np.inf, 0),
        ([None, ones, None], 0, most),
        ([None, each, -each], -np.inf, 0),
        ([kron(summed, diags_array(need)), None, -each], -np.inf, 0),
        ([None, None, prices[None]], 0, np.inf if budget is None else budget),
    ]
    heights = [next(block for block in blocks if block is not None).shape[0] for blocks, _, _ in rows]
    low, high = (np.repeat([row[side] for row in rows], heights) for side in (1, 2))
    found = milp(
        np.r_[-scores.ravel(), np.zeros(2 * wines)],
        constraints=LinearConstraint(block_array([blocks for blocks, _, _ in rows]), low, high),
        integrality=1,
        bounds=Bounds(0, np.r_[np.ones((dishes + 1) * wines), stock]),
        options={"time_limit": _SECONDS, "mip_rel_gap": 0},
    )
    if found.status == 2:
        raise BadInput("No choice of bottles serves that dinner within the budget and the stock.")
    if not found.success:
        raise BadInput(f"The best bottles were not found in {_SECONDS} seconds. Narrow the list with a filter.")
    return list(kept[found.x[: dishes * wines].reshape(dishes, wines).argmax(axis=1)].tolist())


def _undominated(merits: Array, enough: int) -> Array:
    """A wine is never needed if `enough` others are as good in every way."""
    kept, count = np.empty(merits.shape), 0
    rows = []
    for row in np.argsort(-merits.sum(axis=1), kind="stable").tolist():
        if (kept[:count] >= merits[row]).all(axis=1).sum() < enough:
            kept[count], count = merits[row], count + 1
            rows.append(row)
    return np.array(rows)
