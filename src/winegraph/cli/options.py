"""Options that several commands share."""

import re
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


def loading(command: Command) -> Command:
    """Adds --model and --settings, and calls the command with the model."""

    @wraps(command)
    def with_model(model: Path | None, settings: Path | None, **options: Any) -> Any:
        return command(winegraph.load(model, winegraph.load_preferences(settings)), **options)

    return model(settings(with_model))


def answering(command: Command) -> Command:
    """Adds --json as well."""
    return loading(click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command))


def from_cellar(command: Command) -> Command:
    """Adds --from, and calls the command with that cellar, the person's usual one, or None."""

    @wraps(command)
    def with_cellar(
        model: winegraph.Model, source: Path | None, any_wine: bool, columns: dict[str, str], **options: Any
    ) -> Any:
        path = click.get_current_context().meta["cellar_file"] = source or (
            None if any_wine else model.preferences.cellar
        )
        return command(model, cellar=model.cellar(path, columns) if path else None, **options)

    any_wine = click.option("--any-wine", is_flag=True, help="Look beyond your usual cellar.")
    return file("--from", "Choose from this cellar or wine list.", "source")(
        any_wine(columns("--columns")(with_cellar))
    )


def columns(name: str) -> Decorator:
    def parsed(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
        pairs = [pair.partition("=") for each in given for pair in re.split(r",(?=\s*\w+\s*=)", each)]
        if not all(column for _, _, column in pairs):
            raise winegraph.BadInput(f"Write it like this: {name} name=Wein,price=4")
        return {role.strip(): column.strip() for role, _, column in pairs}

    return click.option(name, multiple=True, metavar="ROLE=COLUMN,...", callback=parsed, help="Say what columns hold.")


def filters(command: Command) -> Command:
    """Adds the filters, and calls the command with them as `only`."""

    @wraps(command)
    def with_filter(*arguments: Any, sparkling: bool | None, leave: list[str], **options: Any) -> Any:
        keep = [word for name in ("colour", "country", "grape", "keep") for word in options.pop(name)]
        keep += {None: [], True: ["sparkling"], False: ["still"]}[sparkling]
        only = winegraph.Filter(
            keep, leave, options.pop("min_price"), options.pop("max_price"), options.pop("by_the_glass")
        )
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
    click.option("--by-the-glass", is_flag=True, help="Only what a list sells by the glass, at that price."),
]
taste = click.option(
    "--taste", multiple=True, metavar="NAME=LEVEL", callback=_tastes, help="Overrule a taste, from 0 to 1."
)
method = click.option("--method", metavar="NAME", help="sommelier (the default), rules or graph.")
model = folder("--model", "A model from `winegraph train`, in place of the bundled one.")
settings = file("--settings", "Your settings, in place of the usual file.")
data = folder("--data", "The folder of training data.", required=True)
cache = folder("--cache", "Where to keep finished stages.")
