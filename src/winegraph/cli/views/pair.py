"""The wines for a dish, in a terminal."""

from collections.abc import Sequence

from winegraph.answers.pair import PairAnswer, TermAnswer
from winegraph.cli.terminal import indented, joined, line, table
from winegraph.cli.views import (
    View,
    dish_lines,
    fact_lines,
    placing_lines,
    reason_line,
    stock_text,
    title_line,
    verdict_line,
)
from winegraph.text import counted, listed

_SMALLEST_TERM = 0.05


def pair_view(answer: PairAnswer) -> View:
    yield from dish_lines(answer.dish)
    yield from (line(note, "doubt" if at else "dim") for at, note in enumerate(answer.notes))
    if answer.several:
        yield line(f"Taken as one plate. If it is {listed(answer.several)}, ask `table` or `menu`.", "doubt")
    for place, each in enumerate(answer.pairings, 1):
        yield ""
        yield joined(line(f"{place:>2}. "), title_line(each), verdict_line(each.verdict))
        others = [line(f"Also {stock_text(lot) or f'in row {lot.row}'}", "dim") for lot in each.lots[1:]]
        yield from indented(
            *fact_lines(each.wine, each.bottle), *others, *map(reason_line, each.grounds), *placing_lines(each.placing)
        )
    if answer.terms:
        yield from indented(*map(reason_line, answer.pairings[0].counts))
        yield ""
        yield _terms(answer.terms, answer.pairings[0].score)


def _terms(terms: Sequence[TermAnswer], score: float) -> str:
    rows = [[f"{term.value:+.2f}", term.name] for term in terms if abs(term.value) >= _SMALLEST_TERM]
    if small := [term.value for term in terms if abs(term.value) < _SMALLEST_TERM]:
        rows.append([f"{sum(small):+.2f}", counted(len(small), "smaller term")])
    return table(["Value", "Term"], [*rows, [f"{score:+.2f}", "the score"]])
