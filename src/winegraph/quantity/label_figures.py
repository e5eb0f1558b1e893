"""The figures on a label: its vintage and its alcohol, as against a bin number, a price or a grape's share."""

import re

from winegraph.wine.claims import MOST_ALCOHOL, has_word

STRONGEST = 23
"""No wine has more alcohol than this, in per cent."""
_WEAKEST, _ALCOHOL_FREE = 5, (0, 0.05, MOST_ALCOHOL)
"""A weaker percentage is taken for alcohol only if the label says that it is, or if alcohol-free wines state it."""
_WHOLE = 100

_OLDEST = 1900
_OLDEST_NAME = 1950
"""After "Cuvée", a year before this one is the cuvée's name."""
_YEAR = re.compile(
    r"(?=[12'’])"  # This alone is tried at most characters, which is quicker.
    r"(?<![\d$€£¥#])(?<!\d[.,])(?:(?:19|20)\d\d|(?<!\S)['’]\d\d)"
    r"(?![\d$€£¥%]|[.,]\d\d?\b| ?(?i:[mc]l|ft)\b)"  # No part of a price, a size or a height.
)
_SPAN = re.compile(r"\b(?:19|20)\d\d ?(?:[-–]|to) ?20\d\d\b")
_OTHER_NUMBER = re.compile(
    r"(?i)\b(?:bin|lot|no|nr|n[°º]|number|cask|solera|since|est|established|founded|depuis|desde|dal|seit"
    r"|bottled|disgorged|bought|drink|by|until|from)(?: in)?\W{0,3}$"
)
_CUVEE = re.compile(r"(?i)\bcuv[ée]e\W{0,3}$")
_NON_VINTAGE = re.compile(r"\bN\.?V\b|(?i:\bnon[- ]vintage\b)")
_REACH = 20
"""The characters before a figure that may say what it is."""

_PERCENTAGE = re.compile(r"(?<![\d.,])(?P<amount>\d{1,3}(?:[.,]\d{1,2})?) ?(?:%|(?=abv\b|vol\b))")
_SAID_BEFORE = re.compile(r"\b(?:abv|alc|alk|vol)[a-zé]*\W{0,3}$")
_SAID_AFTER = re.compile(r"\W{0,2}(?:abv|alc|alk|vol|alcohol|alcool|volume|by vol\w*)\b")
_WORD_AFTER = re.compile(r" ?[^\W\d]")
_WORDS_BEFORE = re.compile(r"(?:[^\W\d]+[ .:=<]*){1,2}$")
_WORDS_AFTER = re.compile(r"(?: ?[^\W\d]+\b){1,2}(?![ :=]*\d)")


def vintage_in(label: str, this_year: int) -> int | None:
    """The year of the harvest. Of two years it is the later, since the other is part of a name."""
    if not _YEAR.search(label) or _NON_VINTAGE.search(label):
        return None
    label, years = _SPAN.sub(" ", label), []
    for found in _YEAR.finditer(label):
        before = label[max(found.start() - _REACH, 0) : found.start()]
        year = int(found[0]) if found[0].isdigit() else this_year - (this_year - int(found[0][1:])) % 100
        is_name = year < _OLDEST_NAME and _CUVEE.search(before)
        if _OLDEST <= year <= this_year and not is_name and not _OTHER_NUMBER.search(before):
            years.append(year)
    return max(years, default=None)


def alcohol_in(label: str) -> float | None:
    """The per cent of alcohol that a label states: "13.5%" and "14,5 % vol", but not "15% Merlot" or "RS 0.5%"."""
    label, bare, shares = label.lower(), [], []
    if not ("%" in label or "abv" in label or "vol" in label):
        return None
    for found in _PERCENTAGE.finditer(label):
        amount = float(found["amount"].replace(",", "."))
        before = label[max(found.start() - _REACH, 0) : found.start()]
        if amount <= STRONGEST and (_SAID_BEFORE.search(before) or _SAID_AFTER.match(label, found.end())):
            return amount
        is_whole = found["amount"].isdigit()
        beside = [_WORDS_BEFORE.search(before), _WORDS_AFTER.match(label, found.end())]
        if (is_whole or amount < _WEAKEST) and any(words and has_word(words[0], "other measure") for words in beside):
            continue
        is_share = is_whole and amount and _WORD_AFTER.match(label, found.end())
        if (amount in _ALCOHOL_FREE or _WEAKEST <= amount <= STRONGEST) and not is_share:
            bare.append(amount)
        else:
            shares.append(amount)
    if not bare or sum(bare) + sum(shares) == _WHOLE:
        return None
    others = sum(bare[:-1]) + sum(shares)
    return bare[-1] if others in (0, _WHOLE) or not bare[-1].is_integer() else None
