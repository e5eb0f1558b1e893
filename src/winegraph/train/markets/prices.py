"""A regression of the log of a bottle's price on its kind of wine and its words, in all markets at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction import DictVectorizer

from winegraph.market.prices import LabelPrices, features_of
from winegraph.taste import Array
from winegraph.train.markets.offers import Offer
from winegraph.train.regression import reweighted

_PENALTY = 1.0
_LOCAL = 0.6
"""How far a feature's effect in one market may stray, beside its effect in all."""
_SHOP = 3.0
"""The same for a shop's own level of prices."""
_OUTLIER = 0.25
"""A bottle whose log price is further than this from a first fit counts for less: it may be a case or a magnum."""
_LEAST_WEIGHT = 0.1
"""Even a dear or old list tells which wines cost more than others."""
_UNSEEN = -0.07
"""Added to every log price, since the fit overprices the labels of a shop that it has not seen."""
_SMALLEST_EFFECT = 0.004


class PriceFit(NamedTuple):
    prices: LabelPrices
    moves: dict[str, Array]
    """By market, what must be added to the log of each offer's price for it to be sold there."""


def fit_prices(offers: Sequence[Offer], log_prices: Array, weights: Array) -> PriceFit:
    """The prices are those of a market's ordinary shops, as the weights of its offers define them."""
    markets, shops = np.array([offer.market for offer in offers]), np.array([offer.shop for offer in offers])
    codes: list[str] = sorted(set(markets.tolist()))
    vectoriser = DictVectorizer()
    shared = csr_array(
        vectoriser.fit_transform(dict.fromkeys(features_of(each.wine, each.label), 1) for each in offers)
    )
    by_shop = csr_array(DictVectorizer().fit_transform({"shop": shop} for shop in shops.tolist()))
    design = hstack([shared, *(shared * (_LOCAL * (markets == code))[:, None] for code in codes), by_shop * _SHOP])
    design = csr_array(design)
    design.eliminate_zeros()
    levels = {code: np.average(log_prices, weights=weights * (markets == code)) for code in codes}
    surprises = log_prices - np.array([levels[code] for code in markets])
    used, fitted = np.unique(design.indices), np.zeros(design.shape[1])
    fitted[used] = reweighted(design[:, used], surprises, np.maximum(weights, _LEAST_WEIGHT), _PENALTY, _OUTLIER)
    effects = fitted[: -by_shop.shape[1]].reshape(len(codes) + 1, -1)
    effects[1:] *= _LOCAL
    of_shops = by_shop @ fitted[-by_shop.shape[1] :] * _SHOP
    list_sizes = by_shop @ by_shop.sum(axis=0)
    for own, code in zip(effects[1:], codes, strict=True):
        ordinary = np.average(of_shops, weights=weights**2 / list_sizes * (markets == code))
        own[vectoriser.vocabulary_[""]] += levels[code] + ordinary + _UNSEEN
    local = shared @ effects[1:].T
    at_home = local[np.arange(len(offers)), np.searchsorted(codes, markets)]
    rows, columns = np.nonzero(np.abs(effects) >= _SMALLEST_EFFECT)
    prefixes = ["", *(f"{code} " for code in codes)]
    features = [prefixes[row] + vectoriser.feature_names_[column] for row, column in zip(rows, columns, strict=True)]
    prices = LabelPrices(features, effects[rows, columns].astype(np.float16))
    return PriceFit(prices, {code: local[:, at] - at_home for at, code in enumerate(codes)})
