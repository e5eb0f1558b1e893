"""The alcohol that a label, a line or a cell states, in per cent."""

from functools import lru_cache

from winegraph.quantity.numbers import decimal
from winegraph.quantity.patterns import pattern
from winegraph.quantity.scanner import NUMBER, PRICE, STRENGTH, scan

MOST_ALCOHOL = 0.5
"""Of an alcohol-free wine."""
STRONGEST = 23
"""No wine has more alcohol than this."""
_WEAKEST, _ALCOHOL_FREE = 5, (0, 0.05, MOST_ALCOHOL)
"""A weaker percentage is taken for alcohol only if the label says that it is, or if alcohol-free wines state it."""
_WHOLE = 100
_REACH = 20
"""The characters before a percentage that may say what it is."""

_CELL = r"[a-z.< ]{0,10}\d[\d.,]{0,20} ?[%°º]?[a-z./ ]{0,12}"
_OTHER_MEASURE_BEFORE = r"\b{other measure}[ .:=<]*(?:[^\W\d]+[ .:=<]*)?$"
_OTHER_MEASURE_AFTER = r" ?(?:{other measure}|[^\W\d]+ {other measure})(?![ :=]*\d)"


def alcohol_in(label: str) -> float | None:
    """The alcohol in "13.5%" or "14,5 % vol". There is none in "15% Merlot", "RS 0.5%" or "serve at 16°"."""
    if not any(map(label.lower().__contains__, ("%", "°", "º", "abv", "vol"))):
        return None
    bare, shares = [], []
    for found in scan(label):
        if found.kind != STRENGTH:
            continue
        amount, before, after = found.value, label[max(found.start - _REACH, 0) : found.start], label[found.end :]
        is_said = pattern(r"\b{alcohol}\W{0,3}$").search(before) or pattern(r"\W{0,2}{alcohol}").match(after)
        if amount <= STRONGEST and (is_said or found.text.rstrip(".")[-3:].lower() in ("vol", "abv")):
            return amount
        is_whole = not {".", ","} & set(found.text)
        if "%" not in found.text and (amount < _WEAKEST or (is_whole and found.text != label)):
            continue
        is_other = pattern(_OTHER_MEASURE_BEFORE).search(before) or pattern(_OTHER_MEASURE_AFTER).match(after)
        if is_other and (is_whole or amount < _WEAKEST):
            continue
        is_share = is_whole and amount and pattern(r" ?[^\W\d]").match(after)
        if (amount in _ALCOHOL_FREE or _WEAKEST <= amount <= STRONGEST) and not is_share:
            bare.append(amount)
        else:
            shares.append(amount)
    if not bare or sum(bare) + sum(shares) == _WHOLE:
        return None
    others = sum(bare[:-1]) + sum(shares)
    return bare[-1] if others in (0, _WHOLE) or not bare[-1].is_integer() else None


@lru_cache(maxsize=4096)
def alcohol_in_cell(cell: str) -> float | None:
    """The alcohol in a cell of its own column: "13,5", "13.5% vol", or 0.135 as a spreadsheet keeps it."""
    found = scan(cell) if pattern(_CELL).fullmatch(cell) else ()
    if len(found) != 1 or found[0].kind not in (STRENGTH, PRICE, NUMBER):
        return None
    amount = decimal(found[0].text)
    if "%" not in cell and _WEAKEST / 100 < amount <= STRONGEST / 100:
        return round(amount * 100, 1)
    # A bare 0 is how exports say that they do not know, and a bare 0.05 may be 5% as well as 0.05%.
    is_unclear = "%" not in cell and (amount == 0 or MOST_ALCOHOL / 100 < amount <= _WEAKEST / 100)
    return amount if amount <= STRONGEST and not is_unclear else None
