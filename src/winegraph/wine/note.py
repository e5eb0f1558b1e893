"""Reading a tasting note as critics mean it: "sweet tannins" are no sugar, and "not heavy" is light."""

import re
from functools import cache

import numpy as np

from winegraph import knowledge
from winegraph.taste import SWEET, TASTES, Array, Taste
from winegraph.text import longest_matches, term, terms
from winegraph.vectors import unit
from winegraph.wine.describe import Evidence
from winegraph.wine.wine import Wine

NEGATIONS = frozenset(map(term, ("not", "no", "never", "without", "nor", "hardly", "lacks", "avoids", "neither")))
NEGATION_REACH = 3
NEGATED = -0.4

_FURTHEST = Taste(weight=0.14, sweet=0.22, acid=0.12, salt=0.2, piquant=0.15, fat=0.14, bitter=0.14).array()
_LONGEST_NOTE = 2_000


def signed_words(taste: str) -> dict[str, float]:
    """By phrase, as terms with spaces between. A strength of 0 marks a look-alike, such as "sweet tannins"."""
    rows = [row for row in knowledge.table("taste_words") if row["taste"] == taste]
    return {" ".join(terms(word)): float(row["strength"]) for row in rows for word in knowledge.items(row["words"])}


def with_note(wine: Wine, note: str, evidence: Evidence) -> Wine:
    """The note moves the tastes a little, and its aromas come first."""
    said, aromas = np.zeros(len(TASTES)), list[str]()
    for clause in re.split(r"[.,;:!?]", note[:_LONGEST_NOTE]):
        _listen(terms(clause), said, aromas)
    aromas = [aroma for aroma in dict.fromkeys(aromas) if aroma in evidence.columns][:5]
    if not (said.any() or aromas):
        return wine
    shift = _FURTHEST * np.tanh(said)
    shift[SWEET] = max(shift[SWEET], min(0.12 - wine.taste.sweet, 0))  # A dry wine can be no drier.
    heard = unit(evidence.wide[1][[evidence.columns[aroma] for aroma in aromas]].sum(axis=0))
    return wine.changed(
        taste=Taste.of(wine.taste.array() + shift),
        aromas=tuple(dict.fromkeys([*aromas, *wine.aromas]))[: len(wine.aromas)],
        vector=unit(wine.vector + heard / 2),
    )


def _listen(stems: list[str], said: Array, aromas: list[str]) -> None:
    phrases, beginnings = _phrases()

    def look_up(start: int, stop: int) -> tuple[dict[int, float], str] | None:
        return phrases.get(" ".join(stems[start:stop])) if stems[start] in beginnings else None

    for start, _, meaning in longest_matches(len(stems), look_up, 4):
        if meaning:
            negated = not NEGATIONS.isdisjoint(stems[max(start - NEGATION_REACH, 0) : start])
            for taste, strength in meaning[0].items():
                said[taste] += strength * (NEGATED if negated else 1)
            aromas += [meaning[1]] * (bool(meaning[1]) and not negated)


@cache
def _phrases() -> tuple[dict[str, tuple[dict[int, float], str]], frozenset[str]]:
    """Each phrase's strength in the tastes that it speaks of, and the aroma that it names."""
    wheel = {
        " ".join(terms(name)): row["descriptor"]
        for row in knowledge.table("wheel")
        for name in knowledge.names(row, "descriptor")
    }
    signed = [signed_words(taste) for taste in TASTES]
    phrases = {
        phrase: ({taste: words[phrase] for taste, words in enumerate(signed) if phrase in words}, wheel.get(phrase, ""))
        for phrase in set(wheel).union(*signed)
    }
    return phrases, frozenset(phrase.partition(" ")[0] for phrase in phrases)
