"""Printing: results to standard output, progress to standard error, and people's text always as text."""

import codecs
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from winegraph.answers import fields_of

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST, _WIDEST_CELL = 100, 56
_STAND_INS = {"─": "-", "█": "#", "·": ".", "£": "GBP "}

OPTION_HINTS = {
    "Choose one currency": "--currency",
    "Say what each column holds": "--columns",
    "say which key holds it": "--columns name=KEY",
    "force the save": "--force",
    "Try another port or host": "--port, --host",
    "Paste the recipe itself": "or give the address to --recipe",
}
"""Every interface shows the same messages, so they name no option. A terminal adds these after the advice."""

_INKS: dict[str, dict[str, Any]] = {
    "": {},
    "bold": {"bold": True},
    "dim": {"dim": True},
    "doubt": {"fg": "yellow"},
    "red": {"fg": 160, "bold": True},
    "white": {"fg": 178, "bold": True},
    "rosé": {"fg": 169, "bold": True},
    "excellent": {"fg": "green", "bold": True},
    "good": {"fg": "green"},
    "fair": {"fg": "yellow"},
    "poor": {"fg": "red"},
}

T = TypeVar("T")


class Line(NamedTuple):
    """Pieces of text side by side, each with the name of its ink. A line of one piece is wrapped to the terminal."""

    pieces: tuple[tuple[str, str], ...]
    indent: int = 0


def line(text: str, ink: str = "") -> Line:
    return Line(((plain(with_options(text)), ink),))


def joined(*lines: Line) -> Line:
    return Line(tuple(piece for each in lines for piece in each.pieces))


def indented(*lines: Line) -> list[Line]:
    return [each._replace(indent=each.indent + 4) for each in lines]


def with_options(message: str) -> str:
    """With the option that follows each piece of its advice: "force the save (--force)"."""
    for advice, option in OPTION_HINTS.items():
        message = message.replace(advice, f"{advice} ({option})")
    return message


def plain(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def printable(text: str, encoding: str | None) -> str:
    """With the nearest ASCII in place of each character that a terminal's encoding lacks."""
    encoding = encoding or "utf-8"
    return text.encode(encoding, "winegraph.nearest").decode(encoding)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(letter) or anyascii(letter) for letter in lacking), error.end


codecs.register_error("winegraph.nearest", _nearest)


def respond(answer: T, view: Callable[[T], Iterable[Line | str]], as_json: bool) -> None:
    if as_json:
        show_json(answer)
    else:
        show(*view(answer))


def show(*parts: Line | str) -> None:
    """A text is printed as it is. Inks are dropped where the output is no terminal, or $NO_COLOR is set."""
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    texts = (part if isinstance(part, str) else _inked(part, width) for part in parts)
    text = "\n".join(row.rstrip(" ") for each in texts for row in each.split("\n"))
    click.echo(printable(text, sys.stdout.encoding), sys.stdout, color=False if os.environ.get("NO_COLOR") else None)


def _inked(whole: Line, width: int) -> str:
    margin = " " * whole.indent
    if len(whole.pieces) > 1:
        return margin + "".join(click.style(text, **_INKS[ink]) for text, ink in whole.pieces if text)
    ((text, ink),) = whole.pieces
    rows = textwrap.wrap(text, max(width - whole.indent, 1), break_on_hyphens=False)
    return "\n".join(margin + click.style(row, **_INKS[ink]) for row in rows)


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Aligned by hand, one row a line: that can be searched, and Rich takes a minute over a long list."""
    cells = [list(header), *([plain(str(cell)) for cell in row] for row in rows)]
    widths = [min(max(map(len, column)), _WIDEST_CELL) for column in zip(*cells, strict=True)]
    cells.insert(1, ["─" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)) for row in cells)


def show_json(answer: Any) -> None:
    print(json.dumps(answer, indent=2, default=fields_of))


def progress_bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True), refresh_per_second=2)  # Drawing many bars takes time.
