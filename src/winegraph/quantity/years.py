"""Years: in a cell that holds them, and the vintage of a line or a label."""

import re

from winegraph.quantity.numbers import years as years_in

VINTAGE = r"(?:19\d\d|20[0-3]\d)"
"""A pattern for a year that may be a vintage."""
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


def year_in(words: str) -> str:
    """The first year that may be a vintage, or nothing."""
    return found[0] if (found := re.search(rf"\b{VINTAGE}(?=\b|er\b)", words)) else ""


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


__all__ = ["VINTAGE", "vintage_in", "year_in", "years_in"]
