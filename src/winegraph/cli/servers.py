"""The commands that keep running: the web page with its API, and the server for assistants."""

from pathlib import Path

import click

from winegraph import Cellar, Model
from winegraph.cli import options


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
    from winegraph import web

    web.serve(host, port, workers, model, settings, origins)


@click.command()
@options.loading
@options.from_cellar
def mcp(model: Model, cellar: Cellar | None) -> None:
    """Give an assistant tools for pairing, over standard input and output.

    \b
    Examples:
      winegraph mcp
      winegraph mcp --from cellar.csv
    """
    from winegraph.mcp import create_server

    create_server(model, cellar).run()
