"""Reading a tasting note as critics mean it: "sweet tannins" are no sugar, and "not heavy" is light."""

import re
from collections.abc import Iterator
from functools import cache
from math import tanh

from winegraph import knowledge
from winegraph.taste import SWEET, TASTES, Taste, levels_of
from winegraph.text import longest_matches, term, terms
from winegraph.wine.describe import Evidence, unit_vector
from winegraph.wine.wine import Wine
from winegraph.wine.words import word_list

NEGATIONS = frozenset(map(term, word_list("negation")))
NEGATION_REACH = 3
NEGATED = -0.4

_FURTHEST = Taste(weight=0.14, sweet=0.22, acid=0.12, salt=0.2, piquant=0.15, fat=0.14, bitter=0.14)
"""The most that a note moves each taste."""
_DRIEST = 0.12
"""A note makes no wine drier than this."""
_MOST_AROMAS, _LONGEST_PHRASE = 5, 4
_LONGEST_NOTE = 2_000


def signed_words(taste: str) -> dict[str, float]:
    """By phrase, as terms with spaces between. A strength of 0 marks a look-alike, such as "sweet tannins"."""
    rows = [row for row in knowledge.table("taste_words") if row["taste"] == taste]
    return {" ".join(terms(word)): float(row["strength"]) for row in rows for word in knowledge.items(row["words"])}


def with_note(wine: Wine, note: str, evidence: Evidence) -> Wine:
    """The note moves the tastes a little, and its aromas come first."""
    said, aromas = [0.0] * len(TASTES), list[str]()
    for clause in re.split(r"[.,;:!?]", note[:_LONGEST_NOTE]):
        for strengths, aroma, is_negated in _meanings(terms(clause)):
            for taste, strength in strengths.items():
                said[taste] += strength * (NEGATED if is_negated else 1)
            if aroma in evidence.columns and not is_negated and aroma not in aromas and len(aromas) < _MOST_AROMAS:
                aromas.append(aroma)
    if not (any(said) or aromas):
        return wine
    moves = zip(levels_of(wine.taste), levels_of(_FURTHEST), said, strict=True)
    levels = [level + furthest * tanh(strength) for level, furthest, strength in moves]
    levels[SWEET] = max(levels[SWEET], min(_DRIEST, wine.taste.sweet))
    named = unit_vector(evidence.vectors_32[[evidence.columns[aroma] for aroma in aromas]].sum(axis=0))
    return wine.changed(
        taste=Taste.of(levels),
        aromas=tuple(dict.fromkeys([*aromas, *wine.aromas]))[: len(wine.aromas)],
        vector=unit_vector(wine.vector + named / 2),
    )


def _meanings(stems: list[str]) -> Iterator[tuple[dict[int, float], str, bool]]:
    """The longest known phrases of a clause, from left to right: what each means, and whether it is negated."""
    phrases = _phrases()
    spans = longest_matches(len(stems), lambda start, stop: phrases.get(" ".join(stems[start:stop])), _LONGEST_PHRASE)
    for start, _, meaning in spans:
        if meaning:
            yield *meaning, not NEGATIONS.isdisjoint(stems[max(start - NEGATION_REACH, 0) : start])


@cache
def _phrases() -> dict[str, tuple[dict[int, float], str]]:
    """Each phrase's strength in the tastes that it speaks of, and the aroma that it names."""
    wheel = {
        " ".join(terms(name)): row["descriptor"]
        for row in knowledge.table("wheel")
        for name in knowledge.names(row, "descriptor")
    }
    signed = [signed_words(taste) for taste in TASTES]
    return {
        phrase: ({taste: words[phrase] for taste, words in enumerate(signed) if phrase in words}, wheel.get(phrase, ""))
        for phrase in set(wheel).union(*signed)
    }
