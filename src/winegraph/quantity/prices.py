"""Reading a price: in a cell, at the end of a line, or as a person types it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from winegraph.quantity import currencies, sizes
from winegraph.quantity.numbers import NUMBER, is_blank, number, years
from winegraph.quantity.sizes import STANDARD
from winegraph.text import fold

_LONGEST = 120
_MOST_MEASURES = 8
_DEAREST_GLASS = 0.6  # as a share of its bottle's price
_CHEAPEST_GLASS = 0.125
_USUAL_CASES = (6, 12)

_NO_PRICE = re.compile(
    rf"(?i)\d[\d.,]* ?(?:%|pts\b|points\b)|\b(?:was|rrp|save|statt|antes|au lieu de)\b\D{{0,5}}(?:{NUMBER})"
    r"|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b"
)
_NEGATIVE = re.compile(r"[^\d\s]{0,3}[-−][^\d\s]{0,3}\d")
_TOKEN = re.compile(
    rf"(?P<case>{sizes.CASE}|\b(?:for|per|les|x) ?(?:3|6|12|24)\b(?![.,]\d))"
    rf"|(?P<size>{sizes.VOLUME}|{sizes.FORMAT})|(?P<amount>{NUMBER})"
)
_AMOUNT = rf"(?:(?:{currencies.SIGN}|\b[A-Z]{{3}}) ?)?\d[\d.,]{{0,9}}(?:-| ?{currencies.SIGN}| [A-Z]{{3}}| kr| euros?)?"
_AT_END = re.compile(rf"(?<=[\s,;|.–—-])(?<!\d[.,])(?<!No\.\s)(?<!Bin\s){_AMOUNT}(?: ?[/|] ?{_AMOUNT}){{0,2}}$")

_SIGNED = re.compile(rf"(?<=[\s.–—-]){currencies.SIGN}\d")
_WORD = re.compile(r"\b(?!(?:per|a|the|by|each)\b)[a-z]+")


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


class _Measure(NamedTuple):
    """A size or a case, and how many amounts stand before it in its cell."""

    text: str
    is_case: bool
    position: int


@lru_cache(maxsize=4096)
def offers(cell: str, mark: str = "") -> tuple[Offer, ...]:
    """The prices in a cell such as "£9 (175ml) / £36". `mark` is its column's decimal mark, if that is known."""
    if (bare := number(cell, mark)) is not None:
        return (Offer(bare),) if bare else ()
    if is_blank(cell) or _NEGATIVE.match(cell):
        return ()
    text = _NO_PRICE.sub(" ", _with_cents(cell[:_LONGEST]))
    amounts, measures = _parts(text, mark)
    sides = product((-1, 0), repeat=len(measures))  # A measure belongs to the amount before it, or to the next.
    readings = [reading for each in sides if (reading := _measured(amounts, measures, each))]
    if not readings:
        return tuple(_told_apart(amounts, set()))
    return tuple(_told_apart(*min(readings, key=lambda reading: _oddities(reading[0]))))


def alone(text: str) -> Offer | None:
    """The price that is the whole text, which may be 0. None if there is anything else in it."""
    text = _with_cents(text.upper())
    amount = number(re.sub(r"[.,]-$", "", currencies.removed(text).strip()))
    return None if amount is None else Offer(amount, currencies.found_in(text))


def split_off(line: str) -> tuple[str, str]:
    """A line without the price at its end, and that price."""
    signed = _SIGNED.search(line)
    if signed and not _WORD.search(_TOKEN.sub(" ", fold(currencies.removed(line[signed.start() :])))):
        bare = _AT_END.search(line)
        start = min(signed.start(), bare.start()) if bare else signed.start()
        return line[:start], line[start:]  # Sizes may follow an amount that has its sign: "£9 (175ml) / £36".
    found = _AT_END.search(line)
    if not found:
        return line, ""
    start, price = found.start(), found[0]
    if re.match("[A-Z]{3}", price) and not currencies.found_in(price[:4]):  # The DOC of "Soave DOC 28".
        start, price = start + 3, price[3:].strip()
    if re.search(" [A-Z]{3}$", price) and not currencies.named(price[-3:]):
        return line, ""
    return line[:start], price


