"""One country's shops: which wines they stock within a budget, and what a label costs there."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from winegraph.market.countries import Country, countries
from winegraph.market.prices import LabelPrices
from winegraph.quantity import currencies
from winegraph.taste import Array
from winegraph.text import listed
from winegraph.wine import Catalogue, Shelf, Wine

SHARES = np.array([0, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 1])
"""The prices of a kind of wine are kept as the quantiles at these shares of its bottles."""
_RANGE = (0.15, 0.5, 0.85)
"""The shares at which a wine's low, usual and high prices lie, among its bottles that are within the limits."""
_EVENNESS = 1.0
"""The shape of the negative binomial distribution of a kind's bottles over shops. The lower, the more shops differ."""
_LEAST_CHANCE = 0.1
"""A wine that a shop is less likely to have is not offered."""
_SPREAD = 0.4
"""A label's range of prices reaches so far each way, in logs."""
_GRAND = (0.4, 0.65)
"""Between these standings, a wine's price comes to rest on the reviews', since ordinary shops have few such wines."""
_MAKERS = 3
_SCARCITY = 2.5
"""The score that a wine loses for each step down in the log of its chance."""


class Survey(NamedTuple):
    """What was learned from one country's shops."""

    code: str
    bottles: Array
    """For each kind of wine, how many an ordinary shop has."""
    log_prices: Array
    """For each kind of wine, the logs of its prices at SHARES."""
    year: int
    """The year of its newest price list. Older lists' prices were raised to it."""
    markup: float
    """The log of what a dear wine costs here, for each dollar of its price in the reviews."""
    borrows: list[str]
    """If its own lists were too few, the countries whose shelves filled them out."""
    called: dict[str, str]
    """By a wine's name, what these shelves call it, if they have words of their own."""
    makers: dict[str, dict[str, float]]
    """By a wine's name, who makes it for these shops, and each one's lowest price."""


@dataclass(frozen=True, eq=False)
class Market:
    """A country's ordinary shops. Prices are for 750 ml, in its currency."""

    country: Country
    _surveys: tuple[Survey, ...]
    """Its own, or else those of its neighbours."""
    _kinds: Catalogue
    _prices: LabelPrices

    def __repr__(self) -> str:
        return f"Market({self.code!r})"

    @property
    def code(self) -> str:
        return self.country.code

    @property
    def name(self) -> str:
        return self.country.name

    @property
    def currency(self) -> str:
        """As it is written: "£", "€", "$", "SEK"."""
        return currencies.spelt(self.country.currency)

    @property
    def year(self) -> int:
        """The year of its prices."""
        return max(survey.year for survey in self._surveys)

    @property
    def borrows(self) -> tuple[str, ...]:
        """The names of the countries whose shelves stand in for its own, or fill them out."""
        first = self._surveys[0]
        codes = first.borrows if first.code == self.code else [survey.code for survey in self._surveys]
        return tuple(countries()[code].name for code in codes)

    @property
    def note(self) -> str:
        """A sentence on where its wines and prices come from."""
        if not self.borrows:
            return f"Wines and prices are those of shops in {self.name}, as of {self.year}."
        cause = "No country was named" if self.code == "EU" else f"Little is known of shops in {self.name}"
        return f"{cause}, so wines and prices borrow from {listed(self.borrows)}, as of {self.year}."

    def uses(self, currency: str) -> bool:
        """Whether a limit in this currency can be held against its prices, as one in "$" can in Canada."""
        own = self.country.currency
        return not currency or currencies.settled(currencies.named(currency), own) == own

    def stock(self, least: float | None = None, most: float | None = None) -> Shelf:
        """The wines that a shop may well have between these prices, each priced as its bottles between them are."""
        limits = np.log(np.clip([least or 0, np.inf if most is None else most], 1e-9, 1e9))
        bottles, log_prices = self._pooled
        rows = np.flatnonzero(_chance(bottles) >= _LEAST_CHANCE)
        shares = np.array([np.interp(limits, log_prices[row], SHARES) for row in rows]).reshape(-1, 2)
        chances = _chance(bottles[rows] * (shares[:, 1] - shares[:, 0]))
        wines = []
        for row, between, chance in zip(rows.tolist(), shares, chances.tolist(), strict=True):
            if chance >= _LEAST_CHANCE:
                logs = np.interp(np.interp(_RANGE, (0, 1), between), SHARES, log_prices[row])
                prices = np.clip([_rounded(price) for price in np.exp(logs)], least, most or np.inf).tolist()
                wines.append(self._stocked(self._kinds.shelf.wines[row], prices, chance, most))
        kept, kinds = rows[chances >= _LEAST_CHANCE], self._kinds.shelf
        return Shelf(wines, kinds.tastes[kept], kinds.vectors[kept])

    def priced(self, wine: Wine, label: str = "") -> Wine:
        """The wine that was read from this label, with an estimate of its price here."""
        log_price = np.mean([self._prices.log_price(wine, label, survey.code) for survey in self._surveys])
        by_reviews = np.log(max(wine.price, 1)) + np.mean([survey.markup for survey in self._surveys])
        if wine.price_year is None:  # Or else its price is a market's already.
            log_price += np.interp(wine.standing, _GRAND, (0, 1)) * max(by_reviews - log_price, 0)
        low, usual, high = (_rounded(np.exp(log_price + step)) for step in (-_SPREAD, 0, _SPREAD))
        makers = self._makers(wine) if wine.producers else ()
        return wine.changed(
            price=usual, price_range=(low, high), currency=self.currency, price_year=self.year, producers=makers
        )

    def _stocked(self, wine: Wine, prices: list[float], chance: float, most: float | None) -> Wine:
        low, usual, high = prices
        is_own = self._surveys[0].code == self.code
        return wine.changed(
            price=usual,
            price_range=(low, high),
            currency=self.currency,
            price_year=self.year,
            chance=round(chance, 2),
            ease=round(_SCARCITY * float(np.log(chance)), 3),
            shop_name=(is_own and self._surveys[0].called.get(wine.name)) or wine.shop_name,
            producers=self._makers(wine, most),
        )

    def _makers(self, wine: Wine, most: float | None = None) -> tuple[str, ...]:
        """None are named from a neighbour's shops, since they may not be sold here."""
        first = self._surveys[0]
        lowest = first.makers.get(wine.name, {}) if first.code == self.code else {}
        return tuple(maker for maker, price in lowest.items() if most is None or price <= most)[:_MAKERS]

    @cached_property
    def _pooled(self) -> tuple[Array, Array]:
        """`bottles` and `log_prices`, as the mean of its surveys'."""
        bottles = np.array([survey.bottles for survey in self._surveys], float)
        log_prices = np.array([survey.log_prices for survey in self._surveys], float)
        weights = bottles[:, :, None] + 1e-9
        return bottles.mean(0), (log_prices * weights).sum(0) / weights.sum(0)


def _chance(bottles: Array) -> Array:
    """The chance that a shop has any bottle of a kind, given how many shops have on average."""
    return np.asarray(1 - (1 + np.maximum(bottles, 0) / _EVENNESS) ** -_EVENNESS)


def _rounded(price: float) -> float:
    """To two figures, which is all that an estimate is worth."""
    return float(f"{price:.2g}")
