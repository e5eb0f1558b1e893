"""Telling wine from what is sold beside it: spirits, beer, glassware and the like."""

import re
from functools import cache

from winegraph import knowledge
from winegraph.text import any_of, plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import Claims, claims_in_remark, claims_named
from winegraph.wine.identity import UNSPECIFIC, Mentions
from winegraph.wine.stated import mentioned
from winegraph.wine.words import label_words, split_label, word_list

WINE = "wine"
ALCOHOL_FREE = "an alcohol-free drink"
"""A category that may hold wines among its soft drinks."""

_COCKTAIL = "a cocktail"
DRINKS = ("spirits", "vermouth", "beer or cider", "sake", _COCKTAIL, "a soft drink", ALCOHOL_FREE)
_RATED = re.compile(r"\bdecanter \d")
"""The magazine's score, and no glassware."""


@cache
def _kinds(*columns: str) -> dict[str, str]:
    rows = knowledge.table("not_wine")
    return {plain(name): row["kind"] for row in rows for column in columns for name in knowledge.items(row[column])}


@cache
def _pattern(*columns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_kinds(*columns))})\b")


@cache
def _brands() -> dict[str, str]:
    return {plain(row["name"]): row["kind"] for row in knowledge.table("other_drinks")}


@cache
def _brand_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_brands())})\b")


@cache
def _famous_producers() -> frozenset[str]:
    return frozenset(plain(row["producer"]) for row in knowledge.famous_rows())


@cache
def _cues() -> frozenset[str]:
    """The longest word of each name of other goods. Most labels have none, and need no closer look."""
    return frozenset(max(name.split(), key=len) for name in (*_kinds("sure", "doubtful"), *_brands()))


@cache
def _separators(marks: str, *meanings: str) -> re.Pattern[str]:
    return re.compile(rf"[{marks}]|\b(?:{any_of(set().union(*map(word_list, meanings)))})\b", re.IGNORECASE)


def _parts(text: str) -> list[str]:
    return [plain(part) for part in _separators("&,/+;", "and").split(text)]


def alternatives(heading: str) -> list[str]:
    """The parts of a heading such as "Sparkling & Rosé". A comma parts them only in a longer list."""
    parts = _separators("&/+", "and", "or").split(heading)
    parts = [each for part in parts for each in part.split(",")] if len(parts) > 1 else parts
    return [part for part in parts if part.strip()]


def _has_word(text: str, *meanings: str) -> bool:
    """Whether a plain text has a phrase with one of these meanings in knowledge/label_words.csv."""
    return any(f" {phrase} " in f" {text} " for meaning in meanings for phrase in word_list(meaning))


def _is_wine_all_the_same(text: str) -> bool:
    return _has_word(text, "wine all the same") or bool(_RATED.search(text))


def _is_in_a_name(found: re.Match[str]) -> bool:
    """Whether the next word makes it part of an estate's name or of how a wine was aged: "Brandy Creek"."""
    return not word_list("after an estate's name").isdisjoint(found.string[found.end() :].split()[:1])


def by_category(text: str, atlas: Atlas) -> str:
    """What a type or a heading holds: WINE, a kind of other goods, or nothing if it does not tell.

    Of "Drinks > Spirits" the last level that tells decides, and "Port & Brandy" may hold either.
    """
    for level in reversed(text[:300].split(">")):
        kinds = [kind for part in _parts(level) if (kind := _of_part(part, atlas))]
        if WINE in kinds:
            return WINE if set(kinds) == {WINE} else ""
        if kinds:
            return kinds[0]
    return ""


def _of_part(text: str, atlas: Atlas) -> str:
    columns = "sure", "doubtful", "categories"
    found = _pattern(*columns).search(text)
    if found and not _is_wine_all_the_same(text) and not _is_in_a_name(found):
        kind = _kinds(*columns)[found[0]]
        if kind != ALCOHOL_FREE:
            return kind
        rest = text.replace(found[0], " ")
        if other := _pattern(*columns).search(rest):
            return _kinds(*columns)[other[0]]
        return WINE if _has_word(rest, "wine", "only of wine") else ALCOHOL_FREE
    return WINE if says_wine(text, atlas) or mentioned(text, atlas).words else ""


def unknown_words(text: str, atlas: Atlas) -> list[str]:
    """The words of a text that are no grape, place or style, such as a producer's."""
    return [word for word in label_words(text) if word not in atlas.words]


def names_grape_or_place(text: str, atlas: Atlas) -> bool:
    said = mentioned(text, atlas)
    return bool(said.grapes or said.places)


