"""Printing: results to standard output, progress to standard error, and people's text always as text."""

import dataclasses
import json
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST = 100


def plain(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def show(*parts: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        for part in parts:
            console.print(part, width=min(console.width, _WIDEST))
    text = re.sub(r" +$", "", captured.get(), flags=re.MULTILINE)
    console.file.write(text.encode(console.encoding, "replace").decode(console.encoding))


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> RenderableType:
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    grid = Table(*header, box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        grid.add_row(*(plain(str(cell)) for cell in row))
    return grid


def show_json(answer: Any) -> None:
    print(json.dumps(answer, indent=2, default=dataclasses.asdict))


def progress_bars() -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True))
