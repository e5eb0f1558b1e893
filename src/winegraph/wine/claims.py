"""What a person's own file promises of a wine: that it is alcohol-free, vegan or organic, as in knowledge/claims.csv.

Only words about that very wine count. "Alcohol-free version also available" and "Low & no alcohol" merely hint.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from winegraph import knowledge
from winegraph.text import any_of, plain, words

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

ALCOHOL_FREE = "alcohol-free"
ALCOHOL_FREE_STYLE = "Alcohol-Free"
"""The atlas's style word for it."""

Claims = frozenset[str]

_CLAUSE_END = re.compile(r"[,;()\[\]!*|\n]|\.(?!\d)| [-–—] ")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,20})[)\]]")


def claim_names() -> list[str]:
    return list(_rows())


def may_claim(text: str) -> bool:
    """Whether a text has a claim's mark or its longest word. Most have none, and need no closer look."""
    return not _cues().isdisjoint(words(text))


def claims_named(text: str) -> Claims:
    """Every claim that a text mentions, whatever it says of it."""
    return _with_implied(filter(None, map(_spellings().get, _claim_pattern().findall(plain(text)))))


def claims_in_name(name: str) -> Claims:
    """The claims in a wine's name, as "Organic" and "(VG)" are, but for those in a clause that hedges them."""
    marked = _marked(" ".join(_BRACKETED.findall(name)))
    clauses = _CLAUSE_END.split(name)
    return marked.union(*(claims_named(each) for each in clauses if not _is_hedged(without_claims(each))))


def claims_in_remark(remark: str, atlas: "Atlas") -> Claims:
    """The claims in a note, a cell or a heading. A clause must say nothing else: "good with vegan food" makes none."""
    found = set[str]()
    for clause in _CLAUSE_END.split(remark):
        rest = " ".join(word for word in without_claims(clause).split() if word not in _words("padding"))
        if " " not in rest:
            found |= _marked(rest)
        if atlas.knows_every_word(rest) and not _is_hedged(rest):
            found |= claims_named(clause)
    return frozenset(found)


def without_claims(text: str) -> str:
    return _claim_pattern().sub("", plain(text))


def _is_hedged(text: str) -> bool:
    return any(f" {phrase} " in f" {plain(text)} " for phrase in _words("hedge"))


def _marked(text: str) -> Claims:
    marks = plain(text).split()
    return _with_implied(name for name, row in _rows().items() if any(map(marks.count, knowledge.items(row["marks"]))))


def _with_implied(names: Iterable[str]) -> Claims:
    return frozenset(each for name in names for each in (name, *knowledge.items(_rows()[name]["implies"])))


@cache
def _rows() -> dict[str, knowledge.Row]:
    return {row["name"]: row for row in knowledge.table("claims")}


@cache
def _spellings() -> dict[str, str]:
    return {plain(spelling): name for name, row in _rows().items() for spelling in knowledge.names(row)}


@cache
def _cues() -> frozenset[str]:
    marks = (mark for row in _rows().values() for mark in knowledge.items(row["marks"]))
    return frozenset([*marks, *(max(words(spelling), key=len) for spelling in _spellings())])


@cache
def _claim_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of([*_spellings(), *_words('no claim')])})\b")


@cache
def _words(meaning: str) -> frozenset[str]:
    return frozenset(map(plain, knowledge.phrases("claim_words", meaning)))
