"""The words that recipes are laid out with, in every language that is read."""

import re
from collections.abc import Iterable
from functools import cache

from winegraph import knowledge
from winegraph.text import fold


@cache
def start_of(meaning: str) -> str:
    """A pattern for the start of any phrase with this meaning in `recipe_words.csv`, in folded text."""
    return alternatives(re.escape(fold(phrase)) for phrase in knowledge.phrases("recipe_words", meaning))


def phrase_of(meaning: str) -> str:
    """A pattern for a whole phrase with this meaning, in folded text."""
    return rf"(?<![a-z]){start_of(meaning)}(?![a-z])"


def alternatives(patterns: Iterable[str]) -> str:
    """One pattern that tries the longest of these first."""
    return f"(?:{'|'.join(sorted(patterns, key=len, reverse=True))})"
