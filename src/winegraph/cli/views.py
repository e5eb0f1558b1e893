"""How dishes, wines and pairings look in a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from winegraph.answers import NodeAnswer
from winegraph.cli.terminal import plain
from winegraph.food import Food
from winegraph.graph import spoken
from winegraph.pairing import Pairing, Suggestion
from winegraph.taste import TASTES, Taste
from winegraph.text import listed
from winegraph.wine import Wine

INKS = {"red": "red3", "white": "gold3", "rosé": "hot_pink2"}

_VERDICT_INKS = {"excellent": "bold green", "good": "green", "fair": "yellow", "poor": "red"}
_ADJECTIVES = ("hearty", "sweet", "sharp", "salty", "hot", "rich", "bitter")
_BAR = 20


def dish_heading(food: Food) -> Text:
    marked = [word for word, level in zip(_ADJECTIVES, food.taste.array(), strict=True) if level >= 0.55]
    character = (
        listed(
            [
                *(method for method, weight in food.methods.items() if weight > 0.7),
                *["light"] * (food.taste.weight <= 0.3),
                *marked,
            ]
        )
        or "mild"
    )
    heading = Text(_capital(food.name), "bold")
    heading.append(f"\n{character.capitalize()}: {', '.join(food.ingredients[:7])}", "not bold dim")
    for note in _notes(food.corrections, food.unknown):
        heading.append(f"\n{note}", "not bold yellow")
    return heading


def wine_heading(wine: Wine) -> Text:
    grape, comma, place = wine.name.partition(",")
    facts = f"{wine.kind.capitalize()}, about ${wine.price}, serve at {wine.serve} °C"
    facts += "" if wine.match == "sure" or wine.ease else f" (read from the label: {wine.match})"
    heading = Text.assemble((grape, f"bold {INKS[wine.colour]}"), comma + place, (f"\n{facts}", "dim"))
    for note in _notes(wine.corrections):
        heading.append(f"\n{note}", "yellow")
    return heading


def pairing_list(pairings: Sequence[Pairing]) -> Iterator[RenderableType]:
    for place, pairing in enumerate(pairings, 1):
        name, *facts = wine_heading(pairing.wine).split()
        yield from _entry(place, name, pairing.verdict, [*facts, *map(Text, map(plain, pairing.reasons))])


def suggestion_list(suggestions: Sequence[Suggestion]) -> Iterator[RenderableType]:
    for place, each in enumerate(suggestions, 1):
        yield from _entry(place, Text(_capital(each.name), "bold"), each.verdict, list(map(Text, each.reasons[:2])))


def _entry(place: int, title: Text, verdict: str, lines: Sequence[Text]) -> Iterator[RenderableType]:
    yield Text.assemble(f"\n{place:>2}. ", title, (f"  ({verdict})" if verdict else "", _VERDICT_INKS.get(verdict, "")))
    yield indented(*lines)


def _capital(text: str) -> str:
    return plain(text[:1].upper() + text[1:])


def node_view(node: NodeAnswer) -> Iterator[RenderableType]:
    yield Text.assemble((spoken(node.name), "bold"), (f" ({node.kind})", "dim"))
    sections = {f"Nearest {kind}s": [each.name for each in found] for kind, found in node.nearest.items()}
    sections["Goes with" if node.kind != "compound" else "Found in"] = node.goes_with
    if node.other:
        sections[f"Compounds shared with {spoken(node.other)}"] = node.shared_compounds or ["none known"]
    for heading, names in sections.items():
        if names:
            yield Text(f"\n{heading}", "bold")
            yield indented(*(Text(spoken(name)) for name in names))


def taste_bars(taste: Taste) -> RenderableType:
    levels = zip(TASTES, taste.array(), strict=True)
    bars = ((name, round(level * _BAR), level) for name, level in levels)
    return Group(
        *(
            Text.assemble(f"{name:9}", "█" * full, ("·" * (_BAR - full), "dim"), f" {level:.2f}")
            for name, full, level in bars
        )
    )


def indented(*parts: RenderableType) -> RenderableType:
    return Padding(Group(*parts), (0, 0, 0, 4), expand=False)


def _notes(corrections: Sequence[tuple[str, str]], unknown: Sequence[str] = ()) -> Iterator[str]:
    if corrections:
        yield f"Read {listed([f'{word!r} as {right!r}' for word, right in corrections])}."
    if unknown:
        yield f"Ignored: {', '.join(unknown)}."
