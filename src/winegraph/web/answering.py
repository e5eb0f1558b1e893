"""From a question to its answer. Any of these can run in a worker."""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from winegraph.answers import Copy, FoodAnswer, WineAnswer, fields_of, profile_of
from winegraph.answers.cellar import CellarAnswer
from winegraph.answers.dishes import DishesAnswer
from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.pair import PairAnswer
from winegraph.answers.similar import NodeAnswer
from winegraph.answers.staff_card import StaffCardAnswer
from winegraph.answers.table import TableAnswer
from winegraph.answers.tonight import TonightAnswer
from winegraph.documents.drawing import page_as_png
from winegraph.errors import BadInput
from winegraph.food import Course
from winegraph.model import Model, parts_of
from winegraph.model.reading import node_of
from winegraph.model.shops import shops_for
from winegraph.text import listed
from winegraph.web.cellars import files_of, needed_stock, stock_of
from winegraph.web.completion import Completer
from winegraph.web.map import Map, MapAnswer, MapNodeAnswer
from winegraph.web.questions import (
    CardQuestion,
    CompleteQuestion,
    DishesQuestion,
    File,
    FlightQuestion,
    GapsQuestion,
    MenuQuestion,
    NodeQuestion,
    OwnPairQuestion,
    PageQuestion,
    PairQuestion,
    ProfileQuestion,
    Question,
    SimilarQuestion,
    Stocked,
    TonightQuestion,
    Upload,
    Uploads,
)

T = TypeVar("T")

_completer, _map = lru_cache(maxsize=1)(Completer), lru_cache(maxsize=1)(Map)
"""Each keeps what it has worked out for its model."""


@dataclass(frozen=True)
class ModelAnswer:
    methods: list[str]
    wines: int
    terms: str
    credits: list[str]


@dataclass(frozen=True)
class MarketAnswer(Copy):
    code: str
    name: str
    currency: str
    year: int
    borrows: tuple[str, ...]
    """The countries whose shops stand in for its own, or fill them out."""


@dataclass(frozen=True)
class MarketsAnswer:
    markets: list[MarketAnswer]
    usual: str | None
    """The code of the one in the server's settings."""


@dataclass(frozen=True)
class LabelAnswer:
    text: str
    tells_colour: bool


@dataclass(frozen=True)
class RecipeAnswer:
    title: str
    text: str
    doubts: tuple[str, ...]


@dataclass(frozen=True)
class PageAnswer:
    data: str
    """A PNG, in Base64."""


def json_text(answer: object) -> str:
    """By the same code as `--json`."""
    return json.dumps(answer, default=fields_of)


def pair(model: Model, asked: PairQuestion) -> PairAnswer:
    """Wines for a dish, and why."""
    own = asked if isinstance(asked, OwnPairQuestion) else OwnPairQuestion.model_construct()
    idle = [*asked.filters_given, *own.stock_given]
    if asked.explain is not None and idle:
        raise BadInput(f"explain judges the one wine that it names, so it cannot be given with {listed(idle, 'or')}.")
    if own.recipe:
        recipe = own.recipe.source if isinstance(own.recipe, File) else own.recipe
        food = model.recipe(recipe, which=own.which, taste=asked.tastes, without=asked.without)
    else:
        food = model.food(asked.dish, taste=asked.tastes, without=asked.without)
    if asked.explain is not None:
        return PairAnswer.explaining(food, model.explain(food, asked.explain, asked.method, market=asked.market))
    stock = stock_of(model, own)
    found = model.recommend(
        food, asked.top, asked.method, cellar=stock, only=asked.filter, occasion=own.occasion, market=asked.market
    )
    return PairAnswer.of(found)


def pair_own(model: Model, asked: OwnPairQuestion) -> PairAnswer:
    """Wines for a dish or a recipe, perhaps from a cellar, and why."""
    if bool(asked.dish) == bool(asked.recipe):
        raise BadInput("Give a dish or a recipe, but not both.")
    if asked.dish and asked.which is not None:
        raise BadInput("which chooses among recipes, so it cannot be given with a dish.")
    return pair(model, asked)


def recipes(model: Model, asked: File) -> list[RecipeAnswer]:
    """The recipes in a file, a PDF or a photo, each as a text to check and to give to `pair`."""
    from winegraph.recipes import read_recipes

    return [RecipeAnswer(each.label, each.text, each.doubt.guesses) for each in read_recipes(asked.source)]


def dishes(model: Model, asked: DishesQuestion) -> DishesAnswer:
    """Dishes for a wine, and why."""
    wine = model.wine(asked.wine, market=asked.market)
    return DishesAnswer.of(wine, model.dishes(wine, asked.top, **asked.diet))


def profile(model: Model, asked: ProfileQuestion) -> FoodAnswer | WineAnswer:
    """A food's or a wine's tastes and aromas."""
    return profile_of(shops_for(parts_of(model), asked.market).read(asked.name))


def label(model: Model, asked: Upload) -> LabelAnswer:
    """What names the wine in a photo of one bottle, as a text for `dishes` or `profile`."""
    read = model.label(asked.source)
    return LabelAnswer(read.text, read.tells_colour)


