"""The paper's Figures 1, 2 and 4."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Patch

from winegraph.graph import Graph, spoken
from winegraph.taste import Array

_INKS = {"ingredient": "#4c9a6a", "compound": "#6f8fc0", "wine": "#a3173f"}
_LANDMARKS = ("beef", "salmon", "lemon", "chocolate", "tomato", "basil", "cheddar_cheese", "rum", "soy_sauce", "flour")
_BYSTANDERS = 3


def graph_map(graph: Graph) -> Figure:
    figure = Figure(figsize=(9, 8.5), layout="constrained")
    panel = figure.add_subplot(aspect="equal")
    for kind, ink in _INKS.items():
        x, y = graph.positions[graph.of_kind(kind)].T
        panel.scatter(
            x, y, s=22 if kind == "wine" else 5, color=ink, alpha=0.7, linewidths=0, label=f"{len(x):,} {kind}s"
        )
    for name in sorted(set(_LANDMARKS) & set(graph.names)):
        _label(panel, name, graph.positions[graph.row(name)])
    panel.legend(frameon=False, markerscale=2, loc="upper right")
    panel.axis("off")
    return figure


def walk(graph: Graph, steps: Sequence[int], window: int) -> Figure:
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    above, below = figure.subplots(2, height_ratios=[3, 1])
    places = {row: np.array([at, 0.25 * (-1) ** at]) for at, row in enumerate(steps)}
    for at, row in enumerate(steps):
        others = [other for other in graph.links(row) if other not in places][:_BYSTANDERS]
        for turn, other in enumerate(others):
            places[other] = np.array([at + 0.3 * (turn - 1), (-1) ** at * (1.45 if turn == 1 else 0.85 + 0.13 * turn)])
    for row, place in places.items():
        for other in set(graph.links(row)) & places.keys():
            above.plot(*np.array([place, places[other]]).T, color="#d5d5d5", linewidth=0.8, zorder=0)
        above.scatter(*place, s=260 if row in steps else 70, color=_INKS[graph.kind(row)])
        _label(above, graph.names[row], place - [0, 0.2 if row in steps else 0.13])
    for here, there in pairwise(steps):
        above.annotate(
            "",
            tuple(places[there]),
            tuple(places[here]),
            arrowprops={"arrowstyle": "-|>", "lw": 2, "shrinkA": 9, "shrinkB": 9},
        )
    above.legend(
        handles=[Patch(color=ink, label=kind) for kind, ink in _INKS.items()],
        frameon=False,
        ncols=3,
        loc="lower right",
        bbox_to_anchor=(1, 1),
    )
    above.set_title("(a) A walk through the network", loc="left")

    centre = min(2, len(steps) - 1)
    first, last = max(centre - window, 0), min(centre + window, len(steps) - 1)
    below.add_patch(
        FancyBboxPatch((first - 0.3, -0.75), last - first + 0.6, 1.25, boxstyle="round,pad=0.1", color="#f4ebe7")
    )
    for at, row in enumerate(steps):
        below.scatter(at, 0, s=420 if at == centre else 200, color=_INKS[graph.kind(row)], zorder=2)
        _label(below, graph.names[row], np.array([at, -0.5]))
        if first <= at <= last and at != centre:
            bend = {"arrowstyle": "->", "connectionstyle": f"arc3,rad={-0.2 * np.sign(at - centre)}", "shrinkB": 8}
            below.annotate("", (at, 0), (centre, 0), arrowprops=bend)
    below.set(xlim=above.get_xlim(), ylim=(-1, 1))
    below.set_title(f"(b) Skip-gram: the large node learns to predict those within {window} steps", loc="left")
    above.axis("off")
    below.axis("off")
    return figure


def clusters(names: Sequence[str], labels: Sequence[str], found: Array) -> Figure:
    """A column for each cluster, with each name in the colour of its true category."""
    inks = dict(zip(sorted(set(labels)), colormaps["Dark2"](np.linspace(0, 1, len(set(labels)))), strict=True))
    columns = [
        sorted((labels[at], names[at]) for at in np.flatnonzero(found == each).tolist()) for each in np.unique(found)
    ]
    longest = max(map(len, columns))
    figure = Figure(figsize=(11, 1.2 + 0.19 * longest), layout="constrained")
    panel = figure.add_subplot(xlim=(0, len(columns)), ylim=(longest + 1, -0.5))
    for x, members in enumerate(sorted(columns, key=len, reverse=True)):
        panel.text(x, 0, f"Cluster {x + 1}", fontweight="bold")
        for y, (label, name) in enumerate(members, 1):
            panel.text(x, y + 0.3, spoken(name)[:22], color=inks[label], fontsize=9, parse_math=False)
    key = [Patch(color=ink, label=label) for label, ink in inks.items()]
    figure.legend(handles=key, ncols=4, frameon=False, loc="outside upper center")
    panel.axis("off")
    return figure


def _label(panel: Axes, name: str, place: Array) -> None:
    text = textwrap.fill(spoken(name), 20, max_lines=2, placeholder="…")
    box = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1}
    panel.text(place[0], place[1], text, fontsize=8, ha="center", va="center", bbox=box, parse_math=False)
