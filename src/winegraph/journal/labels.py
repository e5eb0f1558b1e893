"""Telling which lot a label means, and whether two labels may mean one wine."""

import re
from collections.abc import Sequence
from functools import lru_cache

from winegraph.errors import SeveralLots
from winegraph.lists.lots import Bottle
from winegraph.quantity import sizes
from winegraph.text import fold, plain, quoted
from winegraph.wine.words import label_words

_NUMBER = re.compile(r"\d+")
_STRENGTH = re.compile(r"[\d.,]+ ?%")
_NO_NAME = {"nv", "vol"}
_MOST_SHOWN = 12

Words = frozenset[str]


@lru_cache(maxsize=1 << 17)
def words_of(label: str) -> Words:
    """Its words and numbers in any order, without its size and its strength."""
    text = _STRENGTH.sub(" ", sizes.removed(fold(label)) if sizes.in_name(label) else label)
    return frozenset([*label_words(text), *_NUMBER.findall(text)]) - _NO_NAME


def are_similar(one: Bottle, other: Bottle) -> bool:
    """Whether one's label says nothing that is not true of the other, as a shorter label of the same wine would."""
    is_shorter = words_of(one.label) <= _true_of(other) or words_of(other.label) <= _true_of(one)
    return is_shorter and one.size == other.size and one.wine.vintage == other.wine.vintage


def lot_meant(label: str, lots: Sequence[Bottle], *, loosely: bool = True) -> Bottle | None:
    """The one lot that has all of a label's words, in its own label or else, `loosely`, in what is known of it."""
    if exact := [lot for lot in lots if plain(lot.called) == plain(label)]:
        return exact[0]
    said, size = words_of(label), sizes.in_name(label)
    sized = [lot for lot in lots if said and size in (None, lot.size)]
    by_label = [lot for lot in sized if said <= words_of(lot.label)]
    meant = by_label or [lot for lot in sized if loosely and said <= _true_of(lot) | words_of(lot.location)]
    if len(choices := dict.fromkeys(lot.called for lot in meant)) > 1:
        shown = "; ".join(map(repr, list(choices)[:_MOST_SHOWN])) + "; ..." * (len(choices) > _MOST_SHOWN)
        raise SeveralLots(f"{quoted(label)} could mean {len(choices):,} lots. Which? {shown}.", choices)
    return meant[0] if meant else None


def _true_of(lot: Bottle) -> Words:
    short_year = f"{lot.wine.vintage % 100:02}" if lot.wine.vintage else ""
    return words_of(lot.label) | words_of(f"{lot.wine.name} {lot.wine.kind} {short_year}")
