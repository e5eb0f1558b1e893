"""Fitting drinking windows to real ones, by a wine's kind, its standing and its vintage's quality."""

import zlib
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from winegraph.taste import Array
from winegraph.train.regression import design_of, reweighted
from winegraph.wine import Wine
from winegraph.wine.windows import SLACK, Windows, cells_of_bottle, cells_of_kind, years

_PENALTY = 5.0
_FREEDOM = {"any": 10.0, "standing": 20.0, "fine": 20.0, "old and fine": 10.0, "vintage": 5.0}
"""These columns are stretched so many times, which is to shrink their effects less."""
_SLOPE_FREEDOM, _SOURCE_FREEDOM = 2.0, 10.0
"""The same for how far each kind follows keeping.csv, and for how short a source's windows run."""
_SIDE_WEIGHT = 0.05
"""What a review's or a catalogue's last year counts for. They are many, and they alone cover everyday wines."""
_NEAR = 0.2
"""A window counts less if its log is further from the fit than this, so that the fit is near the median."""
_LEAN = 0.06
"""Added to the log of a life. Windows that are missed by years are mostly long ones, and this evens the misses."""
_FOLDS, _FEWEST = 5, 50
"""The spread is measured with each of so many sets of producers left out, if there are enough windows."""
_USUAL_SPREAD = [0.65, 1.5]


class Window(NamedTuple):
    """A bottle, and the years from its harvest to the ends of the window that somebody gave it."""

    wine: Wine
    usual: float
    """The years that keeping.csv gives its kind."""
    standing: float
    vintage: int | None
    quality: float | None
    producer: str
    source: str
    """Empty for the windows whose scale is the model's. How much shorter any other's run is fitted."""
    wait: float | None
    keeps: float


def learn_windows(bottles: Sequence[Window]) -> Windows:
    """With no bottles, every wine keeps the years of keeping.csv."""
    waiting = [each for each in bottles if each.wait and each.wait > 0]
    firsts = _fit(waiting, np.log([each.wait or 1 for each in waiting]))
    return Windows(_lasts(bottles), firsts, _spread(bottles))


def _fold_of(bottle: Window) -> int:
    return zlib.crc32(bottle.producer.encode()) % _FOLDS


def _spread(bottles: Sequence[Window]) -> list[float]:
    if sum(not each.source for each in bottles) < _FEWEST:
        return _USUAL_SPREAD
    ratios = []
    for fold in range(_FOLDS):
        windows = Windows(_lasts([each for each in bottles if _fold_of(each) != fold]), {}, _USUAL_SPREAD)
        unseen = [each for each in bottles if _fold_of(each) == fold and not each.source]
        for each in unseen:
            _, keeps = years(*windows.effects(_cells(each)), each.wine, each.usual, each.standing)
            ratios.append((each.keeps + SLACK) / (keeps + SLACK))
    return [round(float(each), 2) for each in np.quantile(ratios, [0.1, 0.9])]


def _lasts(bottles: Sequence[Window]) -> dict[str, float]:
    effects = _fit(bottles, np.array([log(each.keeps / each.usual) for each in bottles]))
    return effects and effects | {"any": effects["any"] + _LEAN}


def _fit(bottles: Sequence[Window], targets: Array) -> dict[str, float]:
    names, design = design_of([_cells(each) | {f"#{each.source}": float(bool(each.source))} for each in bottles])
    if not names:
        return {}
    freedom = np.array([_freedom(name) for name in names])
    design.data *= freedom[design.indices]
    weights = np.array([_SIDE_WEIGHT if each.source else 1 for each in bottles])
    effects = freedom * reweighted(design, targets, weights, _PENALTY, _NEAR)
    return {name: round(float(each), 3) for name, each in zip(names, effects, strict=True) if name[0] != "#"}


def _cells(bottle: Window) -> dict[str, float]:
    return cells_of_kind(bottle.wine, bottle.usual) | cells_of_bottle(bottle.standing, bottle.vintage, bottle.quality)


def _freedom(name: str) -> float:
    if name.startswith("#"):
        return _SOURCE_FREEDOM
    return _SLOPE_FREEDOM if "*" in name else _FREEDOM.get(name, 1.0)
