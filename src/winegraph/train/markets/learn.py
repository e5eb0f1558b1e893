"""From shops' bottles to each country's stock and prices."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from winegraph.market import Markets
from winegraph.market.countries import countries
from winegraph.market.market import SHARES
from winegraph.taste import Array
from winegraph.train.inputs import Paths, read_markets
from winegraph.train.markets.kinds import Kind, is_within, kinds_of
from winegraph.train.markets.naming import Naming
from winegraph.train.markets.offers import Offer, read_offers
from winegraph.train.markets.prices import fit_prices
from winegraph.train.markets.shops import Shop, aisle_of, log_price_in, shops_of
from winegraph.wine import Catalogue
from winegraph.wine.atlas import Atlas
from winegraph.wine.contents import Contents
from winegraph.wine.describe import Evidence
from winegraph.wine.names import Names

_ORDINARY_SIZE = 300
"""The wines in an ordinary shop."""
_NEIGHBOURS = 0.3
"""What all the shops of a country's neighbours weigh together, beside about 1 for a good list of its own."""
_THIN = 0.25
"""A country whose lists of red or of white wine weigh less than this is said to borrow from its neighbours."""
_UNEVEN = 0.5
"""Shops' counts of a kind are averaged at this power, so that a kind in every shop beats one that fills one."""
_FEWEST_BOTTLES = 0.1
"""A kind of which an ordinary shop has fewer is not kept."""
_MOSTLY = 0.9
"""A broad kind gives way to a narrower one that has this share of its bottles: Gamay to Beaujolais."""
_PRICE_BLUR = 0.08
"""How far the log of one bottle's price usually differs from shop to shop."""
_DEAR = 0.9
"""The offers whose kinds the reviews price above this share of all show what dear wines cost in a market."""

Shops = Mapping[tuple[str, str], Shop]


def learn_markets(
    lists: Paths,
    catalogues: Paths,
    reviews: pl.DataFrame,
    atlas: Atlas,
    names: Names,
    evidence: Evidence,
    catalogue: Catalogue,
    contents: Contents,
) -> Markets | None:
    """None if there are too few offers to know any kind of wine. The reviews spell the makers' names."""
    offers = read_offers(read_markets(lists, catalogues), atlas, names, evidence)
    if not (kinds := kinds_of(offers, atlas, evidence)):
        return None
    shops = shops_of(offers)
    years = {code: _year(code, shops) for code in sorted({shop.market for shop in shops.values()})}
    log_prices = np.array([log_price_in(offer, years[offer.market]) for offer in offers])
    weights = np.array([shops[offer.market, offer.shop].weight for offer in offers])
    fit = fit_prices(offers, log_prices, weights)
    stocks = _Stocks(offers, kinds, shops)
    bottles, quantiles = map(
        np.array, zip(*(stocks.of(code, log_prices + fit.moves[code]) for code in years), strict=True)
    )
    naming = Naming(atlas, names, reviews["winery"].unique(maintain_order=True), offers)
    surveys: dict[str, dict[str, Any]] = {}
    for (code, year), stocked in zip(years.items(), bottles, strict=True):
        called, makers = {}, {}
        for wine, rows in (kinds[at] for at in np.flatnonzero(stocked)):
            own = [row for row in rows if offers[row].market == code]
            if (words := naming.called(wine, [offers[row] for row in own])) != wine.ask_for:
                called[wine.name] = words
            makers[wine.name] = naming.makers([offers[row] for row in own], np.exp(log_prices[own]).tolist())
        surveys[code] = {
            "year": year,
            "markup": _markup(offers, log_prices + fit.moves[code]),
            "borrows": _borrows(code, shops),
            "called": called,
            "makers": {name: own for name, own in makers.items() if own},
        }
    kept = np.flatnonzero(bottles.any(0))
    reviewed = {(each.name, each.kind): each for each in catalogue.shelf.wines}
    wines = (kinds[at].wine for at in kept)
    sold = Catalogue.of((reviewed.get((wine.name, wine.kind)) or contents.fitted(wine) for wine in wines), {})
    stock = bottles[:, kept].astype(np.float16), quantiles[:, kept].astype(np.float16)
    return Markets(surveys, sold.rows, sold.tastes, sold.vectors, *stock, fit.prices.features, fit.prices.effects)


