"""The dishes for a wine, in a terminal."""

from winegraph.answers.dishes import DishesAnswer
from winegraph.cli.terminal import indented, joined, line
from winegraph.cli.views import (
    View,
    capital,
    fact_lines,
    name_line,
    placing_lines,
    plate_line,
    reason_line,
    verdict_line,
)


def dishes_view(answer: DishesAnswer) -> View:
    yield from (name_line(answer.wine), *fact_lines(answer.wine))
    for place, each in enumerate(answer.dishes, 1):
        yield ""
        yield joined(line(f"{place:>2}. "), line(capital(each.dish.name), "bold"), verdict_line(each.verdict))
        yield from indented(plate_line(each.dish), *map(reason_line, each.grounds[:2]), *placing_lines(each.placing))
