"""Text as both training and answering see it."""

from winegraph.text.matching import Match, longest_matches
from winegraph.text.normalise import (
    STOP_WORDS,
    any_of,
    check_length,
    counted,
    listed,
    numberless,
    quoted,
    some,
    stem,
    term,
    terms,
)
from winegraph.text.spelling import nearest_names
from winegraph.text.tokens import fold, plain, slug, words

__all__ = [
    "STOP_WORDS",
    "Match",
    "any_of",
    "check_length",
    "counted",
    "fold",
    "listed",
    "longest_matches",
    "nearest_names",
    "numberless",
    "plain",
    "quoted",
    "slug",
    "some",
    "stem",
    "term",
    "terms",
    "words",
]