def cellar(model: Model, asked: Uploads | Stocked) -> CellarAnswer:
    """How each row of a cellar or wine list is read, and what its journal leaves."""
    return CellarAnswer.of(needed_stock(model, asked if isinstance(asked, Stocked) else Stocked(cellar=asked)))


def page(model: Model, asked: PageQuestion) -> PageAnswer:
    """One page of a PDF or a photo as a picture, on which the `outlines` of its rows lie."""
    return PageAnswer(b64encode(page_as_png(asked.source, asked.page)).decode())


def tonight(model: Model, asked: TonightQuestion) -> TonightAnswer:
    """What to open tonight, and something to cook with it."""
    found = model.tonight(
        needed_stock(model, asked), asked.top, only=asked.filter, occasion=asked.occasion, **asked.diet
    )
    return TonightAnswer.of(found)


def menu(model: Model, asked: MenuQuestion) -> MenuAnswer:
    """Wines for a whole menu, the best bottles for a dinner, or a flight."""
    return MenuAnswer.of(_planned(model.menu, model, asked))


def table(model: Model, asked: MenuQuestion) -> TableAnswer:
    """The best bottles to share where each diner has one of the dishes, with a glass for whoever is left out."""
    return TableAnswer.of(_planned(model.table, model, asked))


def _planned(plan: Callable[..., T], model: Model, asked: MenuQuestion) -> T:
    return plan(
        _courses(model, asked.dishes),
        asked.top,
        asked.method,
        bottles=asked.bottles,
        budget=asked.budget,
        guests=asked.guests,
        cellar=stock_of(model, asked),
        only=asked.filter,
        limits=asked.limits,
        occasion=asked.occasion,
        market=asked.market,
    )


def flight(model: Model, asked: FlightQuestion) -> MenuAnswer:
    """One glass for each course of a tasting menu, no wine twice."""
    courses, stock = _courses(model, asked.dishes), needed_stock(model, asked)
    plan = model.flight(
        courses,
        stock,
        budget=asked.budget,
        guests=asked.guests,
        only=asked.filter,
        method=asked.method,
        market=asked.market,
    )
    return MenuAnswer.of(plan)


def staff_card(model: Model, asked: CardQuestion) -> StaffCardAnswer:
    """A card for the staff: a glass, a modest bottle and a splurge for each dish."""
    courses, stock = _courses(model, asked.dishes), needed_stock(model, asked)
    return StaffCardAnswer.of(model.staff_card(courses, stock, house=asked.house, only=asked.filter))


def gaps(model: Model, asked: GapsQuestion) -> GapsAnswer:
    """What a wine list lacks for a menu, and what it has no use for. With no dishes, what to buy for a cellar."""
    courses, stock = _courses(model, asked.dishes), needed_stock(model, asked)
    return GapsAnswer.of(model.gaps(courses or None, stock, only=asked.filter, market=asked.market))


def similar(model: Model, asked: SimilarQuestion) -> NodeAnswer:
    """A food's, wine's or compound's neighbours, perhaps of one `kind`, and what it shares with `other`."""
    parts = parts_of(model)
    row, other_row = node_of(parts, asked.name), node_of(parts, asked.other) if asked.other else None
    shops = shops_for(parts, asked.market)
    return NodeAnswer.of(model.graph, row, asked.top, asked.kind, other_row, (asked.name, asked.other), shops)


def whole_map(model: Model, asked: Question) -> MapAnswer:
    """Every node of the graph, with its place on a flat map."""
    return _map(model).whole


def node(model: Model, asked: NodeQuestion) -> MapNodeAnswer:
    """The neighbours of the node that has just this name and kind."""
    return _map(model).node(asked.name, asked.kind, asked.top)


def complete(model: Model, asked: CompleteQuestion) -> list[str]:
    """Ways to finish a dish or a wine's name."""
    return _completer(model).dish(asked.text) if asked.kind == "dish" else _completer(model).wine(asked.text)


def about(model: Model, asked: Question) -> ModelAnswer:
    """What the model can do, and its data's credits and terms."""
    parts = parts_of(model)
    credits = dict.fromkeys(f"{each['credit']} ({each['terms']})" for each in parts.manifest["inputs"].values())
    return ModelAnswer(parts.methods, len(model.wines), parts.manifest["terms"], list(credits))


def markets(model: Model, asked: Question) -> MarketsAnswer:
    """The countries that `market` may name. An older model has none."""
    parts = parts_of(model)
    known, usual = parts.markets.known if parts.markets else [], shops_for(parts, None).market
    return MarketsAnswer([MarketAnswer.copy_of(each) for each in known], usual.code if usual else None)


def _courses(model: Model, given: list[str] | Uploads) -> Sequence[str | Course]:
    """Text is always a dish's name, and never a path."""
    members = [given] if isinstance(given, Upload) else given
    if uploads := [each for each in members if isinstance(each, Upload)]:
        return model.courses(*files_of(uploads))
    return [each for each in members if isinstance(each, str)]
