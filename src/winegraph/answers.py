"""Answers as plain data: the JSON that the command line, the HTTP API and the MCP server all give."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from winegraph.food import Food
from winegraph.graph import KINDS, Graph
from winegraph.pairing import Pairing, Suggestion
from winegraph.taste import Taste
from winegraph.wine import Wine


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
        return cls._of(food, methods=tuple(food.methods), aromas=tuple(food.aromas), corrections=dict(food.corrections))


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


@dataclass(frozen=True)
class PairingAnswer(_Copy):
    wine: WineAnswer
    score: float
    verdict: str
    reasons: tuple[str, ...]
    aromas: tuple[str, ...]
    skipped: tuple[str, ...]
    bottle: None

    @classmethod
    def of(cls, pairing: Pairing) -> Self:
        return cls._of(pairing, wine=WineAnswer.of(pairing.wine), score=round(pairing.score, 4), bottle=None)


@dataclass(frozen=True)
class PairAnswer:
    dish: FoodAnswer
    pairings: list[PairingAnswer]

    @classmethod
    def of(cls, food: Food, pairings: Sequence[Pairing]) -> Self:
        return cls(FoodAnswer.of(food), [PairingAnswer.of(pairing) for pairing in pairings])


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
