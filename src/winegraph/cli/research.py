"""The researcher's commands. Each imports what it needs when it runs, so that `pair` starts at once."""

from pathlib import Path

import click

import winegraph
from winegraph.cli import options
from winegraph.cli.terminal import progress_bars, show


@click.command()
@options.data
@options.folder("--out", "Where to write the model.", required=True)
@click.option("--preset", metavar="NAME", default="default", help="default, or paper.")
@options.file("--settings", "A TOML file that overrules the preset.")
@options.cache
def train(data: Path, out: Path, preset: str, settings: Path | None, cache: Path | None) -> None:
    """Train a model of your own.

    \b
    Examples:
      winegraph train --data data --out my-model
      winegraph train --data data --out as-published --preset paper
    """
    from winegraph import train as training

    with progress_bars() as progress:
        training.train(data, out, training.load_settings(preset, settings), cache=cache, progress=progress)
    model = winegraph.load(out)
    show(f"Wrote {len(model.wines):,} wines and {len(model.pantry.entries):,} foods to {out}.")


@click.group()
def data() -> None:
    """The training data."""


@data.command()
@click.argument("folder", type=options.FOLDER, default="data")
@click.option("--only", metavar="NAME", multiple=True, help="Fetch just this input. May be repeated.")
@click.option("--mirror", metavar="URL", help="Replaces the scheme and host of each address.")
def download(folder: Path, only: tuple[str, ...], mirror: str | None) -> None:
    """Fetch the public training data into a folder that `train` accepts.

    \b
    Examples:
      winegraph data download data
      winegraph data download data --only wine_reviews --only food_reviews
    """
    from winegraph.train.download import download as fetch

    with progress_bars() as progress:
        fetch(folder, only=only, mirror=mirror, progress=progress)
    show(f"The data is in {folder}. Next: winegraph train --data {folder} --out my-model")
