"""Years: in a cell that holds them, and the vintage of a line or a label."""

import re

from winegraph.quantity import scanner
from winegraph.quantity.numbers import number
from winegraph.quantity.patterns import pattern

_OLDEST_NAME = 1950
"""After "Cuvée", a year before this one is the cuvée's name."""
_REACH = 20
"""The characters before a year that may say what it is."""
_UP_TO_LAST_YEAR = r"(?s).*(?:{year}|['’‘`´~]\d\d|\d\d['’])\S*(?:\s+\S+){0,2}"
"""With the two words after it, which may make it a price or a size. The rest of a label need not be scanned."""
_ONLY_YEAR_FIRST = r"({year}) [^\W\d]{3}\D*"
"""As a table's labels have it. That needs no scan."""


def years_in(cell: str) -> list[int]:
    """The years in a cell that is known to hold years, however far off. A spreadsheet may have written 2,003."""
    if (value := number(cell)) and value.is_integer():
        cell = f"{value:.0f}"
    return list(map(int, re.findall(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)", cell)))


def year_in(words: str) -> str:
    """The first year that may be a vintage, or nothing."""
    return found[0] if (found := pattern(r"\b{year}(?=\b|er\b)").search(words)) else ""


def vintage_in(label: str, this_year: int) -> int | None:
    """The year of the harvest. Of two years it is the later, since the other is part of a name."""
    dated = label and pattern(_UP_TO_LAST_YEAR).match(label)
    if not dated or pattern(r"\b(?:(?-i:N\.?V)|non[- ]vintage)\b").search(label):
        return None
    if first := pattern(_ONLY_YEAR_FIRST).fullmatch(dated[0]):
        return int(first[1]) if int(first[1]) <= this_year else None
    label, years = pattern(r"\b{year} ?(?:[-–]|to) ?20\d\d\b").sub(" ", dated[0]), []
    for found in scanner.scan(label):
        if found.kind != scanner.VINTAGE:
            continue
        before = label[max(found.start - _REACH, 0) : found.start]
        if pattern(r"\b{not a vintage}(?: in)?\W{0,3}$").search(before):
            continue
        if len(found.text) == len("'19") and (digits := found.text.strip("'’‘`´~")).isdigit():
            years.append(this_year - (this_year - int(digits)) % 100)
        elif found.value >= _OLDEST_NAME or not pattern(r"\bcuv[ée]e\W{0,3}$").search(before):
            years += years_in(found.text)
    return max((year for year in years if year <= this_year), default=None)
