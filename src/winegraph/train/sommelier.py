"""Learning the sommelier's palate from what critics recommend.

For each dish that a critic names, the critic's wine should outscore the wines named for other dishes. A wine's
popularity is given to the softmax for free, so that the score learns only what is special to the dish.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from winegraph import knowledge
from winegraph.pairing.palate import Palate, Principle
from winegraph.pairing.traits import food_traits, wine_traits
from winegraph.taste import Array
from winegraph.train.critics import Advice
from winegraph.train.settings import SommelierSettings
from winegraph.wine import Catalogue, Shelf

_MIN_MENTIONS = 6
_AROMA, _HOME = 0.5, 0.9
_COUNTRY_KEPT = 0.25
"""Each critic covers a few countries and has pet dishes, so most of what a country seems to go with is that habit."""
_WEAKEST, _STRONGEST = 0.5, 2.0
"""How far the critics may move a principle's weight. They never turn it round, so its reason stays true."""


def learn_palate(advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Palate:
    advice = [each for each in advice if not each.held_out]
    palate = _untaught(advice, catalogue, settings)
    return _taught(palate, advice, catalogue, settings) if advice else palate


def _untaught(advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Palate:
    rows = [row for row in knowledge.table("principles") if row["part"] in settings.parts]
    weights = [
        *(float(row["weight"]) for row in rows),
        _AROMA * ("aroma" in settings.parts),
        _HOME * ("craft" in settings.parts),
    ]
    heard = advice if "critics" in settings.parts else []
    foods = _common(
        name
        for each in heard
        for name, level in food_traits(each.food).items()
        if level > 0.3 and name not in ("", "protein")
    )
    traits = list(wine_traits(catalogue.shelf, catalogue.wheel))
    grapes, countries = _common(each.wine.grape for each in heard), _common(each.wine.country for each in heard)
    return Palate(
        principles=[
            Principle(part=row["part"], food=row["food"], wine=row["wine"], reason=row["reason"]) for row in rows
        ],
        weights=np.array(weights, np.float32),
        homes={row["cuisine"]: row["country"] for row in knowledge.table("cuisines")},
        origins={food: row["region"] for row in knowledge.table("origins") for food in knowledge.items(row["foods"])},
        food_features=foods,
        wine_traits=traits,
        grapes=grapes,
        countries=countries,
        affinity=np.zeros((len(foods), len(traits) + len(grapes) + len(countries)), np.float32),
    )


def _common(names: Iterable[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if count >= _MIN_MENTIONS)


def _taught(palate: Palate, advice: Sequence[Advice], catalogue: Catalogue, settings: SommelierSettings) -> Palate:
    wines = {each.wine.name: each.wine for each in advice}
    columns = {name: column for column, name in enumerate(wines)}
    chosen, rows = np.array([columns[each.wine.name] for each in advice]), np.arange(len(advice))
    dishes = palate.dishes([each.food for each in advice])
    bottles = palate.bottles(Shelf.of(list(wines.values())), catalogue.wheel)
    others = [(term, values.astype(np.float32)) for term, values in palate.other_terms(dishes, bottles)]
    popularity = np.log(np.bincount(chosen), dtype=np.float32)
    prior, count, products = palate.weights, len(palate.weights), len(palate.principles)
    # The search runs in units of each number's prior spread, which makes it well conditioned.
    kinds = (len(palate.wine_traits), len(palate.grapes), len(palate.countries))
    spreads = np.repeat([settings.trait_spread, settings.grape_spread, settings.country_spread], kinds).astype("f4")
    leeway = np.abs(prior) * np.float32(settings.principle_spread) + np.float32(1e-9)

    def unpack(values: Array) -> tuple[Array, Array]:
        single = values.astype(np.float32)
        return prior + leeway * single[:count], single[count:].reshape(palate.affinity.shape) * spreads

    def loss(values: Array) -> tuple[float, Array]:
        weights, affinity = unpack(values)
        left = np.hstack([dishes.principles * weights[:products], dishes.features @ affinity])
        right = np.hstack([bottles.principles, bottles.features])
        scores = left @ right.T + popularity
        for term, table in others:
            scores += weights[term] * table
        scores -= scores.max(axis=1, keepdims=True)
        own, errors = scores[rows, chosen], np.exp(scores)
        totals = errors.sum(axis=1)
        errors /= totals[:, None]
        errors[rows, chosen] -= 1
        pull = errors @ right
        by_weight = np.r_[(pull[:, :products] * dishes.principles).sum(axis=0), 0, 0]
        for term, table in others:
            by_weight[term] = np.vdot(errors, table)
        slope = np.r_[by_weight * leeway, (dishes.features.T @ pull[:, products:] * spreads).ravel()]
        return float((np.log(totals) - own).sum(dtype=float) + values @ values / 2), slope + values

    limits = np.sort(np.outer(prior / leeway, [_WEAKEST - 1, _STRONGEST - 1]), axis=1)
    bounds = [*map(tuple, limits), *[(None, None)] * palate.affinity.size]
    found = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 60})
    weights, affinity = unpack(found.x)
    affinity *= settings.trust
    affinity[:, affinity.shape[1] - len(palate.countries) :] *= _COUNTRY_KEPT
    return replace(palate, weights=weights, affinity=affinity)