def _markup(offers: Sequence[Offer], log_prices: Array) -> float:
    log_dollars = np.log([max(offer.wine.price, 1) for offer in offers])
    return round(float(np.median((log_prices - log_dollars)[log_dollars >= np.quantile(log_dollars, _DEAR)])), 2)


def _borrows(code: str, shops: Shops) -> list[str]:
    """The neighbours that have lists, if the country's own are too few."""
    own = [shop for shop in shops.values() if shop.market == code]
    if min(sum(shop.weight for shop in own if aisle in shop.aisles) for aisle in ("red", "white")) >= _THIN:
        return []
    return [each for each in countries()[code].neighbours if any(shop.market == each for shop in shops.values())]


def _year(code: str, shops: Shops) -> int:
    """That of the newest list that a market rests on."""
    sources = [code, *_borrows(code, shops)]
    return max(shop.year for shop in shops.values() if shop.market in sources)


class _Stocks:
    """Counts each kind in each shop, and averages the counts for a market."""

    def __init__(self, offers: Sequence[Offer], kinds: Sequence[Kind], shops: Shops) -> None:
        self._kinds, self._shops = kinds, list(shops.values())
        positions = {key: at for at, key in enumerate(shops)}
        self._shop_of = np.array([positions[offer.market, offer.shop] for offer in offers])
        self._scales = np.array([_ORDINARY_SIZE / max(shop.size, _ORDINARY_SIZE / 2) for shop in self._shops])
        self._counts = np.array([np.bincount(self._shop_of[kind.offers], minlength=len(shops)) for kind in kinds])
        has_aisle = np.array([[aisle_of(kind.wine) in shop.aisles for shop in self._shops] for kind in kinds])
        self._covered = (has_aisle | (self._counts > 0)) & has_aisle.any(0)
        by_head: dict[str, list[int]] = {}
        for at, kind in enumerate(kinds):
            by_head.setdefault(kind.wine.name.partition(",")[0], []).append(at)
        self._narrower = [
            (broad, narrow)
            for group in by_head.values()
            for broad in group
            for narrow in group
            if kinds[broad].wine.name != kinds[narrow].wine.name and is_within(kinds[narrow].wine, kinds[broad].wine)
        ]

    def of(self, code: str, log_prices: Array) -> tuple[Array, Array]:
        """A `Survey`'s `bottles` and `log_prices`, given what each offer would cost in that market."""
        weights = self._covered * self._weights(code)
        weights /= np.maximum(weights.sum(1, keepdims=True), 1e-9)
        bottles = (weights * (self._counts * self._scales) ** _UNEVEN).sum(1) ** (1 / _UNEVEN)
        bottles = self._distinct(bottles * (bottles >= _FEWEST_BOTTLES))
        quantiles = np.zeros((len(self._kinds), len(SHARES)))
        for at in np.flatnonzero(bottles).tolist():
            rows = self._kinds[at].offers
            quantiles[at] = _quantiles(log_prices[rows], (weights[at] * self._scales)[self._shop_of[rows]])
        return bottles, quantiles

    def _weights(self, code: str) -> Array:
        """Of each shop, for this market."""
        own, near = (
            np.array([shop.weight * (shop.market in codes) for shop in self._shops])
            for codes in ([code], countries()[code].neighbours)
        )
        return np.asarray(own + _NEIGHBOURS * near / (near.sum() or 1))

    def _distinct(self, bottles: Array) -> Array:
        """Without the kinds that are another under a broader name, or under a rarer name for its grape."""
        kept, seen = bottles.copy(), set[str]()
        for broad, narrow in self._narrower:
            if bottles[narrow] >= _MOSTLY * bottles[broad]:
                kept[broad] = 0
        for at in np.argsort(-kept, kind="stable")[: np.count_nonzero(kept)]:
            wine = self._kinds[at].wine
            kept[at] *= seen.isdisjoint(names := (wine.id, wine.name, wine.ask_for))
            seen.update(names)
        return kept


def _quantiles(log_prices: Array, weights: Array) -> Array:
    """At SHARES, with each price blurred so that even a single bottle has a range."""
    blurred = (log_prices[:, None] + _PRICE_BLUR * np.array([-1.2, 0, 1.2])).ravel()
    return np.asarray(np.quantile(blurred, SHARES, weights=np.repeat(weights, 3), method="inverted_cdf"))
