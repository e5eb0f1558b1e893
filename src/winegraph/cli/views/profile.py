"""A food's or a wine's tastes, in a terminal."""

from winegraph.answers import FoodAnswer, WineAnswer
from winegraph.cli.terminal import joined, line
from winegraph.cli.views import View, dish_lines, fact_lines, name_line
from winegraph.taste import TASTES

_BAR = 20


def profile_view(thing: FoodAnswer | WineAnswer) -> View:
    yield from dish_lines(thing) if isinstance(thing, FoodAnswer) else (name_line(thing), *fact_lines(thing))
    yield ""
    for name, level in zip(TASTES, thing.taste.array(), strict=True):
        full = round(level * _BAR)
        yield joined(line(f"{name:9}" + "█" * full), line("·" * (_BAR - full), "dim"), line(f" {level:.2f}"))
    if thing.aromas:
        yield ""
        yield line(f"Aromas: {', '.join(thing.aromas)}")
    if isinstance(thing, WineAnswer):
        yield line(f"Match: {thing.match}, with {thing.reviews:,} reviews of such a wine", "dim")
