"""Answers as plain data: the JSON that the command line, the HTTP API and the MCP server all give."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from winegraph.food import Food
from winegraph.graph import KINDS, Graph
from winegraph.lists.lots import GLASS, STANDARD, Bottle, Cellar, Column, Skipped
from winegraph.lists.money import written
from winegraph.pairing.explain import Pairing
from winegraph.pairing.reason import Reason
from winegraph.pairing.recommend import Recommendation, lacking
from winegraph.pairing.shown import character, methods
from winegraph.pairing.unpriced import Unpriced
from winegraph.service.dishes import Suggestion
from winegraph.service.menu import Menu, Pour, Served
from winegraph.taste import Taste
from winegraph.text import counted, listed
from winegraph.wine import Wine
from winegraph.wine.wine import readiness


def fields_of(answer: Any) -> dict[str, Any]:
    """For `json.dumps(answer, default=fields_of)`."""
    return {name: getattr(answer, name) for name in answer.__dataclass_fields__}


class _Copy:
    @classmethod
    def _of(cls, source: object, **own: Any) -> Self:
        """With the source's attribute for each field that is not given."""
        names = (each.name for each in fields(cls) if each.name not in own)  # type: ignore[arg-type]
        return cls(**{name: getattr(source, name) for name in names}, **own)


@dataclass(frozen=True)
class FoodAnswer(_Copy):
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
        return cls._of(
            food,
            methods=methods(food),
            character=character(food),
            aromas=tuple(food.aromas),
            corrections=dict(food.corrections),
        )


@dataclass(frozen=True)
class WineAnswer(_Copy):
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
    country: str
    taste: Taste
    aromas: tuple[str, ...]
    alcohol: float
    alcohol_estimated: bool
    vintage: int | None
    window: tuple[int, int] | None
    """Always an estimate."""
    readiness: str
    """By `window`."""
    decant: str
    serve: int
    price: int
    reviews: int
    confidence: float
    match: str
    corrections: dict[str, str]
    guesses: tuple[str, ...]

    @classmethod
    def of(cls, wine: Wine) -> Self:
        return cls._of(
            wine, readiness=readiness(*wine.window) if wine.window else "", corrections=dict(wine.corrections)
        )


def profile_of(thing: Food | Wine) -> FoodAnswer | WineAnswer:
    return FoodAnswer.of(thing) if isinstance(thing, Food) else WineAnswer.of(thing)


@dataclass(frozen=True)
class BottleAnswer(_Copy):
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
    location: str
    page: int | None
    reading: str
    """How sure it is that the label and the prices are those of one entry: sure, likely or doubtful."""
    prices: str
    """With the size if that is unusual, such as "£48, £9 a glass" or "£25 for 375 ml"."""

    @classmethod
    def of(cls, bottle: Bottle, **own: Any) -> Self:
        return cls._of(bottle, prices=_prices(bottle), **own)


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
    return ", ".join(parts)


@dataclass(frozen=True)
class PairingAnswer(_Copy):
    wine: WineAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    grounds: tuple[Reason, ...]
    """The same reasons, each with its code and its side."""
    placing: str
    aromas: tuple[str, ...]
    skipped: tuple[str, ...]
    bottle: BottleAnswer | None
    """The first of `lots`."""
    lots: list[BottleAnswer]

    @classmethod
    def of(cls, pairing: Pairing) -> Self:
        wine, lots = WineAnswer.of(pairing.wine), [BottleAnswer.of(lot) for lot in pairing.lots]
        return cls._of(pairing, wine=wine, score=round(pairing.score, 4), bottle=next(iter(lots), None), lots=lots)


@dataclass(frozen=True)
class UnpricedAnswer:
    """The wines that a limit left out for having no price."""

    count: int
    best: PairingAnswer

    @classmethod
    def of(cls, unpriced: Unpriced | None) -> Self | None:
        return cls(unpriced.count, PairingAnswer.of(unpriced.best)) if unpriced else None


@dataclass(frozen=True)
class TermAnswer:
    name: str
    value: float


@dataclass(frozen=True)
class PairAnswer:
    dish: FoodAnswer
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    """If no bottle of the cellar is good with the dish, a wine that would be."""
    notes: list[str]
    unpriced: UnpricedAnswer | None
    terms: list[TermAnswer]
    """If the question was about one wine, the parts of its score, the largest first."""

    @classmethod
    def explaining(cls, food: Food, pairing: Pairing) -> Self:
        terms = sorted(pairing.terms, key=lambda term: -abs(term.value))
        itemised = [TermAnswer(term.name, round(term.value, 4)) for term in terms if round(term.value, 4)]
        return cls(FoodAnswer.of(food), [PairingAnswer.of(pairing)], None, [], None, itemised)

    @classmethod
    def of(cls, found: Recommendation) -> Self:
        return cls(
            FoodAnswer.of(found.food),
            [PairingAnswer.of(each) for each in found.pairings],
            WineAnswer.of(found.buy) if found.buy else None,
            list(found.notes),
            UnpricedAnswer.of(found.unpriced),
            [],
        )


