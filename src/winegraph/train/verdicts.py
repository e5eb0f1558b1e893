"""Where one verdict ends and the next begins, from how the wines that people choose stand against the best."""

from collections.abc import Sequence

import numpy as np

from winegraph.pairing.palate import Palate
from winegraph.pairing.scorers import SommelierScorer
from winegraph.train.choices import Choice
from winegraph.wine import Catalogue, Shelf

_GOOD, _FAIR = 0.91, 0.97
"""The shares of people's choices that are good or better, and fair or better."""
_EXCELLENT_BY_CHANCE = 0.1
"""The share of the wines chosen for other dishes that are excellent."""
_FEWEST, _SAMPLE = 1_000, 2_000
"""The choices that are needed, and those that are used."""


def fitted_verdicts(palate: Palate, choices: Sequence[Choice], catalogue: Catalogue) -> dict[str, float] | None:
    """The least suitability for each verdict but "poor"; or None if there are too few choices to tell."""
    if len(choices) < _FEWEST:
        return None
    weights = np.array([each.weight for each in choices])
    sample = [choices[at] for at in np.random.default_rng(0).choice(len(choices), _SAMPLE, p=weights / weights.sum())]
    shelf = Shelf.of([each.wine for each in sample])
    scored = SommelierScorer(palate, catalogue).score([each.food for each in sample], shelf)
    suitability = np.array([scores.total - shelf.eases for scores in scored])
    fair, good = np.quantile(np.diag(suitability), [1 - _FAIR, 1 - _GOOD])
    excellent = max(np.quantile(suitability, 1 - _EXCELLENT_BY_CHANCE), good)
    return {"excellent": round(float(excellent), 2), "good": round(float(good), 2), "fair": round(float(fair), 2)}
