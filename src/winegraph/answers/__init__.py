"""Answers as plain data: the JSON that the command line, the HTTP API and the MCP server all give.

Here are the parts that answers share. Each question has a module of its own, which is imported when it is asked.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

from winegraph.food import Food
from winegraph.lists.lots import Bottle, Corrected
from winegraph.pairing.explain import Pairing
from winegraph.pairing.reason import Reason
from winegraph.pairing.shown import character, methods
from winegraph.pairing.unpriced import Unpriced
from winegraph.quantity.money import written
from winegraph.quantity.sizes import GLASS, STANDARD
from winegraph.taste import Taste
from winegraph.wine import Wine
from winegraph.wine.claims import ALCOHOL_FREE
from winegraph.wine.wine import OF_BOTTLE


def fields_of(answer: Any) -> dict[str, Any]:
    """For `json.dumps(answer, default=fields_of)`."""
    return {name: getattr(answer, name) for name in answer.__dataclass_fields__}


class Copy:
    """An answer that takes most of its fields from the object that it tells of."""

    @classmethod
    def copy_of(cls, source: object, **own: Any) -> Self:
        """With the source's attribute for each field that is not given."""
        names = (each.name for each in fields(cls) if each.name not in own)  # type: ignore[arg-type]
        return cls(**{name: getattr(source, name) for name in names}, **own)


@dataclass(frozen=True)
class FoodAnswer(Copy):
    name: str
    taste: Taste
    ingredients: tuple[str, ...]
    methods: tuple[str, ...]
    character: tuple[str, ...]
    """The tastes that stand out, in words."""
    cuisine: str
    course: str
    aromas: tuple[str, ...]
    unknown: tuple[str, ...]
    unused: tuple[str, ...]
    corrections: dict[str, str]
    match: str
    doubts: tuple[str, ...]
    alternatives: tuple[str, ...]

    @classmethod
    def of(cls, food: Food) -> Self:
        return cls.copy_of(
            food,
            methods=methods(food),
            character=character(food),
            aromas=tuple(food.aromas),
            corrections=dict(food.corrections),
        )


@dataclass(frozen=True)
class WineAnswer(Copy):
    id: str
    name: str
    ask_for: str
    producers: tuple[str, ...]
    colour: str
    kind: str
    description: str
    sparkling: bool
    fortified: bool
    grape: str
    other_grapes: tuple[str, ...]
    country: str
    taste: Taste
    aromas: tuple[str, ...]
    alcohol: float
    alcohol_estimated: bool
    strength: str
    """In words: "13.5% alcohol" only if that is stated, or else "about 13% alcohol" or "alcohol-free"."""
    claims: tuple[str, ...]
    """What its label or its row promises, such as "organic"."""
    vintage: int | None
    window: tuple[int, int] | None
    """Always an estimate."""
    closes: tuple[int, int] | None
    """The spread of the window's last year."""
    vintage_quality: str
    """For its region: "excellent", "good", "average" or "poor", or empty if that is not known."""
    note: str
    """The three in sentences."""
    readiness: str
    """By `window` and `closes`."""
    decant: str
    serve: int
    standing: float
    """From 0 for the humblest wine to 1 for the grandest."""
    price_of: str
    """Whose price `price` is: its "kind"'s or the "bottle"'s own. If this is empty, show no price."""
    price: float
    currency: str
    price_range: tuple[float, float] | None
    price_year: int | None
    """Only in a market."""
    prices: str
    """The same in words, such as "about $25", "£6 to £9 in 2025" or "roughly $90 ($55 to $150)"; or empty."""
    price_note: str
    """For a label that was priced in a market, where that price comes from."""
    reviews: int
    confidence: float
    match: str
    corrections: dict[str, str]
    guesses: tuple[str, ...]

    @classmethod
    def of(cls, wine: Wine) -> Self:
        return cls.copy_of(
            wine,
            prices=_shop_prices(wine),
            strength=_strength(wine),
            corrections=dict(wine.corrections),
        )


