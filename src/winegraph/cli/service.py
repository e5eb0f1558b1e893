"""The commands for a whole evening or a whole menu."""

import re
from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from winegraph import Cellar, Course, Filter, Model
from winegraph.cli import options
from winegraph.cli.terminal import respond

if TYPE_CHECKING:
    from winegraph.card import Card

Dishes = Sequence[str | Course]
Save = Callable[["Card"], None]

_MENU_FILE = re.compile(r"(?i)\.(csv|tsv|txt|md|xlsx|ods|html?|pdf|json|ya?ml|xml|jpe?g|png|webp|heic)$")


def _reading_menu(command: options.Command, *, required: bool = True) -> options.Command:
    """Adds a menu's file or typed dishes, and calls the command with them as `dishes`."""

    @wraps(command)
    def with_dishes(model: Model, dishes: tuple[str, ...], menu_columns: dict[str, str], **others: Any) -> Any:
        from winegraph.documents.source import are_files

        if (dishes and are_files(dishes)) or any(map(_MENU_FILE.search, dishes)):
            options.note_inputs(*map(Path, dishes))
            with options.showing_progress():
                courses = model.courses(dishes, menu_columns)
            return command(model, dishes=courses, **others)
        options.refuse("menu_columns", because="on typed dishes. It names the columns of a menu's file")
        return command(model, dishes=dishes, **others)

    argument = click.argument(
        "dishes", nargs=-1, required=required, metavar="FILE... | DISH..." if required else "[FILE... | DISH...]"
    )
    return argument(options.columns("--menu-columns")(with_dishes))


def _saving(command: options.Command) -> options.Command:
    """Adds --csv and --html, checks that they may be written, and calls the command with a function to `save` them."""

    @wraps(command)
    def with_save(model: Model, csv_file: Path | None, html_file: Path | None, force: bool, **others: Any) -> Any:
        from winegraph.card import as_csv, as_html

        if not (csv_file or html_file):
            options.refuse("force", because="without --csv or --html")
        outputs = options.outputs(force)
        outputs.check(*filter(None, (csv_file, html_file)))

        def save(answer: "Card") -> None:
            layouts = ((csv_file, as_csv, "utf-8-sig"), (html_file, as_html, "utf-8"))
            outputs.save({path: render(answer).encode(encoding) for path, render, encoding in layouts if path})

        return command(model, save=save, **others)

    table = options.file("--csv", "Also save a table.", "csv_file")
    page = options.file("--html", "Also save a card to print.", "html_file")
    return table(page(options.force(with_save)))


@click.command()
@options.top(3)
@options.occasion
@options.diet
@options.filters
@options.answering
@options.from_cellar
def tonight(
    model: Model, as_json: bool, top: int, occasion: str | None, only: Filter, cellar: Cellar | None, **diet: Any
) -> None:
    """What to open tonight, and something to cook with it.

    \b
    Examples:
      winegraph tonight --from cellar.csv
      winegraph tonight --from cellar.csv --only red --occasion special
    """
    from winegraph.answers.tonight import TonightAnswer
    from winegraph.cli.views.tonight import tonight_view

    found = model.tonight(options.needed(cellar), top, only=only, occasion=occasion, **diet)
    respond(TonightAnswer.of(found), tonight_view, as_json)


@click.command()
@options.top(3)
@options.method
@options.occasion
@click.option("--bottles", type=click.IntRange(1), metavar="N", help="Choose at most N wines for all the dishes.")
@click.option("--budget", metavar="PRICE", help="The most to spend on all of them, such as 150 or £150.")
@click.option("--guests", type=click.IntRange(1), metavar="N", help="Say how many bottles of each.")
@options.guest_limits
@options.filters
@options.market
@options.answering
@options.from_cellar
@_reading_menu
@_saving
def menu(
    model: Model,
    as_json: bool,
    dishes: Dishes,
    top: int,
    method: str | None,
    occasion: str | None,
    bottles: int | None,
    budget: str | None,
    guests: int | None,
    limits: tuple[str, ...],
    only: Filter,
    cellar: Cellar | None,
    save: Save,
) -> None:
    """Wines for a whole menu, or the best bottles for a dinner.

    With --by-the-glass, and --guests or --budget, it plans a flight.

    \b
    Examples:
      winegraph menu menu.csv --from wine-list.csv --html card.html
      winegraph menu oysters "roast lamb" "lemon tart" --bottles 2 --guests 6 --budget 150
      winegraph menu oysters "roast lamb" --guests 6 --guest "2: no red"
    """
    from winegraph.answers.menu import MenuAnswer
    from winegraph.cli.views.menu import menu_view

    if bottles or guests or budget is not None:
        options.refuse("top", because="on a dinner, where each dish gets one wine. --bottles limits the wines")
    plan = model.menu(
        dishes,
        top,
        method,
        bottles=bottles,
        budget=budget,
        guests=guests,
        cellar=cellar,
        only=only,
        limits=limits,
        occasion=occasion,
    )
    answer = MenuAnswer.of(plan)
    save(answer)
    respond(answer, menu_view, as_json)


