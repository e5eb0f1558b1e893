"""The size of a bottle or a glass, in millilitres, and the number of bottles in a case."""

import re
from collections.abc import Iterable
from functools import lru_cache

from winegraph import knowledge
from winegraph.quantity.numbers import number
from winegraph.text import any_of, fold

STANDARD, GLASS = 750, 150
"""A bottle, and a glass of no stated size."""
LARGEST_GLASS = 270  # nine ounces
SMALLEST, LARGEST = 20, 30_000
USUAL_CASE = 12
FEWEST_GLASSES = 2.2
"""A bottle costs at least as much as so many glasses. A nearer price may be a half's or a carafe's."""

_QUARTER_BOTTLES = (187, 188)
_FORMATS = {name: int(row["millilitres"]) for row in knowledge.table("formats") for name in knowledge.names(row)}
_SMALLEST_BOX = 1500
_UNITS = {"ml": 1.0, "millilitres": 1.0, "cl": 10.0, "centilitres": 10.0, "dl": 100.0, "oz": 30.0} | dict.fromkeys(
    "l lt ltr litre litres liter liters litro litros litri".split(), 1000.0
)
_UNIT = rf"(?:{any_of(_UNITS)})\b"
_HALF = r"(?:half(?:[- ]a)?|1/2|demie?|medi[ao]|mezz[ao]|halbe[rs]?)[- ]"
_DOZEN = r"(?:dozen|doz|douzaines?|docenas?|dozzin[ae]|dutzend)\b"
_BOXES = r"(?:box(?:es)?|packs?|cartons?|cajas?|carton[ei]|kartons?)\b"
CASES = r"(?:cases?|cs|box(?:es)?|packs?|pk|owc|caisses?|cartons?|cajas?|cass[ae]|carton[ei]|kisten?|kartons?)\b"

# Patterns, for folded text.
VOLUME = rf"(?<![\d.,])(?:\d+(?:[.,]\d+)?|[.,]\d+) ?{_UNIT}"
FORMAT = rf"(?<![a-z])(?<!\d(?=\d))(?:{any_of(_FORMATS)})\b".replace(r"\ ", "[ -]")
CASE = (
    rf"(?<![a-z]){CASES}(?: price| cost)? ?(?:(?:of|de|da|di|a|mit|zu|x) ?\d{{1,2}}\b|\(\d{{1,2}}\)|/\d{{1,2}}\b)"
    rf"|(?<![\d.,])\d{{1,2}}(?:[- ]?(?:pack|pk)s?\b|er[- ]?{CASES}|[- ](?:bottle|btl)s? {CASES}| ?[x*] ?(?={VOLUME}))"
    rf"|(?<![a-z])(?:{_HALF})?(?:{CASES}|{_DOZEN})"
)

_VOLUME, _FORMAT, _CASE = re.compile(VOLUME), re.compile(FORMAT), re.compile(CASE)
_BAG = re.compile(r"\b(?:bag[- ]?in[- ]?(?:a[- ])?box(?:es)?|bibs?|cubis?|cubitainers?|tetra[- ]?pac?ks?)\b")
_BOX = re.compile(
    rf"({VOLUME}) (?:wine )?{_BOXES}(?! ?(?:of|de|da|di|a|mit|zu|x|\() ?\d)"
    rf"|\b{_BOXES}(?: of| de| da| di| a| mit| zu)? ?\(?({VOLUME})\)?"
)
_HINT_OF_BOX = re.compile("box|bib|cubi|tetra|pack|arton|caja")
"""Every match of `_BAG` or `_BOX` has one of these, which are far quicker to look for."""
_PART_OF_LITRE = re.compile(r"\b1/([248]) ?(?:l|lt|lit(?:re|er|ro))\b")
_CASE_IN_CENTILITRES = re.compile(r"\d{1,2} ?[x*] ?(?:37[.,]5|75|150|300)")
_IN_NAME = re.compile(
    r"(?<![\d.,])(?:\d[\d.,]* ?[mc]l|\d[.,]\d+ ?l)\b|\b(?:(?:double )?magnums?|half[- ]bottles?|demi[- ]bouteilles?"
    r"|(?:by the|por|au|al) (?:glass|copa|verre|calice))\b|(?<=\()(?:glass|half)(?=\))|(?<= - )glass$"
)


