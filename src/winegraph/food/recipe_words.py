"""The words that recipes are laid out with, in every language that is read."""

import re
from collections.abc import Iterable
from functools import cache

from winegraph import knowledge
from winegraph.text import fold


@cache
def any_of(role: str) -> str:
    """A pattern for the start of any phrase with this role in `recipe_words.csv`, in folded text."""
    cell = next(row["words"] for row in knowledge.table("recipe_words") if row["role"] == role)
    return alternatives(re.escape(fold(phrase)) for phrase in knowledge.items(cell))


def phrase_of(role: str) -> str:
    """A pattern for a whole phrase with this role, in folded text."""
    return rf"(?<![a-z]){any_of(role)}(?![a-z])"


def alternatives(patterns: Iterable[str]) -> str:
    """One pattern that tries the longest of these first."""
    return f"(?:{'|'.join(sorted(patterns, key=len, reverse=True))})"