def _with_cents(text: str) -> str:
    """The French write 12,50 € as 12€50."""
    return re.sub(r"(?<=\d)€(\d\d)\b", r",\1 €", text)


def _parts(text: str, mark: str) -> tuple[list[Offer], list[_Measure]]:
    """The amounts of a cell that are prices in its first currency, and the measures among them."""
    currency = currencies.found_in(text)
    pieces = re.split(r"(?<!\b1)(?=/)|(?=[|;(\n])", text)
    text = "".join(
        piece for piece in pieces if currencies.settled(currencies.found_in(piece), currency) in ("", currency)
    )
    text = sizes.unboxed(fold(currencies.removed(text)))
    tokens = list(_TOKEN.finditer(text))
    values = {token: number(token[0], mark) or 0 for token in tokens if token["amount"]}
    amounts: list[Offer] = []
    measures = []
    for token in tokens:
        if not token["amount"]:
            measures.append(_Measure(token[0], bool(token["case"]), len(amounts)))
        elif values[token] and not _is_vintage(token, [value for other, value in values.items() if other != token]):
            amounts.append(Offer(values[token], currency))
    return amounts, measures[:_MOST_MEASURES]


def _is_vintage(token: re.Match[str], others: list[float]) -> bool:
    """A number like a year is a price in "450 / 1950", and none in "25 (2021)" or "2021: 25"."""
    if not (token[0].isdigit() and years(token[0]) and others):
        return False
    bracketed = token.string[: token.start()].endswith("(") and token.string[token.end() :].startswith(")")
    return bracketed or max(others) < _CHEAPEST_GLASS * int(token[0])


def _measured(
    amounts: list[Offer], measures: list[_Measure], sides: Sequence[int]
) -> tuple[list[Offer], set[int]] | None:
    """The amounts with each measure given to one side, and which of them got one. None if that cannot be."""
    found, volumes = list(amounts), set()
    measured: set[int] = set()
    for measure, side in zip(measures, sides, strict=True):
        at = measure.position + side
        if not 0 <= at < len(found):
            return None
        offer, size = found[at], sizes.millilitres(measure.text)
        if measure.is_case:
            stated = re.search(r"\d+", measure.text)
            bottles = int(stated[0]) if stated else sizes.case_in(measure.text) or 0
            found[at] = offer._replace(bottles=max(bottles, offer.bottles) if offer.bottles > 1 else bottles)
        elif size and re.fullmatch(sizes.VOLUME, measure.text):
            if at in volumes or (offer.size and offer.is_glass != sizes.is_glass(size)):
                return None
            volumes.add(at)
            found[at] = offer._replace(size=size)
        elif offer.size and offer.is_glass != (size == sizes.GLASS):
            return None
        elif at not in volumes and size != STANDARD:
            found[at] = offer._replace(size=size)
        measured.add(at)
    return found, measured


def _oddities(found: list[Offer]) -> int:
    """How many times more wine costs less."""

    def volume(offer: Offer) -> int:
        return (offer.size or STANDARD) * (offer.bottles or sizes.USUAL_CASE)

    return sum((volume(one) - volume(other)) * (one.amount - other.amount) < 0 for one, other in combinations(found, 2))


def _told_apart(found: list[Offer], measured: set[int]) -> list[Offer]:
    """Of a bottle's several prices, as in 9/36, the highest holds, and a far lower one is a glass's."""
    own = [offer for offer in found if offer.size in (None, STANDARD) and offer.bottles == 1]
    if len(own) < 2:
        return found
    low, high = min(own, key=lambda offer: offer.amount), max(own, key=lambda offer: offer.amount)
    others = [offer for offer in found if offer not in own]
    if (
        not measured
        and own == [high, low]
        and low.amount in _USUAL_CASES
        and low.amount < _CHEAPEST_GLASS * high.amount
    ):
        return [high._replace(bottles=int(low.amount))]  # "£120/6"
    if low.amount <= _DEAREST_GLASS * high.amount and found.index(low) not in measured:
        return [low._replace(size=sizes.GLASS), high, *others]
    return [high, *others]
