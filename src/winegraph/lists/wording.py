"""The words that tell what a line of a list or a menu is for, from knowledge/list_words.csv."""

import re
from functools import cache

from winegraph import knowledge
from winegraph.text import any_of, plain

_LONGEST_PHRASE = 20
"""In characters."""


@cache
def phrases(*meanings: str) -> frozenset[str]:
    """Those that have any of these meanings, in plain spelling."""
    return frozenset(plain(each) for meaning in meanings for each in knowledge.phrases("list_words", meaning))


@cache
def pattern(*meanings: str) -> re.Pattern[str]:
    """Finds those phrases in a text in lower case."""
    return re.compile(rf"\b(?:{any_of(phrases(*meanings))})\b")


def says(text: str, *meanings: str) -> bool:
    """Whether a text has a phrase with one of these meanings."""
    return bool(pattern(*meanings).search(plain(text)))


def starts_with(text: str, *meanings: str) -> bool:
    return bool(pattern(*meanings).match(plain(text)))


def ends_with(text: str, *meanings: str) -> bool:
    return f" {plain(text[-_LONGEST_PHRASE:])}".endswith(tuple(f" {each}" for each in phrases(*meanings)))


def ends_in_limit(text: str) -> bool:
    """Whether a sum after this text is a limit and not its price, as in "lasagne, under 15"."""
    return bool(_limit_pattern().search(text[-_LONGEST_PHRASE:]))


@cache
def _limit_pattern() -> re.Pattern[str]:
    rows = [row for row in knowledge.table("wish_words") if row["role"] in ("at most", "at least")]
    bounds = [phrase for row in rows for phrase in knowledge.items(row["phrases"]) if phrase[0].isalpha()]
    return re.compile(rf"\b(?:{any_of(bounds)})(?: of)? *$")


def says_only(text: str, *meanings: str) -> bool:
    """Whether a text has such a phrase, and nothing else but fillers such as "our" and "and"."""
    return says(text, *meanings) and not pattern(*meanings, "filler").sub("", plain(text)).strip()
