"""The researcher's commands. Each imports what it needs when it runs, so that `pair` starts at once."""

from pathlib import Path

import click

import winegraph
from winegraph import BadInput, Model
from winegraph.cli import options
from winegraph.cli.terminal import progress_bars, show, show_json, table
from winegraph.model import parts_of


@click.command()
@options.data
@options.folder("--out", "Where to write the model.", required=True)
@click.option("--preset", metavar="NAME", default="default", help="default, or paper.")
@options.file("--settings", "A TOML file that overrules the preset.")
@options.cache
@options.force
def train(data: Path, out: Path, preset: str, settings: Path | None, cache: Path | None, force: bool) -> None:
    """Train a model of your own.

    \b
    Examples:
      winegraph train --data data --out my-model
      winegraph train --data data --out as-published --preset paper
    """
    from winegraph import train as training

    chosen, outputs = training.load_settings(preset, settings), options.outputs(force, settings)
    with progress_bars() as progress:
        training.train(data, out, chosen, cache=cache, progress=progress, outputs=outputs)
    model = winegraph.load(out)
    show(f"Wrote {len(model.wines):,} wines and {len(parts_of(model).pantry.entries):,} foods to {out}.")


@click.command()
@options.folder("--data", "The folder of training data.")
@options.file("--pairings", "Your own pairings to test on, in the columns dish and wine.")
@options.answering
def evaluate(model: Model, as_json: bool, data: Path | None, pairings: Path | None) -> None:
    """Measure a model: how its methods agree with people's pairings, and how its graph clusters foods.

    \b
    Examples:
      winegraph evaluate --data data
      winegraph evaluate --pairings mine.csv --model my-model
    """
    from winegraph.evaluate.clustering import clustering
    from winegraph.evaluate.pairing import held_out_choices, own_choices, qualities

    if not (data or pairings):
        raise BadInput("Give --data DIR, --pairings FILE, or both.")
    choices = own_choices(model, pairings) if pairings else held_out_choices(model, data) if data else []
    methods = qualities(model, choices) if len(choices) > 1 else []
    clusterings = clustering(model.graph, data) if data and "graph" in parts_of(model).methods else []
    if not (methods or clusterings):
        raise BadInput(f"{data} has no held-out review that names a dish, and no list of categories.")
    if as_json:
        show_json({"pairing": methods, "clustering": clusterings})
        return
    if methods:
        rows = ([each.method, each.pairs, each.auc or "", each.same_colour_auc or ""] for each in methods)
        show(table(["Method", "Pairings", "AUC (95% interval)", "Within a colour"], rows), "")
    if clusterings:
        nmis = ([each.categories, each.ingredients, each.nmi, each.graph_alone] for each in clusterings)
        show(table(["Categories", "Ingredients", "NMI", "From the graph alone"], nmis))


@click.command()
@options.data
@options.folder("--out", "Where to write report.html.", required=True)
@click.option("--seeds", type=click.IntRange(2), default=5, metavar="N", help="Runs of each experiment.")
@click.option("--full", is_flag=True, help="Take the authors' 100 walks a node. It takes hours.")
@options.file("--settings", "A TOML file that overrules the paper preset.")
@options.cache
@options.force
def reproduce(
    data: Path, out: Path, seeds: int, full: bool, settings: Path | None, cache: Path | None, force: bool
) -> None:
    """Run the paper's experiments, and report its numbers beside ours.

    \b
    Examples:
      winegraph reproduce --data data --out reproduction
    """
    from winegraph.evaluate import report
    from winegraph.train import load_settings

    chosen = load_settings("paper", settings)
    if full:
        chosen = chosen.model_copy(update={"walks": chosen.walks.model_copy(update={"count": 100})})
    with progress_bars() as progress:
        written = report.reproduce(data, out, chosen, seeds, cache, progress, options.outputs(force, settings))
    show(f"Wrote {written}.")


@click.command()
@options.folder("--out", "Where to write the files.", required=True)
@options.folder("--data", "The model's training data. With it, the whole graph is exported too.")
@options.force
@options.answering
def export(model: Model, as_json: bool, out: Path, data: Path | None, force: bool) -> None:
    """Write taste profiles as CSV, vectors in word2vec format, and the graph as CSV and GraphML.

    \b
    Examples:
      winegraph export --out exported
      winegraph export --out exported --data data
    """
    from winegraph.export import export as write

    files = [str(path) for path in write(model, out, data, options.outputs(force))]
    if as_json:
        show_json({"files": files})
    else:
        show(*files)


@click.group()
def data() -> None:
    """The training data."""


@data.command()
@click.argument("folder", type=options.FOLDER, default="data")
@click.option("--only", metavar="NAME", multiple=True, help="Fetch just this input. May be repeated.")
@click.option("--mirror", metavar="URL", help="Replaces the scheme and host of each address.")
@options.force
def download(folder: Path, only: tuple[str, ...], mirror: str | None, force: bool) -> None:
    """Fetch the public training data into a folder that `train` accepts.

    \b
    Examples:
      winegraph data download data
      winegraph data download data --only wine_reviews --only food_reviews
    """
    from winegraph.train.download import download as fetch

    with progress_bars() as progress:
        fetch(folder, only=only, mirror=mirror, progress=progress, force=force)
    show(f"The data is in {folder}. Next: winegraph train --data {folder} --out my-model")
