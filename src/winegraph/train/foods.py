"""Section 3.1, last step for food: aroma vectors, the paper's tastes, and ingredients that knowledge/ lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from winegraph import knowledge
from winegraph.food import Pantry, read_dish
from winegraph.taste import TASTES, Array
from winegraph.text import term, terms
from winegraph.train.pantry import add_names
from winegraph.train.phrases import wheel_phrases
from winegraph.train.words import Words
from winegraph.vectors import best, unit

_ORDINARY = 12_000
"""This many of the commonest terms are taken to be spelt right."""
_COMMON_FOODS = 500
_ALIKE = 0.5
_NEIGHBOURS = 3


def learn_foods(pantry: Pantry, words: Words, ingredients: Iterable[str], *, calibrated: bool) -> Pantry:
    """`ingredients` are FlavorGraph's names."""
    pantry = _with_strangers(pantry, _vectors(pantry, words, calibrated), words, ingredients)
    descriptors = {term(row["descriptor"]): row["descriptor"] for row in knowledge.table("wheel")}
    wheel = {phrase: descriptors[descriptor] for phrase, descriptor in wheel_phrases().items()}
    entries = [entry | {"aromas": _aromas(entry["name"], entry["family"], wheel)} for entry in pantry.entries]
    anchor_words = {row["taste"]: knowledge.items(row["words"]) for row in knowledge.table("anchors")}
    anchors = unit(np.array([words.vectors_of(anchor_words[taste]).mean(axis=0) for taste in TASTES]))
    return replace(
        pantry,
        entries=entries,
        vectors=pantry.vectors.astype(np.float16),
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
            around = sum(share * vectors[part] for part, share in entry["parts"])
        else:
            around = vectors[families == entry["family"]].mean(axis=0)
        rare = words.rows.get(term(commonest(row)), _ORDINARY) >= _ORDINARY
        if (calibrated and rare) or not vectors[row].any():
            vectors[row] = unit(vectors[row] / 2 + unit(around))
    return vectors


def _with_strangers(pantry: Pantry, vectors: Array, words: Words, names: Iterable[str]) -> Pantry:
    """An ingredient that no table names is taken to be like its neighbours among the words, if they agree."""
    known = [row for row, entry in enumerate(pantry.entries) if entry["kind"] == "ingredient"]
    grown = replace(pantry, entries=list(pantry.entries), phrases=dict(pantry.phrases), stems=dict(pantry.stems))
    tastes, added = list(pantry.tastes), list(vectors)
    for name in sorted({name.replace("_", " ") for name in names}):
        vector = unit(words.vector(name))
        if len(name) < 4 or term(name) not in words.rows or read_dish(name, grown, mend=False).plates:
            continue
        likeness = vectors[known] @ vector
        nearest = [known[each] for each in best(likeness, _NEIGHBOURS) if likeness[each] >= _ALIKE]
        groups = Counter(pantry.entries[row]["group"] for row in nearest)
        if list(groups.values()) == [_NEIGHBOURS] and grown.meaning(name.split()) is None:
            add_names(grown, [name], len(grown.entries))
            grown.entries.append(pantry.entries[nearest[0]] | {"name": name, "cuisine": ""})
            tastes.append(pantry.tastes[nearest].mean(axis=0))
            added.append(vector)
    return replace(grown, tastes=np.array(tastes, np.float32), vectors=np.array(added))


def _aromas(name: str, family: str, wheel: dict[str, str]) -> list[str]:
    """The descriptor that a food is called by: "black olive" is one itself, "blood orange juice" holds one."""
    if not family:
        return []
    stems = terms(name)
    spans = [" ".join(stems[start:]) for start in range(len(stems))] + stems[:1] * (family in ("mushroom", "truffle"))
    found = [wheel[span] for span in (*spans[:2], " ".join(terms(family))) if span in wheel]
    return found[:1]


def _extremes(pantry: Pantry, words: Words, anchors: Array) -> list[list[tuple[str, float]]]:
    names = [entry["name"] for entry in pantry.entries if entry["kind"] != "cuisine" and entry["group"] != "staple"]
    common = sorted(
        {name for name in names if term(name) in words.rows}, key=lambda name: (words.rows[term(name)], name)
    )
    common = common[:_COMMON_FOODS] or names
    cosines = anchors @ unit(words.vectors_of(common)).T
    return [[(common[at], round(float(row[at]), 3)) for at in (row.argmin(), row.argmax())] for row in cosines]
