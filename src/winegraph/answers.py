"""Answers as plain data: the JSON that the command line, the HTTP API and the MCP server all give."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from winegraph.food import Food
from winegraph.graph import KINDS, Graph
from winegraph.lists.lots import Bottle, Cellar, Skipped
from winegraph.model import Model
from winegraph.pairing import Menu, Pairing, Served, Suggestion
from winegraph.taste import Taste
from winegraph.wine import Wine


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
    cuisine: str
    course: str
    aromas: tuple[str, ...]
    unknown: tuple[str, ...]
    corrections: dict[str, str]

    @classmethod
    def of(cls, food: Food) -> Self:
        return cls._of(
            food,
            methods=tuple(method for method, weight in food.methods.items() if weight > 0.7),
            aromas=tuple(food.aromas),
            corrections=dict(food.corrections),
        )


@dataclass(frozen=True)
class WineAnswer(_Copy):
    name: str
    colour: str
    kind: str
    sparkling: bool
    fortified: bool
    grape: str
    country: str
    taste: Taste
    aromas: tuple[str, ...]
    serve: int
    price: int
    reviews: int
    confidence: float
    match: str
    corrections: dict[str, str]

    @classmethod
    def of(cls, wine: Wine) -> Self:
        return cls._of(wine, corrections=dict(wine.corrections))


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

    @classmethod
    def of(cls, bottle: Bottle | None) -> Self | None:
        return cls._of(bottle) if bottle else None


@dataclass(frozen=True)
class PairingAnswer(_Copy):
    wine: WineAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    aromas: tuple[str, ...]
    skipped: tuple[str, ...]
    bottle: BottleAnswer | None

    @classmethod
    def of(cls, pairing: Pairing) -> Self:
        wine, bottle = WineAnswer.of(pairing.wine), BottleAnswer.of(pairing.bottle)
        return cls._of(pairing, wine=wine, score=round(pairing.score, 4), bottle=bottle)


@dataclass(frozen=True)
class PairAnswer:
    dish: FoodAnswer
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    """If no bottle of the cellar is good with the dish, a wine that would be."""
    notes: list[str]

    @classmethod
    def of(cls, model: Model, food: Food, pairings: Sequence[Pairing], cellar: Cellar | None = None) -> Self:
        notes, buy = [cellar.summary] if cellar else [], model.to_buy(food, pairings)
        if buy:
            notes.append(f"Nothing there suits this dish well; the first is the least bad. To buy: {buy.name}.")
        return cls(
            FoodAnswer.of(food),
            [PairingAnswer.of(each) for each in pairings],
            WineAnswer.of(buy) if buy else None,
            notes,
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

    @classmethod
    def of(cls, cellar: Cellar) -> Self:
        rows = [RowAnswer._of(bottle, wine=WineAnswer.of(bottle.wine)) for bottle in cellar.bottles]
        return cls(cellar.summary, cellar.scanned, rows, cellar.skipped)


@dataclass(frozen=True)
class CourseAnswer:
    dish: str
    section: str
    pairings: list[PairingAnswer]
    buy: WineAnswer | None
    note: str

    @classmethod
    def of(cls, served: Served) -> Self:
        course, buy = served.course, served.buy
        note = f"Badly served. {buy.name} would mend that." if buy else course.note
        return cls(
            course.name,
            course.section,
            [PairingAnswer.of(each) for each in served.pairings],
            WineAnswer.of(buy) if buy else None,
            note,
        )


@dataclass(frozen=True)
class PourAnswer(_Copy):
    wine: WineAnswer
    bottle: BottleAnswer | None
    count: int
    cost: float | None
    dishes: tuple[str, ...]


@dataclass(frozen=True)
class MenuAnswer:
    courses: list[CourseAnswer]
    bottles: list[PourAnswer]
    """For a dinner, in serving order."""
    cost: float | None
    notes: list[str]

    @classmethod
    def of(cls, menu: Menu, cellar: Cellar | None = None) -> Self:
        pours = [
            PourAnswer._of(each, wine=WineAnswer.of(each.wine), bottle=BottleAnswer.of(each.bottle))
            for each in menu.pours
        ]
        return cls(
            [CourseAnswer.of(each) for each in menu.courses], pours, menu.cost, [cellar.summary] if cellar else []
        )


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
