"""The command line."""

import logging
import os
import sys

import click

from winegraph.cli import files, pairing, profiles, research, servers, service
from winegraph.cli.terminal import plain, printable
from winegraph.errors import WineGraphError

# The extra that a command needs; or else, the one that brings a module which only some option needs.
_COMMANDS = {"serve": "web", "mcp": "mcp"} | dict.fromkeys(
    ("data", "train", "evaluate", "reproduce", "export"), "train"
)
_MODULES = {"matplotlib": "plot", "scipy": "dinner", "recipe_scrapers": "recipes"}

app = click.Group(
    help="What wine to pour with a dish, and why.",
    commands=[
        pairing.pair,
        pairing.dishes,
        files.cellar,
        service.tonight,
        service.menu,
        service.flight,
        service.card,
        service.gaps,
        profiles.profile,
        profiles.similar,
        servers.serve,
        servers.mcp,
        research.data,
        research.train,
        research.evaluate,
        research.reproduce,
        research.export,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(package_name="winegraph")(app)


def main() -> None:
    """Run a command. Whatever is wrong with its input becomes one message on standard error."""
    notes = logging.getLogger("winegraph")
    notes.setLevel(logging.INFO)
    notes.handlers = [_Notes()]
    try:
        app(prog_name="winegraph")
    except WineGraphError as error:
        sys.exit(_message(str(error)))
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        if not (extra := _COMMANDS.get("".join(sys.argv[1:2])) or _MODULES.get(module)):
            raise
        sys.exit(f'This needs {module}. Add it with: pip install "winegraph[{extra}]"')
    except OSError as error:
        sys.exit(_message(f"{os.fsdecode(error.filename) + ': ' if error.filename else ''}{error.strerror or error}."))


def _message(text: str) -> str:
    return printable(plain(text), sys.stderr.encoding)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, since a progress bar stands in for standard error while it runs.
        print(_message(record.getMessage()), file=sys.stderr)
