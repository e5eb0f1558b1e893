"""The commands for people's own files."""

import os.path
import re
from pathlib import Path

import click

from winegraph import BadInput, Cellar, Filter, Model
from winegraph.answers import CellarAnswer, MenuAnswer
from winegraph.cli import options
from winegraph.cli.terminal import respond
from winegraph.cli.views import cellar_view, menu_view


@click.command()
@click.argument("file", type=options.FILE, required=False)
@options.columns("--columns")
@options.answering
def cellar(model: Model, as_json: bool, file: Path | None, columns: dict[str, str]) -> None:
    """How each row of a cellar or wine list is read.

    \b
    Examples:
      winegraph cellar cellar.csv
      winegraph cellar list.xlsx --columns name=Wein,price=4
    """
    if not (file := file or model.preferences.cellar):
        raise BadInput("Name a file, or your usual cellar in the settings.")
    answer = CellarAnswer.of(model.cellar(file, columns))
    respond(answer, cellar_view, as_json)


@click.command()
@click.argument("dishes", nargs=-1, required=True, metavar="FILE | DISH...")
@options.top(3)
@options.method
@click.option("--bottles", type=click.IntRange(1), metavar="N", help="Choose at most N wines for all the dishes.")
@click.option("--budget", metavar="PRICE", help="The most to spend on all of them, such as 150 or £150.")
@click.option("--guests", type=click.IntRange(1), metavar="N", help="Say how many bottles of each.")
@options.file("--csv", "Also save a table.", "csv_file")
@options.file("--html", "Also save a card to print.", "html_file")
@options.force
@options.columns("--menu-columns")
@options.filters
@options.answering
@options.from_cellar
def menu(
    model: Model,
    as_json: bool,
    dishes: tuple[str, ...],
    top: int,
    method: str | None,
    bottles: int | None,
    budget: str | None,
    guests: int | None,
    csv_file: Path | None,
    html_file: Path | None,
    force: bool,
    menu_columns: dict[str, str],
    only: Filter,
    cellar: Cellar | None,
) -> None:
    """Wines for a whole menu, or the best bottles for a dinner.

    \b
    Examples:
      winegraph menu menu.csv --from wine-list.csv --html card.html
      winegraph menu oysters "roast lamb" "lemon tart" --bottles 2 --guests 6 --budget 150
    """
    is_file = len(dishes) == 1 and (os.path.isfile(dishes[0]) or re.search(r"\.(csv|tsv|txt|xlsx|html?)$", dishes[0]))  # noqa: PTH113
    if not is_file:
        options.refuse("menu_columns", because="on typed dishes. It names the columns of a menu's file")
    if bottles or guests or budget is not None:
        options.refuse("top", because="on a dinner, where each dish gets one wine. --bottles limits the wines")
    if not (csv_file or html_file):
        options.refuse("force", because="without --csv or --html")
    outputs = options.outputs(force, dishes[0] if is_file else None)
    outputs.check(*filter(None, (csv_file, html_file)))
    courses = model.courses(dishes[0], menu_columns) if is_file else dishes
    plan = model.menu(courses, top, method, bottles=bottles, budget=budget, guests=guests, cellar=cellar, only=only)
    answer = MenuAnswer.of(plan)
    from winegraph import card

    layouts = ((csv_file, card.as_csv, "utf-8-sig"), (html_file, card.as_html, "utf-8"))
    outputs.save({path: render(answer).encode(encoding) for path, render, encoding in layouts if path})
    respond(answer, menu_view, as_json)
