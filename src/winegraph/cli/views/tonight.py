"""What to open tonight, in a terminal."""

from winegraph.answers.tonight import TonightAnswer
from winegraph.cli.terminal import indented, joined, line
from winegraph.cli.views import View, doubt_lines, location_text, reason_line, verdict_line


def tonight_view(answer: TonightAnswer) -> View:
    yield from (line(note, "dim") for note in answer.notes)
    for place, each in enumerate(answer.openings, 1):
        wine, bottle = each.wine, each.bottle
        yield ""
        yield joined(line(f"{place:>2}. "), line(bottle.label, wine.colour))
        stock = [f"{bottle.quantity} left" if bottle.quantity else "", bottle.prices, location_text(bottle)]
        facts = ", ".join(filter(None, [wine.kind.capitalize(), *stock]))
        yield from indented(line(wine.name, "dim"), line(facts, "dim"), line(wine.description, "dim"))
        yield from indented(
            *doubt_lines(wine, bottle), line(f"{each.why} {each.vintage_note}".strip()), line(each.serving)
        )
        if bottle.last_note:
            yield from indented(line(f"Your last note: {bottle.last_note}"))
        if each.cook:
            cook = joined(line(f"With it: {each.cook.dish.name}"), verdict_line(each.cook.verdict))
            yield from indented(cook, reason_line(each.cook.grounds[0]))
