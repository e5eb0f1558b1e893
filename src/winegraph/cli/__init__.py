"""The command line."""

import logging
import os
import sys
from importlib import import_module

import click

from winegraph.cli.terminal import plain, printable, with_options
from winegraph.errors import WineGraphError

# The extra that a command needs; or else, the one that brings a module which only some option needs.
_COMMANDS = {"serve": "web", "mcp": "mcp"} | dict.fromkeys(
    ("data", "train", "evaluate", "reproduce", "export"), "train"
)
_MODULES = {"matplotlib": "plot", "highspy": "dinner"}

_HOMES = {
    "pairing": ("pair", "dishes"),
    "files": ("cellar",),
    "journal": ("drink", "add", "undo", "history", "count"),
    "service": ("tonight", "table", "menu", "flight", "card", "gaps"),
    "profiles": ("profile", "similar"),
    "servers": ("serve", "app", "mcp"),
    "research": ("data", "train", "evaluate", "reproduce", "export"),
}
"""The commands in each module of this package."""
_SECTIONS = {
    "Everyday commands": ("pair", "dishes", "table", "tonight", "menu", "flight", "cellar", "profile", "serve", "app"),
    "For your cellar's journal": _HOMES["journal"],
    "For restaurants and apps": ("card", "gaps", "mcp"),
    "For research": ("similar", *_HOMES["research"]),
}
"""The commands as --help shows them."""


class _Commands(click.Group):
    """Imports a command's module when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _HOMES.values() for name in names]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            commands = [command for name in names if (command := self.get_command(ctx, name))]
            with formatter.section(title):
                formatter.write_dl([(str(each.name), each.get_short_help_str(formatter.width)) for each in commands])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # Click suggests a spelling from the commands that have been added, so a name that is none adds them all.
        for module in [module for module, names in _HOMES.items() if cmd_name in names] or _HOMES:
            for name in _HOMES[module]:
                self.add_command(getattr(import_module(f"{__name__}.{module}"), name))
        return super().get_command(ctx, cmd_name)


app = _Commands(
    help="What wine to pour with a dish, and why.",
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
    return printable(plain(with_options(text)), sys.stderr.encoding)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, since a progress bar stands in for standard error while it runs.
        print(_message(record.getMessage()), file=sys.stderr)
