"""The seven tastes, which dishes and wines share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from winegraph.arguments import check_type, is_number, shown
from winegraph.errors import BadInput

Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Taste:
    """Each taste runs from 0 to 1 on a cook's scale, where over 0.75 it dominates.

    A wine's `bitter` is mostly its tannin. Its `sweet` is residual sugar: under 0.3 is dry, 0.6 a dessert wine.
    """

    weight: float
    sweet: float
    acid: float
    salt: float
    piquant: float
    fat: float
    bitter: float

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        """From seven numbers in the order of `TASTES`, clipped to the scale."""
        return cls(*map(_on_the_scale, values))

    def array(self) -> Array:
        return np.array(levels_of(self))

    def overruled(self, tastes: Mapping[str, float]) -> Self:
        check_type("taste", tastes, Mapping, "a dictionary of tastes and their levels")
        for name, value in tastes.items():
            if name not in TASTES:
                raise BadInput(f"There is no taste called {name!r}. The tastes are {', '.join(TASTES)}.")
            if not is_number(value) or not 0 <= value <= 1:
                raise BadInput(f"A taste is a number from 0 to 1, but {name} is {shown(value)}.")
        return replace(self, **tastes)


def _on_the_scale(value: float) -> float:
    if value < 0:
        return 0.0
    return 1.0 if value > 1 else round(float(value), 3)


TASTES = tuple(field.name for field in fields(Taste))
levels_of = attrgetter(*TASTES)
"""A taste's seven numbers, as a tuple."""
WEIGHT, SWEET, ACID, SALT, PIQUANT, FAT, BITTER = range(len(TASTES))

DRY = 0.3
DESSERT = 0.6
