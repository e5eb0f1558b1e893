"""The currency that a text names. Here it is an ISO code, or a sign such as "$" that several currencies share."""

import unicodedata
from functools import cache, lru_cache

from winegraph import knowledge
from winegraph.quantity.patterns import EDGE, pattern, words

_CURRENCY = EDGE + r"(?:{currency name}|(?-i:{currency code}|{currency code or word}))"
_LONGEST = 200


@cache
def _rows() -> dict[str, knowledge.Row]:
    return {row["code"]: row for row in knowledge.table("currencies")}


@cache
def _codes() -> dict[str, str]:
    rare = {code.lower(): code for code in (*words("currency code"), *words("currency code or word"))}
    spellings = {code: [*knowledge.names(row, "code"), *knowledge.items(row["marks"])] for code, row in _rows().items()}
    return rare | {name.lower(): code for code, names in spellings.items() for name in names}


@lru_cache(maxsize=4096)
def named(name: str) -> str:
    """The currency that the whole text names, in any case, or nothing."""
    return _codes().get(" ".join(unicodedata.normalize("NFKC", name).lower().split()), "")


@lru_cache(maxsize=4096)
def found_in(text: str) -> str:
    """The first currency in a price or a heading. That of "$25 NZD" is NZD."""
    return settled(*map(named, pattern(_CURRENCY).findall(text[:_LONGEST])))


def removed(text: str) -> str:
    return pattern(_CURRENCY).sub(" ", text)


@lru_cache(maxsize=256)
def settled(*clues: str) -> str:
    """The first of these currencies. If it is only a shared sign, a later one that is written so makes it exact."""
    first, *others = [clue for clue in clues if clue] or [""]
    return next((code for code in others if code in _rows() and _rows()[code]["sign"] == first), first)


def spelt(currency: str) -> str:
    """A currency as it is shown and compared: "€" for EUR, and "SEK" for SEK."""
    return (currency in _rows() and _rows()[currency]["written"]) or currency
