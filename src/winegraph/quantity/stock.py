"""What a cell, a heading or an aside says of whether a wine is in hand, from knowledge/stock_words.csv."""

import re
from functools import cache, lru_cache

from winegraph import knowledge
from winegraph.quantity.patterns import pattern, words
from winegraph.text import any_of, plain

_LONGEST_TEXT = 300
_LONGEST_INITIALS = 3
_CROSSES = frozenset("✗✘❌🚫")

DRUNK, PENDING, NONE_LEFT, WISHED, ARCHIVED, STRUCK = ABSENCES = (
    "already drunk",
    "not yet delivered",
    "none in stock",
    "only wished for",
    "archived",
    "struck through",
)
YES, NO = "yes", "no"
STRUCK_TEXT = re.compile("~~[^~]+~~")
"""As Markdown writes it."""


@cache
def _anywhere() -> dict[str, str]:
    """The meaning of each phrase that has it among other words too."""
    rows = knowledge.table("stock_words")
    return {plain(phrase): row["meaning"] for row in rows for phrase in knowledge.items(row["anywhere"])}


@cache
def _alone() -> dict[str, str]:
    """The meaning of each phrase as a whole cell, by its letters without spaces."""
    rows = knowledge.table("stock_words")
    alone = {_spelt(phrase): row["meaning"] for row in rows for phrase in knowledge.items(row["alone"])}
    return {phrase.replace(" ", ""): meaning for phrase, meaning in (_anywhere() | alone).items()}


def _spelt(cell: str) -> str:
    """A mark stays as it is: in plain letters, a cross would be the x that ticks a box."""
    return plain(cell) if any(map(str.isalnum, cell)) else cell.strip().removesuffix("\N{VARIATION SELECTOR-16}")


@cache
def _stock_phrase() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_anywhere())})\b")


@lru_cache(maxsize=4096)
def stock_word(cell: str) -> str:
    """What a whole cell means: one of ABSENCES, YES, NO, or nothing."""
    text = _spelt(cell)
    letters = text.replace(" ", "")
    return _alone().get(letters, "") if letters == text or len(letters) > _LONGEST_INITIALS else ""


def answer_in(cell: str) -> str:
    """What a cell means in a column of yes and no, where 1 and 0 are answers too."""
    return {"1": YES, "0": NO}.get(cell) or stock_word(cell)


@lru_cache(maxsize=4096)
def absence_in(text: str) -> str:
    """Which of ABSENCES a status or a title such as "Drunk in 2024" tells of, if any."""
    if (meaning := stock_word(text)) in ABSENCES:
        return meaning
    text = plain(text)
    found = _stock_phrase().search(text)
    if not found or any(word in words("negation") for word in text[: found.start()].split()):
        return ""
    return _anywhere()[found[0]]


@lru_cache(maxsize=4096)
def absence_heading(text: str) -> str:
    """Which of ABSENCES a line such as "My wish list" or "Drunk in 2024" is the heading for, if it says no more."""
    if (meaning := stock_word(text)) in ABSENCES:
        return meaning
    kept = [word for word in plain(text).split() if word not in words("heading filler") and not word.isdigit()]
    return _anywhere().get(" ".join(kept), "")


def absence_marked(name: str) -> str:
    """Which of ABSENCES a name is marked with, as "Chablis (sold out)" is and "Long Gone Shiraz" is not.

    A word that wines are named with, as in "Going, Going, Gone", counts only in brackets or after a dash.
    """
    name = name[:_LONGEST_TEXT]
    if STRUCK_TEXT.fullmatch(name):
        return STRUCK
    if not name.isascii() and not _CROSSES.isdisjoint(name[:1] + name[-1:]):
        return NONE_LEFT
    asides = [aside for aside in pattern(r"[()\[\]*!:,|–—\n]| - ").split(name) if aside != name]
    if name[-1:].isupper():
        asides += re.findall(r"(?<=[a-z\d] )[A-ZÉ ]+$", name)
    set_off = re.findall(r"(?:[(\[*]| [-–—] )([^()\[\]*]+)", name)
    asides = [aside for aside in asides if plain(aside) not in words("also in a name")] + set_off
    marks = (_anywhere().get(plain(aside)) for aside in asides)
    return next((mark for mark in marks if mark and mark != ARCHIVED), "")  # A wine on draft is not archived.
