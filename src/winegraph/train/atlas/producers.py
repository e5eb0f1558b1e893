"""The producers that the reviews know well, and what each makes."""

from collections import Counter, defaultdict
from dataclasses import replace

import polars as pl

from winegraph.text import STOP_WORDS
from winegraph.train.settings import WineSettings
from winegraph.wine import Atlas, Identity
from winegraph.wine.atlas import label_key

_FAMOUS_PRICE = 80
_MIN_BRAND_REVIEWS = 2
_BRAND_WORDS = ("vina", "vigna", "finca", "quinta", "clos", "casa", "villa", "castello", "castillo", "marques")
"""A wine whose own name starts so is often sold under that alone: Viña Ardanza, Clos du Marquis."""


def with_producers(
    atlas: Atlas, reviews: pl.DataFrame, identities: list[Identity | None], settings: WineSettings
) -> Atlas:
    wineries: defaultdict[str, Counter[Identity]] = defaultdict(Counter)
    bottlings: defaultdict[tuple[str, str], Counter[Identity]] = defaultdict(Counter)
    brands: defaultdict[str, dict[str, Counter[Identity]]] = defaultdict(dict)
    prices: defaultdict[tuple[str, str], float] = defaultdict(float)
    for (winery, designation, price), identity in zip(
        reviews.select("winery", "designation", "price").rows(), identities, strict=True
    ):
        if identity and (winery := label_key(winery)):
            wineries[winery][identity._replace(words=())] += 1
            if own_name := label_key(designation):
                brand = own_name.split()[:2]
                if len(brand) == 2 and brand[0] in _BRAND_WORDS and brand[1] not in atlas.phrases:
                    brands[" ".join(brand)].setdefault(winery, Counter())[identity._replace(words=())] += 1
                bottlings[winery, own_name][identity] += 1
                prices[winery, own_name] = max(prices[winery, own_name], price or 0)
    makers = {name: made for name, made in wineries.items() if made.total() >= settings.min_reviews_producer}
    for name, owners in brands.items():
        if len(owners) == 1 and (made := next(iter(owners.values()))).total() >= _MIN_BRAND_REVIEWS:
            makers.setdefault(name, made)
    shared_names = Counter(own_name for _, own_name in bottlings)
    for (winery, own_name), made in bottlings.items():
        if winery in wineries and made.total() >= 2 and not atlas.phrases_in(own_name):
            famous = prices[winery, own_name] >= _FAMOUS_PRICE and shared_names[own_name] == 1
            if famous:
                makers.setdefault(own_name, made)
            if made.total() >= 3 and made.most_common(1)[0][0][:3] != wineries[winery].most_common(1)[0][0][:3]:
                makers[f"{winery} {own_name}"] = made
    rows: dict[Identity, int] = {}
    producers = {
        name: [rows.setdefault(identity, len(rows)) for identity, _ in made.most_common(8)]
        for name, made in sorted(makers.items())
        if _may_name_producer(name, atlas)
    }
    return replace(atlas, producers=producers, made=[list(identity) for identity in rows])


def _may_name_producer(name: str, atlas: Atlas) -> bool:
    """A producer's name hides the words in it, so it must not hide what a label would mean by them."""
    covered = sum(len(phrase.split()) for phrase in atlas.phrases_in(name))
    return len(name) > 2 and name not in STOP_WORDS and covered < len(name.split())
