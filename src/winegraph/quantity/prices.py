"""What the prices in a cell or a line buy, and a price as a person types it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from winegraph.quantity import currencies, sizes
from winegraph.quantity.numbers import is_blank, number
from winegraph.quantity.patterns import pattern
from winegraph.quantity.scanner import CASE, NUMBER, PRICE, SIZE, VINTAGE, Quantity, scan
from winegraph.quantity.sizes import STANDARD
from winegraph.quantity.stock import STRUCK_TEXT
from winegraph.quantity.years import years_in

FEWEST_GLASSES, MOST_GLASSES = 2.5, 12
"""A bottle costs as much as so many glasses. Nearer prices may be a half's, a carafe's or a magnum's."""
DEAREST_GLASS = 0.6
"""A price that is more than this share of a bottle's is never taken for its glass."""
GAP = r"(?:[\W_]|\b{between figures})*"
"""A template for what may stand between the figures of one price, as in "£9 a glass / £36"."""

_FAR_LESS = 0.125  # A number that is under this share of the one beside it may be no price of the same wine.
_LONGEST = 120
_MOST_MEASURES = 8
_LOTS = (2, 3, 4, 6, 12, 24)
"""The numbers of bottles that a price may be "for"."""
_EACH = r"^\d\d? ?(?:{containers} )?(?:@|(?:[x×*]|{at each}) ?(?={currency}|[\d.,]+ ?{currency}))"
"""The count in "6 @ 12" or "6 x £12", where the price is each bottle's."""
_NO_PRICE = (
    r"^=|\d ?(?:/|per |al |au |pro |je ) ?{per volume}\b|{currency}(?:/| per ){per volume}\b|\d ?(?:off\b|[mp]$)"
)
"""A formula, a price by the litre, a discount, or a sum in millions or pence."""

# Glass, verre, copa or calice; small, medium and large; bottle.
_INITIALS = {"g": "glass", "v": "glass", "c": "glass", "s": "125ml", "m": "175ml", "l": "250ml", "b": "bottle"}
_SUM, _PARTING = r"(?:{currency sign} ?)?\d{1,4}(?:[.,]\d\d?)?(?: ?{currency sign})?", r"[ /|·•,–-]{1,4}"
_INITIALS_FIRST = rf"(?:[gvcsml][.:]? ?{_SUM}{_PARTING}){{1,3}}b[.:]? ?{_SUM}"
_INITIALS_LAST = rf"{_SUM} ?[gvc]\.?{_PARTING}{_SUM} ?b\.?"


class Offer(NamedTuple):
    """One price, and what it buys."""

    amount: float
    currency: str = ""
    """As the module `currencies` has it."""
    size: int | None = None
    """In millilitres, or None for the wine's own bottle."""
    bottles: int = 1
    """More than 1 for a case, or 0 for a case of no stated size."""

    @property
    def is_glass(self) -> bool:
        return self.size is not None and sizes.is_glass(self.size)


def are_glass_and_bottle(low: float, high: float) -> bool:
    """Whether two prices are as far apart as those of one wine's glass and bottle usually are."""
    return FEWEST_GLASSES * low < high < MOST_GLASSES * low


@lru_cache(maxsize=4096)
def offers(cell: str, mark: str = "") -> tuple[Offer, ...]:
    """The prices in a cell such as "£9 (175ml) / £36", or none if they are in doubt.

    `mark` is its column's decimal mark, if that is known.
    """
    if (bare := number(cell, mark)) is not None:
        return (Offer(bare),) if bare else ()
    if is_blank(cell) or re.match(r"[^\d\s]{0,3}[-−][^\d\s]{0,3}\d", cell):
        return ()
    cell = pattern(_EACH).sub("", with_sizes_spelt(STRUCK_TEXT.sub("", cell[:_LONGEST]))).strip()
    found = _scan_cell(cell, mark)
    kept = []
    for each in found:
        if each.text.isdigit() and each.value in _LOTS and _counts_bottles(each, cell):
            kept.append(each._replace(kind=CASE))
        elif not _is_vintage(each, found, cell):
            kept.append(each)
    if pattern(_NO_PRICE).search(cell) or any(_is_unexplained(one, other, cell) for one, other in pairwise(kept)):
        return ()
    return tuple(offers_among(kept, currencies.found_in(cell)))


