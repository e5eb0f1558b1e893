"""The HTTP API.

Quick answers are `async`, which spares them a thread. Those that read a file or plan a menu come from `Workers`.
"""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from winegraph.answers import (
    CellarAnswer,
    DishesAnswer,
    FoodAnswer,
    MenuAnswer,
    NodeAnswer,
    PairAnswer,
    WineAnswer,
    profile_of,
)
from winegraph.errors import BadInput
from winegraph.model import Model
from winegraph.text import listed, quoted
from winegraph.web import answering
from winegraph.web.completion import Completer
from winegraph.web.map import MapAnswer
from winegraph.web.questions import MenuQuestion, OwnPairQuestion, PairQuestion, Top, Upload
from winegraph.web.workers import Workers

Kind = Literal["ingredient", "wine", "compound"]

_JSON = "application/json"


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
    return Response(answering.json_text(answer), status, headers, _JSON)


async def _known_arguments(request: Request) -> None:
    """Refuse a query that would be ignored: a name that the route does not take, or a second value for one."""
    described = request.app.openapi()["paths"][request.scope["route"].path][request.method.lower()]
    takes = {each["name"]: each["schema"].get("type") for each in described.get("parameters", ())}
    for name in request.query_params:
        if name not in takes:
            choices = f"It takes {listed(list(takes))}." if takes else "It takes none in its address."
            raise BadInput(f"This request has no argument called {quoted(name)}. {choices}")
        if takes[name] != "array" and len(request.query_params.getlist(name)) > 1:
            raise BadInput(f"{name} is given more than once.")


def routes(model: Model) -> APIRouter:
    completer, workers = Completer(model), Workers(model)

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        with closing(workers):
            yield

    api = APIRouter(
        prefix="/api",
        responses={"4XX": {"model": Refusal, "description": "What is wrong with the input."}},
        dependencies=[Depends(_known_arguments)],
        lifespan=lifespan,
    )

    @api.get("/pair", response_model=PairAnswer)
    async def pair(asked: Annotated[PairQuestion, Query()]) -> Response:
        """Wines for a dish, and why."""
        return Response(answering.pair(model, asked), media_type=_JSON)

    @api.post("/pair", response_model=PairAnswer)
    async def pair_own(request: Request, asked: OwnPairQuestion) -> Response:
        """The same for a recipe, or from a cellar."""
        if bool(asked.dish) == bool(asked.recipe):
            raise BadInput("Give a dish or a recipe, but not both.")
        job = partial(answering.pair, asked=asked, recipe=asked.recipe, upload=asked.cellar)
        body = await workers.answer(request, job) if asked.recipe or asked.cellar else job(model)
        return Response(body, media_type=_JSON)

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
    async def cellar(request: Request, upload: Upload) -> Response:
        """How each row of a cellar or wine list is read."""
        return Response(await workers.answer(request, partial(answering.cellar, upload=upload)), media_type=_JSON)

    @api.post("/menu", response_model=MenuAnswer)
    async def menu(request: Request, asked: MenuQuestion) -> Response:
        """Wines for a whole menu, or the best bottles for a dinner."""
        return Response(await workers.answer(request, partial(answering.menu, asked=asked)), media_type=_JSON)

    @api.post("/menu.csv", responses={200: {"content": {"text/csv": {}}}})
    async def menu_table(request: Request, asked: MenuQuestion) -> Response:
        """The same as a table for a spreadsheet."""
        table = await workers.answer(request, partial(answering.menu_table, asked=asked))
        return Response(table, media_type="text/csv")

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
