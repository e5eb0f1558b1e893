"""A model in other programs' formats."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from winegraph.graph import Graph
from winegraph.model import Model, parts_of
from winegraph.store import Outputs
from winegraph.tables import csv_text
from winegraph.taste import TASTES

_GRAPH_FILES = ("nodes.csv", "edges.csv", "graph.graphml")


def export(model: Model, out: Path, data: Path | None = None, outputs: Outputs | None = None) -> list[Path]:
    """Write the taste profiles and the vectors into the folder `out`; with the training data, the whole graph too."""
    outputs = outputs or Outputs()
    files = {out / "wine_profiles.csv": _wines(model).encode(), out / "food_profiles.csv": _foods(model).encode()}
    if "graph" in parts_of(model).methods or data:
        files[out / "vectors.txt"] = "".join(_word2vec(model.graph)).encode()
    if data:
        from winegraph.train import inputs
        from winegraph.train.graph.whole import whole_graph

        outputs = outputs.reading(chain(*inputs.find(data, required=()).values()))
        outputs.check_files(files)
        outputs.check(*(out / name for name in _GRAPH_FILES))
        files |= {out / name: text.encode() for name, text in whole_graph(model, data).items()}
    outputs.save(files)
    return list(files)


def _wines(model: Model) -> str:
    rows = ([wine.name, wine.kind, *wine.taste.array(), "|".join(wine.aromas), wine.reviews] for wine in model.wines)
    return csv_text(["wine", "kind", *TASTES, "aromas", "reviews"], rows)


def _foods(model: Model) -> str:
    rows = (
        [entry["name"], entry["kind"], *model.food(entry["name"]).taste.array()]
        for entry in parts_of(model).pantry.entries
    )
    return csv_text(["food", "kind", *TASTES], rows)


def _word2vec(graph: Graph) -> Iterator[str]:
    """A key may hold no space, and must be unique: a name that an ingredient has too gets its kind after it."""
    yield f"{len(graph.names)} {graph.vectors.shape[1]}\n"
    used: set[str] = set()
    for row in graph.kinds.argsort(kind="stable"):
        key = "_".join(graph.names[row].split())
        while key in used:
            key += f"#{graph.kind(row)}"
        used.add(key)
        yield f"{key} {' '.join(f'{value:.5g}' for value in graph.vectors[row].tolist())}\n"