@click.command()
@options.top(3)
@options.method
@options.occasion
@click.option("--bottles", type=click.IntRange(1), metavar="N", help="With 1, never offer a red and a white.")
@click.option("--budget", metavar="PRICE", help="The most to spend on the whole table, glasses included.")
@click.option("--guests", type=click.IntRange(1), metavar="N", help="How many there are, if more than the dishes.")
@options.guest_limits
@options.filters
@options.market
@options.answering
@options.from_cellar
@_reading_menu
def table(model: Model, as_json: bool, dishes: Dishes, **asked: Any) -> None:
    """One bottle to share, when each has ordered a different dish.

    \b
    Examples:
      winegraph table steak salmon "mushroom risotto" "roast chicken" --from photo.jpg
      winegraph table "2 x steak" "salmon, no red" --budget 60 --from wine-list.csv
    """
    from winegraph.answers.table import TableAnswer
    from winegraph.cli.views.table import table_view

    respond(TableAnswer.of(model.table(dishes, **asked)), table_view, as_json)


@click.command()
@options.method
@click.option("--budget", metavar="PRICE", help="The most to spend on all the guests together.")
@click.option("--guests", type=click.IntRange(1), metavar="N", help="How many take the flight. One, if not given.")
@options.filters
@options.market
@options.answering
@options.from_cellar
@_reading_menu
@_saving
def flight(
    model: Model,
    as_json: bool,
    dishes: Dishes,
    method: str | None,
    budget: str | None,
    guests: int | None,
    only: Filter,
    cellar: Cellar | None,
    save: Save,
) -> None:
    """One glass for each course of a tasting menu, no wine twice.

    \b
    Examples:
      winegraph flight oysters "roast lamb" "lemon tart" --from wine-list.csv --budget 60
    """
    from winegraph.answers.menu import MenuAnswer
    from winegraph.cli.views.menu import menu_view

    answer = MenuAnswer.of(
        model.flight(dishes, options.needed(cellar), budget=budget, guests=guests, only=only, method=method)
    )
    save(answer)
    respond(answer, menu_view, as_json)


@click.command()
@click.option("--house", multiple=True, metavar="NAME", help="Favour the wines whose label has these words.")
@options.filters
@options.answering
@options.from_cellar
@_reading_menu
@_saving
def card(
    model: Model, as_json: bool, dishes: Dishes, house: tuple[str, ...], only: Filter, cellar: Cellar | None, save: Save
) -> None:
    """A card for the staff: a glass, a modest bottle and a splurge for each dish.

    \b
    Examples:
      winegraph card menu.csv --from wine-list.csv --html staff.html
    """
    from winegraph.answers.staff_card import StaffCardAnswer
    from winegraph.cli.views.staff_card import staff_card_view

    answer = StaffCardAnswer.of(model.staff_card(dishes, options.needed(cellar), house=house, only=only))
    save(answer)
    respond(answer, staff_card_view, as_json)


@click.command()
@options.filters
@options.market
@options.answering
@options.from_cellar
@partial(_reading_menu, required=False)
@_saving
def gaps(model: Model, as_json: bool, dishes: Dishes, only: Filter, cellar: Cellar | None, save: Save) -> None:
    """What a wine list lacks for a menu, or what to buy for a cellar.

    \b
    Examples:
      winegraph gaps menu.csv --from wine-list.csv --html buyer.html
      winegraph gaps --from cellar.csv --market GB --csv shopping.csv
    """
    from winegraph.answers.gaps import GapsAnswer
    from winegraph.cli.views.gaps import gaps_view

    answer = GapsAnswer.of(model.gaps(dishes or None, options.needed(cellar), only=only))
    save(answer)
    respond(answer, gaps_view, as_json)
