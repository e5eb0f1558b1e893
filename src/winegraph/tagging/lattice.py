"""The best path through the possible runs, and the probability of each run by an exact forward-backward pass."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from winegraph.tagging.weights import Evidence


class Run(NamedTuple):
    """One or more tokens in a row that may be one thing."""

    tag: str
    start: int
    stop: int
    evidence: tuple[Evidence, ...]


class Lattice:
    """Every way to cover `length` tokens with runs. There must be at least one."""

    def __init__(self, length: int, runs: Iterable[Run]) -> None:
        self._length = length
        self._runs = sorted(runs, key=attrgetter("start"))
        self._starts = [run.start for run in self._runs]
        self._scores = [sum(map(attrgetter("score"), run.evidence)) for run in self._runs]
        # The logarithm of the summed exp(score) of all paths up to each place, and of all paths on from it.
        self._before = before = [0.0] + [-math.inf] * length
        self._after = after = [-math.inf] * length + [0.0]
        for run, score in zip(self._runs, self._scores, strict=True):
            before[run.stop] = _log_add(before[run.stop], before[run.start] + score)
        for run, score in zip(reversed(self._runs), reversed(self._scores), strict=True):
            after[run.start] = _log_add(after[run.start], score + after[run.stop])
        self.log_total = before[length]
        """A path's score less this is the logarithm of its probability."""

    def best_path(self) -> list[Run]:
        """Of equally good paths, the one whose last run is longest, or else was listed first."""
        best = [0.0] + [-math.inf] * self._length
        last_run: dict[int, Run] = {}
        for run, score in zip(self._runs, self._scores, strict=True):
            if best[run.start] + score > best[run.stop]:
                best[run.stop], last_run[run.stop] = best[run.start] + score, run
        path, stop = [], self._length
        while stop:
            path.append(last_run[stop])
            stop = path[-1].start
        return path[::-1]

    def marginals(self, start: int) -> Iterator[tuple[Run, float]]:
        """Each run that starts at a place, with the probability that the path has it."""
        for at in range(bisect_left(self._starts, start), bisect_right(self._starts, start)):
            run = self._runs[at]
            yield run, math.exp(self._before[start] + self._scores[at] + self._after[run.stop] - self.log_total)

    def expected_counts(self) -> dict[tuple[str, str], float]:
        """The mean strength of each (tag, feature) over all paths, which is the gradient of `log_total`.

        To fit the weights, move each by its count in the true path less its count here.
        """
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for start in range(self._length):
            for run, probability in self.marginals(start):
                for evidence in run.evidence:
                    for feature, strength in evidence.features.items():
                        counts[evidence.tag, feature] += probability * strength
        return counts


def _log_add(one: float, other: float) -> float:
    """log(exp(one) + exp(other)), without overflow."""
    if one < other:
        one, other = other, one
    return one if other == -math.inf else one + math.log1p(math.exp(other - one))
