"""The researcher's commands. Each imports what it needs when it runs, so that `pair` starts at once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import winegraph
from winegraph.cli.options import DataFolder
from winegraph.cli.terminal import progress_bars, show

app = Typer()
data_app = Typer(help="The training data.", no_args_is_help=True)
app.add_typer(data_app, name="data")


@app.command()
def train(
    data: DataFolder,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the model.")],
    preset: Annotated[str, Option(metavar="NAME", help="default, or paper.")] = "default",
    settings: Annotated[Path | None, Option(metavar="FILE", help="A TOML file that overrules the preset.")] = None,
    cache: Annotated[Path | None, Option(metavar="DIR", help="Where to keep finished stages.")] = None,
) -> None:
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


@data_app.command()
def download(
    folder: Annotated[Path, Argument(metavar="[DIR]", help="Where to put it.")] = Path("data"),
    only: Annotated[list[str] | None, Option(metavar="NAME", help="Fetch just this input. May be repeated.")] = None,
    mirror: Annotated[str | None, Option(metavar="URL", help="Replaces the scheme and host of each address.")] = None,
) -> None:
    """Fetch the public training data into a folder that `train` accepts.

    \b
    Examples:
      winegraph data download data
      winegraph data download data --only wine_reviews --only food_reviews
    """
    from winegraph.train.download import download as fetch

    with progress_bars() as progress:
        fetch(folder, only=only or (), mirror=mirror, progress=progress)
    show(f"The data is in {folder}. Next: winegraph train --data {folder} --out my-model")
