"""Sums of money: their currencies, how people type a limit, and how a price is written."""

from typing import Any, NamedTuple

from winegraph.arguments import check_price
from winegraph.errors import BadInput
from winegraph.text import quoted


class Money(NamedTuple):
    amount: float
    currency: str = ""
    """Empty if none was named."""


def currency_named(name: str) -> str:
    """The one spelling of a currency: "€" for "EUR", "eur" or "euros"; "SEK" for "sek"."""
    from winegraph.quantity import currencies  # Imported late, since most questions name no money.

    if not (currency := currencies.named(name)):
        raise BadInput(f"There is no currency called {quoted(name)}.")
    return currencies.spelt(currency)


def currency_in(words: str) -> str:
    """The currency that some words of a sentence are, or nothing. A rare code needs its capitals: "2 top" has none."""
    from winegraph.quantity import currencies

    return "" if currencies.removed(words).strip() else currencies.spelt(currencies.found_in(words))


def typed_limit(text: str) -> Money:
    """A limit as a person types it: "20", "£20" or "19,50 €"."""
    from winegraph.quantity import currencies, prices

    if not (offer := prices.alone(text)):
        raise BadInput(f"{quoted(text)} is not a price. Write it like 20 or £20.")
    return Money(offer.amount, currencies.spelt(offer.currency))


def given_price(name: str, price: Any) -> Money:
    """The argument of this name: a number, text such as "£45", or None, which is 0."""
    amount, currency = typed_limit(price) if isinstance(price, str) else (0 if price is None else price, "")
    check_price(name, amount)
    return Money(float(amount), currency)


def coins(amount: float) -> int:
    """An amount in hundredths, which add up exactly."""
    return round(100 * amount)


def written(amount: float, currency: str) -> str:
    """Such as "£48", "€12.50" or "SEK 300"."""
    sign = f"{currency} " if currency.isalpha() else currency
    return f"{sign}{amount:,.2f}".removesuffix(".00")
