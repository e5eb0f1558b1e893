"""Checking what a program passes to the Python API, so that a wrong type is a `BadInput` that names the argument."""

import math
from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral, Real
from types import UnionType

from winegraph.errors import BadInput


def check_type(name: str, value: object, kinds: type | UnionType, wanted: str) -> None:
    """`wanted` says in words what the argument should be."""
    if not isinstance(value, kinds):
        raise BadInput(f"{name} must be {wanted}, not {type(value).__name__}.")


def check_list(name: str, values: object, kinds: type | UnionType, wanted: str) -> None:
    """Any collection of such items will do, but for a text, which is no list of its letters."""
    if isinstance(values, str | bytes) or not (hasattr(values, "__len__") and hasattr(values, "__iter__")):
        raise BadInput(f"{name} must be a list of {wanted}, not {type(values).__name__}.")
    for value in values:
        if not isinstance(value, kinds):
            raise BadInput(f"{name} must be a list of {wanted}, and holds {type(value).__name__}.")


def check_words(name: str, values: Sequence[str]) -> None:
    check_list(name, values, str, "words")


def check_count(name: str, value: object, most: float = math.inf) -> None:
    """A whole number from 1 to `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise BadInput(f"{name} must be a whole number, not {type(value).__name__}.")
    if int(value) < 1:
        raise BadInput(f"{name} must be 1 or more, not {value}.")
    if int(value) > most:
        raise BadInput(f"{name} may be at most {most:,}, not {value}.")


def is_number(value: object) -> bool:
    """Whether it is a finite number. True and False are none."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return False
    with suppress(OverflowError):
        return math.isfinite(value)
    return False


def not_boolean(value: object) -> object:
    """A validator for a number that comes as JSON, where `true` would otherwise pass for 1."""
    if isinstance(value, bool):
        raise ValueError("a number is needed, not true or false")
    return value
