"""How well a method agrees with people who chose a wine for a dish."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from winegraph.errors import BadInput, NotUnderstood
from winegraph.model import Model, parts_of
from winegraph.model.choosing import scorer_of
from winegraph.pairing.scorers import totals
from winegraph.tables import left_out, records
from winegraph.taste import Array
from winegraph.train import inputs
from winegraph.train.atlas.reviews import review_identities
from winegraph.train.choices import Choice, held_out
from winegraph.train.critics import critics_choices
from winegraph.train.evidence import describer
from winegraph.wine import Shelf

MAX_PAIRS = 5_000
_RESAMPLES = 200


@dataclass(frozen=True)
class Estimate:
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, wins: Array, rivals: Array) -> Self | None:
        """The share of rivals beaten, with the choices resampled: each is a dish and a rival's wine at once."""
        if not rivals.any():
            return None
        draws = np.random.default_rng(0).multinomial(len(wins), np.full(len(wins), 1 / len(wins)), _RESAMPLES)
        won, met = ((draws.astype("f4") @ table.astype("f4") * draws).sum(axis=1) for table in (wins * rivals, rivals))
        low, high = np.quantile(won[met > 0] / met[met > 0], [0.025, 0.975])
        return cls(*(round(float(each), 3) for each in (wins[rivals].mean(), low, high)))

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


@dataclass(frozen=True)
class Quality:
    method: str
    pairs: int
    auc: Estimate | None
    """How often the wine chosen for a dish outscores one chosen for another. Chance is 0.5."""
    same_colour_auc: Estimate | None

    @classmethod
    def of(cls, method: str, choices: Sequence[Choice], scores: Array) -> Self:
        """`scores` has each choice's dish by each choice's wine."""
        own = np.diag(scores)[:, None]
        wins = (own > scores) + (own == scores) * np.float32(0.5)
        dishes = np.unique([each.food.name.lower() for each in choices], return_inverse=True)[1]
        wines = np.unique([each.wine.name for each in choices], return_inverse=True)[1]
        chosen = np.zeros((dishes.max() + 1, wines.max() + 1), bool)
        chosen[dishes, wines] = True
        # Rivalry is mutual, so a wine that is favoured for every dish loses as often as it wins.
        rivals = ~(chosen[np.ix_(dishes, wines)] | chosen[np.ix_(dishes, wines)].T)
        kinds = np.array([each.wine.kind for each in choices])
        alike = (kinds[:, None] == kinds) & np.isin(kinds, ("red", "white"))
        return cls(method, len(choices), Estimate.of(wins, rivals), Estimate.of(wins, rivals & alike))


def qualities(model: Model, choices: Sequence[Choice]) -> list[Quality]:
    foods, shelf = [each.food for each in choices], Shelf.of([each.wine for each in choices])
    return [
        Quality.of(method, choices, totals(scorer_of(parts_of(model), method), foods, shelf))
        for method in parts_of(model).methods
    ]


def held_out_choices(model: Model, data: Path) -> list[Choice]:
    """The critics', from the reviews that no model learns pairing from."""
    if not (paths := inputs.find(data, required=()).get("wine_reviews")):
        return []
    reviews = inputs.read_wine_reviews(paths)
    reviews = reviews.filter([held_out(text) for text in reviews["description"]])
    parts = parts_of(model)
    identities, _ = review_identities(reviews, deepcopy(parts.atlas))
    return critics_choices(reviews, identities, describer(parts.atlas, parts.evidence), parts.pantry)[:MAX_PAIRS]


def own_choices(model: Model, path: Path) -> list[Choice]:
    """From a table with the columns dish and wine."""
    choices, strange = [], []
    for count, row in enumerate(records(path, ["dish", "wine"], ["food", "wine"]), 1):
        if count > MAX_PAIRS:
            raise BadInput(f"{path} has more than {MAX_PAIRS:,} pairings, the most that can be compared.")
        try:
            food = model.food(row.get("dish") or row.get("food", ""))
            choices.append(Choice(path.name, food, model.wine(row["wine"])))
        except NotUnderstood:
            strange.append(row["line"])
    left_out(path, len(strange), f"whose dish or wine was not understood (lines {', '.join(strange[:10])})")
    if len(choices) < 2:
        raise BadInput(f"{path} needs at least two pairings that are understood.")
    return choices
