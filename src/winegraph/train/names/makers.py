"""The producers, brands and cuvées of the reviews, the catalogues and knowledge/famous."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from winegraph.train.evidence import Reviewed
from winegraph.train.inputs.bottles import read_bottles
from winegraph.train.names.cuvees import cuvee_of, own_runs
from winegraph.train.names.famous import famous_names
from winegraph.train.names.words import Sighting, learn_label_words
from winegraph.train.settings import WineSettings
from winegraph.wine.atlas import Atlas
from winegraph.wine.identity import Identity, aisle_of
from winegraph.wine.label import LabelReader
from winegraph.wine.names import Bottling, Names, packed
from winegraph.wine.stated import Stated
from winegraph.wine.wine import is_kind_guessed
from winegraph.wine.words import label_key, split_label

Made = Counter[tuple[Identity, frozenset[str]]]
"""How often each wine was seen with each cuvée."""

_HEADINGS = {
    "red": "Red",
    "white": "White",
    "rosé": "Rosé",
    "orange": "Orange Wine",
    "sparkling": "Sparkling",
    "sweet or fortified": "Sweet",
}
_FIRM_WORDS = frozenset(
    """ab ag agricola azienda bros brothers casa cave caves celler cellers champagne co company familia famille family
    figli fils fratelli freres gmbh group inc ltd maison pere porto pty s sa sas sl soc societa spa srl vignerons
    vignobles vina vinedos vini vinhos vinicola vinos vins vintners""".split()
)
"""A producer is also known without these at either end of its name."""
_LEAST_CONFIDENCE = 0.6
"""What the label of a bottle of no stated kind must tell to be learned from."""
_LONGEST_NAME, _LONGEST_BRAND = 7, 3  # words
_SHORTEST_KEY = 3  # letters
_BRAND_SHARE, _BRAND_SIGHTINGS = 0.75, 2
"""A brand is the start of a wine's name that is seen so often, with one producer in this share of its uses."""
_MOST_BOTTLINGS = 60
_RANGE_SIGHTINGS, _RANGE_SHARE = 3, 0.3
"""A name is that of a range if so many of its sightings, and this share of them, are of another kind of wine."""


def learn_names(reviews: pl.DataFrame, reviewed: Reviewed, catalogues: Sequence[Path], settings: WineSettings) -> Names:
    atlas = reviewed.atlas
    sightings = [*_of_reviews(reviews, reviewed.identities), *_of_catalogues(read_bottles(catalogues), atlas)]
    names = learn_label_words(sightings, atlas, reviews["description"])
    makers = {
        key: [Bottling(wine, seen, False, cuvee) for (wine, cuvee), seen in made.most_common(_MOST_BOTTLINGS)]
        for key, made in _makers(sightings, atlas, names).items()
        if made.total() >= settings.min_reviews_producer and _may_be_name(key, atlas)
    }
    famous = {key: each for key, each in famous_names(atlas).items() if _may_be_name(key, atlas)}
    for key, each in famous.items():
        makers[key] = _joined(key, each.bottlings, makers.get(key, []), atlas)
    rows: dict[Identity, int] = {}
    texts = {
        key: packed((rows.setdefault(wine, len(rows)), seen, listed, cuvee) for wine, seen, listed, cuvee in made)
        for key, made in sorted(makers.items())
    }
    spellings = {key: each.spelling for key, each in famous.items() if each.spelling}
    return replace(names, makers=texts, wines=[list(wine) for wine in rows], famous=spellings)


def _of_reviews(reviews: pl.DataFrame, identities: Sequence[Identity | None]) -> Iterator[Sighting]:
    rows = zip(reviews.select("winery", "designation").rows(), identities, strict=True)
    for ((winery, designation), wine), seen in Counter(rows).items():
        if wine and winery:
            yield Sighting(label_key(winery), designation, wine, seen, split_label(winery).estate)


def _of_catalogues(bottles: pl.DataFrame, atlas: Atlas) -> Iterator[Sighting]:
    reader = LabelReader(atlas, mend=False)
    for label, producer, name, kind in bottles.select("wine", "producer", "name", "kind").rows():
        if kind == "not wine":
            continue
        # The producer's name may hold a grape or a place that is none of the wine's.
        rest = label.replace(producer, " ") if producer else label
        reading = reader.read(rest, Stated((_HEADINGS[kind],)) if kind else Stated())
        if reading and (kind or (reading.doubt.confidence >= _LEAST_CONFIDENCE and not is_kind_guessed(reading.doubt))):
            yield Sighting(
                label_key(producer), name or rest, reading.identity, 1, split_label(f"{producer} {name}").estate
            )


def _joined(key: str, listed: list[Bottling], learned: list[Bottling], atlas: Atlas) -> list[Bottling]:
    """A famous name's wines, then those seen under it. The name is one wine's own, unless it is seen on all sorts."""
    own = frozenset(key.split())
    aisle = aisle_of(listed[0].wine, atlas)
    others = [each.seen for each in learned if aisle_of(each.wine, atlas) != aisle]
    is_range = sum(others) >= max(_RANGE_SIGHTINGS, _RANGE_SHARE * sum(each.seen for each in learned))
    if is_range:
        listed = [each._replace(cuvee=each.cuvee - own) for each in listed]
    return listed + [each._replace(cuvee=each.cuvee - own) for each in learned]


def _makers(sightings: Iterable[Sighting], atlas: Atlas, names: Names) -> dict[str, Made]:
    """The wines of each producer, and of each brand."""
    producers: defaultdict[str, Made] = defaultdict(Counter)
    brands: defaultdict[str, Made] = defaultdict(Counter)
    users: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for producer, name, wine, seen, _ in sightings:
        runs = own_runs(name, producer, atlas)
        cuvee = cuvee_of(name, runs)
        for key in _forms(producer):
            producers[key][wine, cuvee] += seen
        for run in [*runs, producer.split()]:
            for start in range(len(run)):
                for stop in range(start + 1, min(len(run), start + _LONGEST_BRAND) + 1):
                    # One firm goes by several names, so its users are told apart by where their wines are from.
                    users[" ".join(run[start:stop])][_region(wine, atlas)] += seen
        for length in range(1, min(len(runs[0]), _LONGEST_BRAND) + 1) if runs else ():
            brands[" ".join(runs[0][:length])][wine, cuvee] += seen
    for key, made in brands.items():
        uses = users[key]
        is_own = min(max(uses.values()), made.total()) >= _BRAND_SHARE * uses.total()
        if is_own and key not in names.plain and made.total() >= _BRAND_SIGHTINGS:
            producers[key].update(made)
    return producers


def _region(wine: Identity, atlas: Atlas) -> str:
    if wine.place and wine.country == "France":
        return atlas.chain(wine.place)[-1]
    return wine.country


def _forms(producer: str) -> list[str]:
    """A producer's name, and the same without the words for a firm."""
    words = producer.split()
    while words and words[0] in _FIRM_WORDS:
        words.pop(0)
    while words and words[-1] in _FIRM_WORDS:
        words.pop()
    return [key for key in dict.fromkeys([producer, " ".join(words)]) if key]


def _may_be_name(key: str, atlas: Atlas) -> bool:
    """A name hides the words in it, so it needs one that the atlas has no meaning for."""
    words = key.split()
    return len(key) >= _SHORTEST_KEY and len(words) <= _LONGEST_NAME and atlas.has_other_words(words)
