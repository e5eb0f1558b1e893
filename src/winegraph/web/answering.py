"""From a question to its answer. Any of these can run in a worker."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from winegraph.answers import fields_of
from winegraph.answers.cellar import CellarAnswer
from winegraph.answers.gaps import GapsAnswer
from winegraph.answers.menu import MenuAnswer
from winegraph.answers.pair import PairAnswer
from winegraph.answers.staff_card import StaffCardAnswer
from winegraph.answers.tonight import TonightAnswer
from winegraph.documents import Source
from winegraph.errors import BadInput
from winegraph.food import Course
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.schemas import as_labels
from winegraph.text import listed
from winegraph.web.questions import (
    CardQuestion,
    FlightQuestion,
    GapsQuestion,
    Labels,
    MenuQuestion,
    OwnPairQuestion,
    PairQuestion,
    Stocked,
    TonightQuestion,
    Upload,
    Uploads,
)

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


def json_text(answer: object) -> str:
    """By the same code as `--json`."""
    return json.dumps(answer, default=fields_of)


def body(answer: Callable[[Model, Asked], Answer], asked: Asked, write: Callable[[Answer], str], model: Model) -> str:
    """A worker's whole job, so that only text has to come back from it."""
    return write(answer(model, asked))


def pair(model: Model, asked: PairQuestion) -> PairAnswer:
    own = asked if isinstance(asked, OwnPairQuestion) else OwnPairQuestion.model_construct()
    idle = [*asked.filters_given, *own.stock_given]
    if asked.explain is not None and idle:
        raise BadInput(f"explain judges the one wine that it names, so it cannot be given with {listed(idle, 'or')}.")
    if own.recipe:
        food = model.recipe(own.recipe, taste=asked.tastes, without=asked.without)
    else:
        food = model.food(asked.dish, taste=asked.tastes, without=asked.without)
    if asked.explain is not None:
        return PairAnswer.explaining(food, model.explain(food, asked.explain, asked.method))
    stock = _stock(model, own)
    return PairAnswer.of(
        model.recommend(food, asked.top, asked.method, cellar=stock, only=asked.filter, occasion=own.occasion)
    )


def cellar(model: Model, given: Uploads | Labels) -> CellarAnswer:
    if isinstance(given, Labels):
        return CellarAnswer.of(model.cellar(as_labels(given.wines or [])))
    return CellarAnswer.of(_uploaded(model, given))


def tonight(model: Model, asked: TonightQuestion) -> TonightAnswer:
    found = model.tonight(_needed_stock(model, asked), asked.top, only=asked.filter, occasion=asked.occasion)
    return TonightAnswer.of(found)


def menu(model: Model, asked: MenuQuestion) -> MenuAnswer:
    plan = model.menu(
        _courses(model, asked.dishes),
        asked.top,
        asked.method,
        bottles=asked.bottles,
        budget=asked.budget,
        guests=asked.guests,
        cellar=_stock(model, asked),
        only=asked.filter,
        limits=asked.limits,
        occasion=asked.occasion,
    )
    return MenuAnswer.of(plan)


def flight(model: Model, asked: FlightQuestion) -> MenuAnswer:
    courses, stock = _courses(model, asked.dishes), _needed_stock(model, asked)
    plan = model.flight(
        courses, stock, budget=asked.budget, guests=asked.guests, only=asked.filter, method=asked.method
    )
    return MenuAnswer.of(plan)


def staff_card(model: Model, asked: CardQuestion) -> StaffCardAnswer:
    courses, stock = _courses(model, asked.dishes), _needed_stock(model, asked)
    return StaffCardAnswer.of(model.staff_card(courses, stock, house=asked.house, only=asked.filter))


def gaps(model: Model, asked: GapsQuestion) -> GapsAnswer:
    return GapsAnswer.of(model.gaps(_courses(model, asked.dishes), _needed_stock(model, asked), only=asked.filter))


def _courses(model: Model, given: list[str] | Uploads) -> Sequence[str | Course]:
    """Text is always a dish's name, and never a path."""
    members = [given] if isinstance(given, Upload) else given
    if uploads := [each for each in members if isinstance(each, Upload)]:
        return model.courses(*_opened(uploads))
    return [each for each in members if isinstance(each, str)]


def _opened(uploads: Uploads) -> tuple[list[Source], dict[str, str | list[str]]]:
    """The files, and the columns that any of them names."""
    given = [uploads] if isinstance(uploads, Upload) else uploads
    return [each.source for each in given], {role: column for each in given for role, column in each.columns.items()}


def _uploaded(model: Model, uploads: Uploads) -> Cellar:
    given = [uploads] if isinstance(uploads, Upload) else uploads
    corrections = {label: wine for each in given for label, wine in each.corrections.items()}
    return model.cellar(*_opened(uploads), corrections)


def _stock(model: Model, asked: Stocked) -> Cellar | None:
    if len(asked.stock_given) > 1:
        raise BadInput("Give a cellar or wines, but not both.")
    if asked.wines is not None:
        return model.cellar(as_labels(asked.wines))
    return _uploaded(model, asked.cellar) if asked.cellar else None


def _needed_stock(model: Model, asked: Stocked) -> Cellar:
    if (stock := _stock(model, asked)) is None:
        raise BadInput("This question needs a cellar, or wines.")
    return stock