def is_glass(size: int) -> bool:
    """A quarter bottle holds no more than a large glass, but no glass is poured to its size."""
    return size <= LARGEST_GLASS and size not in _QUARTER_BOTTLES


def unboxed(text: str) -> str:
    """A folded text without the words for a box of wine, which is one container and no case: "3l box" is "3l"."""

    def volume_alone(found: re.Match[str]) -> str:
        volume = found[1] or found[2]
        return f" {volume} " if _of_volume(volume) >= _SMALLEST_BOX else found[0]

    return _BOX.sub(volume_alone, _BAG.sub(" ", text)) if _HINT_OF_BOX.search(text) else text


def is_box(text: str) -> bool:
    """Whether a size or a name is that of a box of wine."""
    folded = fold(text)
    return unboxed(folded) != folded


def _tidied(cell: str) -> str:
    """Folded and unboxed, and with the unit that the trade leaves out of "6x75"."""
    text = unboxed(fold(cell).replace("×", "x"))
    text = _PART_OF_LITRE.sub(lambda found: f"{1000 // int(found[1])} ml", text)
    return f"{text}cl" if _CASE_IN_CENTILITRES.fullmatch(text) else text


def _of_volume(volume: str) -> int:
    digits = volume.rstrip("abcdefghijklmnopqrstuvwxyz ")
    return _scaled(digits, _UNITS[volume.removeprefix(digits).strip()])


@lru_cache(maxsize=4096)
def millilitres(cell: str, unit: float | None = None) -> int | None:
    """The size that a cell gives, however absurd. `unit` is the millilitres that its column counts in, if known."""
    text = re.sub(r"^(\d) (?=\d00 ?ml)", r"\1", _tidied(cell[:100]))
    if found := _VOLUME.search(text):
        return _of_volume(found[0])
    if (bare := number(text, _mark(text))) is not None:
        if unit is None and bare < 10 and re.fullmatch(r"[1-9][.,][05]00", text) is None:
            unit = _UNITS["l"]
        return _scaled(text, unit or (_UNITS["cl"] if bare in (37.5, 75) else _UNITS["ml"]))
    named = [_FORMATS[name.replace("-", " ")] for name in _FORMAT.findall(_CASE.sub(" ", text))]
    return min(named, key=lambda size: size == STANDARD, default=None)


def _mark(digits: str) -> str:
    return "," if "," in digits else "."


def _scaled(digits: str, unit: float) -> int:
    """Only millilitres come in thousands: 1.500 l is a magnum, and so is 1.500 ml."""
    amount = number(digits, "" if unit == _UNITS["ml"] else _mark(digits)) or 0
    return int(amount * unit + 0.01)


def unit_of(heading: str, cells: Iterable[str]) -> float | None:
    """The millilitres that a column's bare numbers count in, if its heading or the numbers themselves tell."""
    if named := [word for word in re.findall("[a-z]+", fold(heading)) if word in _UNITS]:
        return _UNITS[named[0]]
    bare = {value for cell in set(cells) if (value := number(cell))}
    if not bare or min(bare) < 10 or bare & {375, STANDARD}:
        return None
    return _UNITS["cl"] if bare & {37.5, 75} or max(bare) <= 100 else None


def in_name(text: str) -> int | None:
    """A name may hold any number, and a Demi-Sec is no half bottle, so only a plain statement counts."""
    found = _VOLUME.search(fold(text)) if is_box(text) else _IN_NAME.search(text.lower())
    return millilitres(found[0]) if found else None


@lru_cache(maxsize=4096)
def case_in(text: str) -> int | None:
    """The bottles in the case that a text speaks of: 0 if it does not say how many, and None if it speaks of none."""
    cases = _CASE.findall(_tidied(text[:100]))
    for case in cases:
        if re.match(_HALF, case):
            return USUAL_CASE // 2
        if digits := re.search(r"\d+", case):
            return int(digits[0])
        if re.match(_DOZEN, case):
            return USUAL_CASE
    return 0 if cases else None


def removed(text: str) -> str:
    """A text in lower case, without its sizes and cases."""
    return _FORMAT.sub(" ", _VOLUME.sub(" ", _CASE.sub(" ", _tidied(text))))
