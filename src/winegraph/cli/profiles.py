"""The commands that describe one food or wine."""

from enum import StrEnum
from typing import Annotated

from rich.text import Text
from typer import Argument, Option, Typer

import winegraph
from winegraph import Food, Model, NotUnderstood, Wine
from winegraph.answers import FoodAnswer, WineAnswer
from winegraph.cli.options import AsJson, ModelFolder
from winegraph.cli.terminal import show, show_json
from winegraph.cli.views import dish_heading, taste_bars, wine_heading

app = Typer()


class Kind(StrEnum):
    FOOD = "food"
    WINE = "wine"


@app.command()
def profile(
    name: Annotated[list[str], Argument(metavar="NAME", help="A dish or a wine's label.")],
    kind: Annotated[Kind | None, Option(help="Which it is, if it could be either.")] = None,
    folder: ModelFolder = None,
    as_json: AsJson = False,
) -> None:
    """A food's or a wine's tastes and aromas.

    \b
    Examples:
      winegraph profile "pad thai"
      winegraph profile "2016 Vietti Barolo"
    """
    model, text = winegraph.load(folder), " ".join(name)
    thing = model.food(text) if kind == Kind.FOOD else model.wine(text) if kind else _either(model, text)
    if as_json:
        show_json(FoodAnswer.of(thing) if isinstance(thing, Food) else WineAnswer.of(thing))
        return
    show(dish_heading(thing) if isinstance(thing, Food) else wine_heading(thing), "", taste_bars(thing.taste), "")
    if thing.aromas:
        show(Text(f"Aromas: {', '.join(thing.aromas)}"))
    if isinstance(thing, Wine):
        show(Text(f"Match: {thing.match}, with {thing.reviews:,} reviews of this grape from this place", "dim"))


def _either(model: Model, text: str) -> Food | Wine:
    """Port is a wine before it is an ingredient, and red cabbage is no red wine."""
    try:
        food = model.food(text)
    except NotUnderstood as no_food:
        try:
            return model.wine(text)
        except NotUnderstood as no_wine:
            nearest = [*no_food.nearest[:3], *no_wine.nearest[:3]]
            raise NotUnderstood(f"I know no food or wine like {text[:60]!r}.", nearest) from None
    try:
        wine = model.wine(text)
    except NotUnderstood:
        return food
    doubtful = food.unknown or food.corrections or food.families.get("alcohol", 0) > 0.99
    return wine if doubtful and wine.confidence >= 0.3 else food
