"""The reproduction as one HTML file, with the paper's numbers beside ours."""

import base64
from itertools import chain
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure
from rich.progress import Progress

from winegraph import plots
from winegraph.evaluate import reproduction
from winegraph.evaluate.reproduction import Reproduction
from winegraph.store import Outputs
from winegraph.taste import TASTES
from winegraph.train.graph.walks import metapath_walks
from winegraph.train.graph.wines import PAIRING
from winegraph.train.pipeline import Pipeline
from winegraph.train.settings import Settings

# For each taste, the paper's closest and furthest food.
_TABLE_1 = {
    "weight": ("pizza (0.546)", "dragonfruit (-0.118)"),
    "sweet": ("pineapple (0.536)", "mackerel (-0.254)"),
    "acid": ("tart (0.600)", "biscuit (-0.121)"),
    "salt": ("bacon (0.672)", "nectar (-0.122)"),
    "piquant": ("chili (0.434)", "sole (-0.106)"),
    "fat": ("cake (0.618)", "coffee (-0.115)"),
    "bitter": ("tart (0.475)", "platter (-0.155)"),
}
_TABLE_5 = {
    "rules": (
        "Bordeaux-style Red Blend, Stellenbosch, South Africa",
        "Bordeaux-style Red Blend, Lussac Saint-Émilion, Bordeaux, France",
        "Malbec-Cabernet Sauvignon, Bordeaux-style Red Blend, Mendoza, Argentina",
    ),
    "graph": (
        "Malbec-Cabernet Sauvignon, Bordeaux-style Red Blend, Mendoza, Argentina",
        "Bordeaux-style Red Blend, Stellenbosch, South Africa",
        "Bordeaux-style Red Blend, Listrac-Médoc, Bordeaux, France",
    ),
}
_DRAWN_METAPATH = "WHCHNHW"
"""Figure 2 shows a walk through every kind of node: the one, of a few, that repeats itself least."""


def reproduce(
    data: Path,
    out: Path,
    settings: Settings,
    seeds: int,
    cache: Path | None = None,
    progress: Progress | None = None,
    outputs: Outputs | None = None,
) -> Path:
    """Run the paper's experiments, and write `report.html` into the folder `out`."""
    pipeline, report = Pipeline(data, settings, cache, progress), out / "report.html"
    outputs = (outputs or Outputs()).reading(chain(*pipeline.found.values()))
    outputs.check(report)
    study = Reproduction(pipeline, seeds)
    burrito = study.food("burrito")
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("report.html").render(
        study=study,
        trials=reproduction,
        settings=settings,
        edge_file=pipeline.found["edges"][0].name,
        edges=pipeline.flavorgraph.value.edges.height,
        wine_edges=pipeline.network.value.edges.height - pipeline.flavorgraph.value.edges.height,
        paired_hubs=pipeline.network.value.edges.filter(kind=PAIRING)["source"].n_unique(),
        wines=len(study.graph.of_kind("wine")),
        table_1=zip(TASTES, _TABLE_1.values(), pipeline.pantry.value.extremes, strict=True),
        table_5={method: (theirs, study.wines(burrito, method)) for method, theirs in _TABLE_5.items()},
        agreements={
            "All foods": study.agreement(hubs=False),
            "Hubs": study.agreement(hubs=True),
        },
        figures=[base64.b64encode(plots.rendered(figure)).decode() for figure in _figures(study)],
        credits=pipeline.manifest()["inputs"],
    )
    outputs.save({report: page.encode()})
    return report


def _figures(study: Reproduction) -> list[Figure]:
    network, graph, settings = study.pipeline.network.value, study.graph, study.pipeline.settings
    walks = metapath_walks(network, {_DRAWN_METAPATH: 1}, count=20, length=len(_DRAWN_METAPATH), seed=settings.seed)
    walk = max(walks.tolist(), key=lambda steps: len(set(steps) - {-1}))
    dish, categories = study.food("burrito + guacamole"), study.categories
    vectors = study.embedding(reproduction.WITH_WINE[-1]).vectors
    names = [graph.names[row] for row in categories.rows]
    return [
        plots.graph_map(graph),
        plots.walk(graph, [row for row in walk if row >= 0], settings.skip_gram.window),
        plots.radar(dish, study.wines(dish, "rules")),
        plots.clusters(names, categories.labels, categories.clusters(vectors)),
    ]
