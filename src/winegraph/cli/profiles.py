"""The commands that describe one food or wine."""

import click

from winegraph import Model, Wine
from winegraph.answers import profile_of
from winegraph.cli import options
from winegraph.cli.terminal import plain, respond
from winegraph.graph import KINDS
from winegraph.model import parts_of
from winegraph.model.reading import node_of, wine_on
from winegraph.model.shops import shops_for


def wine_in_photo(model: Model, given: str) -> Wine | None:
    """None unless it ends as a picture's name does. What was read is shown, to be typed again if it needs a change."""
    if not options.is_picture(given):
        return None
    label = model.label(given)
    click.echo(f"Read off the label: {plain(label.text)}", err=True)
    return shops_for(parts_of(model), None).priced(wine_on(parts_of(model), label), label.text)


@click.command()
@options.words("name")
@click.option("--kind", type=click.Choice(["food", "wine"]), help="Which it is, if it could be either.")
@options.market
@options.answering
def profile(model: Model, as_json: bool, name: str, kind: str | None) -> None:
    """A food's or a wine's tastes and aromas.

    \b
    Examples:
      winegraph profile "pad thai"
      winegraph profile "2016 Vietti Barolo"
      winegraph profile bottle.jpg
    """
    from winegraph.cli.views.profile import profile_view

    read = model.wine if kind else shops_for(parts_of(model), None).read
    thing = model.food(name) if kind == "food" else wine_in_photo(model, name) or read(name)
    respond(profile_of(thing), profile_view, as_json)


@click.command()
@options.words("name")
@click.option("--kind", type=click.Choice(KINDS), help="Show only this kind of neighbour.")
@click.option("--with", "other", metavar="NAME", help="Also show the compounds that it shares with this.")
@options.top(8)
@options.market
@options.answering
def similar(model: Model, as_json: bool, name: str, kind: str | None, other: str | None, top: int) -> None:
    """A food's, wine's or compound's neighbours in the graph.

    \b
    Examples:
      winegraph similar Barolo --kind wine
      winegraph similar lemon
      winegraph similar Sancerre --with asparagus
    """
    from winegraph.answers.similar import NodeAnswer
    from winegraph.cli.views.similar import node_view

    answer = NodeAnswer.of(
        model.graph,
        node_of(parts_of(model), name),
        top,
        kind,
        node_of(parts_of(model), other) if other else None,
        (name, other),
        shops_for(parts_of(model), None),
    )
    respond(answer, node_view, as_json)
