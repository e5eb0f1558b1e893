"""The ways in for others: the web page with its API, the app, and the server for assistants."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from winegraph import Model
from winegraph.cli import options
from winegraph.cli.terminal import show

if TYPE_CHECKING:
    from winegraph import Journal


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens it to your network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, metavar="N")
@click.option("--workers", type=click.IntRange(1), default=1, metavar="N", help="Processes that answer.")
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="SITE",
    help="Let the pages of a site, such as https://example.org, call the API.",
)
@options.model
@options.settings
def serve(
    host: str, port: int, workers: int, origins: tuple[str, ...], model: Path | None, settings: Path | None
) -> None:
    """Serve the web page and the HTTP API.

    \b
    Examples:
      winegraph serve
      winegraph serve --host 0.0.0.0 --port 8080 --workers 4
    """
    from winegraph.web import server

    server.serve(host, port, workers, model, settings, origins)


@click.command()
@options.folder("--out", "Where to write the site.", required=True)
@options.model
@options.force
def app(out: Path, model: Path | None, force: bool) -> None:
    """Build the page as an app that runs on a phone, with no signal.

    \b
    Examples:
      winegraph app --out site
      winegraph app --out site --model my-model
    """
    from winegraph.app.build import build

    build(out, model, options.outputs(force))
    show(f"Wrote the app to {out}. Put that folder on any HTTPS host, and open it on a phone.")


@click.command()
@options.market
@click.option("--any-wine", is_flag=True, help="Leave your usual cellar out.")
@options.loading
@options.with_journal
def mcp(model: Model, journal: "Journal", any_wine: bool) -> None:
    """Give an assistant tools for pairing, over standard input and output.

    \b
    Examples:
      winegraph mcp
      winegraph mcp --from cellar.csv
    """
    from winegraph.mcp import create_server

    if any_wine:
        options.refuse("sources", because="with --any-wine. Give one or the other")
    create_server(model, None if any_wine else journal).run()
