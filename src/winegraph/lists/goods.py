"""Telling wine from what is sold beside it: spirits, beer, glassware and the like."""

import re
from functools import cache

from winegraph import knowledge
from winegraph.text import any_of, plain
from winegraph.wine.atlas import Atlas
from winegraph.wine.claims import Claims, claims_in_remark, claims_named
from winegraph.wine.stated import mentioned

WINE = "wine"
ALCOHOL_FREE = "an alcohol-free drink"
"""A category that may hold wines among its soft drinks."""

_WINE_WORD = re.compile(r"\b(?:wines?|vins?|vin[oi]|vinos|vinhos?|weine?|beverages?)\b")
_ONLY_OF_WINE = re.compile(r"\b(?:wines?|vins?|vin[oi]|vinos|weine?|brut|sekt|spumante|rose|rosado|rosato|tinto)\b")
_PARTS = re.compile(r"[&,/+;]|\b(?:and|et|y|e|und)\b", re.IGNORECASE)
_EITHER = re.compile(r"[&/+]|\b(?:and|or|et|ou|y|e|o|und|oder)\b", re.IGNORECASE)
_WINE_ALL_THE_SAME = re.compile(
    r"\b(?:vins? de liqueur|vinos? de licor|food friendly|food wine|decanter (?:\d|world|gold|silver|award))"
)
# After one of these, the word is part of an estate's name or tells how a wine was aged.
_ESTATE = re.compile(
    r" (?:creek|hills?|ridge|run|road|lane|river|valley|bay|point|flat|gully|rock|springs?|ranch|farm|estates?"
    r"|vineyards?|winery|wines|cellars?|family|block|clone|barrels?|barrel aged)\b"
)


@cache
def _kinds(*columns: str) -> dict[str, str]:
    rows = knowledge.table("not_wine")
    return {plain(name): row["kind"] for row in rows for column in columns for name in knowledge.items(row[column])}


@cache
def _pattern(*columns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_kinds(*columns))})\b")


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name.split()[0] for name in _kinds("sure", "doubtful"))


def by_category(text: str, atlas: Atlas) -> str:
    """What a type or a heading holds: WINE, a kind of other goods, or nothing if it does not tell.

    Of "Drinks > Spirits" the last level that tells decides, and "Port & Brandy" may hold either.
    """
    for level in reversed(text[:300].split(">")):
        kinds = [kind for part in _PARTS.split(level) if (kind := _of_part(plain(part), atlas))]
        if WINE in kinds:
            return WINE if set(kinds) == {WINE} else ""
        if kinds:
            return kinds[0]
    return ""


def _of_part(text: str, atlas: Atlas) -> str:
    columns = "sure", "doubtful", "categories"
    found = _pattern(*columns).search(text)
    if found and not _WINE_ALL_THE_SAME.search(text) and not _ESTATE.match(text, found.end()):
        kind = _kinds(*columns)[found[0]]
        if kind != ALCOHOL_FREE:
            return kind
        rest = text.replace(found[0], " ")
        if other := _pattern(*columns).search(rest):
            return _kinds(*columns)[other[0]]
        return WINE if _ONLY_OF_WINE.search(rest) else ALCOHOL_FREE
    is_wine = _WINE_WORD.search(text) or mentioned(text, atlas).words or _names_grape_or_style(text, atlas)
    return WINE if is_wine else ""


def _names_grape_or_style(text: str, atlas: Atlas) -> bool:
    """Whether a text names a grape, or a place that stands for a kind of wine."""
    said = mentioned(text, atlas)
    places = [atlas.places[key] for keys in said.places for key in keys]
    return bool(said.grapes) or any(place["style"] or place["colour"] for place in places)


def names_wine(name: str, atlas: Atlas) -> bool:
    """Whether a name among alcohol-free drinks is a wine's. A colour or a place is not enough: "Red Bull", "Orange"."""
    text = plain(name)
    if any(_kinds("categories")[found] != ALCOHOL_FREE for found in _pattern("categories").findall(text)):
        return False
    if _pattern("sure", "doubtful").search(text):
        return False
    return _names_grape_or_style(name, atlas) or bool(_ONLY_OF_WINE.search(text))


def promised(heading: str, atlas: Atlas) -> Claims:
    """What a heading or a type promises of every wine under it. "Low & no alcohol" promises nothing."""
    if not claims_named(heading):
        return frozenset()
    parts = [part for part in _EITHER.split(heading) if part.strip() and not _is_other_goods(part, atlas)]
    return frozenset.intersection(*(claims_in_remark(part.replace(",", " "), atlas) for part in parts or [""]))


def _is_other_goods(text: str, atlas: Atlas) -> bool:
    return by_category(text, atlas) not in ("", WINE, ALCOHOL_FREE)


def is_category(text: str) -> bool:
    """Whether a line is nothing but kinds of other goods, as "Whisky & Cognac" is."""
    parts = [plain(part) for part in _PARTS.split(text[:100])]
    return all(part in _kinds("sure", "doubtful", "categories") for part in parts)


def by_name(name: str, atlas: Atlas, listed_as_wine: bool) -> str:
    """The kind of other goods that a name is of, or nothing.

    A doubtful word may be a maker's name, as in "Gin Gin Chardonnay", so it yields to a wine named after it.
    """
    text = plain(name)
    if _first_words().isdisjoint(text.split()) or _WINE_ALL_THE_SAME.search(text):
        return ""
    for found in _pattern("sure", "doubtful").finditer(text):
        if _ESTATE.match(text, found.end()):
            continue
        after = mentioned(text[found.end() :], atlas)
        if found[0] in _kinds("sure") or not (listed_as_wine or after.grapes or after.places):
            return _kinds("sure", "doubtful")[found[0]]
    return ""
