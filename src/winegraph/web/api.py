"""The HTTP API.

Quick answers are `async`, which spares them a thread. Those that read a file are not, so that they hold up no other.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from winegraph import card
from winegraph.answers import (
    CellarAnswer,
    DishesAnswer,
    FoodAnswer,
    MenuAnswer,
    NodeAnswer,
    PairAnswer,
    WineAnswer,
    fields_of,
    profile_of,
)
from winegraph.errors import BadInput
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.pairing.recommend import Recommendation
from winegraph.web.completion import Completer
from winegraph.web.map import MapAnswer
from winegraph.web.questions import MenuQuestion, OwnPairQuestion, PairQuestion, Top, Upload

Kind = Literal["ingredient", "wine", "compound"]


@dataclass(frozen=True)
class Refusal:
    message: str
    nearest: tuple[str, ...] = ()
    """Known names that look like the one that was not understood."""


@dataclass(frozen=True)
class ModelAnswer:
    methods: list[str]
    wines: int
    terms: str
    credits: list[str]


def as_json(answer: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """By the same code as `--json`."""
    return Response(json.dumps(answer, default=fields_of), status, headers, "application/json")


def routes(model: Model) -> APIRouter:
    api = APIRouter(
        prefix="/api", responses={"4XX": {"model": Refusal, "description": "What is wrong with the input."}}
    )
    completer = Completer(model)

    def read(upload: Upload | None) -> Cellar | None:
        return model.cellar(upload.source, upload.columns) if upload else None

    def paired(asked: PairQuestion, recipe: str = "", upload: Upload | None = None) -> Response:
        food = (model.recipe if recipe else model.food)(recipe or asked.dish, taste=asked.tastes, without=asked.without)
        if asked.explain is not None:
            return as_json(PairAnswer.of(Recommendation(food, (model.explain(food, asked.explain, asked.method),))))
        cellar = read(upload)
        found = model.recommend(food, asked.top, asked.method, cellar=cellar, only=asked.filter)
        return as_json(PairAnswer.of(found))

    def planned(asked: MenuQuestion) -> MenuAnswer:
        given, cellar = asked.dishes, read(asked.cellar)
        menu = model.menu(
            model.courses(given.source, given.columns) if isinstance(given, Upload) else given,
            asked.top,
            asked.method,
            bottles=asked.bottles,
            budget=asked.budget,
            guests=asked.guests,
            cellar=cellar,
            only=asked.filter,
        )
        return MenuAnswer.of(menu)

    @api.get("/pair", response_model=PairAnswer)
    async def pair(asked: Annotated[PairQuestion, Query()]) -> Response:
        """Wines for a dish, and why."""
        return paired(asked)

    @api.post("/pair", response_model=PairAnswer)
    def pair_own(asked: OwnPairQuestion) -> Response:
        """The same for a recipe, or from a cellar."""
        if bool(asked.dish) == bool(asked.recipe):
            raise BadInput("Give a dish or a recipe, but not both.")
        return paired(asked, asked.recipe, asked.cellar)

    @api.get("/dishes", response_model=DishesAnswer)
    def dishes(wine: str, top: Top = 10, vegetarian: bool = False) -> Response:
        """Dishes for a wine, and why."""
        bottle = model.wine(wine)
        return as_json(DishesAnswer.of(bottle, model.dishes(bottle, top, vegetarian=vegetarian)))

    @api.get("/profile", response_model=FoodAnswer | WineAnswer)
    async def profile(name: str) -> Response:
        """A food's or a wine's tastes and aromas."""
        return as_json(profile_of(model.profile(name)))

    @api.post("/cellar", response_model=CellarAnswer)
    def cellar(upload: Upload) -> Response:
        """How each row of a cellar or wine list is read."""
        return as_json(CellarAnswer.of(model.cellar(upload.source, upload.columns)))

    @api.post("/menu", response_model=MenuAnswer)
    def menu(asked: MenuQuestion) -> Response:
        """Wines for a whole menu, or the best bottles for a dinner."""
        return as_json(planned(asked))

    @api.post("/menu.csv", responses={200: {"content": {"text/csv": {}}}})
    def menu_table(asked: MenuQuestion) -> Response:
        """The same as a table for a spreadsheet."""
        return Response(card.as_csv(planned(asked)).encode("utf-8-sig", "replace"), media_type="text/csv")

    @api.get("/similar", response_model=NodeAnswer)
    async def similar(name: str, kind: Kind | None = None, other: str | None = None, top: Top = 8) -> Response:
        """A food's, wine's or compound's neighbours, perhaps of one `kind`, and what it shares with `other`."""
        return as_json(NodeAnswer.of(model.graph, model.node(name), top, kind, model.node(other) if other else None))

    @api.get("/map", response_model=MapAnswer)
    def whole_map() -> Response:
        """Every node of the graph, with its place on a flat map."""
        return as_json(drawn())

    @api.get("/map/node", response_model=NodeAnswer)
    async def node(name: str, kind: Kind | None = None, top: Top = 8) -> Response:
        """The neighbours of the node that has just this name and kind."""
        return as_json(NodeAnswer.of(model.graph, model.graph.row(name, kind), top))

    @api.get("/complete", response_model=list[str])
    async def complete(
        text: Annotated[str, Query(max_length=2000)], kind: Literal["dish", "wine"] = "dish"
    ) -> Response:
        """Ways to finish a dish or a wine's name."""
        return as_json(completer.dish(text) if kind == "dish" else completer.wine(text))

    @api.get("/model", response_model=ModelAnswer)
    async def about() -> Response:
        """What the model can do, and its data's credits and terms."""
        credits = dict.fromkeys(f"{each['credit']} ({each['terms']})" for each in model.manifest["inputs"].values())
        return as_json(ModelAnswer(model.methods, len(model.wines), model.manifest["terms"], list(credits)))

    drawn = cache(lambda: MapAnswer.of(model.graph))
    return api
