"""Prices, sizes, counts and years, however they are spelt."""

import re
from collections.abc import Iterable

from winegraph.text import fold

_NUMBER = re.compile(r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE][+-]?\d{1,2}")
_ERROR = re.compile(r"#DIV/0!|Err:\d{3}")  # The spreadsheets' errors that have digits in them.
_CURRENCY = re.compile(r"R\$|[€£$¥]|\b[A-Z]{3}\b")
_SYMBOLS = {"EUR": "€", "GBP": "£", "USD": "$", "JPY": "¥", "BRL": "R$"}
_YEAR = re.compile(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)")
_VOLUME = re.compile(r"(\d+(?:[.,]\d+)?)\s*(ml|cl|dl|l|lt|litre|liter|oz)?\b")
_NONE = re.compile(r"no|non|nein|f|false|out|out of stock|sold out|agotado|epuise|esaurito|ausverkauft")
_MILLILITRES = {"ml": 1, "cl": 10, "dl": 100, "oz": 30}
_FORMATS = {
    150: r"glass|btg|copa|verre|calice|bicchiere|glas",
    375: r"half|demi|media|mezza|halbe",
    500: r"carafe|jarra|caraffa|karaffe",
    3000: r"double magnum|jeroboam",
    1500: r"magnum",
}


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that some cell of a column gives away, as 12,50 does and 1,250 does not."""
    marks = {found[1] for cell in cells if (found := re.search(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,]*\d)", cell))}
    return marks.pop() if len(marks) == 1 else ""


def amounts(cell: str, mark: str = "") -> list[float]:
    """Unless the column's `mark` says otherwise, one before exactly three digits separates thousands."""
    if _EXPONENT.fullmatch(cell):
        return [float(cell)]
    if _ERROR.fullmatch(cell):
        return []
    found = []
    for number in _NUMBER.findall(cell[:100]):
        *whole, last = re.split(r"[.,]", re.sub(r"[^\d.,]", "", number))
        final = number[-len(last) - 1] if whole else ""
        decimal = whole and (
            len(last) != 3 or final == mark or whole in ([""], ["0"]) or len(set(number) & {".", ","}) == 2
        )
        found.append(float("".join(whole) + "." * bool(decimal) + last))
    return found


def currency(text: str) -> str:
    return _SYMBOLS.get(found[0], found[0]) if (found := _CURRENCY.search(text)) else ""


def millilitres(cell: str) -> int | None:
    text = f"{float(cell):g}" if _EXPONENT.fullmatch(cell) else fold(cell[:100])
    if found := next((each for each in _VOLUME.finditer(text) if each[2] or each[0] == text), None):
        # Only millilitres come in thousands.
        number = amounts(found[1])[0] if found[2] in ("ml", None) else float(found[1].replace(",", "."))
        bare = 1000 if number < 10 else 10 if number in (37.5, 75) else 1
        return round(number * (_MILLILITRES.get(found[2], 1000) if found[2] else bare)) or None
    return next((size for size, names in _FORMATS.items() if re.search(rf"\b(?:{names})s?\b", text)), None)


def count(cell: str) -> int | None:
    """Of bottles. A yes is some, and a no is none."""
    if _NONE.fullmatch(fold(cell)):
        return 0
    numbers = amounts(cell)
    return None if not numbers else 0 if cell.startswith(("-", "−")) else round(numbers[0])


def years(cell: str) -> list[int]:
    """A spreadsheet may have written one as a number: 2,003."""
    if len(cell) <= 9 and not _YEAR.search(cell) and len(found := amounts(cell)) == 1:
        cell = f"{found[0]:g}" * found[0].is_integer()
    return [int(year) for year in _YEAR.findall(cell)]
