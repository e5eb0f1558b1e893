"""The commands that pair."""

from pathlib import Path

import click

from winegraph import Model, load_rules
from winegraph.answers import PairAnswer
from winegraph.cli import options
from winegraph.cli.terminal import show, show_json
from winegraph.cli.views import dish_heading, pairing_list


@click.command()
@options.words("dish")
@options.top(5)
@options.method
@click.option("--explain", metavar="WINE", help="Say why this wine suits the dish, or does not.")
@options.file("--rules", "Your own table of rules.")
@options.file("--plot", "Save radar charts of the dish and its wines.")
@options.answering
def pair(
    model: Model,
    as_json: bool,
    dish: str,
    top: int,
    method: str | None,
    explain: str | None,
    rules: Path | None,
    plot: Path | None,
) -> None:
    """Wines for a dish, and why.

    \b
    Examples:
      winegraph pair "burrito + guacamole"
      winegraph pair oysters --explain Barolo
    """
    food = model.food(dish)
    table = load_rules(rules) if rules else None
    if explain is None:
        pairings = model.pair(food, top, method, rules=table)
    else:
        pairings = [model.explain(food, explain, method, rules=table)]
    if plot:
        from winegraph import plots

        plots.save(plots.radar(food, [pairing.wine for pairing in pairings]), plot)
    if as_json:
        show_json(PairAnswer.of(food, pairings))
    else:
        show(dish_heading(food), *pairing_list(pairings))
