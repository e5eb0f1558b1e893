"""The currency that a text names. Here it is an ISO code, or a sign such as "$" that several currencies share."""

import re
import unicodedata
from functools import cache, lru_cache

from price_parser import Price

from winegraph import knowledge
from winegraph.text import any_of

_ROWS = {row["code"]: row for row in knowledge.table("currencies")}
_CODES = {name.lower(): code for code, row in _ROWS.items() for name in knowledge.names(row, "code")}
_LETTER = r"[^\W\d_]"
_WORDS = any_of(name for name in _CODES if name[0].isalpha() and name[-1].isalpha() and name.isascii())
_PREFIXED = any_of(name for name in _CODES if name[0].isalpha() and name[-1] in "$¥.")
_SUFFIXED = any_of(name for name in _CODES if name[0] == "$" and len(name) > 1)
_SIGNS = any_of(name for name in _CODES if name == "$" or not name.isascii())

SIGN = rf"(?i:(?<!{_LETTER})(?:{_PREFIXED})|(?:{_SUFFIXED})(?!{_LETTER})|{_SIGNS})"
"""A pattern for a currency's symbol, such as "€" or "NZ$"."""

_CURRENCY = re.compile(rf"{SIGN}|(?<!{_LETTER})(?:(?i:{_WORDS})|[A-Z]{{3}})(?!{_LETTER})")


@cache
def _is_code(letters: str) -> bool:
    return Price.fromstring(letters).currency == letters


def named(name: str) -> str:
    """The currency that the whole text names, in any case, or nothing."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if code := _CODES.get(name.lower()):
        return code
    return name.upper() if re.fullmatch("[A-Za-z]{3}", name) and _is_code(name.upper()) else ""


@lru_cache(maxsize=4096)
def found_in(text: str) -> str:
    """The first currency in a price or a heading. That of "$25 NZD" is NZD."""
    return settled(*(named(found) for found in _CURRENCY.findall(text[:200])))


def removed(text: str) -> str:
    return _CURRENCY.sub(lambda found: " " if named(found[0]) else found[0], text)


def settled(*clues: str) -> str:
    """The first of these currencies. If it is only a shared sign, a later one that is written so makes it exact."""
    first, *others = [clue for clue in clues if clue] or [""]
    return next((code for code in others if first and code in _ROWS and _ROWS[code]["sign"] == first), first)


def spelt(currency: str) -> str:
    """As it is shown and compared: "€" for EUR, and "SEK" for SEK."""
    return _ROWS[currency]["written"] or currency if currency in _ROWS else currency
