"""A figure as a file."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from winegraph.errors import BadInput
from winegraph.store import replacing
from winegraph.text import listed

FORMATS = ("png", "svg", "pdf", "jpg")


def rendered(figure: Figure, layout: str = "png") -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=layout, dpi=110, bbox_inches="tight", pad_inches=0.2)
    return buffer.getvalue()


def save(figure: Figure, path: Path) -> None:
    if (layout := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise BadInput(f"A plot's name must end in {listed([f'.{each}' for each in FORMATS], 'or')}: {path} does not.")
    with replacing(path) as staged:
        staged.write_bytes(rendered(figure, layout))