def _names_grape_or_style(text: str, atlas: Atlas) -> bool:
    """Whether a text names a grape, or a place that stands for a kind of wine."""
    said = mentioned(text, atlas)
    places = [atlas.places[key] for key in said.place_keys]
    return bool(said.grapes) or any(place["style"] or place["colour"] for place in places)


def names_grape_or_appellation(text: str, atlas: Atlas) -> bool:
    """Whether a text names a grape, or a place that stands for wine alone, as California does not."""
    said = mentioned(text, atlas)
    places = [atlas.places[key] for key in said.place_keys]
    return bool(said.grapes) or any(each["style"] or each["country"] in atlas.strict_countries for each in places)


def says_wine(heading: str, atlas: Atlas) -> bool:
    """Whether a heading speaks of wine by more than a colour or a style, which other drinks have too."""
    return _has_word(plain(heading), "wine", "heading of wine") or _names_grape_or_style(heading, atlas)


def names_wine(name: str, atlas: Atlas) -> bool:
    """Whether a name among alcohol-free drinks is a wine's. A colour or a place is not enough: "Red Bull", "Orange"."""
    text = plain(name)
    if any(_kinds("categories")[found] != ALCOHOL_FREE for found in _pattern("categories").findall(text)):
        return False
    if _pattern("sure", "doubtful").search(text):
        return False
    return _names_grape_or_style(name, atlas) or _has_word(text, "wine", "only of wine")


def promised(heading: str, atlas: Atlas) -> Claims:
    """What a heading or a type promises of every wine under it. "Low & no alcohol" promises nothing."""
    if not claims_named(heading):
        return frozenset()
    choices = _separators("&/+", "and", "or").split(heading)
    parts = [part for part in choices if part.strip() and not is_other_goods(part, atlas)]
    return frozenset.intersection(*(claims_in_remark(part.replace(",", " "), atlas) for part in parts or [""]))


def is_other_goods(text: str, atlas: Atlas) -> bool:
    """Whether a type or a heading is of goods that are no wine, with or without alcohol."""
    return by_category(text, atlas) not in ("", WINE, ALCOHOL_FREE)


def is_category(text: str) -> bool:
    """Whether a line is nothing but kinds of other goods, as "Whisky & Cognac" is."""
    return all(part in _kinds("sure", "doubtful", "categories") for part in _parts(text[:100]))


def by_name(name: str, atlas: Atlas, listed_as_wine: bool) -> str:
    """The kind of other goods that a name is of, or nothing.

    A doubtful word may be a maker's name, as in "Gin Gin Chardonnay", so it yields to a wine named after it.
    """
    text = plain(name)
    if _cues().isdisjoint(text.split()) or _is_wine_all_the_same(text):
        return ""
    for found in _pattern("sure", "doubtful").finditer(text):
        if _is_in_a_name(found):
            continue
        after = mentioned(text[found.end() :], atlas)
        if found[0] in _kinds("sure") or not (listed_as_wine or after.grapes or after.places):
            return _kinds("sure", "doubtful")[found[0]]
    kind = _by_brand(name, atlas)
    return "" if listed_as_wine and not (kind == _COCKTAIL and _is_fizz(mentioned(name, atlas), atlas)) else kind


def _by_brand(name: str, atlas: Atlas) -> str:
    """The kind of drink that knowledge/other_drinks.csv gives a name, unless anything else in it speaks of wine.

    There is a winery called almost anything. But a whisky may name a Port's cask, and a vodka an orange.
    A brand after a comma may be the importer, as in "Cordon Rouge, Pernod Ricard".
    """
    found = _brand_pattern().search(plain(name))
    if not found or _is_in_a_name(found) or found[0] not in plain(name.partition(",")[0]):
        return ""
    namesakes = (each for each in _famous_producers() if f" {found[0]} " in f" {each} " and each != found[0])
    if any(producer in found.string for producer in namesakes):
        return ""  # A Kir-Yianni is no kir.
    rest = split_label(found.string.replace(found[0], " "))
    said = mentioned(rest.text, atlas)
    if _brands()[found[0]] == _COCKTAIL and _is_fizz(said, atlas) and not found.start():
        return _COCKTAIL  # "Bellini, Prosecco and peach"
    has_grape = any(not atlas.grapes[grape]["fortified"] and grape not in UNSPECIFIC for grape in said.grapes)
    has_place = "Orange" not in said.words and any(not atlas.places[key]["style"] for key in said.place_keys)
    has_wine_word = rest.estate or _has_word(rest.text, "wine", "only of wine", "in a wine's name")
    return "" if has_grape or has_place or has_wine_word else _brands()[found[0]]


def _is_fizz(said: Mentions, atlas: Atlas) -> bool:
    return any(atlas.places[key]["sparkling"] for key in said.place_keys)
