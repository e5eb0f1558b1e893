"""The commands for people's own files."""

import logging
from pathlib import Path

import click

from winegraph import BadInput, Model
from winegraph.cli import options
from winegraph.cli.terminal import respond
from winegraph.model import parts_of


@click.command()
@click.argument("files", type=options.FILE, nargs=-1, metavar="[FILE]...")
@options.columns("--columns")
@options.file("--csv", "Also save it as it stands, with what its journal has drunk and added.", "csv_file")
@options.force
@options.answering
def cellar(
    model: Model, as_json: bool, files: tuple[Path, ...], columns: dict[str, str], csv_file: Path | None, force: bool
) -> None:
    """How each row of a cellar or wine list is read, and what is left.

    \b
    Examples:
      winegraph cellar cellar.csv
      winegraph cellar list.xlsx --columns name=Wein,price=4
      winegraph cellar page1.jpg page2.jpg
    """
    from winegraph.answers.cellar import CellarAnswer
    from winegraph.answers.journal import cellar_csv
    from winegraph.cli.views.cellar import cellar_view

    if not (given := files or [*filter(None, [parts_of(model).preferences.cellar])]):
        raise BadInput("Name a file, or your usual cellar in the settings.")
    answer = CellarAnswer.of(found := options.read_cellar(model, given, columns))
    if csv_file:
        options.outputs(force).save({csv_file: cellar_csv(found).encode("utf-8-sig")})
        unsaved = " Rows that were skipped are not in it." * bool(found.skipped)
        logging.getLogger("winegraph").info("Saved %s.%s", csv_file, unsaved)
    else:
        options.refuse("force", because="without --csv")
    respond(answer, cellar_view, as_json)
