"""Finding known phrases among words, and known words near misspelt ones."""

from collections.abc import Callable, Iterator, Sequence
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


def closest(word: str, known: Sequence[str], shortest: int = 5) -> str | None:
    """The known word that `word` is a small slip for: one keystroke, or two in a long word. Earlier words win ties."""
    from rapidfuzz import process  # Imported late: most questions have no slip, and start sooner without it.
    from rapidfuzz.distance import OSA

    if len(word) < shortest:
        return None
    slips = 2 if len(word) >= 9 else 1
    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return next((other for other, _, _ in found if other[0] == word[0]), None)
