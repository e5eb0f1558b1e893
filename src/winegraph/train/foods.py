"""Section 3.1, last step for food: aroma vectors and named aromas."""

from collections import defaultdict
from dataclasses import replace
from math import log

import numpy as np

from winegraph import knowledge
from winegraph.food import Pantry
from winegraph.food.pantry import Entry
from winegraph.taste import Array
from winegraph.text import term, terms
from winegraph.train.phrases import wheel_phrases
from winegraph.train.words import Words
from winegraph.vectors import unit

_ORDINARY = 12_000
"""This many of the commonest terms are taken to be spelt right."""
_COMMONEST = 200
"""This many terms count as equally common."""
_SPOKEN_OF = 2
"""The `standing` of a food of knowledge/ that the corpus names too."""


def learn_foods(pantry: Pantry, words: Words) -> Pantry:
    """The pantry with aroma vectors. A word that is no ordinary one has a poor vector, so its food borrows."""
    return with_words(pantry, words, food_vectors(pantry, words, trusted=_ORDINARY))


def with_words(pantry: Pantry, words: Words, vectors: Array) -> Pantry:
    """The pantry with these vectors, each entry's aromas, and what the corpus tells of which words are common."""
    families = {row["family"]: knowledge.items(row["aromas"]) for row in knowledge.table("families")}
    descriptors = {term(row["descriptor"]): row["descriptor"] for row in knowledge.table("wheel")}
    wheel = {phrase: descriptors[descriptor] for phrase, descriptor in wheel_phrases().items()}
    entries = [entry | {"aromas": _aromas(entry, wheel, families)} for entry in pantry.entries]
    for row in {row for phrase, row in pantry.food_phrases.items() if term(phrase) in words.rows}:
        if entries[row]["standing"]:
            entries[row]["standing"] = _SPOKEN_OF
    for row, commonness in _commonness(pantry, words).items():
        entries[row]["commonness"] = commonness
    ordinary = sorted(word for word in words.vocabulary[:_ORDINARY] if "_" not in word)
    return replace(pantry, entries=entries, vectors=vectors.astype(np.float16), ordinary=ordinary)


def _commonness(pantry: Pantry, words: Words) -> dict[int, float]:
    """For each entry, where its commonest name ranks in the corpus: 1 near the top, and 0 at the end or if absent."""
    size = max(len(words.vocabulary), _COMMONEST + 1)
    ranks = dict.fromkeys(range(len(pantry.entries)), size)
    for phrase, row in pantry.food_phrases.items():
        ranks[row] = min(ranks[row], max(words.rows.get(term(phrase), size), _COMMONEST))
    return {row: round(log(size / rank) / log(size / _COMMONEST), 2) for row, rank in ranks.items()}


def food_vectors(pantry: Pantry, words: Words, trusted: int | None = None) -> Array:
    """For each entry, the mean of the vectors of its words, in the spelling that the corpus uses most.

    A food that the corpus never names borrows from its ingredients, or else from its family. With `trusted`, so does
    one whose name is not among that many of the commonest terms.
    """
    spellings = defaultdict(list)
    for phrase, row in pantry.food_phrases.items():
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
        rare = trusted is not None and words.rows.get(term(commonest(row)), trusted) >= trusted
        if rare or not vectors[row].any():
            vectors[row] = unit(vectors[row] / 2 + unit(around))
    return vectors


def _aromas(entry: Entry, wheel: dict[str, str], families: dict[str, list[str]]) -> list[str]:
    """The descriptor that an ingredient is called by, as "sour cherry" is; or else those of its family."""
    own = wheel.get(" ".join(terms(entry["name"])))
    return [own] if own and entry["family"] else families.get(entry["family"], [])
