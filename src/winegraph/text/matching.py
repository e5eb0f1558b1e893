"""Finding known phrases among words, and known words near misspelt ones."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Match(NamedTuple, Generic[T]):
    start: int
    stop: int
    value: T | None


def longest_matches(count: int, look_up: Callable[[int, int], T | None], longest: int = 6) -> Iterator[Match[T]]:
    """Cut `count` words into the longest spans that `look_up(start, stop)` knows, from left to right.

    A word in no known span comes out alone, with the value None.
    """
    start = 0
    while start < count:
        for stop in range(min(count, start + longest), start, -1):
            if (value := look_up(start, stop)) is not None:
                break
        yield Match(start, stop, value)
        start = stop
