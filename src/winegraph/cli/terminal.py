"""Printing: results to standard output, progress to standard error, and people's text always as text."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import Console, RenderableType

from winegraph.answers import fields_of

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST, _WIDEST_CELL = 100, 56
_STAND_INS = {"─": "-", "█": "#", "·": ".", "£": "GBP "}

T = TypeVar("T")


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


def respond(answer: T, view: Callable[[T], Iterable[RenderableType]], as_json: bool) -> None:
    if as_json:
        show_json(answer)
    else:
        show(*view(answer))


def show(*parts: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        for part in parts:
            if isinstance(part, str):
                console.out(part)
            else:
                console.print(part, width=min(console.width, _WIDEST))
    text = "".join(f"{line.rstrip(' ')}\n" for line in captured.get().split("\n")[:-1])
    console.file.write(printable(text, console.encoding))


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Aligned by hand, one row a line: that can be searched, and Rich takes a minute over a long list."""
    cells = [list(header), *([plain(str(cell)) for cell in row] for row in rows)]
    widths = [min(max(map(len, column)), _WIDEST_CELL) for column in zip(*cells, strict=True)]
    cells.insert(1, ["─" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)) for row in cells)


def show_json(answer: Any) -> None:
    print(json.dumps(answer, indent=2, default=fields_of))


def progress_bars() -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True))
