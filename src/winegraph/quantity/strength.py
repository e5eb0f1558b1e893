"""The alcohol that a label, a line or a cell states, in per cent."""

import re

from winegraph import knowledge
from winegraph.text import plain

MOST_ALCOHOL = 0.5
"""Of an alcohol-free wine."""
STRONGEST = 23
"""No wine has more alcohol than this, in per cent."""
_WEAKEST, _ALCOHOL_FREE = 5, (0, 0.05, MOST_ALCOHOL)
"""A weaker percentage is taken for alcohol only if the label says that it is, or if alcohol-free wines state it."""
_WHOLE = 100

_REACH = 20
_PERCENTAGE = re.compile(r"(?<![\d.,])(?P<amount>\d{1,3}(?:[.,]\d{1,2})?) ?(?:%|(?=abv\b|vol\b))")
_SAID_BEFORE = re.compile(r"\b(?:abv|alc|alk|vol)[a-zé]*\W{0,3}$")
_SAID_AFTER = re.compile(r"\W{0,2}(?:abv|alc|alk|vol|alcohol|alcool|volume|by vol\w*)\b")
_WORD_AFTER = re.compile(r" ?[^\W\d]")
_WORDS_BEFORE = re.compile(r"(?:[^\W\d]+[ .:=<]*){1,2}$")
_WORDS_AFTER = re.compile(r"(?: ?[^\W\d]+\b){1,2}(?![ :=]*\d)")
_STRENGTH = re.compile(r"(?i)[a-z.< ]{0,10}(?P<amount>\d{1,2}(?:[.,]\d+)?) ?[%°º]?[a-z./ ]{0,12}")
_WEAKEST_FRACTION = 0.05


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
        if (is_whole or amount < _WEAKEST) and any(words and _is_other_measure(words[0]) for words in beside):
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


def alcohol_in_cell(cell: str) -> float | None:
    """The per cent in a column of alcohol: "13,5", "13.5% vol", or 0.135 as a spreadsheet keeps a percentage."""
    found = _STRENGTH.fullmatch(cell)
    if not found:
        return None
    amount = float(found["amount"].replace(",", "."))
    if "%" not in cell and _WEAKEST_FRACTION < amount <= STRONGEST / 100:
        return round(amount * 100, 1)
    # A bare 0 is how exports say that they do not know, and a bare 0.05 may be 5% as well as 0.05%.
    is_unclear = "%" not in cell and (amount == 0 or MOST_ALCOHOL / 100 < amount <= _WEAKEST_FRACTION)
    return amount if amount <= STRONGEST and not is_unclear else None


def _is_other_measure(words: str) -> bool:
    return any(
        f" {plain(each)} " in f" {plain(words)} " for each in knowledge.phrases("quantity_words", "other measure")
    )
