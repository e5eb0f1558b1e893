"""Learning the sommelier's palate from what critics recommend.

For each dish that a critic names, the critic's wine should outscore the wines named for other dishes. A wine's
popularity is given to the softmax for free, so that the score learns only what is special to the dish.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
from scipy.optimize import minimize

from winegraph import knowledge
from winegraph.errors import BadInput
from winegraph.food.pantry import PROTEINS
from winegraph.pairing.conditions import condition
from winegraph.pairing.palate import DishSide, Palate, Principle, WineSide
from winegraph.pairing.traits import Trait
from winegraph.taste import Array
from winegraph.train.critics import Advice
from winegraph.train.settings import SommelierSettings
from winegraph.wine import Catalogue, Shelf

_MIN_MENTIONS = 6
"""A trait, a grape or a country that fewer sentences have is not learned."""
_PRESENT = 0.3
"""The degree from which a dish has a trait."""
_AROMA, _HOME = 0.5, 0.9
"""The weights that those two terms start from."""
_AROMA_WEIGHTS = [0.6, 0.55, 0.5, 0.45, 0.35, 0.3, 0.25, 0.2]
_VERDICTS = {"excellent": -0.8, "good": -1.8, "fair": -3.0}
_STEPS = 60
_COUNTRY_KEPT = 0.25
"""Each critic covers a few countries and has pet dishes, so most of what a country seems to go with is that habit."""
_WEAKEST, _STRONGEST = 0.5, 2.0
"""How far the critics may move a principle's weight. They never turn it round, so its reason stays true."""


def learn_palate(advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Palate:
    advice = [each for each in advice if not each.held_out]
    palate = untaught(advice, catalogue, settings)
    if not advice:
        return palate
    likelihood = Likelihood.of(palate, advice, catalogue, settings)
    start = np.zeros(len(likelihood.bounds))
    options = {"maxiter": _STEPS}
    found = minimize(likelihood.loss, start, jac=True, method="L-BFGS-B", bounds=likelihood.bounds, options=options)
    weights, affinity = likelihood.unpack(found.x)
    affinity *= settings.trust
    affinity[:, affinity.shape[1] - len(palate.countries) :] *= _COUNTRY_KEPT
    return replace(palate, weights=weights, affinity=affinity)


def untaught(advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Palate:
    """The tables of knowledge/, with room for what the critics say of the traits, grapes and countries they mention."""
    rows = [row for row in knowledge.table("principles") if row["part"] in settings.parts]
    weights = [float(row["weight"]) for row in rows]
    weights += [_AROMA if "aroma" in settings.parts else 0, _HOME if "craft" in settings.parts else 0]
    heard = advice if "critics" in settings.parts else []
    palate = Palate(
        principles=[cast(Principle, {name: row[name] for name in Principle.__annotations__}) for row in rows],
        weights=np.array(weights, np.float32),
        definitions=[Trait(side=row["side"], name=row["name"], when=row["when"]) for row in knowledge.table("traits")],
        aroma_kinds={row["name"]: knowledge.items(row["members"]) for row in knowledge.table("aroma_kinds")},
        aroma_weights=_AROMA_WEIGHTS,
        proteins=sorted(PROTEINS),
        numbers={row["name"]: float(row["value"]) for row in knowledge.table("palate")},
        verdicts=_VERDICTS,
        homes={row["cuisine"]: row["country"] for row in knowledge.table("cuisines")},
        origins={food: row["region"] for row in knowledge.table("origins") for food in knowledge.items(row["foods"])},
        food_features=[],
        wine_traits=[],
        grapes=_common(each.wine.grape for each in heard),
        countries=_common(each.wine.country for each in heard),
        affinity=np.zeros(0),
    )
    of_foods = palate.traits.of_foods([each.food for each in heard])
    mentioned = [name for name, degrees in of_foods.items() if np.sum(degrees > _PRESENT) >= _MIN_MENTIONS]
    foods = sorted(name for name in mentioned if "." not in name and name not in ("", "protein"))
    of_wines = palate.traits.of_wines(catalogue.shelf, catalogue.wheel)
    for row in rows:
        if strange := [name for name in condition(row["wine"]).names if name not in of_wines]:
            raise BadInput(f"A principle speaks of a wine that is {strange[0]}, and there is no such trait.")
    traits = [name for name in of_wines if "." not in name]
    affinity = np.zeros((len(foods), len(traits) + len(palate.grapes) + len(palate.countries)), np.float32)
    return replace(palate, food_features=foods, wine_traits=traits, affinity=affinity)


def _common(names: Iterable[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if count >= _MIN_MENTIONS)


@dataclass(frozen=True)
class Likelihood:
    """How unlikely a palate makes the critics' choices.

    It is a function of each number's distance from its prior, in units of that prior's spread, which makes the search
    well conditioned: first the weights, then the affinities.
    """

    prior: Palate
    dishes: DishSide
    wines: WineSide
    joint: Array
    chosen: Array
    """For each dish, its wine's row."""
    leeway: Array
    """The spread of each weight."""
    spreads: Array
    """The spread of each column of affinities."""

    @classmethod
    def of(cls, prior: Palate, advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Self:
        named = {each.wine.name: each.wine for each in advice}
        rows = {name: row for row, name in enumerate(named)}
        dishes = prior.dish_side([each.food for each in advice])
        wines = prior.wine_side(Shelf.of(list(named.values())), catalogue.wheel)
        columns = (len(prior.wine_traits), len(prior.grapes), len(prior.countries))
        spreads = np.repeat([settings.trait_spread, settings.grape_spread, settings.country_spread], columns)
        leeway = np.abs(prior.weights) * np.float32(settings.principle_spread) + np.float32(1e-9)
        chosen = np.array([rows[each.wine.name] for each in advice])
        return cls(prior, dishes, wines, prior.joint(dishes, wines), chosen, leeway, spreads.astype(np.float32))

    @property
    def bounds(self) -> list[tuple[float | None, float | None]]:
        limits = np.sort(np.outer(self.prior.weights / self.leeway, [_WEAKEST - 1, _STRONGEST - 1]), axis=1)
        return [*map(tuple, limits), *[(None, None)] * self.prior.affinity.size]

    def unpack(self, distances: Array) -> tuple[Array, Array]:
        """The weights and the affinities."""
        of_weights, of_affinity = np.split(distances.astype(np.float32), [len(self.leeway)])
        return self.prior.weights + self.leeway * of_weights, of_affinity.reshape(
            self.prior.affinity.shape
        ) * self.spreads

    def loss(self, distances: Array) -> tuple[float, Array]:
        """The negative log of the likelihood and the prior, and its gradient."""
        weights, affinity = self.unpack(distances)
        scores = replace(self.prior, weights=weights, affinity=affinity).sums(self.dishes, self.wines, self.joint)
        scores += np.log(np.bincount(self.chosen), dtype=np.float32)
        scores -= scores.max(axis=1, keepdims=True)
        choices = np.arange(len(self.chosen)), self.chosen
        errors = np.exp(scores)
        totals = errors.sum(axis=1)
        errors /= totals[:, None]
        errors[choices] -= 1
        by_weight = np.r_[(errors @ self.wines.principles * self.dishes.principles).sum(axis=0), 0, 0]
        by_weight[self.prior.joint_terms] = np.tensordot(self.joint, errors)
        by_affinity = self.dishes.features.T @ (errors @ self.wines.features)
        slope = np.r_[by_weight * self.leeway, (by_affinity * self.spreads).ravel()]
        surprise = (np.log(totals) - scores[choices]).sum(dtype=float)
        return float(surprise + distances @ distances / 2), slope + distances
