"""Sums of money: their currencies, how people type a limit, and how a price is written."""

from typing import NamedTuple

from winegraph.errors import BadInput
from winegraph.lists import numbers


class Money(NamedTuple):
    amount: float
    currency: str = ""
    """Empty if none was named."""


def currency_named(name: str) -> str:
    """The one spelling of a currency: "€" for "EUR", "eur" or "euros"; "SEK" for "sek"."""
    if not (currency := numbers.currency(name.upper())):
        raise BadInput(f"There is no currency called {name!r}.")
    return currency


def typed_limit(text: str) -> Money:
    """A limit as a person types it: "20", "£20" or "19,50 €"."""
    if len(amounts := numbers.amounts(text)) != 1:
        raise BadInput(f"{text!r} is not a price. Write it like 20 or £20.")
    return Money(amounts[0], numbers.currency(text))


def written(amount: float, currency: str) -> str:
    """Such as "£48", "€12.50" or "SEK 300"."""
    sign = f"{currency} " if currency.isalpha() else currency
    return f"{sign}{amount:,.2f}".removesuffix(".00")
