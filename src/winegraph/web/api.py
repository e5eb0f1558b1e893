"""The HTTP API.

Quick answers are `async`, which spares them a thread. Those that read a file or plan a menu come from `Workers`.
"""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from winegraph import card
from winegraph.answers import FoodAnswer, WineAnswer, profile_of
from winegraph.answers.cellar import CellarAnswer
from winegraph.answers.dishes import DishesAnswer
from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.pair import PairAnswer
from winegraph.answers.similar import NodeAnswer
from winegraph.answers.staff_card import StaffCardAnswer
from winegraph.answers.tonight import TonightAnswer
from winegraph.errors import BadInput
from winegraph.model import Model, parts_of
from winegraph.model.reading import node_of, read_any
from winegraph.text import listed, quoted
from winegraph.web import answering
from winegraph.web.answering import Asked
from winegraph.web.completion import Completer
from winegraph.web.map import Map, MapAnswer, MapNodeAnswer
from winegraph.web.questions import (
    CardQuestion,
    FlightQuestion,
    GapsQuestion,
    Labels,
    MenuQuestion,
    OwnPairQuestion,
    PairQuestion,
    TonightQuestion,
    Top,
    Uploads,
)
from winegraph.web.workers import Workers

Kind = Literal["ingredient", "wine", "compound"]

_JSON, _CSV, _HTML = "application/json", "text/csv", "text/html"
_LAYOUTS: dict[str, tuple[Callable[[Any], str], str]] = {
    _JSON: (answering.json_text, "utf-8"),
    _CSV: (card.as_csv, "utf-8-sig"),
    _HTML: (card.as_html, "utf-8"),
}
"""For each media type, what writes an answer in it, and its encoding."""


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
    completer, flat_map, workers = Completer(model), Map(model), Workers(model)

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

    async def from_worker(
        request: Request, answer: Callable[[Model, Asked], object], asked: Asked, media_type: str = _JSON
    ) -> Response:
        write, encoding = _LAYOUTS[media_type]
        text = await workers.answer(request, partial(answering.body, answer, asked, write))
        return Response(text.encode(encoding, "replace"), media_type=media_type)

    @api.get("/pair", response_model=PairAnswer)
    async def pair(asked: Annotated[PairQuestion, Query()]) -> Response:
        """Wines for a dish, and why."""
        return as_json(answering.pair(model, asked))

    @api.post("/pair", response_model=PairAnswer)
    async def pair_own(request: Request, asked: OwnPairQuestion) -> Response:
        """The same for a recipe, or from a cellar."""
        if bool(asked.dish) == bool(asked.recipe):
            raise BadInput("Give a dish or a recipe, but not both.")
        if asked.recipe or asked.stock_given:
            return await from_worker(request, answering.pair, asked)
        return as_json(answering.pair(model, asked))

    @api.get("/dishes", response_model=DishesAnswer)
    def dishes(wine: str, top: Top = 10, vegetarian: bool = False) -> Response:
        """Dishes for a wine, and why."""
        bottle = model.wine(wine)
        return as_json(DishesAnswer.of(bottle, model.dishes(bottle, top, vegetarian=vegetarian)))

    @api.get("/profile", response_model=FoodAnswer | WineAnswer)
    async def profile(name: str) -> Response:
        """A food's or a wine's tastes and aromas."""
        return as_json(profile_of(read_any(parts_of(model), name)))

    @api.post("/cellar", response_model=CellarAnswer)
    async def cellar(request: Request, given: Annotated[Uploads | Labels, Body()]) -> Response:
        """How each row of a cellar or wine list is read."""
        return await from_worker(request, answering.cellar, given)

    @api.post("/tonight", response_model=TonightAnswer)
    async def tonight(request: Request, asked: TonightQuestion) -> Response:
        """What to open tonight, and something to cook with it."""
        return await from_worker(request, answering.tonight, asked)

    @api.post("/menu", response_model=MenuAnswer)
    async def menu(request: Request, asked: MenuQuestion) -> Response:
        """Wines for a whole menu, the best bottles for a dinner, or a flight."""
        return await from_worker(request, answering.menu, asked)

    @api.post("/menu.csv", responses={200: {"content": {_CSV: {}}}})
    async def menu_table(request: Request, asked: MenuQuestion) -> Response:
        """The same as a table for a spreadsheet."""
        return await from_worker(request, answering.menu, asked, _CSV)

    @api.post("/menu.html", responses={200: {"content": {_HTML: {}}}})
    async def menu_page(request: Request, asked: MenuQuestion) -> Response:
        """The same as a card to print."""
        return await from_worker(request, answering.menu, asked, _HTML)

    @api.post("/flight", response_model=MenuAnswer)
    async def flight(request: Request, asked: FlightQuestion) -> Response:
        """One glass for each course of a tasting menu, no wine twice."""
        return await from_worker(request, answering.flight, asked)

    @api.post("/card", response_model=StaffCardAnswer)
    async def staff_card(request: Request, asked: CardQuestion) -> Response:
        """A card for the staff: a glass, a modest bottle and a splurge for each dish."""
        return await from_worker(request, answering.staff_card, asked)

    @api.post("/card.csv", responses={200: {"content": {_CSV: {}}}})
    async def staff_table(request: Request, asked: CardQuestion) -> Response:
        """The same as a table for a spreadsheet."""
        return await from_worker(request, answering.staff_card, asked, _CSV)

    @api.post("/card.html", responses={200: {"content": {_HTML: {}}}})
    async def staff_page(request: Request, asked: CardQuestion) -> Response:
        """The same as a card to print."""
        return await from_worker(request, answering.staff_card, asked, _HTML)

    @api.post("/gaps", response_model=GapsAnswer)
    async def gaps(request: Request, asked: GapsQuestion) -> Response:
        """What a wine list lacks for a menu, and what it has no use for."""
        return await from_worker(request, answering.gaps, asked)

    @api.get("/similar", response_model=NodeAnswer)
    async def similar(name: str, kind: Kind | None = None, other: str | None = None, top: Top = 8) -> Response:
        """A food's, wine's or compound's neighbours, perhaps of one `kind`, and what it shares with `other`."""
        row, other_row = node_of(parts_of(model), name), node_of(parts_of(model), other) if other else None
        return as_json(NodeAnswer.of(model.graph, row, top, kind, other_row, (name, other)))

    @api.get("/map", response_model=MapAnswer)
    def whole_map() -> Response:
        """Every node of the graph, with its place on a flat map."""
        return as_json(flat_map.whole)

    @api.get("/map/node", response_model=MapNodeAnswer)
    async def node(name: str, kind: Kind | None = None, top: Top = 8) -> Response:
        """The neighbours of the node that has just this name and kind."""
        return as_json(flat_map.node(name, kind, top))

    @api.get("/complete", response_model=list[str])
    async def complete(
        text: Annotated[str, Query(max_length=2000)], kind: Literal["dish", "wine"] = "dish"
    ) -> Response:
        """Ways to finish a dish or a wine's name."""
        return as_json(completer.dish(text) if kind == "dish" else completer.wine(text))

    @api.get("/model", response_model=ModelAnswer)
    async def about() -> Response:
        """What the model can do, and its data's credits and terms."""
        credits = dict.fromkeys(
            f"{each['credit']} ({each['terms']})" for each in parts_of(model).manifest["inputs"].values()
        )
        return as_json(
            ModelAnswer(parts_of(model).methods, len(model.wines), parts_of(model).manifest["terms"], list(credits))
        )

    return api
