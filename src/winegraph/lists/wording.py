"""The words that tell what a line of a list or a menu is for, from the table `layout_words`."""

import re
from functools import cache

from winegraph import knowledge
from winegraph.lists.vocabulary import any_of, plain


@cache
def phrases(*meanings: str) -> frozenset[str]:
    """Those that have any of these meanings, in plain spelling."""
    rows = [row for row in knowledge.table("layout_words") if row["meaning"] in meanings]
    return frozenset(plain(phrase) for row in rows for phrase in knowledge.items(row["phrases"]))


@cache
def _pattern(*meanings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(phrases(*meanings))})\b")


def says(text: str, *meanings: str) -> bool:
    """Whether a text has a phrase with one of these meanings."""
    return bool(_pattern(*meanings).search(plain(text)))


def says_only(text: str, *meanings: str) -> bool:
    """Whether a text has such a phrase, and nothing else but fillers such as "our" and "and"."""
    return says(text, *meanings) and not _pattern(*meanings, "filler").sub("", plain(text)).strip()
