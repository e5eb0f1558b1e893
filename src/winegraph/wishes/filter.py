"""Which wines may be offered, as a program or a command asks for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from winegraph.arguments import check_price, check_type, check_words
from winegraph.errors import BadInput, NotUnderstood
from winegraph.quantity.money import Money, currency_named, typed_limit
from winegraph.text import check_length, nearest_names, quoted
from winegraph.wishes.grammar import Side, merged, read_wish
from winegraph.wishes.terms import known_names
from winegraph.wishes.wish import PriceRange, Wish, one_currency

if TYPE_CHECKING:
    from winegraph.wine.atlas import Atlas

Limit = float | str | None
"""A sum of money: a number, or text as people type it, such as "£20"."""


@dataclass(frozen=True)
class Filter:
    """Each text of `keep` and `leave` is a word such as red, oaky or Italy, or a whole wish: "no oak, under £20".

    Words of one kind to keep are alternatives, and all kinds must hold: red, Italy, Spain.
    """

    keep: Sequence[str] = ()
    leave: Sequence[str] = ()
    min_price: Limit = None
    max_price: Limit = None
    by_the_glass: bool = False
    """Only wines that a list sells by the glass, at that price."""
    currency: str = ""
    """Leaves out what is priced in any other. A limit such as "£20" names one too."""

    def __post_init__(self) -> None:
        check_words("keep", self.keep)
        check_words("leave", self.leave)
        check_type("by_the_glass", self.by_the_glass, bool, "True or False")
        check_type("currency", self.currency, str, "text")
        low, high, _ = self._prices
        if low is not None and high is not None and low > high:
            raise BadInput("The lowest price is above the highest.")

    def wish(self, atlas: "Callable[[], Atlas]") -> Wish:
        """What it asks for. A text of which nothing is understood is refused."""
        wish = Wish(prices=self._prices, by_the_glass=self.by_the_glass)
        for text in self.keep:
            wish &= _understood(text, atlas, "keep")
        wish = replace(wish, keep=merged(wish.keep))
        for text in self.leave:
            wish &= _understood(text, atlas, "leave")
        return wish

    @cached_property
    def _prices(self) -> PriceRange:
        limits = [money_of("min_price", self.min_price), money_of("max_price", self.max_price)]
        chosen = currency_named(self.currency) if self.currency else ""
        low, high = (limit.amount if limit else None for limit in limits)
        return PriceRange(low, high, one_currency([chosen, *(limit.currency for limit in limits if limit)]))


def money_of(name: str, limit: Limit) -> Money | None:
    """The sum that the argument called `name` sets, if it sets one."""
    if limit is None:
        return None
    amount, currency = typed_limit(limit) if isinstance(limit, str) else (limit, "")
    check_price(name, amount)
    return Money(float(amount), currency)


def _understood(text: str, atlas: "Callable[[], Atlas]", side: Side) -> Wish:
    check_length(text, "A filter")
    wish = read_wish(text, atlas, side)
    if wish.unused and not wish:
        nearest = nearest_names(wish.unused[0], known_names(atlas()))
        raise NotUnderstood(f"{quoted(text)} is no colour, style, grape or place.", nearest)
    return wish
