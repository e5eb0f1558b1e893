"""The words of a label, in the spelling that the atlas and the names are keyed by.

Released models hold keys that were made here, so a change to knowledge/label_spellings.csv, or to the estate and
small words of knowledge/label_words.csv, needs a newly trained model.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from winegraph import knowledge
from winegraph.text import fold, words

_UMLAUT = re.compile(r"(?<=[aou])e(?=[a-z])")  # Spätburgunder is also typed Spaetburgunder.
_NUMBER = re.compile(r"(?=\d)(?<![\d.,])\b\d{1,3}\b(?![.,]\d| ?(?:%|[cm]?l\b))", re.IGNORECASE)


class Label(NamedTuple):
    text: str
    words: tuple[str, ...]
    """Without the small words and the estate words, so that "Côtes de Rhône" finds "Côtes du Rhône"."""
    estate: tuple[str, ...]
    """Words such as "château", which are no part of a name but show that the text is a wine's label."""

    @property
    def numbers(self) -> list[str]:
        """Those that may name a wine, as in Bin 389: no years, sizes or strengths."""
        return _NUMBER.findall(self.text)


@lru_cache(maxsize=4096)  # Each pass over a list asks for the same labels.
def split_label(text: str) -> Label:
    written = words(text)
    estate = tuple(filter(word_list("estate").__contains__, written))
    if not _cues().isdisjoint(written):
        written = words(_rewritten(text))
    return Label(text, tuple(filter(None, map(_spelt, written))), estate)


def label_words(label: str) -> list[str]:
    return list(split_label(label).words)


def label_key(label: str) -> str:
    return " ".join(split_label(label).words)


def has_words(text: str, part: str) -> bool:
    """Whether the words of `part` stand together in a text, however either spells them."""
    return bool(part) and f" {label_key(part)} " in f" {label_key(text)} "


@cache
def words_of_any_list() -> frozenset[str]:
    """The words that any wine list may use of its wines, such as "house" and "organic". They name no maker."""
    return frozenset(label_words(" ".join(knowledge.phrases("list_words", "no maker"))))


@cache
def word_list(meaning: str) -> frozenset[str]:
    """A row of knowledge/label_words.csv."""
    return frozenset(knowledge.phrases("label_words", meaning))


def _rewritten(text: str) -> str:
    """With each phrase that would be misread word by word, such as "La Rose", made into one word."""
    folded = fold(text)
    for row in _spellings():
        if row["pattern"] and not (row["unless"] and row["unless"] in text.lower()):
            folded = re.sub(row["pattern"], row["read_as"], folded)
    return folded


@lru_cache(maxsize=1 << 16)
def _spelt(word: str) -> str:
    """The word as keys have it, or nothing if they leave it out."""
    if word in word_list("small") or word in word_list("estate"):
        return ""
    return _short_forms().get(word) or _UMLAUT.sub("", word)


@cache
def _spellings() -> list[knowledge.Row]:
    return knowledge.table("label_spellings")


@cache
def _short_forms() -> dict[str, str]:
    return {
        word: row["read_as"] for row in _spellings() if not row["pattern"] for word in knowledge.items(row["words"])
    }


@cache
def _cues() -> frozenset[str]:
    """The words without which no pattern can match."""
    return frozenset(word for row in _spellings() if row["pattern"] for word in knowledge.items(row["words"]))
