"""Writing down an integer linear program, as dinners and flights pose them to the host's solver."""

import numpy as np

from winegraph import host
from winegraph.taste import Array


class ProgramBuilder:
    """Unknowns, and bounded sums of them. Each is known by its number, and these come in arrays of any shape."""

    def __init__(self) -> None:
        self._unknowns = np.zeros((3, 0))  # the cost of each, its most, and whether it is whole
        self._sums = np.zeros((2, 0))  # the least and the most of each
        self._terms: list[Array] = []  # sums, unknowns and coefficients

    def unknowns(self, costs: Array, most: Array | float = 1, whole: bool = True) -> Array:
        """New unknowns from 0 to `most`, in the shape of their costs."""
        first = self._unknowns.shape[1]
        self._unknowns = np.hstack([self._unknowns, _in_rows(costs, most, whole)])
        return first + np.arange(costs.size).reshape(costs.shape)

    def sums(self, *shape: int, least: Array | float = -np.inf, most: Array | float = np.inf) -> Array:
        """New sums that must stay within these bounds. They have no terms yet."""
        numbers = self._sums.shape[1] + np.arange(np.prod(shape, dtype=int)).reshape(shape)
        self._sums = np.hstack([self._sums, _in_rows(np.broadcast_to(least, shape), most)])
        return numbers

    def add(self, sums: Array, unknowns: Array, times: Array | float = 1) -> None:
        """Add each unknown, so many times, to its sum. The three are broadcast, so one sum may get many terms."""
        self._terms.append(_in_rows(sums, unknowns, times))

    def minimise(self, seconds: float = np.inf) -> host.Solution:
        """The values of the unknowns that cost least, in the order of their numbers."""
        (costs, most, whole), (lows, highs) = self._unknowns, self._sums
        sums, unknowns, times = np.hstack(self._terms)
        places, place_of_term = np.unique(unknowns * len(lows) + sums, return_inverse=True)
        coefficients = np.bincount(place_of_term, times)
        columns, rows = np.divmod(places[coefficients != 0].astype(int), len(lows))
        starts = np.searchsorted(columns, np.arange(len(costs) + 1))
        program = host.Program(
            costs, most, whole > 0, starts, rows, coefficients[coefficients != 0], lows, highs, seconds
        )
        return host.current().solve(program)

    def cost(self, values: Array) -> float:
        return float(self._unknowns[0] @ values)


def _in_rows(*arrays: Array | float) -> Array:
    """The arrays broadcast to one shape, each flattened into a row."""
    return np.array([array.ravel() for array in np.broadcast_arrays(*arrays)], float)
