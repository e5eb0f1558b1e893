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
    is_alike = one.size == other.size and one.wine.vintage == other.wine.vintage
    return is_shorter and is_alike and not _are_from_elsewhere(one, other)


def _are_from_elsewhere(one: Bottle, other: Bottle) -> bool:
    """Whether both labels name their appellations, and these differ, as Chablis and Petit Chablis do."""
    places = [lot.wine.places[0] for lot in (one, other) if lot.wine.places and _names_its_place(lot)]
    return len(set(places)) > 1


def _names_its_place(lot: Bottle) -> bool:
    return words_of(lot.wine.places[0]) <= words_of(lot.label)


def lot_meant(label: str, lots: Sequence[Bottle]) -> Bottle | None:
    """The one lot that has all of a label's words: in its own label, or else in what is known of it."""
    said, size = words_of(label), sizes.in_name(label)
    sized = [lot for lot in lots if said and size in (None, lot.size)]
    loosely = (lot for lot in sized if said <= _true_of(lot) | words_of(lot.location))
    return _only(label, _with_words(label, sized) or list(loosely))


def lot_to_join(label: str, typed: Bottle | None, lots: Sequence[Bottle]) -> Bottle | None:
    """The lot that added bottles belong to, if any. `typed` is the label as it reads alone.

    A lot that only may be the same wine is asked about, or a newer export could count the bottles twice.
    """
    lots = [lot for lot in lots if not (typed and _are_from_elsewhere(typed, lot))]
    if lot := _only(label, _with_words(label, lots)):
        return lot
    if typed and (similar := list(dict.fromkeys(lot.called for lot in lots if are_similar(typed, lot)))):
        question = f"Is {quoted(label)} the same wine as {_shown(similar)}? Give that label, or else add it as new."
        raise SeveralLots(question, similar)
    return None


def _with_words(label: str, lots: Sequence[Bottle]) -> list[Bottle]:
    said, exact = words_of(label), [lot for lot in lots if plain(lot.called) == plain(label)]
    return exact or [lot for lot in lots if said and said <= words_of(lot.label)]


def _only(label: str, lots: Sequence[Bottle]) -> Bottle | None:
    if len(choices := list(dict.fromkeys(lot.called for lot in lots))) > 1:
        raise SeveralLots(f"{quoted(label)} could mean {len(choices):,} lots. Which? {_shown(choices)}.", choices)
    return lots[0] if lots else None


def _shown(choices: Sequence[str]) -> str:
    return " or ".join(map(repr, choices[:_MOST_SHOWN])) + " or another" * (len(choices) > _MOST_SHOWN)


def _true_of(lot: Bottle) -> Words:
    short_year = f"{lot.wine.vintage % 100:02}" if lot.wine.vintage else ""
    return words_of(lot.label) | words_of(f"{lot.wine.name} {lot.wine.kind} {short_year}")
