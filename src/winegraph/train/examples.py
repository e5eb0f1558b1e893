"""Widely sold producers of each wine of the catalogue, to give a shopper something to point at."""

from collections import Counter, defaultdict

import polars as pl

from winegraph import knowledge
from winegraph.train.contents import Sample
from winegraph.train.evidence import Reviewed
from winegraph.wine.describe import Evidence, describe
from winegraph.wine.label import read_label
from winegraph.wine.words import label_key

_EXAMPLES = 3
_MIN_REVIEWS = 2
"""A producer that no catalogue sells is an example only with so many reviews of the wine."""


def widely_sold(
    sample: Sample, reviews: pl.DataFrame, reviewed: Reviewed, evidence: Evidence
) -> dict[str, tuple[str, ...]]:
    """By a wine's id: those of knowledge/famous, then those in most catalogues, then the most reviewed.

    A catalogue's producer counts only if the table or the reviews know it, since catalogues list importers too.
    """
    identities, atlas = reviewed.identities, reviewed.atlas
    spellings, in_reviews = dict[str, str](), defaultdict[str, Counter[str]](Counter)
    ids = {each: describe(each, atlas, evidence).id for each in set(identities) if each}
    for (winery, identity), count in Counter(zip(reviews["winery"], identities, strict=True)).most_common():
        if identity and (key := label_key(winery)):
            spellings.setdefault(key, winery)
            in_reviews[ids[identity]][key] += count
    famous = defaultdict[str, Counter[str]](Counter)
    for row in knowledge.famous_rows():
        if int(row["sold"]) and (reading := read_label(row["wine"], atlas)):
            key = label_key(producer := row["producer"] or row["name"])
            spellings[key] = producer
            own = famous[describe(reading.identity, atlas, evidence).id]
            own[key] = max(own[key], int(row["sold"]))
    sold = defaultdict[str, Counter[str]](Counter)
    listings = zip(sample.bottles["catalogue"], sample.bottles["producer"], sample.wines, strict=True)
    for _, key, wine in {(source, label_key(producer), wine.id) for source, producer, wine in listings}:
        if key in spellings:
            sold[wine][key] += 1
    return {
        wine: tuple(spellings[key] for key in _best(famous[wine], sold[wine], in_reviews[wine]))
        for wine in {*famous, *sold, *in_reviews}
    }


def _best(famous: Counter[str], sold: Counter[str], in_reviews: Counter[str]) -> list[str]:
    """No producer comes twice under a longer name, as "Guigal" and "E. Guigal" would."""
    known = {*famous, *(key for key, count in in_reviews.items() if count >= _MIN_REVIEWS or key in sold)}
    best: list[str] = []
    for key in sorted(known, key=lambda key: (-famous[key], -sold[key], -in_reviews[key], key)):
        if not any(f" {key} " in f" {other} " or f" {other} " in f" {key} " for other in best):
            best.append(key)
        if len(best) == _EXAMPLES:
            break
    return best
