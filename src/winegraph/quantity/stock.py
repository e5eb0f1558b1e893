"""Looking for a table's phrases in a cell, whatever its case, accents and punctuation."""

import re
from functools import cache, lru_cache

from winegraph import knowledge
from winegraph.text import any_of, plain

_LONGEST_TEXT = 300
_LONGEST_INITIALS = 3
_NEGATIONS = frozenset("not yet non pas no sin nicht".split())
_HEADING_FILLERS = frozenset(
    """my our the in already list wine wines bottles ma mes liste de des d en deja vins bouteilles mi mis lista ya vinos
    botellas la dei gia vini bottiglie meine schon bereits weine flaschen""".split()
)
_ASIDES = re.compile(r"[()\[\]*!:,|–—\n]| - ")
_LAST_CAPITALS = re.compile(r"(?<=[a-z\d] )[A-ZÉ ]+$")

DRUNK, PENDING, NONE_LEFT, WISHED, ARCHIVED = ABSENCES = (
    "already drunk",
    "not yet delivered",
    "none in stock",
    "only wished for",
    "archived",
)
YES, NO = "yes", "no"


@cache
def _stock_words(column: str) -> dict[str, str]:
    rows = knowledge.table("stock_words")
    return {plain(phrase) or phrase: row["meaning"] for row in rows for phrase in knowledge.items(row[column])}


@cache
def _unspaced_stock_words() -> dict[str, str]:
    words = _stock_words("anywhere") | _stock_words("alone")
    return {phrase.replace(" ", ""): meaning for phrase, meaning in words.items() if len(phrase) > _LONGEST_INITIALS}


@cache
def _stock_phrase() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_stock_words('anywhere'))})\b")


@lru_cache(maxsize=4096)
def stock_word(cell: str) -> str:
    """What a whole cell means: one of ABSENCES, YES, NO, or nothing."""
    text = plain(cell) or cell
    exact = _stock_words("alone").get(text) or _stock_words("anywhere").get(text)
    return exact or _unspaced_stock_words().get(text.replace(" ", ""), "")


@lru_cache(maxsize=4096)
def absence_in(text: str) -> str:
    """Which of ABSENCES a status or a title such as "Drunk in 2024" tells of, if any."""
    if (meaning := stock_word(text)) in ABSENCES:
        return meaning
    words = plain(text)
    found = _stock_phrase().search(words)
    if not found or _NEGATIONS.intersection(words[: found.start()].split()):
        return ""
    return _stock_words("anywhere")[found[0]]


@lru_cache(maxsize=4096)
def absence_heading(text: str) -> str:
    """Which of ABSENCES a line such as "My wish list" or "Drunk in 2024" is the heading for, if it says no more."""
    if (meaning := stock_word(text)) in ABSENCES:
        return meaning
    words = [word for word in plain(text).split() if word not in _HEADING_FILLERS and not word.isdigit()]
    return _absence_phrase(" ".join(words))


def absence_marked(name: str) -> str:
    """Which of ABSENCES a name is marked with, as "Chablis (sold out)" is and "Long Gone Shiraz" is not."""
    name = name[:_LONGEST_TEXT]
    asides = [aside for aside in _ASIDES.split(name) if aside != name] + _LAST_CAPITALS.findall(name)
    marks = (_absence_phrase(plain(aside)) for aside in asides)
    return next((mark for mark in marks if mark and mark != ARCHIVED), "")  # A wine on draft is not archived.


def _absence_phrase(words: str) -> str:
    return _stock_words("anywhere").get(words, "")
