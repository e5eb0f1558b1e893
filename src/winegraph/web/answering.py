"""From a question to the body of its answer. Any of these can run in a worker."""

import json
from typing import Any

from winegraph import card
from winegraph.answers import CellarAnswer, MenuAnswer, PairAnswer, fields_of
from winegraph.errors import BadInput
from winegraph.lists.lots import Cellar
from winegraph.model import Model
from winegraph.text import listed
from winegraph.web.questions import MenuQuestion, PairQuestion, Upload


def json_text(answer: object) -> str:
    """By the same code as `--json`."""
    return json.dumps(answer, default=fields_of)


def pair(model: Model, asked: PairQuestion, recipe: str | dict[str, Any] = "", upload: Upload | None = None) -> str:
    idle = [*asked.filters_given, "cellar"] if upload else asked.filters_given
    if asked.explain is not None and idle:
        raise BadInput(f"explain judges the one wine that it names, so it cannot be given with {listed(idle, 'or')}.")
    if recipe:
        food = model.recipe(recipe, taste=asked.tastes, without=asked.without)
    else:
        food = model.food(asked.dish, taste=asked.tastes, without=asked.without)
    if asked.explain is not None:
        return json_text(PairAnswer.explaining(food, model.explain(food, asked.explain, asked.method)))
    found = model.recommend(food, asked.top, asked.method, cellar=_read(model, upload), only=asked.filter)
    return json_text(PairAnswer.of(found))


def cellar(model: Model, upload: Upload) -> str:
    return json_text(CellarAnswer.of(model.cellar(upload.source, upload.columns)))


def menu(model: Model, asked: MenuQuestion) -> str:
    return json_text(_planned(model, asked))


def menu_table(model: Model, asked: MenuQuestion) -> bytes:
    return card.as_csv(_planned(model, asked)).encode("utf-8-sig", "replace")


def _read(model: Model, upload: Upload | None) -> Cellar | None:
    return model.cellar(upload.source, upload.columns) if upload else None


def _planned(model: Model, asked: MenuQuestion) -> MenuAnswer:
    given = asked.dishes
    plan = model.menu(
        model.courses(given.source, given.columns) if isinstance(given, Upload) else given,
        asked.top,
        asked.method,
        bottles=asked.bottles,
        budget=asked.budget,
        guests=asked.guests,
        cellar=_read(model, asked.cellar),
        only=asked.filter,
    )
    return MenuAnswer.of(plan)
