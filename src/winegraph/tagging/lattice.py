"""The best path through the possible runs, and the probability of each run by an exact forward-backward pass."""

import math
from collections import defaultdict
from collections.abc import Iterable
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
        self._starting_at: list[list[tuple[Run, float]]] = [[] for _ in range(length)]
        for run in runs:
            self._starting_at[run.start].append((run, sum([each.score for each in run.evidence])))
        # The logarithm of the summed exp(score) of all paths up to each place, and of all paths on from it.
        self._before = [0.0] + [-math.inf] * length
        self._after = [-math.inf] * length + [0.0]
        for start in range(length):
            for run, score in self._starting_at[start]:
                self._before[run.stop] = _log_add(self._before[run.stop], self._before[start] + score)
        for start in reversed(range(length)):
            for run, score in self._starting_at[start]:
                self._after[start] = _log_add(self._after[start], score + self._after[run.stop])
        self.log_total = self._before[length]
        """A path's score less this is the logarithm of its probability."""

    def best_path(self) -> list[Run]:
        """Of equally good paths, the one whose last run is longest, or else was listed first."""
        best = [0.0] + [-math.inf] * len(self._starting_at)
        last_run: dict[int, Run] = {}
        for start, runs in enumerate(self._starting_at):
            for run, score in runs:
                if best[start] + score > best[run.stop]:
                    best[run.stop], last_run[run.stop] = best[start] + score, run
        path, stop = [], len(self._starting_at)
        while stop:
            path.append(last_run[stop])
            stop = path[-1].start
        return path[::-1]

    def marginals(self, start: int) -> list[tuple[Run, float]]:
        """Each run that starts at a place, with the probability that the path has it."""
        before = self._before[start] - self.log_total
        return [(run, math.exp(before + score + self._after[run.stop])) for run, score in self._starting_at[start]]

    def expected_counts(self) -> dict[tuple[str, str], float]:
        """The mean strength of each (tag, feature) over all paths, which is the gradient of `log_total`.

        To fit the weights, move each by its count in the true path less its count here.
        """
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for start in range(len(self._starting_at)):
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
