"""The commands that pair."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import winegraph
from winegraph.answers import PairAnswer
from winegraph.cli.options import AsJson, MethodName, ModelFolder, Top
from winegraph.cli.terminal import show, show_json
from winegraph.cli.views import dish_heading, pairing_list

app = Typer()


@app.command()
def pair(
    dish: Annotated[list[str], Argument(metavar="DISH", help="A name, a menu line, a list, or `a + b`.")],
    top: Top = 5,
    method: MethodName = None,
    explain: Annotated[
        str | None, Option(metavar="WINE", help="Say why this wine suits the dish, or does not.")
    ] = None,
    rules: Annotated[Path | None, Option(metavar="FILE", help="Your own table of rules.")] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Save radar charts of the dish and its wines.")] = None,
    folder: ModelFolder = None,
    as_json: AsJson = False,
) -> None:
    """Wines for a dish, and why.

    \b
    Examples:
      winegraph pair "burrito + guacamole"
      winegraph pair oysters --explain Barolo
    """
    model = winegraph.load(folder)
    food = model.food(" ".join(dish))
    table = winegraph.load_rules(rules) if rules else None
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
