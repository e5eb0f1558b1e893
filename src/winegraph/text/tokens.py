"""The one way in which a text is cut into words, numbers and marks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_ACCENTS = "\u0300-\u036f"
_ACCENT = re.compile(f"[{_ACCENTS}]")
_TYPESET_MARKS = str.maketrans("‘’“”–—\u00a0", "''\"\"-- ")
"""What a phone's keyboard puts in place of plain marks."""
_POSSESSIVE = re.compile(r"['`]s\b")
_WORD = re.compile(r"[a-z]+")
_WORD_OR_NUMBER = re.compile(r"[a-z0-9]+")
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:[.,]\d+)*)|(?P<word>[^\W\d_](?:[^\W\d_]|[{_ACCENTS}]|['’‘´`](?=[^\W\d_]))*)|(?P<mark>\S|\n)"
)
_LONGEST_PLAIN = 300


class Token(NamedTuple):
    text: str
    """A word in lower case and without accents, or a number or a mark as it was written."""
    kind: str
    """One of "word", "number" and "mark"."""
    start: int
    stop: int
    """Its place in the text. The two words of "don't" share one."""


def fold(text: str) -> str:
    """Lower case without accents: "Crème Brûlée" -> "creme brulee". "Goat's" and "goats" come out alike."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFD", text)).translate(_TYPESET_MARKS)
    if not text.isascii():
        from anyascii import anyascii  # Here, so that a question in Western letters starts sooner.

        text = anyascii(text)
    return _POSSESSIVE.sub("s", text.lower()).replace("n't", " not")


def tokens(text: str) -> Iterator[Token]:
    """Every word, number and mark, with its place."""
    for found in _TOKEN.finditer(text):
        if found.lastgroup == "word":
            yield from (Token(word, "word", *found.span()) for word in words(found[0]))
        else:
            yield Token(found[0], str(found.lastgroup), *found.span())


def words(text: str) -> list[str]:
    """The words of `tokens` alone, which are quicker to find."""
    return _WORD.findall(fold(text))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The words and numbers at its start, with one space between them. It is the key to look a phrase up by."""
    return " ".join(_WORD_OR_NUMBER.findall(fold(text[:_LONGEST_PLAIN])))


def slug(text: str) -> str:
    """As an id: "Rosé, Côtes de Provence" -> "rose-cotes-de-provence"."""
    return "-".join(_WORD_OR_NUMBER.findall(fold(text)))
