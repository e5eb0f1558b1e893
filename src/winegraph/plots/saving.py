"""A figure as a file."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from winegraph.errors import BadInput
from winegraph.store import Outputs
from winegraph.text import listed

FORMATS = ("png", "svg", "pdf", "jpg")


def rendered(figure: Figure, layout: str = "png") -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=layout, dpi=110, bbox_inches="tight", pad_inches=0.2)
    return buffer.getvalue()


def save(figure: Figure, path: Path, outputs: Outputs | None = None) -> None:
    if (layout := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise BadInput(f"A plot's name must end in {listed([f'.{each}' for each in FORMATS], 'or')}: {path} does not.")
    (outputs or Outputs()).save({path: rendered(figure, layout)})