def _counts_bottles(figure: Quantity, cell: str) -> bool:
    """Whether a number counts bottles, as in "£30 for 2" and "2 bottles for £30"."""
    is_first = not figure.start and pattern(r" (?:{containers} )?{for} ").match(cell, figure.end)
    return bool(is_first or pattern(r"\b{for} ?$").search(cell[: figure.start]))


def _is_unexplained(one: Quantity, other: Quantity, cell: str) -> bool:
    """Whether two neighbours are no list of prices. "£40 x 6" may be six at 40 or six for 40."""
    gap = cell[one.end : other.start].strip()
    if one.kind == PRICE and one.text.isdigit() and not gap and pattern("{containers}").fullmatch(other.text):
        return other.text.lower().endswith(("s", "en"))  # "3 bottles £45"
    if one.kind != PRICE or other.kind != PRICE:
        return False
    is_remark = one.has_currency and not other.has_currency and (gap == "(" or not pattern(GAP).fullmatch(gap))
    return is_remark or bool(re.search(r"(?i)\bx\b|[×*@=÷]", gap))


def offers_among(found: Sequence[Quantity], currency: str) -> list[Offer]:
    """Each price in this currency, with the size or the case that stands beside it."""
    amounts: list[Offer] = []
    measures: list[tuple[Quantity, int]] = []  # Each with the number of amounts before it.
    for each in found:
        is_foreign = currencies.settled(currencies.found_in(each.text), currency) not in ("", currency)
        if each.kind in (SIZE, CASE) and len(measures) < _MOST_MEASURES:
            measures.append((each, len(amounts)))
        elif each.kind == PRICE and each.value and not is_foreign:
            amounts.append(Offer(each.value, currency))
    sides = product((-1, 0), repeat=len(measures))  # A measure belongs to the amount before it, or to the next.
    readings = [reading for each in sides if (reading := _measured(amounts, measures, each))]
    return _as_glass_and_bottle(*min(readings, key=lambda reading: _inversions(reading[0]), default=(amounts, set())))


def alone(text: str) -> Offer | None:
    """The price that is the whole text, which may be 0. None if there is anything else in it."""
    if (bare := number(text.strip())) is not None:
        return Offer(bare)
    found = _scan_cell(text)
    if len(found) != 1 or found[0].kind != PRICE or not (found[0].value or re.fullmatch(r"\D*0(?:[.,]0+)?\D*", text)):
        return None
    rest = f"{text[: found[0].start]} {text[found[0].end :]}"
    return (
        None if currencies.removed(rest.upper()).strip() else Offer(found[0].value, currencies.found_in(text.upper()))
    )


def split_off(line: str) -> tuple[str, str]:
    """A line without the prices at its end, and those prices. The 4 of "Pizza 4 12" is none of them."""
    start = end = len(line)
    for each in reversed(scan(line)):
        if each.kind not in (PRICE, SIZE, CASE, VINTAGE) or not pattern(GAP).fullmatch(line, each.end, end):
            break
        is_set_off = each.is_money or each.end == len(line) or re.match(" ?[/|]", line[each.end :])
        if each.kind in (PRICE, VINTAGE) and is_set_off and each.start and not is_numbering(line[: each.start]):
            start = each.start
        end = each.start
    return line[:start], line[start:]


def is_numbering(before: str) -> bool:
    """Whether a number after this text is one of a series, as in "Bin 389"."""
    return bool(pattern(r"(?:\b{numbering}\.? ?|#|\d[-:])$").search(before[-20:]))


