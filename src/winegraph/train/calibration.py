"""Calibrating foods' tastes to a trained panel's ratings, with nutrients and words to carry them to other foods.

The panel's scale is far lower than a cook's, so only its order is used.
"""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.stats import rankdata
from sklearn.decomposition import PCA

from winegraph.food import Food, Pantry, compose, read_dish
from winegraph.taste import TASTES, Array
from winegraph.train import inputs
from winegraph.train.inputs import Paths
from winegraph.train.nutrients import nutrient_profiles

_MIN_FOODS = 20
_NOISE = 1.0
_FURTHEST = 0.14
_FIRM = 0.04
"""The most that a marked taste may fade: those fix the cook's scale."""
_DOMINANT = 0.75
# How much foods are expected to err alike for each thing that they have in common.
_LIKENESS = {"name": 0.8, "family": 0.7, "group": 0.4, "nutrients": 0.15, "words": 0.3, "tastes": 1.0}


def calibrate(pantry: Pantry, panel: Paths, nutrients: Paths) -> Pantry:
    if not panel:
        return pantry
    ratings, measured = inputs.read_panel(panel), inputs.read_nutrients(nutrients) if nutrients else None
    return fit(pantry, ratings, likeness(pantry, measured))


def likeness(pantry: Pantry, nutrients: pl.DataFrame | None) -> Array:
    """Foods by foods: the kernel of the regression."""
    made_of = np.eye(len(pantry.entries))
    for row, entry in enumerate(pantry.entries):
        for part, share in entry["parts"]:
            made_of[row, part] = share
    families, groups = (np.array([entry[key] for entry in pantry.entries]) for key in ("family", "group"))
    vectors = pantry.vectors.astype(float)
    names = [entry["name"] if entry["family"] else "" for entry in pantry.entries]
    features = {
        "name": np.eye(len(pantry.entries)),
        "family": made_of @ (families[:, None] == np.setdiff1d(families, "")),
        "group": made_of @ (groups[:, None] == np.setdiff1d(groups, "")),
        "nutrients": vectors[:, :0] if nutrients is None else made_of @ nutrient_profiles(names, nutrients),
        "words": PCA(min(40, *vectors.shape), random_state=0).fit_transform(vectors),
        "tastes": np.sqrt(pantry.tastes) - np.sqrt(pantry.tastes).mean(axis=0),
    }
    joined = np.hstack([_LIKENESS[name] * block for name, block in features.items()])
    return np.asarray(joined @ joined.T)


def fit(pantry: Pantry, panel: pl.DataFrame, kernel: Array) -> Pantry:
    """Move each food's tastes by a kernel ridge regression on how far the panel's order differs from the pantry's."""
    orders = [read_dish(name, pantry) for name in panel["food"]]
    foods: list[Food] = [compose("", order, pantry) for order in orders if order.plates]
    if len(foods) < _MIN_FOODS:
        return pantry
    panel = panel.filter([bool(order.plates) for order in orders])
    rows = {name: row for row, name in enumerate(pantry.names)}
    shares = np.zeros((len(foods), len(pantry.entries)))
    for at, food in enumerate(foods):
        shares[at, [rows[name] for name in food.named]] = list(food.named.values())
    # A name with words that were not understood says less about the foods that were.
    noise = _NOISE * np.array([1 + len(food.unknown) for food in foods])
    spread = kernel @ shares.T @ np.linalg.inv(shares @ kernel @ shares.T + np.diag(noise))
    tastes = pantry.tastes.copy()
    for name in panel.columns[1:]:
        ours, before = np.array([getattr(food.taste, name) for food in foods]), pantry.tastes[:, TASTES.index(name)]
        wanted = np.quantile(ours, (rankdata(panel[name].to_numpy()) - 0.5) / len(ours))
        # On the scale of square roots, a faint taste moves by little and a strong one by more.
        after = (np.sqrt(before) + spread @ (np.sqrt(wanted) - np.sqrt(ours))).clip(0, 1) ** 2
        after = after.clip(before - np.interp(before, [0.3, 0.5], [_FURTHEST, _FIRM]), before + _FURTHEST)
        tastes[:, TASTES.index(name)] = np.where(before >= _DOMINANT, _DOMINANT + (after - _DOMINANT).clip(0.01), after)
    return replace(pantry, tastes=tastes)
