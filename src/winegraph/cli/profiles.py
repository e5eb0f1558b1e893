"""The commands that describe one food or wine."""

import click
from rich.text import Text

from winegraph import Food, Model, NotUnderstood, Wine
from winegraph.answers import FoodAnswer, WineAnswer
from winegraph.cli import options
from winegraph.cli.terminal import show, show_json
from winegraph.cli.views import dish_heading, taste_bars, wine_heading


@click.command()
@options.words("name")
@click.option("--kind", type=click.Choice(["food", "wine"]), help="Which it is, if it could be either.")
@options.answering
def profile(model: Model, as_json: bool, name: str, kind: str | None) -> None:
    """A food's or a wine's tastes and aromas.

    \b
    Examples:
      winegraph profile "pad thai"
      winegraph profile "2016 Vietti Barolo"
    """
    thing = model.food(name) if kind == "food" else model.wine(name) if kind else _either(model, name)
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