def with_sizes_spelt(text: str) -> str:
    """The text with words for the initials in "G 9 | B 34" or "8g/30b". A glass must come first, a bottle last."""
    if not (found := pattern(rf"(?<![\w.,])(?:{_INITIALS_FIRST}|{_INITIALS_LAST})\s*$").search(text)):
        return text
    spelt = pattern(r"([a-z])[.:]?").sub(lambda letter: f" {_INITIALS.get(letter[1].lower(), letter[1])} ", found[0])
    return text[: found.start()] + " ".join(spelt.split())


def _scan_cell(cell: str, mark: str = "") -> list[Quantity]:
    """Where a price is expected, "12 500" is one number, and any number that is not something else is a price."""
    cell = pattern("{number}").sub(lambda digits: re.sub(r"\s", "\u202f", digits[0]), cell)
    return [
        each._replace(kind=PRICE) if each.kind == NUMBER or (each.kind == VINTAGE and each.text.isdigit()) else each
        for each in scan(cell, mark)
    ]


def _is_vintage(one: Quantity, found: Sequence[Quantity], cell: str) -> bool:
    """A number like a year is a price in "450 / 1950", and none in "25 (2021)", "2021: 25" or "bought 2021"."""
    if not (one.text.isdigit() and years_in(one.text)):
        return False
    if not (others := [each.value for each in found if each.kind == PRICE and each is not one]):
        return one is found[0] and not pattern(GAP).fullmatch(currencies.removed(cell[: one.start]))
    return cell[one.start - 1 : one.end + 1] == f"({one.text})" or max(others) < _FAR_LESS * one.value


def _measured(
    amounts: list[Offer], measures: list[tuple[Quantity, int]], sides: Sequence[int]
) -> tuple[list[Offer], set[int]] | None:
    """The amounts with each measure given to one side, and which of them got one. None if that cannot be."""
    found, measured, in_figures = list(amounts), set(), set()
    for (measure, position), side in zip(measures, sides, strict=True):
        at, value = position + side, int(measure.value)
        if not 0 <= at < len(found):
            return None
        offer = found[at]
        if measure.kind == CASE:
            found[at] = offer._replace(bottles=max(value, offer.bottles) if offer.bottles > 1 else value)
        elif offer.size and offer.is_glass != sizes.is_glass(value):
            return None
        elif sizes.in_figures(measure):
            if at in in_figures:
                return None
            in_figures.add(at)
            found[at] = offer._replace(size=value or None)
        elif at not in in_figures and value != STANDARD:
            found[at] = offer._replace(size=value)
        measured.add(at)
    return found, measured


def _inversions(found: list[Offer]) -> int:
    """How many pairs of offers give more wine for less money."""

    def volume(offer: Offer) -> int:
        return (offer.size or STANDARD) * (offer.bottles or sizes.USUAL_CASE)

    return sum((volume(one) - volume(other)) * (one.amount - other.amount) < 0 for one, other in combinations(found, 2))


def _as_glass_and_bottle(found: list[Offer], measured: set[int]) -> list[Offer]:
    """Of a bottle's several prices, as in 9/36, the highest holds, and a far lower one is a glass's."""
    own = [offer for offer in found if offer.size in (None, STANDARD) and offer.bottles == 1]
    if len(own) < 2:
        return found
    low, high = min(own, key=lambda offer: offer.amount), max(own, key=lambda offer: offer.amount)
    others = [offer for offer in found if offer not in own]
    may_count_bottles = low.amount in sizes.USUAL_CASES and low.amount < _FAR_LESS * high.amount
    if may_count_bottles and own == [high, low] and not measured:
        return [high._replace(bottles=int(low.amount))]  # "£120/6"
    if low.amount <= DEAREST_GLASS * high.amount and found.index(low) not in measured:
        return [low._replace(size=sizes.GLASS), high, *others]
    return [high, *others]
