"""The commands for people's own files."""

from pathlib import Path

import click

from winegraph import BadInput, Model
from winegraph.cli import options
from winegraph.cli.terminal import respond
from winegraph.model import parts_of


@click.command()
@click.argument("files", type=options.FILE, nargs=-1, metavar="[FILE]...")
@options.columns("--columns")
@options.answering
def cellar(model: Model, as_json: bool, files: tuple[Path, ...], columns: dict[str, str]) -> None:
    """How each row of a cellar or wine list is read.

    \b
    Examples:
      winegraph cellar cellar.csv
      winegraph cellar list.xlsx --columns name=Wein,price=4
      winegraph cellar page1.jpg page2.jpg
    """
    from winegraph.answers.cellar import CellarAnswer
    from winegraph.cli.views.cellar import cellar_view

    if not (given := files or parts_of(model).preferences.cellar):
        raise BadInput("Name a file, or your usual cellar in the settings.")
    with options.showing_progress():
        answer = CellarAnswer.of(model.cellar(given, columns))
    respond(answer, cellar_view, as_json)
