"""The commands that pair."""

from pathlib import Path

import click

from winegraph import Filter, Model, load_rules
from winegraph.answers import DishesAnswer, PairAnswer
from winegraph.cli import options
from winegraph.cli.terminal import show, show_json
from winegraph.cli.views import dish_heading, pairing_list, suggestion_list, wine_heading


@click.command()
@options.words("dish")
@options.top(5)
@options.method
@options.taste
@click.option("--explain", metavar="WINE", help="Say why this wine suits the dish, or does not.")
@options.file("--rules", "Your own table of rules.")
@options.file("--plot", "Save radar charts of the dish and its wines.")
@options.filters
@options.answering
def pair(
    model: Model,
    as_json: bool,
    dish: str,
    top: int,
    method: str | None,
    taste: dict[str, float],
    only: Filter,
    explain: str | None,
    rules: Path | None,
    plot: Path | None,
) -> None:
    """Wines for a dish, and why.

    \b
    Examples:
      winegraph pair "burrito + guacamole"
      winegraph pair oysters --explain Barolo
      winegraph pair lasagne --colour red --not Italy --max-price 25
      winegraph pair "pad thai" --taste piquant=0.9
    """
    food = model.food(dish, taste=taste)
    table = load_rules(rules) if rules else None
    if explain is None:
        pairings = model.pair(food, top, method, only=only, rules=table)
    else:
        pairings = [model.explain(food, explain, method, rules=table)]
    if plot:
        from winegraph import plots

        plots.save(plots.radar(food, [pairing.wine for pairing in pairings]), plot)
    if as_json:
        show_json(PairAnswer.of(food, pairings))
    else:
        show(dish_heading(food), *pairing_list(pairings))


@click.command()
@options.words("wine")
@options.top(10)
@click.option("--vegetarian", is_flag=True, help="Only dishes without meat or fish.")
@options.answering
def dishes(model: Model, as_json: bool, wine: str, top: int, vegetarian: bool) -> None:
    """Dishes for a wine, and why.

    \b
    Examples:
      winegraph dishes Barolo
      winegraph dishes "Cloudy Bay Sauvignon Blanc" --vegetarian
    """
    bottle = model.wine(wine)
    suggestions = model.dishes(bottle, top, vegetarian=vegetarian)
    if as_json:
        show_json(DishesAnswer.of(bottle, suggestions))
    else:
        show(wine_heading(bottle), *suggestion_list(suggestions))
