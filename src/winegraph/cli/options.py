"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

import winegraph

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path, file_okay=False)


def file(name: str, purpose: str, *aliases: str) -> Decorator:
    return click.option(name, *aliases, type=FILE, metavar="FILE", help=purpose)


def folder(name: str, purpose: str, *, required: bool = False) -> Decorator:
    return click.option(name, type=FOLDER, metavar="DIR", help=purpose, required=required)


def words(name: str, *, required: bool = True) -> Decorator:
    """An argument that needs no quotation marks."""
    return click.argument(name, nargs=-1, required=required, callback=lambda _context, _option, given: " ".join(given))


def top(default: int) -> Decorator:
    return click.option("--top", "-n", type=click.IntRange(1), default=default, metavar="N", help="How many to show.")


def answering(command: Command) -> Command:
    """Adds --model and --json, and calls the command with the model."""

    @wraps(command)
    def with_model(model: Path | None, **options: Any) -> Any:
        return command(winegraph.load(model), **options)

    as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    return folder("--model", "A model from `winegraph train`, in place of the bundled one.")(as_json(with_model))


def filters(command: Command) -> Command:
    """Adds the filters, and calls the command with them as `only`."""

    @wraps(command)
    def with_filter(*arguments: Any, sparkling: bool | None, leave: list[str], **options: Any) -> Any:
        keep = [word for name in ("colour", "country", "grape", "keep") for word in options.pop(name)]
        keep += {None: [], True: ["sparkling"], False: ["still"]}[sparkling]
        only = winegraph.Filter(keep, leave, options.pop("min_price"), options.pop("max_price"))
        return command(*arguments, only=only, **options)

    for option in reversed(_FILTERS):
        option(with_filter)
    return with_filter


def _tastes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name.strip().lower(): float(level) for name, level in (each.split("=") for each in given)}
    except ValueError:
        raise winegraph.BadInput("Write a taste like this: --taste piquant=0.9") from None


_FILTERS = [
    click.option("--colour", "--color", multiple=True, metavar="COLOUR", help="Only red, white or rosé."),
    click.option("--sparkling/--still", default=None, help="Only with bubbles, or only without."),
    click.option("--country", multiple=True, metavar="NAME", help="Only from this country."),
    click.option("--grape", multiple=True, metavar="NAME", help="Only of this grape."),
    click.option("--only", "keep", multiple=True, metavar="WORD", help="Only this colour, style, grape or place."),
    click.option("--not", "leave", multiple=True, metavar="WORD", help="Not this colour, style, grape or place."),
    click.option("--min-price", type=float, metavar="PRICE", help="In dollars, or in your file's own prices."),
    click.option("--max-price", type=float, metavar="PRICE", help="Likewise."),
]
taste = click.option(
    "--taste", multiple=True, metavar="NAME=LEVEL", callback=_tastes, help="Overrule a taste, from 0 to 1."
)
method = click.option("--method", metavar="NAME", help="sommelier (the default), rules or graph.")
data = folder("--data", "The folder of training data.", required=True)
cache = folder("--cache", "Where to keep finished stages.")
