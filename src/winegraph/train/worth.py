"""The stages that learn what bottles are worth and how long they keep, and the bottles that each learns from."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from logging import INFO
from math import exp
from statistics import geometric_mean

import polars as pl

from winegraph import knowledge
from winegraph.quantity.years import vintage_in
from winegraph.tables import left_out
from winegraph.train.contents import Sample, known_contents
from winegraph.train.evidence import Reviewed, describer
from winegraph.train.inputs import Paths, read_windows
from winegraph.train.standings import Priced, learn_standings
from winegraph.train.windows import Window, learn_windows
from winegraph.wine import Wine
from winegraph.wine.atlas import Atlas
from winegraph.wine.contents import name_words, telling_words
from winegraph.wine.describe import Evidence, describe
from winegraph.wine.label import LabelReader
from winegraph.wine.names import Names
from winegraph.wine.standing import Standings, home_of
from winegraph.wine.vintages import Vintages
from winegraph.wine.windows import Windows
from winegraph.wine.wine import standing_at
from winegraph.wine.words import label_key

_GREAT = 20.0
"""A row of knowledge/great_wines.csv counts as so many bottles."""
_LONGEST_LIFE = 150
_ANY_YEAR = 2099

Reader = Callable[[str], Wine | None]


def standings_of(
    sample: Sample, reviews: pl.DataFrame, reviewed: Reviewed, names: Names, evidence: Evidence
) -> Standings:
    """From the prices in the reviews, in the catalogues and in knowledge/great_wines.csv."""
    great = _great(_reader(reviewed.atlas, names, evidence))
    return learn_standings([*_of_reviews(reviews, reviewed, evidence), *_sold(sample), *great])


def windows_of(
    paths: Paths,
    sample: Sample,
    atlas: Atlas,
    names: Names,
    evidence: Evidence,
    standings: Standings,
    vintages: Vintages,
) -> Windows:
    """From the files of windows, then from the reviews and the catalogues. Each bottle is valued by its label."""
    read, table, named = _reader(atlas, names, evidence), known_contents(), cache(name_words)

    def window(
        wine: Wine | None, label: str, source: str, vintage: int | None, wait: float | None, keeps: float | None
    ) -> list[Window]:
        if not (wine and keeps and 0 < keeps <= _LONGEST_LIFE and (usual := table.least_keeps(wine))):
            return []
        words = telling_words(label, named(wine))
        standing = standing_at(exp(standings.of_kind(wine) + standings.of_words(words, home_of(wine))))
        quality = vintages.quality(wine, vintage) if vintage else None
        return [Window(wine, usual, standing, vintage, quality, next(iter(words), ""), source, wait, keeps)]

    bottles, windows = list[Window](), read_windows(paths)
    for label, vintage, end, begin in windows.drop_nulls(["vintage", "end"]).iter_rows():
        bottles += window(read(label), label, "", round(vintage), begin and begin - vintage, end - vintage)
    left_out("The drinking windows", len(windows) - len(bottles), "with no last year, or no wine that ages", INFO)
    rows = sample.bottles["wine", "catalogue", "keeps"].iter_rows()
    for wine, (label, source, keeps) in zip(sample.wines, rows, strict=True):
        if keeps:
            bottles += window(wine, label, source, vintage_in(label, _ANY_YEAR), None, keeps)
    return learn_windows(bottles)


def _reader(atlas: Atlas, names: Names, evidence: Evidence) -> Reader:
    """From a label to its kind of wine."""
    reader = LabelReader(atlas, lambda: names)
    return lambda label: (found := reader.read(label)) and describe(found.identity, atlas, evidence, found.spelling)


def _of_reviews(reviews: pl.DataFrame, reviewed: Reviewed, evidence: Evidence) -> Iterator[Priced]:
    """A cuvée's reviews count as one bottle, which weighs more if there are more of them."""
    described = describer(reviewed.atlas, evidence)
    named, key, cuvees = cache(name_words), cache(label_key), defaultdict(list)
    rows = reviews["winery", "designation", "price"].iter_rows()
    for identity, (winery, cuvee, price) in zip(reviewed.identities, rows, strict=True):
        if identity and price and price > 0:
            cuvees[identity, winery, cuvee].append(price)
    for (identity, winery, cuvee), prices in cuvees.items():
        wine = described(identity)
        words = telling_words(f"{winery} {cuvee}", named(wine))
        yield Priced(wine, words, key(winery), "", geometric_mean(prices), len(prices) ** 0.5)


def _sold(sample: Sample) -> Iterator[Priced]:
    named, key = cache(name_words), cache(label_key)
    rows = sample.bottles["wine", "producer", "catalogue", "currency", "price"].iter_rows()
    for wine, (label, producer, shop, currency, price) in zip(sample.wines, rows, strict=True):
        if price and price > 0:
            yield Priced(wine, telling_words(label, named(wine)), key(producer), f"{shop} {currency}", price, 1)


def _great(read: Reader) -> Iterator[Priced]:
    for row in knowledge.table("great_wines"):
        if wine := read(row["wine"]):
            words = telling_words(row["wine"], name_words(wine))
            yield Priced(wine, words, words[-1] if words else "", "", float(row["price"]), _GREAT)