def _shop_prices(wine: Wine) -> str:
    low, high = (written(price, wine.currency) for price in wine.price_range or (wine.price, wine.price))
    if not wine.price_of:
        return ""
    if low == high:
        prices = f"about {low}"
    elif wine.price_of == OF_BOTTLE:
        prices = f"roughly {written(wine.price, wine.currency)} ({low} to {high})"
    else:
        prices = f"{low} to {high}"
    return f"{prices} in {wine.price_year}" if wine.price_year else prices


def _strength(wine: Wine) -> str:
    if not wine.alcohol_estimated:
        return f"{wine.alcohol:g}% alcohol"
    return ALCOHOL_FREE if ALCOHOL_FREE in wine.claims else f"about {round(wine.alcohol * 2) / 2:g}% alcohol"


def profile_of(thing: Food | Wine) -> FoodAnswer | WineAnswer:
    return FoodAnswer.of(thing) if isinstance(thing, Food) else WineAnswer.of(thing)


@dataclass(frozen=True)
class BottleAnswer(Copy):
    row: int
    label: str
    quantity: int | None
    size: int
    price: float | None
    glass_price: float | None
    currency: str
    as_bottle: bool
    readiness: str
    window: tuple[int | None, int | None]
    window_estimated: bool
    note: str
    """Its wine's, without the estimated window if the file gives one."""
    location: str
    page: int | None
    reading: str
    """How sure it is that the label and the prices are those of one entry: sure, likely or doubtful."""
    prices: str
    """With the size if that is unusual, such as "£48, £9 a glass" or "£25 for 375 ml"."""
    corrected: Corrected | None
    called: str
    """A label that means just this lot, for the journal."""
    opened: str
    last_note: str

    @classmethod
    def of(cls, bottle: Bottle, **own: Any) -> Self:
        return cls.copy_of(bottle, prices=_prices(bottle), **own)


def _prices(bottle: Bottle) -> str:
    parts = []
    size = f"{bottle.size} ml" if bottle.as_bottle and bottle.size != STANDARD else ""
    if bottle.price and size:
        parts.append(f"{written(bottle.price, bottle.currency)} for {size}")
    elif bottle.price:
        parts.append(written(bottle.price, bottle.currency) + ("" if bottle.currency else " a bottle"))
    elif size:
        parts.append(size)
    if bottle.glass_price:
        poured = f" of {bottle.size} ml" if not bottle.as_bottle and bottle.size not in (GLASS, STANDARD) else ""
        parts.append(f"{written(bottle.glass_price, bottle.currency)} a glass{poured}")
    parts += [f"{written(price, bottle.currency)} for {size} ml" for size, price in bottle.larger_glasses]
    return with_doubt(", ".join(parts), bottle.reading)


def with_doubt(prices: str, reading: str) -> str:
    """So that no answer shows a doubtful price as a fact."""
    return f"{prices} (doubtful)" if prices and reading == "doubtful" else prices


@dataclass(frozen=True)
class PairingAnswer(Copy):
    wine: WineAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    grounds: tuple[Reason, ...]
    """The same reasons, each with its code and its side."""
    counts: tuple[Reason, ...]
    """How often recorded pairings put such a wine with the food."""
    placing: str
    aromas: tuple[str, ...]
    skipped: tuple[str, ...]
    bottle: BottleAnswer | None
    """The first of `lots`."""
    lots: list[BottleAnswer]

    @property
    def lot_prices(self) -> str:
        """Of every way in which it is sold, the smallest first."""
        by_size = sorted(self.lots, key=lambda lot: (lot.as_bottle, lot.size))
        return "; ".join(dict.fromkeys(lot.prices for lot in by_size if lot.prices))

    @classmethod
    def of(cls, pairing: Pairing) -> Self:
        wine, lots = WineAnswer.of(pairing.wine), [BottleAnswer.of(lot) for lot in pairing.lots]
        return cls.copy_of(pairing, wine=wine, score=round(pairing.score, 4), bottle=next(iter(lots), None), lots=lots)


@dataclass(frozen=True)
class UnpricedAnswer:
    """The wines that a limit left out for having no price."""

    count: int
    best: PairingAnswer

    @classmethod
    def of(cls, unpriced: Unpriced | None) -> Self | None:
        return cls(unpriced.count, PairingAnswer.of(unpriced.best)) if unpriced else None
