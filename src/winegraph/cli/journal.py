"""The commands that keep a cellar's journal."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from winegraph import Model
from winegraph.cli import options
from winegraph.cli.terminal import line, respond, table
from winegraph.cli.views import View
from winegraph.errors import BadInput, SeveralLots

if TYPE_CHECKING:
    from winegraph.answers.journal import HistoryAnswer
    from winegraph.journal.keeping import Journal, Recorded

_count = click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many bottles.")
_date = click.option("--date", metavar="DAY", help="Such as 2026-12-31 or yesterday. The default is today.")
_note = click.option("--note", default="", metavar="TEXT", help="Anything to remember.")


@click.command()
@options.words("label")
@_count
@_date
@click.option("--dish", "--with", default="", metavar="DISH", help="What you ate with it.")
@_note
@click.option("--rating", type=float, metavar="N", help="From 1 to 5.")
@click.option("--opened", is_flag=True, help="It is open, and some is left.")
@options.answering
@options.with_journal
def drink(model: Model, journal: "Journal", as_json: bool, label: str, **said: Any) -> None:
    """Take a bottle out of your cellar.

    \b
    Examples:
      winegraph drink Barolo 2016 --from cellar.csv
      winegraph drink Chablis --dish oysters --rating 4 --note "Better on day two"
      winegraph drink Morgon --opened
    """
    _record(partial(journal.drink, **said), label, as_json)


@click.command()
@options.words("label")
@_count
@click.option("--price", metavar="PRICE", help="Of one bottle, such as 20 or £20.")
@click.option("--size", metavar="SIZE", help="Such as magnum or 375ml.")
@click.option("--location", metavar="PLACE", help="Where you keep it.")
@_date
@_note
@click.option("--new", is_flag=True, help="It is not the wine of a similar label that you have.")
@options.answering
@partial(options.with_journal, may_start=True)
def add(model: Model, journal: "Journal", as_json: bool, label: str, **said: Any) -> None:
    """Put a bottle in your cellar, by its label or its photo.

    With no cellar yet, this starts one.

    \b
    Examples:
      winegraph add Muga Rioja Reserva 2019 --count 6 --price £22
      winegraph add bottle.jpg --from cellar.csv
    """
    _record(partial(journal.add, **said), Path(label) if options.is_picture(label) else label, as_json)


@click.command()
@options.words("label")
@click.argument("bottles", type=click.IntRange(0, 999))
@options.answering
@options.with_journal
def count(model: Model, journal: "Journal", as_json: bool, label: str, bottles: int) -> None:
    """Say how many bottles of a wine you really have.

    \b
    Examples:
      winegraph count Barolo 2016 3
    """
    _record(lambda meant: journal.count(meant, bottles), label, as_json)


@click.command()
@click.argument("number", type=click.IntRange(1), required=False)
@options.answering
@options.with_journal
def undo(model: Model, journal: "Journal", as_json: bool, number: int | None) -> None:
    """Take back the journal's last entry, or the one with this number in its history.

    \b
    Examples:
      winegraph undo
      winegraph undo 12 --from cellar.csv
    """
    from winegraph.answers.journal import shown

    ids = [event.id for event in shown(journal.events)]
    if number and number > len(ids):
        raise BadInput(f"The history has no entry number {number}.")
    _record(journal.undo, ids[number - 1] if number else None, as_json)


@click.command()
@options.answering
@options.with_journal
def history(model: Model, journal: "Journal", as_json: bool) -> None:
    """What you have drunk and added, and what was assumed of a newer export.

    \b
    Examples:
      winegraph history --from cellar.csv
    """
    from winegraph.answers.journal import HistoryAnswer

    respond(HistoryAnswer.of(journal), partial(_history_view, journal.path), as_json)


def _record(record: "Callable[..., Recorded]", meant: object, as_json: bool) -> None:
    """On a terminal, a label that could mean several lots is asked about."""
    try:
        done = record(meant)
    except SeveralLots as error:
        if as_json or not sys.stdin.isatty():
            raise
        choices = {lot: partial(record, lot) for lot in error.nearest}
        if click.get_current_context().command is add:
            choices["Another wine"] = partial(record, meant, new=True)
        click.echo(table(["", "Lot"], enumerate(choices, 1)), err=True)
        done = list(choices.values())[click.prompt("Which", type=click.IntRange(1, len(choices)), err=True) - 1]()
    respond(done, lambda answer: [line(answer.message)], as_json)


def _history_view(path: Path | None, history: "HistoryAnswer") -> View:
    for number, past in enumerate(history.events, 1):
        yield line(f"{number:>3}. {past.date}  {past.text}{' (undone)' * past.undone}", "dim" * past.undone)
    if history.assumed:
        yield ""
        yield from (line(each.text, "doubt") for each in history.assumed)
        yield line("If one is wrong, say how many you have: winegraph count LABEL NUMBER")
    yield line(f"The journal is {path}." if history.events else f"Nothing is recorded in {path}.", "dim")
