"""Checking what a program passes to the Python API, so that a wrong type is a `BadInput` that names the argument."""

from collections.abc import Sequence
from numbers import Integral, Real
from types import UnionType

from winegraph.errors import BadInput

LARGEST = 10**12
"""The largest count or price that is taken. Beyond it, sums overflow and the solver refuses them."""

_LONGEST_SHOWN = 60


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


def check_count(name: str, value: object, most: int = LARGEST) -> None:
    """A whole number from 1 to `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise BadInput(f"{name} must be a whole number, not {type(value).__name__}.")
    if int(value) < 1:
        raise BadInput(f"{name} must be 1 or more, not {shown(value)}.")
    if int(value) > most:
        raise BadInput(f"{name} may be at most {most:,}, not {shown(value)}.")


def is_number(value: object) -> bool:
    """Whether it is a number no further from zero than `LARGEST`. True, False and NaN are none."""
    if isinstance(value, bool) or not isinstance(value, Real) or value < -LARGEST:
        return False
    return bool(value <= LARGEST)


def check_price(name: str, value: object) -> None:
    """A number from 0 to `LARGEST`."""
    if not (isinstance(value, Real) and is_number(value)) or value < 0:
        raise BadInput(f"{name} must be a price, zero or more and at most {LARGEST:,}, not {shown(value)}.")


def shown(value: object) -> str:
    """A refused value, for a message. `repr` itself fails on a huge number or a deeply nested list."""
    if isinstance(value, int) and abs(value) > LARGEST:
        return "a number of that size"
    if isinstance(value, str):
        return repr(value[:_LONGEST_SHOWN])
    return str(value) if isinstance(value, Real) else type(value).__name__


def not_boolean(value: object) -> object:
    """A validator for a number that comes as JSON, where `true` would otherwise pass for 1."""
    if isinstance(value, bool):
        raise ValueError("a number is needed, not true or false")
    return value
