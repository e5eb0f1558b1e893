"""The commands for people's own files."""

from pathlib import Path

import click

from winegraph import BadInput, Model
from winegraph.cli import options
from winegraph.cli.terminal import respond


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
    from winegraph.answers.cellar import CellarAnswer
    from winegraph.cli.views.cellar import cellar_view

    if not (file := file or model.preferences.cellar):
        raise BadInput("Name a file, or your usual cellar in the settings.")
    answer = CellarAnswer.of(model.cellar(file, columns))
    respond(answer, cellar_view, as_json)
