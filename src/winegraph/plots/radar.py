"""The paper's Figure 3: the tastes of a dish and of its wines."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from winegraph.food import Food
from winegraph.tables import log
from winegraph.taste import TASTES, Taste
from winegraph.wine import Wine

MAX_WINES = 11
INKS = {"red": "#8c1d3c", "white": "#b8941f", "rosé": "#dd6f86", "food": "#3f7d58"}

_COLUMNS = 4
_ANGLES = np.linspace(0, 2 * np.pi, len(TASTES) + 1)


def radar(food: Food, wines: Sequence[Wine]) -> Figure:
    """The dish, then each wine over the dish's outline."""
    if len(wines) > MAX_WINES:
        log.warning("The plot shows the first %d of the %d wines.", MAX_WINES, len(wines))
    wines = wines[:MAX_WINES]
    count = len(wines) + 1
    columns = 3 if count in (5, 6, 9) else min(count, _COLUMNS)
    rows = -(-count // columns)
    figure = Figure(figsize=(3.6 * columns, 3.9 * rows), layout="constrained")
    panels = [figure.add_subplot(rows, columns, place + 1, projection="polar") for place in range(count)]
    _draw(panels[0], food.name, food.taste, INKS["food"])
    for panel, wine in zip(panels[1:], wines, strict=True):
        panel.plot(_ANGLES, _closed(food.taste), color=INKS["food"], linewidth=1, linestyle="--")
        _draw(panel, wine.name, wine.taste, INKS[wine.colour])
    return figure


def _draw(panel: Axes, title: str, taste: Taste, ink: str) -> None:
    panel.plot(_ANGLES, _closed(taste), color=ink, linewidth=2)
    panel.fill(_ANGLES, _closed(taste), color=ink, alpha=0.22)
    panel.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, 1), yticks=[0.25, 0.5, 0.75], yticklabels=[])
    panel.set_xticks(_ANGLES[:-1], TASTES, fontsize=9)
    panel.grid(color="#dddddd")
    panel.spines["polar"].set_color("#bbbbbb")
    panel.set_title(textwrap.fill(title, 32, max_lines=3), fontsize=10, fontweight="bold", pad=16, parse_math=False)


def _closed(taste: Taste) -> list[float]:
    return [*taste.array(), taste.weight]
