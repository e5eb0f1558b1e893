"""What the single words of labels tell: which are everyday words, and which go with which kind of wine."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from winegraph import knowledge
from winegraph.taste import DESSERT, Array
from winegraph.text import STOP_WORDS
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import AISLES, Identity, aisle_of
from winegraph.wine.names import Names
from winegraph.wine.spelling import likeliest
from winegraph.wine.words import label_words

_EVERYDAY_USES = 5
"""A word is an everyday one if prose has it so often in lower case, and more often so than with a capital."""
_LEAST_PRODUCERS, _COMMON_PRODUCERS = 2, 25
"""On so many producers' labels a word is real, and common."""
_SLIP_RARITY = 100
"""A word that is so many times rarer than a like word of the atlas is a slip for it."""
_NAMELIKE_PRIOR = 1.5
"""A phrase starts with so many uses in its own meaning."""
_REGULARISATION = 0.5
"""Scikit-learn's C."""


class Sighting(NamedTuple):
    """A wine in a review or a catalogue."""

    producer: str
    """As a label key, or empty."""
    name: str
    wine: Identity
    seen: int
    estate: tuple[str, ...]
    """Words of the label such as Château or Weingut."""


def learn_label_words(sightings: Sequence[Sighting], atlas: Atlas, prose: pl.Series) -> Names:
    """Names with no makers yet. `prose` is English text, which tells everyday words from names."""
    labels = [[*each.estate, *each.producer.split(), *label_words(each.name)] for each in sightings]
    users: defaultdict[str, set[str]] = defaultdict(set)
    for sighting, label in zip(sightings, labels, strict=True):
        for word in label:
            users[word].add(sighting.producer)
    counts = Counter({word: len(producers) for word, producers in users.items()})
    words = sorted(word for word, count in counts.items() if count >= _LEAST_PRODUCERS)
    words = [word for word in words if not _is_slip(word, counts, atlas)]
    return Names(
        namelike=_namelike(sightings, labels, atlas),
        ordinary=sorted(_everyday(prose) | STOP_WORDS),
        foods=sorted(_food_words() - STOP_WORDS),
        common=[word for word in words if counts[word] >= _COMMON_PRODUCERS],
        words=words,
        leanings=_leanings(sightings, labels, words, atlas),
    )


def _is_slip(word: str, counts: Counter[str], atlas: Atlas) -> bool:
    right = None if word in atlas.words else likeliest(word, atlas.speller)
    return right is not None and counts[right] >= _SLIP_RARITY * counts[word]


def _everyday(prose: pl.Series) -> set[str]:
    uses = dict(prose.str.extract_all(r"\p{L}+").explode().drop_nulls().value_counts().rows())
    lower = (word for word, count in uses.items() if count >= max(_EVERYDAY_USES, uses.get(word.title(), 0)))
    return {key for word in lower if word.islower() for key in label_words(word)}


def _food_words() -> set[str]:
    rows = (*knowledge.table("ingredients"), *knowledge.table("dishes"))
    words = {word for row in rows for word in label_words(row["name"])}
    return words | {f"{word}s" for word in words}


def _namelike(sightings: Sequence[Sighting], labels: Sequence[list[str]], atlas: Atlas) -> dict[str, float]:
    """For each phrase that an unknown word follows, the share of producers who do not mean it."""
    uses: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for sighting, label in zip(sightings, labels, strict=True):
        for phrase in atlas.phrases_among(label):
            if phrase.before_unknown:
                is_meant = any(_holds(kind, name, sighting.wine, atlas) for kind, name, *_ in atlas.phrases[phrase.key])
                uses[phrase.key][sighting.producer] = uses[phrase.key].get(sighting.producer, True) and is_meant
    unmeant = {key: list(meant.values()).count(False) for key, meant in sorted(uses.items())}
    return {key: round(count / (len(uses[key]) + _NAMELIKE_PRIOR), 2) for key, count in unmeant.items() if count}


def _holds(kind: str, name: str, wine: Identity, atlas: Atlas) -> bool:
    """Whether a meaning of a phrase could be true of a wine. A blend may hold any grape of its colour."""
    if kind == "country":
        return wine.country in ("", name)
    if kind == "place":
        place = atlas.places[name]
        if place["sparkling"] or place["fortified"]:
            return wine.sparkling if place["sparkling"] else wine.fortified
        return wine.country in ("", place["country"])
    if kind == "grape":
        return wine.grape == name or (atlas.grapes[name]["colour"] == wine.colour and "Blend" in wine.grape)
    word = atlas.style_words[name]
    if (word["sweet"] or 0) >= DESSERT:
        return aisle_of(wine, atlas) in ("dessert", "sparkling")
    return word["colour"] in ("", wine.colour) and (wine.sparkling or not word["sparkling"])


def _leanings(sightings: Sequence[Sighting], labels: Sequence[list[str]], words: list[str], atlas: Atlas) -> Array:
    """A linear model from the words of a label that names no grape to its aisle."""
    examples = set()
    for sighting, label in zip(sightings, labels, strict=True):
        meanings = (meaning for phrase in atlas.phrases_among(label) for meaning in atlas.phrases[phrase.key])
        if not any(kind == "grape" for kind, *_ in meanings):
            place = label_words(atlas.places[sighting.wine.place]["name"]) if sighting.wine.place else []
            aisle = AISLES.index(aisle_of(sighting.wine, atlas))
            # With its place and without, since a label may be either.
            examples.add((" ".join(sorted({*label})), aisle))
            examples.add((" ".join(sorted({*label, *place})), aisle))
    leanings = np.zeros((len(words) + 1, len(AISLES)), np.float16)
    aisles = sorted({aisle for _, aisle in examples})
    if words and len(aisles) > 2:  # With fewer, scikit-learn gives one column, and there is little to tell apart.
        texts, targets = zip(*sorted(examples), strict=True)
        features = CountVectorizer(analyzer=str.split, vocabulary=words).transform(texts)
        fitted = LogisticRegression(C=_REGULARISATION, max_iter=300, tol=1e-3).fit(features, targets)
        leanings[-1] = -np.inf
        leanings[:, aisles] = np.vstack([fitted.coef_.T, fitted.intercept_])
    return leanings
