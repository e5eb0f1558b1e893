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


method = click.option("--method", metavar="NAME", help="How to pair: rules or graph.")
data = folder("--data", "The folder of training data.", required=True)
cache = folder("--cache", "Where to keep finished stages.")
