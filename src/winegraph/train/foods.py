"""Section 3.1, last step for food: aroma vectors, and the paper's tastes."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from winegraph import knowledge
from winegraph.food import Pantry
from winegraph.food.pantry import Entry
from winegraph.taste import TASTES, Array
from winegraph.text import term, terms
from winegraph.train.phrases import wheel_phrases
from winegraph.train.words import Words
from winegraph.vectors import unit

_ORDINARY = 12_000
"""This many of the commonest terms are taken to be spelt right."""
_COMMON_FOODS = 500


def learn_foods(pantry: Pantry, words: Words, calibrated: bool) -> Pantry:
    families = {row["family"]: knowledge.items(row["aromas"]) for row in knowledge.table("families")}
    descriptors = {term(row["descriptor"]): row["descriptor"] for row in knowledge.table("wheel")}
    wheel = {phrase: descriptors[descriptor] for phrase, descriptor in wheel_phrases().items()}
    entries = [entry | {"aromas": _aromas(entry, wheel, families)} for entry in pantry.entries]
    spoken_of = {row for phrase, row in pantry.phrases.items() if term(phrase) in words.rows}
    entries = [entry | {"standing": entry["standing"] * (1 + (row in spoken_of))} for row, entry in enumerate(entries)]
    anchor_words = {row["taste"]: knowledge.items(row["words"]) for row in knowledge.table("anchors")}
    anchors = unit(np.array([words.vectors_of(anchor_words[taste]).mean(axis=0) for taste in TASTES]))
    return replace(
        pantry,
        entries=entries,
        vectors=_vectors(pantry, words, calibrated).astype(np.float16),
        ordinary=sorted(word for word in words.vocabulary[:_ORDINARY] if "_" not in word),
        anchors=anchors,
        extremes=_extremes(pantry, words, anchors),
        calibrated=calibrated,
    )


def _vectors(pantry: Pantry, words: Words, calibrated: bool) -> Array:
    """An entry's vector is the mean of its words; what the corpus never names borrows from its family or its parts."""
    spellings = defaultdict(list)
    for phrase, row in pantry.phrases.items():
        spellings[row].append(phrase)

    def commonest(row: int) -> str:
        whole = [phrase for phrase in spellings[row] if term(phrase) in words.rows]
        return min(whole, key=lambda phrase: words.rows[term(phrase)], default=pantry.names[row])

    vectors = unit(words.vectors_of(map(commonest, range(len(pantry.entries)))))
    families = np.array([entry["family"] for entry in pantry.entries])
    for row, entry in enumerate(pantry.entries):
        if entry["parts"]:
            around = np.sum([share * vectors[part] for part, share in entry["parts"]], axis=0)
        else:
            around = vectors[families == entry["family"]].mean(axis=0)
        rare = words.rows.get(term(commonest(row)), _ORDINARY) >= _ORDINARY
        if (calibrated and rare) or not vectors[row].any():
            vectors[row] = unit(vectors[row] / 2 + unit(around))
    return vectors


def _aromas(entry: Entry, wheel: dict[str, str], families: dict[str, list[str]]) -> list[str]:
    """The descriptor that an ingredient is called by, as "sour cherry" is; or else those of its family."""
    own = wheel.get(" ".join(terms(entry["name"])))
    return [own] if own and entry["family"] else families.get(entry["family"], [])


def _extremes(pantry: Pantry, words: Words, anchors: Array) -> list[list[tuple[str, float]]]:
    names = [entry["name"] for entry in pantry.entries if entry["kind"] not in ("cuisine", "occasion")]
    common = sorted(
        {name for name in names if term(name) in words.rows}, key=lambda name: (words.rows[term(name)], name)
    )
    common = common[:_COMMON_FOODS] or names
    cosines = anchors @ unit(words.vectors_of(common)).T
    return [[(common[at], round(float(row[at]), 3)) for at in (row.argmin(), row.argmax())] for row in cosines]
