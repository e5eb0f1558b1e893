"""Text as both training and answering see it."""

from winegraph.text.matching import Match, closest, longest_matches, nearest_names
from winegraph.text.normalise import (
    STOP_WORDS,
    check_length,
    counted,
    fold,
    listed,
    numberless,
    quoted,
    slug,
    stem,
    term,
    terms,
    words,
)

__all__ = [
    "STOP_WORDS",
    "Match",
    "check_length",
    "closest",
    "counted",
    "fold",
    "listed",
    "longest_matches",
    "nearest_names",
    "numberless",
    "quoted",
    "slug",
    "stem",
    "term",
    "terms",
    "words",
]
