"""The set phrases of a bottle's labels, from `bottle_words`."""

import re
from functools import cache

from winegraph import knowledge
from winegraph.text import fold
from winegraph.text.tokens import plain


@cache
def phrases(*meanings: str) -> frozenset[str]:
    """Those that have any of these meanings, in plain spelling."""
    return frozenset(plain(each) for meaning in meanings for each in knowledge.phrases("bottle_words", meaning))


def found(text: str, *meanings: str) -> list[re.Match[str]]:
    """Where a text has such phrases, whatever its case and its accents."""
    folded = "".join(fold(letter)[:1].ljust(1) if letter.isalnum() else " " for letter in text)  # as long as the text
    return list(_pattern(*meanings).finditer(folded))


def starts_with(text: str, *meanings: str) -> bool:
    return any(not each.string[: each.start()].strip() for each in found(text, *meanings))


def ends_with(text: str, *meanings: str) -> bool:
    return any(not each.string[each.end() :].strip() for each in found(text, *meanings))


def without(text: str, *meanings: str) -> str:
    for each in reversed(found(text, *meanings)):
        text = f"{text[: each.start()]} {text[each.end() :]}"
    return text


@cache
def _pattern(*meanings: str) -> re.Pattern[str]:
    longest_first = sorted(phrases(*meanings), key=len, reverse=True)
    return re.compile(r"\b(?:{})\b".format("|".join(longest_first).replace(" ", " *")))
