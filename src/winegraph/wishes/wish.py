"""A wish, once it has been read: which wines meet it, and how to say it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from winegraph.errors import BadInput
from winegraph.quantity.money import written
from winegraph.text import listed, quoted
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE
from winegraph.wishes.terms import Term, Truth, all_of, common_terms, none_of, one_of

Kind = tuple[Term, ...]
"""Terms that all hold of one wine, as in "dry Italian white"."""
Choice = tuple[Kind, ...]
"""Kinds of which a wine must be one, as in "white or rosé"."""


class PriceRange(NamedTuple):
    low: float | None = None
    high: float | None = None
    currency: str = ""
    """Empty if none was named."""

    @property
    def is_limited(self) -> bool:
        return self.low is not None or self.high is not None

    def holds(self, price: float) -> bool:
        return (self.low is None or price >= self.low) and (self.high is None or price <= self.high)

    def within(self, other: "PriceRange") -> "PriceRange":
        """What both allow."""
        lows = [each.low for each in (self, other) if each.low is not None]
        highs = [each.high for each in (self, other) if each.high is not None]
        currency = one_currency([self.currency, other.currency])
        return PriceRange(max(lows, default=None), min(highs, default=None), currency)

    def __str__(self) -> str:
        bounds = {"at least": self.low or None, "up to": self.high}
        return ", ".join(f"{word} {written(at, self.currency)}" for word, at in bounds.items() if at is not None)


def one_currency(currencies: Iterable[str]) -> str:
    """The currency that the limits of one question share."""
    named = sorted(set(currencies) - {""})
    if len(named) > 1:
        raise BadInput(f"The limits are in {listed(named)}, which cannot be compared. Use one currency.")
    return named[0] if named else ""


@dataclass(frozen=True)
class Wish:
    """A wine meets it if it meets every choice of `keep`, and is of no kind in `leave`."""

    keep: tuple[Choice, ...] = ()
    leave: tuple[Kind, ...] = ()
    prices: PriceRange = PriceRange()  # noqa: RUF009
    by_the_glass: bool = False
    unused: tuple[str, ...] = ()
    """The words that it was read from and that could not be used."""

    def __bool__(self) -> bool:
        return bool(self.keep or self.leave or self.by_the_glass or self.prices != PriceRange())

    def __and__(self, other: Self) -> Self:
        """What meets both."""
        return type(self)(
            tuple(dict.fromkeys([*self.keep, *other.keep])),
            tuple(dict.fromkeys([*self.leave, *other.leave])),
            self.prices.within(other.prices),
            self.by_the_glass or other.by_the_glass,
            (*self.unused, *other.unused),
        )

    def __str__(self) -> str:
        """Such as "only white or rosé, no oaky, up to £20"."""
        kept = [f"only {listed([_spoken(kind) for kind in choice], 'or')}" for choice in self.keep]
        left = [f"no {_spoken(kind)}" for kind in self.leave]
        return ", ".join(filter(None, [*kept, *left, str(self.prices), "by the glass" * self.by_the_glass]))

    @property
    def not_used(self) -> list[str]:
        """A sentence on `unused`, if there are any."""
        return [f"Not used: {listed([quoted(words) for words in self.unused])}."] if self.unused else []

    def said_back(self, what: str) -> list[str]:
        """Sentences on how it was taken. `what` names it in one of them."""
        return [f"Took {what} as: {self}.", *self.not_used] if str(self) else self.not_used

    def met_by(self, wines: Sequence[Wine]) -> list[Truth]:
        """Whether each wine is of a kind that was asked for, whatever its price."""
        if not (self.keep or self.leave):
            return [True] * len(wines)
        truths = {key: self._is_met_by(wine) for key, wine in {id(wine): wine for wine in wines}.items()}
        return [truths[id(wine)] for wine in wines]

    @property
    def kept_terms(self) -> list[Term]:
        """All that it asks for. To rule out alcohol is to ask for alcohol-free wine."""
        terms = [term for choice in self.keep for kind in choice for term in kind]
        is_teetotal = any(term.facet == "contains" for kind in self.leave for term in kind)
        return [*terms, common_terms()["alcohol free"]] if is_teetotal else terms

    @property
    def claims(self) -> list[str]:
        """What it asks for that only a person's own file can tell, such as vegan."""
        return list(dict.fromkeys(term.name for term in self.kept_terms if term.is_claim))

    @property
    def without_claims(self) -> Self:
        kinds = ([tuple(term for term in kind if not term.is_claim) for kind in choice] for choice in self.keep)
        return replace(self, keep=tuple(tuple(choice) for choice in kinds if all(choice)))

    @property
    def welcomes_alcohol_free(self) -> bool:
        return any(term.name in (ALCOHOL_FREE, "low alcohol") for term in self.kept_terms)

    def _is_met_by(self, wine: Wine) -> Truth:
        def is_of(kind: Kind) -> Truth:
            return all_of(term.holds(wine) for term in kind)

        return all_of([*(one_of(map(is_of, choice)) for choice in self.keep), none_of(map(is_of, self.leave))])


def _spoken(kind: Kind) -> str:
    """Such as "light red from Italy"."""
    countries = [term for term in kind if term.facet == "origin" and term.describes and len(kind) > 1]
    return " from ".join(
        [" ".join(term.name for term in kind if term not in countries), *(each.name for each in countries)]
    )
