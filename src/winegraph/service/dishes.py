"""The other direction: dishes for a wine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from winegraph.food import Food
from winegraph.pairing.candidates import Candidates
from winegraph.pairing.explain import explain, listed_below, out_of_order
from winegraph.pairing.reason import Reason
from winegraph.pairing.scorers.sommelier import Benchmark, SommelierScorer
from winegraph.taste import Array
from winegraph.vectors import best
from winegraph.wine import Shelf, Wine

COURSES = ("starter", "main", "dessert")

_LIFT = 0.7
"""The weight of suiting a dish better than most wines do, beside 1 for suiting it."""
_FAMILIAR = 0.4
"""What a dish gains for being well known."""
_SAME_MAIN, _SAME_CUISINE, _MOST_REPEATS = 0.35, 0.08, 3
"""What a dish gives up for each one above it with its main ingredient, or its cuisine, up to that many."""


@dataclass(frozen=True)
class Suggestion:
    dish: Food
    score: float
    verdict: str
    grounds: tuple[Reason, ...]
    placing: str = ""
    """Why it stands below a dish with a worse verdict, if it does."""

    @property
    def reasons(self) -> tuple[str, ...]:
        """The sentences of `grounds`."""
        return tuple(reason.text for reason in self.grounds)

    @property
    def name(self) -> str:
        return self.dish.name


@dataclass(frozen=True)
class Repertoire:
    """The dishes that may be suggested."""

    foods: Sequence[Food]
    familiar: Array
    scorer: SommelierScorer

    def suggest(self, wine: Wine, top: int, *, vegetarian: bool, familiar: bool = False) -> list[Suggestion]:
        """Dishes that the wine suits, and suits better than most wines do; and not ten of beef."""
        candidates = Candidates(Shelf.of([wine]))
        scored = list(self.scorer.score_against(self._benchmark, candidates.shelf))
        suitability = np.array([scores.total[0] - wine.ease for scores in scored])
        worth = suitability + _LIFT * (suitability - self._usual) + _FAMILIAR * self.familiar
        alone = worth.copy()
        allowed = [each for each in best(worth) if self.foods[each].vegetarian or not vegetarian]
        if familiar:
            allowed = [each for each in allowed if self.familiar[each]] or allowed
        seen = Counter[str]()
        for each in allowed:
            food = self.foods[each]
            main = max(food.families, key=food.families.__getitem__)
            worth[each] -= _SAME_MAIN * min(seen[main], _MOST_REPEATS)
            worth[each] -= _SAME_CUISINE * min(seen[food.cuisine], _MOST_REPEATS)
            seen.update([main, food.cuisine])
        chosen = [allowed[each] for each in best(worth[allowed], top)]
        pairings = [explain(self.scorer, scored[each], candidates, 0) for each in chosen]
        suggestions = [
            Suggestion(self.foods[each], pairing.score, pairing.verdict, pairing.grounds)
            for each, pairing in zip(chosen, pairings, strict=True)
        ]
        for place, worse in out_of_order(pairings):
            own, above = chosen[place], chosen[worse]
            if alone[own] > alone[above]:
                cause = "for variety"
            elif self.familiar[above] and not self.familiar[own]:
                cause = "which is better known"
            else:
                cause = "which fewer other wines suit"
            suggestions[place] = replace(suggestions[place], placing=listed_below(pairings[worse], cause))
        return suggestions

    @cached_property
    def _benchmark(self) -> Benchmark:
        return self.scorer.benchmark(self.foods)

    @cached_property
    def _usual(self) -> Array:
        """For each dish, the suitability of a wine with average odds."""
        return np.asarray(np.log(np.exp(self._benchmark.sums).mean(axis=1)) - self._benchmark.summits)
