"""How unlikely a palate makes people's choices, and the palate that makes them likeliest.

For each dish, the chosen wine should outscore the wines that the same source chose for other dishes. A wine's
popularity with that source is given to the softmax for free, so that a shop's stock is not taken for affinity.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_array

from winegraph.pairing.palate import DishSide, Palate, WineSide
from winegraph.taste import Array
from winegraph.train.choices import Choice
from winegraph.wine import Catalogue, Shelf

_STEPS = 20
_WEAKEST, _STRONGEST = 0.5, 2.0
"""How far people may move a principle's weight. They never turn it round, so its reason stays true."""


class Leeway(NamedTuple):
    """How far the choices are expected to move a palate."""

    weights: Array
    """The spread of each weight."""
    foods: Array
    wines: Array
    """The spread of an affinity is that of its row times that of its column."""


class Panel(NamedTuple):
    """One source's distinct dishes and wines."""

    dishes: DishSide
    wines: WineSide
    joint: Array
    votes: coo_array
    """Dishes by wines: the weight of the choices."""


@dataclass(frozen=True)
class Likelihood:
    """A function of how far the weights, and then the affinities, are from those of `prior`.

    The affinities are measured along the principal axes of the dishes' and the wines' features, in units in which the
    loss curves about equally in every direction. That is why a few steps are enough.
    """

    prior: Palate
    leeway: Leeway
    panels: list[Panel]
    food_axes: Array
    wine_axes: Array
    units: Array

    @classmethod
    def of(cls, prior: Palate, leeway: Leeway, choices: Sequence[Choice], catalogue: Catalogue) -> Self:
        panels = list(_panels(prior, choices, catalogue))
        of_foods = sum(_moments(each.dishes.features * leeway.foods, each.votes.sum(axis=1)) for each in panels)
        of_wines = sum(_moments(_centred(each) * leeway.wines, each.votes.sum(axis=0)) for each in panels)
        (food_scales, food_axes), (wine_scales, wine_axes) = np.linalg.eigh(of_foods), np.linalg.eigh(of_wines)
        curvature = np.outer(food_scales.clip(0), wine_scales.clip(0)) / sum(each.votes.sum() for each in panels)
        units = ((1 + curvature) ** -0.5).astype(np.float32)
        return cls(prior, leeway, panels, leeway.foods[:, None] * food_axes, leeway.wines[:, None] * wine_axes, units)

    def likeliest(self) -> Palate:
        start = np.zeros(len(self.bounds))
        found = minimize(self.loss, start, jac=True, method="L-BFGS-B", bounds=self.bounds, options={"maxiter": _STEPS})
        return self.palate(found.x)

    @property
    def bounds(self) -> Array:
        limits = np.sort(np.outer(self.prior.weights / self.leeway.weights, [_WEAKEST - 1, _STRONGEST - 1]), axis=1)
        return np.vstack([limits, np.tile([-np.inf, np.inf], (self.units.size, 1))])

    def palate(self, point: Array) -> Palate:
        of_weights, of_affinity = self._parted(point)
        weights = self.prior.weights + self.leeway.weights * of_weights
        return replace(self.prior, weights=weights, affinity=self.food_axes @ of_affinity @ self.wine_axes.T)

    def loss(self, point: Array) -> tuple[float, Array]:
        """The negative log of the likelihood and the prior, and its gradient."""
        palate = self.palate(point)
        surprise, by_weight, by_affinity = map(sum, zip(*(_misfit(palate, each) for each in self.panels), strict=True))
        of_weights, of_affinity = self._parted(point)
        distance = np.square(of_weights).sum(dtype=float) + np.square(of_affinity).sum(dtype=float)
        along_axes = (self.food_axes.T @ by_affinity @ self.wine_axes + of_affinity) * self.units
        slope = np.r_[by_weight * self.leeway.weights + of_weights, along_axes.ravel()]
        return float(surprise + distance / 2), slope.astype(float)

    def _parted(self, point: Array) -> tuple[Array, Array]:
        """The distances of the weights and of the affinities from the prior, in spreads."""
        of_weights, of_affinity = np.split(point.astype(np.float32), [len(self.prior.weights)])
        return of_weights, of_affinity.reshape(self.units.shape) * self.units


def _misfit(palate: Palate, panel: Panel) -> tuple[float, Array, Array]:
    """The negative log of the likelihood of one source's choices, and its slopes by weight and by affinity."""
    dishes, wines, joint, votes = panel
    scores = palate.by_principle(dishes, wines, joint) + palate.by_people(dishes, wines)
    scores += np.log(votes.sum(axis=0))
    scores -= scores.max(axis=1, keepdims=True)
    errors, asked = np.exp(scores), votes.sum(axis=1)
    totals = errors.sum(axis=1)
    errors *= (asked / totals)[:, None]
    errors[votes.row, votes.col] -= votes.data
    by_weight = np.r_[(errors @ wines.principles * dishes.principles).sum(axis=0), 0, 0]
    by_weight[palate.joint_terms] = np.tensordot(joint, errors)
    surprise = np.log(totals, dtype=float) @ asked - scores[votes.row, votes.col].astype(float) @ votes.data
    return surprise, by_weight, dishes.features.T @ (errors @ wines.features)


def _panels(palate: Palate, choices: Sequence[Choice], catalogue: Catalogue) -> Iterator[Panel]:
    sources: defaultdict[str, list[Choice]] = defaultdict(list)
    for choice in choices:
        sources[choice.source].append(choice)
    for own in sources.values():
        _, foods, rows = np.unique([each.food.name for each in own], return_index=True, return_inverse=True)
        _, bottles, columns = np.unique([each.wine.name for each in own], return_index=True, return_inverse=True)
        dishes = palate.dish_side([own[at].food for at in foods])
        wines = palate.wine_side(Shelf.of([own[at].wine for at in bottles]), catalogue)
        votes = coo_array((np.array([each.weight for each in own], np.float32), (rows, columns)))
        votes.sum_duplicates()
        yield Panel(dishes, wines, palate.joint(dishes, wines), votes)


def _centred(panel: Panel) -> Array:
    return np.asarray(panel.wines.features - np.average(panel.wines.features, 0, panel.votes.sum(axis=0)))


def _moments(features: Array, weights: Array) -> Array:
    return np.asarray((features.T * weights) @ features)