@dataclass(frozen=True)
class RowAnswer(BottleAnswer):
    wine: WineAnswer


@dataclass(frozen=True)
class CellarAnswer:
    summary: str
    scanned: bool
    bottles: list[RowAnswer]
    skipped: tuple[Skipped, ...]
    columns: tuple[Column, ...]
    notes: tuple[str, ...]

    @classmethod
    def of(cls, cellar: Cellar) -> Self:
        rows = [RowAnswer.of(bottle, wine=WineAnswer.of(bottle.wine)) for bottle in cellar.bottles]
        return cls(cellar.summary, cellar.scanned, rows, cellar.skipped, cellar.columns, cellar.notes)


@dataclass(frozen=True)
class PourAnswer(_Copy):
    wine: WineAnswer
    bottle: BottleAnswer | None
    count: int
    cost: float | None
    currency: str
    dishes: tuple[str, ...]

    @classmethod
    def of(cls, pour: Pour) -> Self:
        return cls._of(
            pour, wine=WineAnswer.of(pour.wine), bottle=BottleAnswer.of(pour.bottle) if pour.bottle else None
        )


@dataclass(frozen=True)
class CourseAnswer:
    dish: str
    section: str
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    note: str
    bottles: list[PourAnswer]
    """At a dinner, those that are opened for it. It has none if its wine was opened for an earlier course."""
    page: int | None
    reading: str

    @classmethod
    def of(cls, served: Served) -> Self:
        course, buy = served.course, served.buy
        if buy:
            note = f"Badly served. {buy.ask_for} would mend that."
        elif lacking(served.pairings):
            note = "Badly served."
        elif course.food and not served.pairings:
            note = "No wine passes the rules."
        else:
            note = course.note
        if course.food and course.food.match == "rough":
            note = " ".join(filter(None, [*course.food.doubts[:1], note]))
        return cls(
            course.name,
            course.section,
            [PairingAnswer.of(each) for each in served.pairings],
            WineAnswer.of(buy) if buy else None,
            note,
            [PourAnswer.of(each) for each in served.pours],
            course.page,
            course.reading,
        )


@dataclass(frozen=True)
class MenuAnswer:
    courses: list[CourseAnswer]
    bottles: list[PourAnswer]
    """For a dinner, in serving order."""
    cost: float | None
    """None unless every bottle has a price, and all are in one currency."""
    total: str
    """What a dinner costs in words, such as "£120" or "€60 and ¥4,500, and 2 bottles with no price"."""
    proven: bool
    notes: list[str]
    unpriced: UnpricedAnswer | None

    @classmethod
    def of(cls, menu: Menu) -> Self:
        courses = [CourseAnswer.of(each) for each in menu.courses]
        pours = [pour for course in courses for pour in course.bottles]
        unpriced = UnpricedAnswer.of(menu.unpriced)
        return cls(courses, pours, menu.cost, _total(menu), menu.proven, list(menu.notes), unpriced)


def _total(menu: Menu) -> str:
    total = listed([written(amount, currency) for currency, amount in menu.totals.items()])
    if total and (unpriced := sum(pour.count for pour in menu.pours if pour.cost is None)):
        return f"{total}, and {counted(unpriced, 'bottle')} with no price"
    return f"about {total}" if any(pour.bottle is None for pour in menu.pours) else total


@dataclass(frozen=True)
class Near:
    name: str
    similarity: float


@dataclass(frozen=True)
class NodeAnswer:
    name: str
    kind: str
    nearest: dict[str, list[Near]]
    """By kind of node."""
    goes_with: list[str]
    """The ingredients that it is most strongly linked to."""
    other: str | None
    shared_compounds: list[str]

    @classmethod
    def of(cls, graph: Graph, row: int, top: int, kind: str | None = None, other: int | None = None) -> Self:
        return cls(
            name=graph.names[row],
            kind=graph.kind(row),
            nearest={
                each: [Near(*near) for near in graph.nearest(row, each, top)] for each in ([kind] if kind else KINDS)
            },
            goes_with=[graph.names[each] for each in graph.links(row, "ingredient")[:top]],
            other=None if other is None else graph.names[other],
            shared_compounds=[] if other is None else graph.shared_compounds(row, other),
        )


@dataclass(frozen=True)
class SuggestionAnswer(_Copy):
    dish: FoodAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    grounds: tuple[Reason, ...]
    placing: str


@dataclass(frozen=True)
class DishesAnswer:
    wine: WineAnswer
    dishes: list[SuggestionAnswer]

    @classmethod
    def of(cls, wine: Wine, suggestions: Sequence[Suggestion]) -> Self:
        dishes = [
            SuggestionAnswer._of(each, dish=FoodAnswer.of(each.dish), score=round(each.score, 4))
            for each in suggestions
        ]
        return cls(WineAnswer.of(wine), dishes)
